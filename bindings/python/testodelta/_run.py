"""Runs and their parts."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

import ctypes
import io
from typing import IO, TYPE_CHECKING, Any, Dict, Iterable, Iterator, Mapping, Sequence, cast

from ._abi import declare, declare_fallible
from ._callbacks import callback
from ._columns import READABLE, ColumnReader, pages
from ._enums import CaseStatus, Field, Output, Property, RunType, Side
from ._errors import InvalidArgumentError
from ._keywords import Options
from ._objects import (Attribute, FrozenDict, Items, Reader, Record, Row, children,
                       children_by_name, choice, count, flag, if_present, lines, listed,
                       measures_by_kind, number, optional_integer, optional_text, text, texts)
from ._options import applied
from ._output import Writable
from ._values import Path, from_text, to_array, to_bytes, to_number_of, to_path, to_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

read_run = declare_fallible("run_read", "path options", makes="run", slow=True)
_read_many = declare_fallible("run_read_many", "path* text* size_t options", makes="run", slow=True)
_read_memory = declare_fallible("run_read_memory", "void* size_t options", makes="run", slow=True)
_read_callback = declare_fallible("run_read_callback", "read_fn void* options", makes="run",
                                  slow=True)
_relabel = declare_fallible("run_relabel", "run side options", makes="run", slow=True)
_find_case = declare("case", "run_find_case", "run text")
_save = declare_fallible("run_save", "run path", slow=True)
_get_property = declare("text", "run_get_property", "run property")
_get_file_count = declare("size_t", "run_get_source_file_count", "run size_t")
_get_metric_count = declare("size_t", "metrics_get_count", "metrics")
_get_metric_name = declare("text", "metrics_get_name", "metrics size_t")
_get_metric_value = declare("bool", "metrics_get_value", "metrics text double*")
_columns = ColumnReader("run", "run")


def _read_metrics(part: Record, metrics: int) -> Mapping[str, float]:
    names = [_get_metric_name(metrics, index) for index in range(_get_metric_count(metrics))]
    return FrozenDict({name.decode(): if_present(_get_metric_value, ctypes.c_double, metrics, name)
                       for name in names})


def _bind_metrics(c_name: str, function: str) -> Reader[Mapping[str, float]]:
    get = declare("metrics", function, c_name)
    return lambda part: _read_metrics(part, get(part._pointer))


def _property(which: Property) -> Attribute[str | None]:
    def read(run: Run) -> str | None:
        return from_text(_get_property(run._pointer, to_number_of(Property)(which)))
    return Attribute(lambda c_name, function: read)


class Case(Row):
    """One test of a run, with its retries folded in.

    `source_file` is where the test's code is. `file` is the result file that it was read from.
    """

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
    source_file = optional_text()
    source_line = optional_integer("uint64_t")
    detail = optional_text()
    tags = lines()
    # A walk over a run's cases gives each its page, and its position there.
    _page: CasePage | None = None
    _slot = 0

    def __getitem__(self, name: str) -> Any:
        if self._page is None:
            return super().__getitem__(name)
        value = self._page[name][self._slot]
        return list(value) if isinstance(value, tuple) else value


class CasePage(Dict[str, "list[Any]"]):
    """The columns of some cases in a row, each fetched when it is first asked for."""

    def __init__(self, run: Run, rows: range) -> None:
        self._run = run
        self._rows = rows

    def __missing__(self, name: str) -> list[Any]:
        if name not in Case._dict_keys:
            raise KeyError(name)
        column = _columns.read((self._run,), name, self._rows.start, len(self._rows))
        self[name] = list(map(str, column)) if name == Field.STATUS else column
        return self[name]


class PagedCases(Items[Case]):
    """Lets the cases of a walk answer as mappings from columns, and not with a call for each."""

    def __init__(self, run: Run) -> None:
        super().__init__(len(run._cases), cast("Items[Case]", run._cases)._get)
        self._run = run

    def __iter__(self) -> Iterator[Case]:
        for rows in pages(len(self)):
            page = CasePage(self._run, rows)
            for slot, case in enumerate(map(self._get, rows)):
                case._page, case._slot = page, slot
                yield case


class Stage(Record):
    """The figures of one stage of a test run."""

    _c_name = "stage"
    _shown = "name"
    name = text()
    framework = optional_text()
    metrics = Attribute(_bind_metrics)


class Endpoint(Record):
    """The figures of one endpoint of a load run, or of another measure, such as a check."""

    _c_name = "endpoint"
    _shown = "name"
    name = text()
    metrics = Attribute(_bind_metrics)


class Run(Writable):
    """A test run or a load run, read or built. It never changes."""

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
    measures = measures_by_kind(Endpoint)
    slices = listed("metrics", _read_metrics, "get_slice")
    warnings = texts("get_warning")
    _exit_status = _property(Property.EXIT_STATUS)
    _has_cases = flag("has_cases")
    _cases = children(Case, "get_case")
    _formats = texts("get_source", "_format")

    @classmethod
    def read(cls, *paths: Path, stages: Sequence[str | None] | None = None,
             **options: Unpack[Options]) -> Run:
        """Reads files, folders and archives as one run. `stages` has a name or None for each."""
        if stages is not None and (isinstance(stages, str) or len(stages) != len(paths)):
            raise InvalidArgumentError("stages must be a list with an entry for each path")
        with applied(options) as chosen:
            if len(paths) == 1 and stages is None:
                return cls._at(read_run(paths[0], chosen))
            return cls._at(_read_many(to_array(to_path, paths),
                                      to_array(to_text, stages) if stages else None, len(paths),
                                      chosen))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, **options: Unpack[Options]) -> Run:
        """Reads the contents of a result file or an archive."""
        data = to_bytes(data)
        with applied(options) as chosen:
            return cls._at(_read_memory(data, len(data), chosen))

    @classmethod
    def from_file(cls, file: IO[bytes] | io.BufferedIOBase, **options: Unpack[Options]) -> Run:
        """Reads a result file or an archive from a binary file object, up to its end."""
        def fill(address: int, capacity: int, size_address: int) -> None:
            chunk = file.read(capacity)
            if not isinstance(chunk, (bytes, bytearray)) or len(chunk) > capacity:
                raise TypeError("the file must be binary and blocking, and read(size) must return "
                                "at most size bytes")
            ctypes.memmove(address, bytes(chunk), len(chunk))
            ctypes.c_size_t.from_address(size_address).value = len(chunk)

        with applied(options) as chosen, callback("read_fn", fill) as read:
            made = _read_callback(read, None, chosen)
        return cls._at(made)

    @staticmethod
    def build(type: RunType | str = RunType.TEST, *, cases: Iterable[Mapping[str, Any]] = (),
              samples: Iterable[Mapping[str, Any]] = (), **options: Unpack[Options]) -> Run:
        """A case is the keywords of Builder.add_case, and a sample those of Builder.add_sample.

        It also takes the items of a run's to_dict(), which make a summary of that run.
        """
        from ._build import build  # which needs this class
        return build(type, cases, samples, dict(options))

    @property
    def cases(self) -> Sequence[Case] | None:
        """None for a summary and for a load run."""
        return PagedCases(self) if self._has_cases else None

    @property
    def exit_status(self) -> int | None:
        """That of the program that made the run."""
        return None if self._exit_status is None else int(self._exit_status)

    @property
    def sources(self) -> Mapping[str, int]:
        """Each format that was read, and how many files had it."""
        return FrozenDict({name: _get_file_count(self._pointer, index)
                           for index, name in enumerate(self._formats)})

    def column(self, field: Field | str) -> list[Any]:
        """One field of every case: much faster than asking each case."""
        return _columns.read((self,), field, 0, len(self._cases))

    def columns(self) -> dict[str, list[Any]]:
        """Every field as a column, which is what pandas and Builder.add_cases take."""
        return {str(field): self.column(field) for field in READABLE}

    def find_case(self, key: str) -> Case | None:
        """Of several tests with this key, it gives the one with the worst status."""
        found = _find_case(self._pointer, to_text(key))
        return Case._at(self._owner, found) if found else None

    def relabel(self, **options: Unpack[Options]) -> Run:
        """The same run with other labels, such as id or exit_status."""
        with applied(options) as chosen:
            return Run._at(_relabel(self, Side.CURRENT, chosen))

    def save(self, path: Path) -> None:
        """Writes the saved-run format, atomically."""
        _save(self, path)

    def __repr__(self) -> str:
        cases = f" cases={len(self._cases)}" if self._has_cases else ""
        return f"<Run type={self.type!r} id={self.id!r}{cases}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Run.from_bytes, (self.render(Output.SAVED).encode(),)
