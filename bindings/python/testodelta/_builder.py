"""Makes a run call by call."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Collection, Iterable, Mapping

from ._abi import declare_fallible
from ._columns import TYPES, WRITABLE, pack_field, pack_flags, pack_numbers, pack_texts
from ._enums import CaseStatus, Field, MeasureKind, Property, RunType, ValueType
from ._errors import InvalidArgumentError
from ._keywords import CaseFields, Options, Properties
from ._mutable import Mutable, changing
from ._options import applied
from ._run import Run
from ._values import check_keywords, naming, to_exit_status, to_label, to_lines, to_number_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_new = declare_fallible("builder_new", "run_type", makes="builder")
_set_property = declare_fallible("builder_set_property", "builder property text")
_set_metric = declare_fallible("builder_set_metric", "builder text double")
_add_case = declare_fallible("builder_add_case", "builder text text case_status")
_add_cases = declare_fallible("builder_add_cases", "builder size_t size_t field* void** size_t*",
                              slow=True)
_set_case_text = declare_fallible("builder_set_case_text", "builder field text")
_set_case_number = declare_fallible("builder_set_case_number", "builder field double")
_set_stage_framework = declare_fallible("builder_set_stage_framework", "builder text text")
_set_stage_metric = declare_fallible("builder_set_stage_metric", "builder text text double")
_add_sample = declare_fallible("builder_add_sample", "builder text double double bool")
_add_samples = declare_fallible("builder_add_samples",
                                "builder size_t bytes size_t double* double* bool*", slow=True)
_add_measure = declare_fallible("builder_add_measure", "builder measure_kind text double")
_set_endpoint_metric = declare_fallible("builder_set_endpoint_metric", "builder text text double")
_add_run = declare_fallible("builder_add_run", "builder run", slow=True)
_finish = declare_fallible("builder_finish", "builder options", makes="run", slow=True)

# How each is packed, and into how many bytes an item.
_SAMPLE_COLUMNS = {"latency_ms": (pack_numbers, 8), "start_ms": (pack_numbers, 8),
                   "success": (pack_flags, 1), "endpoint": (pack_texts, 0)}


def _count_rows(columns: Mapping[str, Collection[Any] | None]) -> int:
    lengths = {name: len(values) for name, values in columns.items() if values is not None}
    if len(set(lengths.values())) > 1:
        raise InvalidArgumentError(f"the columns differ in length: {lengths}")
    return max(lengths.values())


def _pack_samples(**columns: Collection[Any] | None) -> tuple[int, dict[str, bytes]]:
    """Returns the number of samples, and each column that is given."""
    count = _count_rows(columns)
    packed = {}
    for name, values in columns.items():
        if values is None:
            continue
        pack, item_size = _SAMPLE_COLUMNS[name]
        with naming(f"field {name}"):
            packed[name] = pack(values)
        # The library is not told the sizes of these, and would read past their ends.
        if item_size and len(packed[name]) != count * item_size:
            raise InvalidArgumentError(f"the column {name} does not have {count} items")
    return count, packed


def _check_fields(names: Iterable[str]) -> None:
    for name in names:
        if name not in WRITABLE:
            raise TypeError(f"unknown field {name!r}; these are: {', '.join(WRITABLE)}")


class Builder(Mutable):
    """Once a call has failed, finish() fails too: a swallowed exception cannot lose a test."""

    __slots__ = ()
    _c_name = "builder"
    _refusal = InvalidArgumentError

    def __new__(cls, type: RunType | str = RunType.TEST,
                **properties: Unpack[Properties]) -> Builder:
        self = cls._at(_new(type))
        self.set_properties(**properties)
        return self

    @changing
    def set_properties(self, **properties: Unpack[Properties]) -> None:
        """Takes the values of Property as keywords."""
        check_keywords(properties, Property)
        for name, value in properties.items():
            with naming(f"property {name}"):
                if name == Property.EXIT_STATUS and isinstance(value, int):
                    value = to_exit_status(value)
                _set_property(self, name, to_label(value))

    @changing
    def set_metrics(self, metrics: Mapping[str, float]) -> None:
        """States metrics of the whole run, which are taken as given."""
        for name, value in metrics.items():
            with naming(f"metric {name}"):
                _set_metric(self, name, value)

    @changing
    def add_case(self, name: str, status: CaseStatus | str, **fields: Unpack[CaseFields]) -> None:
        """Adds a test. A field that is None is missing.

        The place of its code is source_file and source_line. `file` is a result file.
        """
        _check_fields(fields)
        field = "name"
        try:
            _add_case(self, None, name, status)
            for field, value in fields.items():
                if value is not None:
                    self._set_field(WRITABLE[field], value)
        except TypeError as error:
            raise TypeError(f"field {field}: {error}") from None

    def _set_field(self, field: str, value: Any) -> None:
        if TYPES[field] is ValueType.TEXT:
            _set_case_text(self, field, value)
        elif TYPES[field] is ValueType.LIST:
            _set_case_text(self, field, to_lines(value))
        else:
            _set_case_number(self, field, value)

    @changing
    def add_cases(self, name: Collection[str], status: Collection[CaseStatus | str],
                  **fields: Collection[Any]) -> None:
        """Adds many tests at once. Each argument is a list or an array with an item for each."""
        _check_fields(fields)
        columns = {"name": name, "status": status, **fields}
        count = _count_rows(columns)
        packed = []
        for field, values in columns.items():
            with naming(f"field {field}"):
                packed.append(pack_field(field, values))
        width = len(columns)
        numbers = [to_number_of(Field)(WRITABLE.get(field, field)) for field in columns]
        _add_cases(self, count, width, (ctypes.c_int * width)(*numbers),
                   (ctypes.c_char_p * width)(*packed), (ctypes.c_size_t * width)(*map(len, packed)))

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
        try:
            _add_sample(self, endpoint, start_ms or 0, latency_ms, success)
        except TypeError:
            # Packed as columns, the values are refused again, this time by name.
            _pack_samples(latency_ms=[latency_ms], success=[success], endpoint=[endpoint],
                          start_ms=[start_ms])
            raise

    @changing
    def add_samples(self, latency_ms: Collection[float], success: Collection[bool], *,
                    endpoint: Collection[str | None] | None = None,
                    start_ms: Collection[float | None] | None = None) -> None:
        """Adds many requests at once. Each argument is a list or an array with an item for each."""
        count, packed = _pack_samples(latency_ms=latency_ms, success=success, endpoint=endpoint,
                                      start_ms=start_ms)
        _add_samples(self, count, packed.get("endpoint"), len(packed.get("endpoint", b"")),
                     packed.get("start_ms"), packed.get("latency_ms"), packed.get("success"))

    @changing
    def add_measure(self, kind: MeasureKind | str, name: str, value: float) -> None:
        """Records whether a check or threshold passed, a timing's milliseconds, or a count."""
        _add_measure(self, kind, name, value)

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
    def finish(self, **options: Unpack[Options]) -> Run:
        """Afterwards the builder takes no more calls."""
        with applied(options) as chosen:
            return Run._at(_finish(self, chosen))
