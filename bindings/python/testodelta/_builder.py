"""Makes a run call by call."""
from __future__ import annotations

from typing import Any, Mapping

from ._abi import declare_fallible
from ._enums import CaseStatus, Field, Property, RunType
from ._errors import InvalidArgumentError
from ._mutable import Mutable, changing
from ._options import applied
from ._run import Run
from ._values import Label, check_keywords, to_label

_new = declare_fallible("builder_new", "run_type", makes="builder")
_set_property = declare_fallible("builder_set_property", "builder property text")
_set_metric = declare_fallible("builder_set_metric", "builder text double")
_add_case = declare_fallible("builder_add_case", "builder text text case_status")
_set_case_text = declare_fallible("builder_set_case_text", "builder field text")
_set_case_number = declare_fallible("builder_set_case_number", "builder field double")
_set_stage_framework = declare_fallible("builder_set_stage_framework", "builder text text")
_set_stage_metric = declare_fallible("builder_set_stage_metric", "builder text text double")
_add_sample = declare_fallible("builder_add_sample", "builder text double double bool")
_set_endpoint_metric = declare_fallible("builder_set_endpoint_metric", "builder text text double")
_add_run = declare_fallible("builder_add_run", "builder run", slow=True)
_finish = declare_fallible("builder_finish", "builder options", makes="run", slow=True)


class Builder(Mutable):
    """Once a call has failed, finish() fails too: a swallowed exception cannot lose a test."""

    __slots__ = ()
    _c_name = "builder"
    _refusal = InvalidArgumentError

    def __new__(cls, type: RunType | str = RunType.TEST, **properties: Label | None) -> Builder:
        self = cls._at(_new(type))
        self.set_properties(**properties)
        return self

    @changing
    def set_properties(self, **properties: Label | None) -> None:
        """Takes id, test_kind, profile, created_at and own_verdict."""
        check_keywords(properties, Property)
        for name, value in properties.items():
            _set_property(self, name, to_label(value))

    @changing
    def set_metrics(self, metrics: Mapping[str, float]) -> None:
        """States metrics of the whole run, which are taken as given."""
        for name, value in metrics.items():
            _set_metric(self, name, value)

    @changing
    def add_case(self, name: str, status: CaseStatus | str, *, group: str | None = None,
                 **fields: str | float | None) -> None:
        """Adds a test.

        Text fields are stage, file, suite, message, full_name, history_id and uuid. The others are
        duration_ms, start_ms, attempts and flaky. None is missing.
        """
        check_keywords(fields, Field)
        _add_case(self, group, name, status)
        for field, value in fields.items():
            if value is not None:
                (_set_case_text if isinstance(value, str) else _set_case_number)(self, field, value)

    @changing
    def set_stage(self, name: str, metrics: Mapping[str, float] | None = None, *,
                  framework: str | None = None) -> None:
        """States metrics of a stage, or its framework."""
        if framework is not None:
            _set_stage_framework(self, name, framework)
        for metric, value in (metrics or {}).items():
            _set_stage_metric(self, name, metric, value)

    @changing
    def add_sample(self, latency_ms: float, success: bool, *, endpoint: str | None = None,
                   start_ms: float | None = None) -> None:
        """Adds one request to a load run."""
        _add_sample(self, endpoint, start_ms or 0, latency_ms, success)

    @changing
    def set_endpoint(self, name: str, metrics: Mapping[str, float]) -> None:
        """States metrics of an endpoint."""
        for metric, value in metrics.items():
            _set_endpoint_metric(self, name, metric, value)

    @changing
    def add_run(self, run: Run) -> None:
        """Merges a run in, as reading its saved copy beside the rest would."""
        _add_run(self, run)

    @changing
    def finish(self, **options: Any) -> Run:
        """Afterwards the builder takes no more calls."""
        with applied(options) as chosen:
            return Run._at(_finish(self, chosen))
