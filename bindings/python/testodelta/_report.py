"""Comparing two runs, and the report that comes of it."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Mapping, Sequence

from ._abi import Function, declare, declare_fallible, pointer_to
from ._changes import CaseDiff, Change, bind_changes, list_changes
from ._delta import Delta, EndpointDelta, MetricDelta
from ._enums import KnownState, Output, RenameMethod, Rule, Topic, Verdict
from ._history import Track, Trend
from ._keywords import Options
from ._objects import (Attribute, FrozenDict, Record, child, children, children_by_name, choice,
                       flag, optional_child, optional_text, text, texts)
from ._options import LibraryOptions, applied
from ._output import Writable, save
from ._run import Case, Run, read_run
from ._values import Path, to_array, to_label, to_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

_compare = declare_fallible("compare", "run run options", makes="report", slow=True)
_compare_paths = declare_fallible("compare_paths", "path path options", makes="report", slow=True)
_read_baseline = declare_fallible("run_read_baseline", "path options", makes="run", slow=True)
_is_for_reports = declare("bool", "output_is_for_reports", "output")
_store_compare, _store_record = (
    declare_fallible(f"store_{verb}", "path text* size_t run options", makes="report", slow=True)
    for verb in ("compare", "record"))
_get_change_count = declare("size_t", "report_get_change_count", "report topic")
_get_change = declare("change", "report_get_change", "report topic size_t")
_find_track = declare("track", "report_find_track", "report change")


class Finding(Record):
    """Why the verdict is not a pass, and what to do about it."""

    _c_name = "finding"
    _shown = "rule verdict message"
    rule = choice(Rule)
    verdict = choice(Verdict)
    message = text()
    advice = text()
    metric = optional_child(MetricDelta)
    endpoint = optional_child(EndpointDelta)
    changes = Attribute(bind_changes, "get_change")


class Cause(Record):
    """Newly failing tests whose messages are the same but for numbers and the like."""

    _c_name = "cause"
    _shown = "pattern"
    pattern = text()
    changes = Attribute(bind_changes, "get_change")


class Rename(Record):
    """A removed test and an added one that are probably one test."""

    _c_name = "rename"
    _shown = "baseline current method"
    baseline = child(Case)
    current = child(Case)
    method = choice(RenameMethod)


class KnownFailure(Record):
    """An entry of the policy, with the failing tests that it matches."""

    _c_name = "known_failure"
    _shown = "pattern state"
    pattern = text()
    reason = text()
    expiry = optional_text()
    state = choice(KnownState)
    changes = Attribute(bind_changes, "get_change")


class Report(Writable):
    """What compare() found. It is true only if the verdict is a pass."""

    _c_name = "report"
    _shown = "verdict findings"
    verdict = choice(Verdict)
    passed = flag("passed")  # False for a failure, and also when the evidence is inconclusive
    findings = children(Finding, "get_finding")
    warnings = texts("get_warning")
    delta = child(Delta)
    case_diff = optional_child(CaseDiff)
    causes = children(Cause, "get_cause")
    renames = children(Rename, "get_rename")
    known_failures = children(KnownFailure, "get_known_failure")
    reruns = texts("get_rerun")
    timeline = texts("get_timeline", "_label")
    flaky = children(Track, "get_flaky")
    trends = children_by_name(Trend, "get_trend")

    def __bool__(self) -> bool:
        return self.passed

    @property
    def topics(self) -> Mapping[str, Sequence[Change]]:
        """The tests under each Topic, such as "newly_failing"."""
        return FrozenDict({topic: list_changes(self, _get_change_count, _get_change, number)
                           for number, topic in enumerate(Topic)})

    def find_track(self, change: Change) -> Track | None:
        """With a history, changed, failing and flaky tests have a track."""
        found = _find_track(self._pointer, pointer_to("change", change))
        return Track._at(self._owner, found) if found else None

    def save(self, path: Path, output: Output | str, **options: Unpack[Options]) -> None:
        """Renders to a file, atomically."""
        save(self, path, output, options)

    def _outputs(self) -> Mapping[str, str]:
        return {str(output): self.render(output) for number, output in enumerate(Output)
                if _is_for_reports(number)}


def _as_run(source: Run | Path, options: LibraryOptions) -> Run:
    return source if isinstance(source, Run) else Run._at(read_run(source, options))


def compare(baseline: Run | Path, current: Run | Path, **options: Unpack[Options]) -> Report:
    """Tells what changed between two runs, and whether the current one may ship.

    A path is a file, a folder, an archive, or "-" for standard input. testodelta-python(3)
    describes the options.
    """
    with applied(options) as chosen:
        if not isinstance(baseline, Run) and not isinstance(current, Run):
            return Report._at(_compare_paths(baseline, current, chosen))
        if not isinstance(baseline, Run):
            baseline = Run._at(_read_baseline(baseline, chosen))
        return Report._at(_compare(baseline, _as_run(current, chosen), chosen))


class Store:
    """A folder of saved runs, which gives each run its baseline and its history.

    `ancestors` are ids, nearest first: the commit under test, then the commits before it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def compare(self, current: Run | Path, ancestors: Iterable[str | int] = (),
                **options: Unpack[Options]) -> Report:
        """Compares a run with that of the nearest ancestor, or else with the latest."""
        return self._use(_store_compare, current, ancestors, options)

    def record(self, current: Run | Path, ancestors: Iterable[str | int] = (),
               **options: Unpack[Options]) -> Report:
        """Compares likewise, and then adds the run, whatever the verdict. It needs an id."""
        return self._use(_store_record, current, ancestors, options)

    def _use(self, function: Function, current: Run | Path, ancestors: Iterable[str | int],
             options: Options) -> Report:
        ids = to_array(lambda each: to_text(to_label(each)), ancestors)
        with applied(options) as chosen:
            return Report._at(function(self.path, ids, len(ids), _as_run(current, chosen), chosen))

    def __repr__(self) -> str:
        return f"Store({self.path!r})"
