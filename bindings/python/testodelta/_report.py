"""Comparing two runs, and the report that comes of it."""
from __future__ import annotations

from types import MappingProxyType
from typing import Any, Mapping, Sequence

from ._abi import declare, declare_fallible, pointer_to
from ._changes import CaseDiff, Change, bind_changes, list_changes
from ._delta import Delta
from ._enums import KnownState, Output, RenameMethod, Rule, Topic, Verdict
from ._errors import InvalidArgumentError
from ._history import Track, Trend
from ._objects import (Attribute, Record, child, children, children_by_name, choice, optional_child,
                       optional_text, text, texts)
from ._options import applied
from ._output import Renderable
from ._run import Case, Run
from ._values import Path

_compare = declare_fallible("compare", "run run options", makes="report", slow=True)
_compare_paths = declare_fallible("compare_paths", "path path options", makes="report", slow=True)
_save = declare_fallible("report_save", "report output path options", slow=True)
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


class Report(Renderable):
    """What compare() found. It is true only if the verdict is a pass."""

    _c_name = "report"
    _shown = "verdict findings"
    verdict = choice(Verdict)
    findings = children(Finding, "get_finding")
    warnings = texts("get_warning")
    delta = child(Delta)
    case_diff = optional_child(CaseDiff)
    causes = children(Cause, "get_cause")
    renames = children(Rename, "get_rename")
    known_failures = children(KnownFailure, "get_known_failure")
    timeline = texts("get_timeline", "_label")
    flaky = children(Track, "get_flaky")
    trends = children_by_name(Trend, "get_trend")

    @property
    def passed(self) -> bool:
        """False for a failure, and also when the evidence is inconclusive."""
        return self.verdict is Verdict.PASS

    def __bool__(self) -> bool:
        return self.passed

    @property
    def topics(self) -> Mapping[str, Sequence[Change]]:
        """The tests under each Topic, such as "newly_failing"."""
        return MappingProxyType({topic: list_changes(self, _get_change_count, _get_change, number)
                                 for number, topic in enumerate(Topic)})

    def find_track(self, change: Change) -> Track | None:
        """With a history, changed, failing and flaky tests have a track."""
        found = _find_track(self._pointer, pointer_to("change", change))
        return Track._at(self._owner, found) if found else None

    def save(self, path: Path, output: Output | str, **options: Any) -> None:
        """Renders to a file, atomically."""
        with applied(options) as chosen:
            _save(self, output, path, chosen)


# For the baseline and for the current run: each option that labels it, and what Run.read calls it.
_LABELS = ({f"baseline_{name}": name for name in ("id", "test_kind", "profile")},
           {name: name for name in ("id", "test_kind", "profile", "created_at", "metrics")})


def _as_run(source: Run | Path, labels: Mapping[str, str], options: Mapping[str, Any]) -> Run:
    given = {name: options[name] for name in labels if options.get(name) is not None}
    if not isinstance(source, Run):
        common = {name: value for name, value in options.items()
                  if not any(name in side for side in _LABELS)}
        return Run.read(source, **common, **{labels[name]: value for name, value in given.items()})
    if given:
        raise InvalidArgumentError(f"a Run never changes, so it cannot be given {', '.join(given)}")
    return source


def compare(baseline: Run | Path, current: Run | Path, **options: Any) -> Report:
    """Tells what changed between two runs, and whether the current one may ship.

    A path is a file, a folder, an archive, or "-" for standard input. The options are the values of
    Option, and policy, history, metrics and progress; testodelta-python(3) describes them.
    """
    compare_sides = _compare_paths
    if isinstance(baseline, Run) or isinstance(current, Run):
        compare_sides = _compare
        baseline = _as_run(baseline, _LABELS[0], options)
        current = _as_run(current, _LABELS[1], options)
    with applied(options) as chosen:
        return Report._at(compare_sides(baseline, current, chosen))
