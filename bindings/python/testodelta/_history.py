"""Earlier runs, and what a report makes of them."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Sequence

from ._abi import declare, declare_fallible, member
from ._delta import MetricDelta
from ._enums import CaseStatus, Classification, Output
from ._keywords import Options
from ._mutable import Mutable, changing
from ._objects import Record, child, choice, count, if_present, interval, optional_integer
from ._options import LibraryOptions, applied
from ._output import render, save
from ._run import Case, Run
from ._snapshot import parse_json
from ._values import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack

_new = declare_fallible("history_new", "options", makes="history")
_add_run = declare_fallible("history_add_run", "history run", slow=True)
_add_path = declare_fallible("history_add_path", "history path options", slow=True)
_get_status = declare("bool", "track_get_status", "track size_t case_status*")
_get_value = declare("bool", "trend_get_value", "trend size_t double*")
# What owns a track or a trend is always a report.
_get_timeline_count = declare("size_t", "report_get_timeline_count", "report")


class History(Mutable):
    """The little that is needed of earlier runs. They are added oldest first."""

    __slots__ = ()
    _c_name = "history"
    _shown = "run_count"
    run_count = count()

    def __new__(cls, *runs: Run | Path, **options: Unpack[Options]) -> History:
        with applied(options) as chosen:
            self = cls._at(_new(chosen))
            for run in runs:
                self._add(run, chosen)
        return self

    @changing
    def add(self, run: Run | Path, **options: Unpack[Options]) -> None:
        """A folder of saved runs or summaries stands for all of them, in order of time."""
        with applied(options) as chosen:
            self._add(run, chosen)

    def render(self, output: Output | str = Output.TEXT, **options: Unpack[Options]) -> str:
        """What the runs show: flaky, failing and slower tests, and the shifts of each metric."""
        with self._reading():
            return render(self, output, options)

    def save(self, path: Path, output: Output | str, **options: Unpack[Options]) -> None:
        """Renders to a file, atomically."""
        with self._reading():
            save(self, path, output, options)

    def to_dict(self, **options: Unpack[Options]) -> dict[str, Any]:
        """The JSON output, parsed."""
        return parse_json(self.render(Output.JSON, **options))

    def _add(self, run: Run | Path, options: LibraryOptions) -> None:
        if isinstance(run, Run):
            _add_run(self, run)
        else:
            _add_path(self, run, options)


class Track(Record):
    """One test over a report's timeline."""

    _c_name = "track"
    _shown = "case flip_count"
    case = child(Case)
    flip_count = count()
    recovery_count = count()
    retry_pass_count = count()
    same_cause_count = count()
    failing_since = optional_integer("size_t")  # an index in the timeline

    @property
    def statuses(self) -> Sequence[CaseStatus | None]:
        """Its status in each run of the timeline, or None where it did not run."""
        numbers = (if_present(_get_status, ctypes.c_int, self._pointer, index)
                   for index in range(_get_timeline_count(self._owner)))
        return [None if number is None else member(CaseStatus, number) for number in numbers]


class Trend(Record):
    """One metric over a report's timeline."""

    _c_name = "trend"
    _shown = "name band classification"
    metric = child(MetricDelta)
    band = interval()  # the lowest and the highest normal value, or None with too few runs
    classification = choice(Classification)

    @property
    def name(self) -> str:
        return self.metric.name

    @property
    def values(self) -> Sequence[float | None]:
        """Its value in each run of the timeline."""
        return [if_present(_get_value, ctypes.c_double, self._pointer, index)
                for index in range(_get_timeline_count(self._owner))]
