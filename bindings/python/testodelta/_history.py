"""Earlier runs, and what a report makes of them."""
from __future__ import annotations

import ctypes
from typing import Any, Sequence

from ._abi import declare, declare_fallible, member
from ._delta import MetricDelta
from ._enums import CaseStatus, Classification
from ._mutable import Mutable, changing
from ._objects import Record, child, choice, count, if_present
from ._options import applied
from ._run import Case, Run
from ._values import Path

_new = declare_fallible("history_new", "options", makes="history")
_add_run = declare_fallible("history_add_run", "history run", slow=True)
_add_path = declare_fallible("history_add_path", "history path options", slow=True)
_get_status = declare("bool", "track_get_status", "track size_t case_status*")
_get_failing_since = declare("bool", "track_get_failing_since", "track size_t*")
_get_value = declare("bool", "trend_get_value", "trend size_t double*")
_get_band = declare("bool", "trend_get_band", "trend double* double*")
# What owns a track or a trend is always a report.
_get_timeline_count = declare("size_t", "report_get_timeline_count", "report")


class History(Mutable):
    """The little that is needed of earlier runs. They are added oldest first."""

    __slots__ = ()
    _c_name = "history"
    _shown = "run_count"
    run_count = count()

    def __new__(cls, *runs: Run | Path, **options: Any) -> History:
        with applied(options) as chosen:
            self = cls._at(_new(chosen))
        for run in runs:
            self.add(run, **options)
        return self

    @changing
    def add(self, run: Run | Path, **options: Any) -> None:
        """A folder of saved runs or summaries stands for all of them, in order of time."""
        with applied(options) as chosen:
            if isinstance(run, Run):
                _add_run(self, run)
            else:
                _add_path(self, run, chosen)


class Track(Record):
    """One test over a report's timeline."""

    _c_name = "track"
    _shown = "case flip_count"
    case = child(Case)
    flip_count = count()
    recovery_count = count()
    retry_pass_count = count()
    same_cause_count = count()

    @property
    def statuses(self) -> Sequence[CaseStatus | None]:
        """Its status in each run of the timeline, or None where it did not run."""
        numbers = (if_present(_get_status, ctypes.c_int, self._pointer, index)
                   for index in range(_get_timeline_count(self._owner)))
        return [None if number is None else member(CaseStatus, number) for number in numbers]

    @property
    def failing_since(self) -> int | None:
        """The index in the timeline from which on it has been failing."""
        index: int | None = if_present(_get_failing_since, ctypes.c_size_t, self._pointer)
        return index


class Trend(Record):
    """One metric over a report's timeline."""

    _c_name = "trend"
    _shown = "name band classification"
    metric = child(MetricDelta)
    classification = choice(Classification)

    @property
    def name(self) -> str:
        return self.metric.name

    @property
    def values(self) -> Sequence[float | None]:
        """Its value in each run of the timeline."""
        return [if_present(_get_value, ctypes.c_double, self._pointer, index)
                for index in range(_get_timeline_count(self._owner))]

    @property
    def band(self) -> tuple[float, float] | None:
        """The lowest and the highest normal value, or None with too few runs."""
        low = ctypes.c_double()
        high = if_present(_get_band, ctypes.c_double, self._pointer, ctypes.byref(low))
        return None if high is None else (low.value, high)
