"""The library's enums. Members stand in the order of their numbers in the header."""
from __future__ import annotations

from enum import Enum


class Named(str, Enum):
    """A member is also its name in reports, so `verdict == "fail"` means what it says."""

    __str__ = str.__str__

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Status(Named):
    """The kind of an error."""

    OK = "ok"
    INVALID_ARGUMENT = "invalid_argument"
    OUT_OF_MEMORY = "out_of_memory"
    NOT_FOUND = "not_found"
    IO = "io"
    NO_RESULTS = "no_results"
    MALFORMED = "malformed"
    LIMIT = "limit"
    UNSUPPORTED = "unsupported"
    CANCELLED = "cancelled"
    CANNOT_MERGE = "cannot_merge"
    RUN_TYPE_MISMATCH = "run_type_mismatch"
    SAME_RUN = "same_run"
    PROFILE_MISMATCH = "profile_mismatch"
    TEST_KIND_MISMATCH = "test_kind_mismatch"
    INVALID_POLICY = "invalid_policy"


class Verdict(Named):
    """Whether a run may ship. Only PASS is true."""

    INCONCLUSIVE = "inconclusive"
    FAIL = "fail"
    PASS = "pass"

    def __bool__(self) -> bool:
        return self is Verdict.PASS


class RunType(Named):
    """Whether a run is of tests or of requests."""

    TEST = "test"
    LOAD = "load"


class CaseStatus(Named):
    """How a test ended."""

    UNKNOWN = "unknown"
    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    SKIPPED = "skipped"


class Classification(Named):
    """Which way a figure moved."""

    UNKNOWN = "unknown"
    NEUTRAL = "neutral"
    IMPROVEMENT = "improvement"
    REGRESSION = "regression"


class Reason(Named):
    """Why a metric has its classification, where that needs saying."""

    NONE = "none"
    MISSING_CURRENT_METRIC = "missing_current_metric"
    MISSING_BASELINE_METRIC = "missing_baseline_metric"
    ZERO_BASELINE_FOR_RELATIVE = "zero_baseline_for_relative"
    INCOMPATIBLE_TEST_KIND = "incompatible_test_kind"
    WITHIN_TOLERANCE = "within_tolerance"
    NO_DIRECTION = "no_direction"


class Direction(Named):
    """Which way is better for a metric."""

    NONE = "none"
    HIGHER_IS_BETTER = "higher_is_better"
    LOWER_IS_BETTER = "lower_is_better"


class MetricGroup(Named):
    """What a metric measures."""

    CUSTOM = "custom"
    RELIABILITY = "reliability"
    PERFORMANCE = "performance"


class ChangeKind(Named):
    """What became of a test."""

    STATUS_CHANGE = "status_change"
    ADDED = "added"
    REMOVED = "removed"
    REGRESSION = "regression"
    FIX = "fix"
    UNCHANGED = "unchanged"


class Property(Named):
    """What a run says about itself."""

    ID = "id"
    TEST_KIND = "test_kind"
    PROFILE = "profile"
    CREATED_AT = "created_at"
    OWN_VERDICT = "own_verdict"
    EXIT_STATUS = "exit_status"


class Field(Named):
    """The fields of a case, for columns."""

    KEY = "key"
    NAME = "name"
    GROUP = "group"
    STAGE = "stage"
    FILE = "file"
    SUITE = "suite"
    MESSAGE = "message"
    FULL_NAME = "full_name"
    HISTORY_ID = "history_id"
    UUID = "uuid"
    STATUS = "status"
    DURATION_MS = "duration_ms"
    START_MS = "start_ms"
    ATTEMPTS = "attempts"
    FLAKY = "flaky"
    KIND = "kind"
    SOURCE_FILE = "source_file"
    SOURCE_LINE = "source_line"
    DETAIL = "detail"
    TAGS = "tags"


class Side(Named):
    """Which case of a change a column reads."""

    LATEST = "latest"
    BASELINE = "baseline"
    CURRENT = "current"


class Option(Named):
    """The options, which are passed as keywords."""

    METRICS_ONLY = "metrics_only"
    SUBSET = "subset"
    RETRIES = "retries"
    KEEP_ORDER = "keep_order"
    SKIP_UNREADABLE = "skip_unreadable"
    COLOR = "color"
    THREADS = "threads"
    MAX_DEPTH = "max_depth"
    MAX_TOKEN_BYTES = "max_token_bytes"
    MAX_ENTRIES = "max_entries"
    MAX_EXPANDED_BYTES = "max_expanded_bytes"
    MAX_MARKDOWN_BYTES = "max_markdown_bytes"
    HISTORY_WINDOW = "history_window"
    INPUT_FORMAT = "input_format"
    PERCENTILES = "percentiles"
    STAGE = "stage"
    TODAY = "today"
    ID = "id"
    TEST_KIND = "test_kind"
    PROFILE = "profile"
    CREATED_AT = "created_at"
    BASELINE_ID = "baseline_id"
    BASELINE_TEST_KIND = "baseline_test_kind"
    BASELINE_PROFILE = "baseline_profile"
    EXIT_STATUS = "exit_status"
    STARTED_AT_US = "started_at_us"
    RERUN = "rerun"
    SECRET = "secret"
    SOURCE_ROOT = "source_root"
    SOURCE_URL = "source_url"
    CODEOWNERS = "codeowners"
    ONLY = "only"
    EXCLUDE = "exclude"
    SKIP_FIRST = "skip_first"
    STORE_KEEP = "store_keep"
    TEST = "test"
    NAME_FLAGS = "name_flags"


class Output(Named):
    """What a report or a run can be rendered as."""

    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"
    JUNIT = "junit"
    SAVED = "saved"
    GITHUB = "github"


class Rule(Named):
    """The gate rule behind a finding."""

    NEWLY_FAILING = "newly_failing"
    MORE_FAILURES = "more_failures"
    INCOMPATIBLE_TEST_KIND = "incompatible_test_kind"
    MISSING_COUNTS = "missing_counts"
    NOTHING_EXECUTED = "nothing_executed"
    STATUS_UNKNOWN = "status_unknown"
    UNREADABLE_FILE = "unreadable_file"
    HIDDEN_FAILURE = "hidden_failure"
    FEWER_TESTS = "fewer_tests"
    LOST_STAGE = "lost_stage"
    LOST_SHARD = "lost_shard"
    LATENCY = "latency"
    SUCCESS_RATE = "success_rate"
    ERROR_RATE = "error_rate"
    OWN_VERDICT = "own_verdict"
    NO_REQUESTS = "no_requests"
    FEWER_REQUESTS = "fewer_requests"
    MISSING_EVIDENCE = "missing_evidence"
    SWAPPED_ORDER = "swapped_order"
    METRIC_REGRESSION = "metric_regression"
    METRIC_LIMIT = "metric_limit"
    MISSING_METRIC = "missing_metric"
    SLOWER_TESTS = "slower_tests"
    ENDPOINT_REGRESSION = "endpoint_regression"
    REQUIRED_STAGE = "required_stage"
    OUTSIDE_BAND = "outside_band"
    EXIT_STATUS = "exit_status"
    CUT_SHORT = "cut_short"
    NEW_CAUSE = "new_cause"
    LOST_TESTS = "lost_tests"
    LOST_SUITE = "lost_suite"
    UNREAD_RESULTS = "unread_results"
    NO_BASELINE = "no_baseline"
    DRIFT = "drift"
    CHECK_REGRESSION = "check_regression"
    THRESHOLD = "threshold"
    TIMING_REGRESSION = "timing_regression"
    LOST_ENDPOINT = "lost_endpoint"
    DROPPED_ITERATIONS = "dropped_iterations"
    SCRIPT_ERRORS = "script_errors"
    TOO_FEW_REQUESTS = "too_few_requests"
    UNUSUAL_BASELINE = "unusual_baseline"


class Topic(Named):
    """The lists of tests that a report draws attention to."""

    NEWLY_FAILING = "newly_failing"
    KNOWN_FAILURE = "known_failure"
    EXCUSED = "excused"
    FAILING_DIFFERENTLY = "failing_differently"
    STILL_FAILING = "still_failing"
    SILENCED = "silenced"
    FIXED = "fixed"
    PASSED_ON_RETRY = "passed_on_retry"
    SLOWER = "slower"
    FASTER = "faster"
    LOST = "lost"
    NEWLY_SKIPPED = "newly_skipped"


class RenameMethod(Named):
    """How a removed test and an added one were found to be the same."""

    SAME_NAME = "same_name"
    SAME_FULL_NAME = "same_full_name"
    MASKED_NAME = "masked_name"


class KnownState(Named):
    """Whether a policy's known failure applies."""

    UNUSED = "unused"
    ACTIVE = "active"
    EXPIRED = "expired"


class Setting(Named):
    """The single values of a policy, which are passed as keywords."""

    SLOWER_PCT = "slower_pct"
    SLOWER_MS = "slower_ms"
    FAIL_ON_SLOWER = "fail_on_slower"
    ENDPOINT_MIN_REQUESTS = "endpoint_min_requests"
    MAX_LOST_TESTS = "max_lost_tests"
    MAX_LOST_PCT = "max_lost_pct"
    FOLLOW_RENAMES = "follow_renames"
    FAIL_ON_DRIFT = "fail_on_drift"


class ValueType(Named):
    """What an option or a field holds."""

    NONE = "none"
    FLAG = "flag"
    NUMBER = "number"
    TEXT = "text"
    LIST = "list"


class MeasureKind(Named):
    """The named things that a load run measures."""

    ENDPOINT = "endpoint"
    CHECK = "check"
    THRESHOLD = "threshold"
    TIMING = "timing"
    TREND = "trend"
    ERROR = "error"
    SCRIPT_ERROR = "script_error"
    DROPPED = "dropped"


class Judgement(Named):
    """What the default gate makes of the change of a metric."""

    NONE = "none"
    STEADY = "steady"
    BETTER = "better"
    WORSE = "worse"
    ROUNDING = "rounding"
    CHANCE = "chance"
    TOO_FEW = "too_few"
    UNSURE = "unsure"
    BAD_MOMENT = "bad_moment"
    WITHIN_BAND = "within_band"
