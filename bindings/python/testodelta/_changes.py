"""The tests that changed between two runs."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

import itertools
from functools import partial
from typing import TYPE_CHECKING, Any, Callable, Iterator, Mapping, Sequence, cast

from ._abi import Function, Owner, declare, declare_fallible
from ._columns import READABLE, ColumnReader, pages
from ._enums import CaseStatus, ChangeKind, Field, Side
from ._keywords import Options
from ._objects import (FrozenDict, Items, Reader, Record, Row, choice, number, optional_child,
                       text)
from ._options import applied
from ._output import Renderable
from ._run import Case, Run

if TYPE_CHECKING:
    from typing_extensions import Unpack

_new = declare_fallible("case_diff_new", "run run options", makes="case_diff", slow=True)
_get_kind_count = declare("size_t", "case_diff_get_kind_count", "case_diff change_kind")
_columns = ColumnReader("case_diff", "case_diff side")
_get_owner_count = declare("size_t", "report_get_owner_count", "report change")
_get_owner = declare("text", "report_get_owner", "report change size_t")


class Change(Row):
    """What became of one test. A side that lacks the test has None for its case and status."""

    # Columns fill in the fields that a walk over many changes reads. The rest cost a call each.
    __slots__ = ("key", "kind", "baseline_status", "current_status", "_locate", "_index")
    _c_name = "change"
    _shown = "key kind baseline_status current_status"
    # The keys that every change has in the JSON output.
    _dict_keys = ("key", "name", "group", "baseline_status", "current_status", "kind",
                  "duration_delta_ms", "source_file", "source_line", "owners")
    _pointer = cast(Any, property(lambda self: self._locate(self._index)))
    _key = text("get_key")
    _kind = choice(ChangeKind, "get_kind")
    baseline = optional_child(Case)
    current = optional_child(Case)
    duration_delta_ms = number()

    def __init__(self, owner: Owner, locate: Callable[[int], int], index: int, key: str,
                 kind: ChangeKind, baseline_status: CaseStatus | None,
                 current_status: CaseStatus | None) -> None:
        self._owner = owner
        self._locate = locate
        self._index = index
        self.key = key
        self.kind = kind
        self.baseline_status = baseline_status
        self.current_status = current_status

    @classmethod
    def _fetch(cls, owner: Owner, locate: Callable[[int], int], index: int) -> Change:
        self = cls(owner, locate, index, "", ChangeKind.STATUS_CHANGE, None, None)
        self.key, self.kind = self._key, self._kind
        self.baseline_status, self.current_status = (
            case.status if case else None for case in (self.baseline, self.current))
        return self

    @property
    def latest(self) -> Case:
        """The current case, or the baseline's if the test was removed."""
        return cast(Case, self.current or self.baseline)

    @property
    def name(self) -> str:
        return self.latest.name

    @property
    def group(self) -> str | None:
        return self.latest.group

    @property
    def source_file(self) -> str | None:
        return self.latest.source_file

    @property
    def source_line(self) -> int | None:
        return self.latest.source_line

    @property
    def owners(self) -> Sequence[str]:
        """Those that the option codeowners gives its source file. Only a report knows them."""
        if self._owner.c_name != "report":
            return ()
        return tuple(_get_owner(self._owner, self._pointer, index).decode()
                     for index in range(_get_owner_count(self._owner, self._pointer)))

    def _identity(self) -> object:
        return self.baseline, self.current


def list_changes(part: Record, length: Function, get: Function, *which: int) -> Items[Change]:
    locate = partial(get, part._pointer, *which)
    return Items(length(part._pointer, *which), partial(Change._fetch, part._owner, locate))


def bind_changes(c_name: str, function: str) -> Reader[Sequence[Change]]:
    return partial(list_changes, length=declare("size_t", f"{function}_count", c_name),
                   get=declare("change", function, f"{c_name} size_t"))


_get_change_count = declare("size_t", "case_diff_get_change_count", "case_diff")
_get_change = declare("change", "case_diff_get_change", "case_diff size_t")


class PagedChanges(Items[Change]):
    """Walks a case diff by columns, a page at a time."""

    def __init__(self, diff: CaseDiff) -> None:
        self._diff = diff
        self._locate = partial(_get_change, diff._pointer)
        super().__init__(_get_change_count(diff._pointer),
                         partial(Change._fetch, diff._owner, self._locate))

    def __iter__(self) -> Iterator[Change]:
        return itertools.chain.from_iterable(map(self._page, pages(len(self))))

    def _page(self, rows: range) -> Iterator[Change]:
        columns = [_columns.read((self._diff, side), field, rows.start, len(rows))
                   for side, field in ((Side.LATEST, Field.KEY), (Side.LATEST, Field.KIND),
                                       (Side.BASELINE, Field.STATUS), (Side.CURRENT, Field.STATUS))]
        return map(Change, itertools.repeat(self._diff._owner), itertools.repeat(self._locate),
                   rows, *columns)


class CaseDiff(Renderable):
    """The tests that changed, without a verdict. Both runs must have cases."""

    _c_name = "case_diff"

    def __new__(cls, baseline: Run, current: Run, **options: Unpack[Options]) -> CaseDiff:
        with applied(options) as chosen:
            return cls._at(_new(baseline, current, chosen))

    @property
    def counts(self) -> Mapping[str, int]:
        """How many tests there are of each ChangeKind, the unchanged ones too."""
        return FrozenDict({kind: _get_kind_count(self._pointer, number)
                           for number, kind in enumerate(ChangeKind)})

    @property
    def changes(self) -> Sequence[Change]:
        """Sorted by key."""
        return PagedChanges(self)

    def column(self, field: Field | str, side: Side | str = Side.LATEST) -> list[Any]:
        """One field of every change: much faster than asking each change."""
        return _columns.read((self, side), field, 0, len(self.changes))

    def columns(self) -> dict[str, list[Any]]:
        """The kind, both statuses and every field of the latest case, each as a column."""
        statuses = {f"{side}_status": self.column(Field.STATUS, side)
                    for side in (Side.BASELINE, Side.CURRENT)}
        return {**{str(field): self.column(field) for field in (*READABLE, Field.KIND)}, **statuses}

    def __repr__(self) -> str:
        return f"<CaseDiff{''.join(f' {kind}={n}' for kind, n in self.counts.items() if n)}>"
