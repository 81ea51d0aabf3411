"""What changed between a baseline run and the current one, and may it ship?

    report = testodelta.compare("baseline", "current")
    print(report.render("text"))
    raise SystemExit(0 if report.passed else 1)

The manual is testodelta-python(3).
"""
from ._about import formats, version as __version__
from ._builder import Builder
from ._changes import CaseDiff, Change
from ._delta import Delta, EndpointDelta, MetricDelta, StageDelta
from ._enums import (CaseStatus, ChangeKind, Classification, Direction, Field, Judgement,
                     KnownState, MeasureKind, MetricGroup, Option, Output, Property, Reason,
                     RenameMethod, Rule, RunType, Setting, Side, Status, Topic, ValueType, Verdict)
from ._errors import (CancelledError, CannotMergeError, Error, InputOutputError,
                      InvalidArgumentError, InvalidPolicyError, LimitError, MalformedError,
                      NoResultsError, NotFoundError, OutOfMemoryError, ProfileMismatchError,
                      RunTypeMismatchError, SameRunError, TestKindMismatchError, UnsupportedError)
from ._history import History, Track, Trend
from ._keywords import Options
from ._output import check_outputs
from ._policy import Policy
from ._report import Cause, Finding, KnownFailure, Rename, Report, Store, compare
from ._run import Case, Endpoint, Run, Stage
from ._snapshot import Snapshot

__all__ = [
    "Builder", "CancelledError", "CannotMergeError", "Case", "CaseDiff", "CaseStatus", "Cause",
    "Change", "ChangeKind", "Classification", "Delta", "Direction", "Endpoint", "EndpointDelta",
    "Error", "Field", "Finding", "History", "InputOutputError", "InvalidArgumentError",
    "InvalidPolicyError", "Judgement", "KnownFailure", "KnownState", "LimitError", "MalformedError",
    "MeasureKind", "MetricDelta", "MetricGroup", "NoResultsError", "NotFoundError", "Option",
    "Options", "OutOfMemoryError", "Output", "Policy", "ProfileMismatchError", "Property", "Reason",
    "Rename", "RenameMethod", "Report", "Rule", "Run", "RunType", "RunTypeMismatchError",
    "SameRunError", "Setting", "Side", "Snapshot", "Stage", "StageDelta", "Status", "Store",
    "TestKindMismatchError", "Topic", "Track", "Trend", "UnsupportedError", "ValueType", "Verdict",
    "__version__", "check_outputs", "compare", "formats",
]
