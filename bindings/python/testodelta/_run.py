"""Runs and their parts."""
from __future__ import annotations

import ctypes
from types import MappingProxyType
from typing import Any, Iterable, Mapping, Sequence

from ._abi import declare, declare_fallible
from ._columns import Columns
from ._enums import CaseStatus, Field, Output, Property, RunType
from ._errors import InvalidArgumentError
from ._objects import (Attribute, Reader, Record, children, children_by_name, choice, count, flag,
                       if_present, number, optional_text, text, texts)
from ._options import applied
from ._output import Renderable
from ._values import Path, from_text, to_bytes, to_number_of, to_path, to_text

_read = declare_fallible("run_read", "path options", makes="run", slow=True)
_read_many = declare_fallible("run_read_many", "path* text* size_t options", makes="run", slow=True)
_read_memory = declare_fallible("run_read_memory", "void* size_t options", makes="run", slow=True)
_save = declare_fallible("run_save", "run path", slow=True)
_get_property = declare("text", "run_get_property", "run property")
_get_file_count = declare("size_t", "run_get_source_file_count", "run size_t")
_get_metric_count = declare("size_t", "metrics_get_count", "metrics")
_get_metric_name = declare("text", "metrics_get_name", "metrics size_t")
_get_metric_value = declare("bool", "metrics_get_value", "metrics text double*")
_columns = Columns("run", "run")


def _bind_metrics(c_name: str, function: str) -> Reader[Mapping[str, float]]:
    get = declare("metrics", function, c_name)

    def read(part: Record) -> Mapping[str, float]:
        metrics = get(part._pointer)
        names = [_get_metric_name(metrics, index) for index in range(_get_metric_count(metrics))]
        return MappingProxyType({
            name.decode(): if_present(_get_metric_value, ctypes.c_double, metrics, name)
            for name in names})
    return read


def _property(which: Property) -> Attribute[str | None]:
    def read(run: Run) -> str | None:
        return from_text(_get_property(run._pointer, to_number_of(Property)(which)))
    return Attribute(lambda c_name, function: read)


class Case(Record):
    """One test of a run, with its retries folded in."""

    _c_name = "case"
    _shown = "key status"
    key = text()
    name = text()
    group = optional_text()
    stage = optional_text()
    file = optional_text()
    suite = optional_text()
    message = optional_text()
    full_name = optional_text()
    status = choice(CaseStatus)
    duration_ms = number()
    start_ms = number()
    attempts = count()
    flaky = flag("is_flaky")


class Stage(Record):
    """The figures of one stage of a test run."""

    _c_name = "stage"
    _shown = "name"
    name = text()
    framework = optional_text()
    metrics = Attribute(_bind_metrics)


class Endpoint(Record):
    """The figures of one endpoint of a load run."""

    _c_name = "endpoint"
    _shown = "name"
    name = text()
    metrics = Attribute(_bind_metrics)


class Run(Renderable):
    """A test run or a load run, from read(), from_bytes() or build(). It never changes."""

    _c_name = "run"
    type = choice(RunType)
    id = _property(Property.ID)
    test_kind = _property(Property.TEST_KIND)
    profile = _property(Property.PROFILE)
    created_at = _property(Property.CREATED_AT)
    own_verdict = _property(Property.OWN_VERDICT)
    metrics = Attribute(_bind_metrics)
    stages = children_by_name(Stage, "get_stage")
    endpoints = children_by_name(Endpoint, "get_endpoint")
    warnings = texts("get_warning")
    _has_cases = flag("has_cases")
    _cases = children(Case, "get_case")
    _formats = texts("get_source", "_format")

    @classmethod
    def read(cls, *paths: Path, stages: Sequence[str | None] | None = None, **options: Any) -> Run:
        """Reads files, folders and archives as one run. `stages` has a name or None for each."""
        if stages is not None and (isinstance(stages, str) or len(stages) != len(paths)):
            raise InvalidArgumentError("stages must be a list with an entry for each path")
        array = ctypes.c_char_p * len(paths)
        with applied(options) as chosen:
            if len(paths) == 1 and stages is None:
                return cls._at(_read(paths[0], chosen))
            return cls._at(_read_many(array(*map(to_path, paths)),
                                      array(*map(to_text, stages or ())), len(paths), chosen))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, **options: Any) -> Run:
        """Reads the contents of a result file or an archive."""
        data = to_bytes(data)
        with applied(options) as chosen:
            return cls._at(_read_memory(data, len(data), chosen))

    @staticmethod
    def build(type: RunType | str = RunType.TEST, *, cases: Iterable[Mapping[str, Any]] = (),
              samples: Iterable[Mapping[str, Any]] = (), metrics: Mapping[str, float] | None = None,
              **options: Any) -> Run:
        """A case is the keywords of Builder.add_case, and a sample those of Builder.add_sample."""
        from ._builder import Builder  # which needs this class
        builder = Builder(type)
        for case in cases:
            builder.add_case(**case)
        for sample in samples:
            builder.add_sample(**sample)
        builder.set_metrics(metrics or {})
        return builder.finish(**options)

    @property
    def cases(self) -> Sequence[Case] | None:
        """None for a summary and for a load run."""
        return self._cases if self._has_cases else None

    @property
    def sources(self) -> Mapping[str, int]:
        """Each format that was read, and how many files had it."""
        return MappingProxyType({name: _get_file_count(self._pointer, index)
                                 for index, name in enumerate(self._formats)})

    def column(self, field: Field | str) -> list[Any]:
        """One field of every case: much faster than asking each case."""
        return _columns.read((self,), field, 0, len(self._cases))

    def save(self, path: Path) -> None:
        """Writes the saved-run format, atomically."""
        _save(self, path)

    def __repr__(self) -> str:
        cases = f" cases={len(self._cases)}" if self._has_cases else ""
        return f"<Run type={self.type!r} id={self.id!r}{cases}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Run.from_bytes, (self.render(Output.SAVED).encode(),)
