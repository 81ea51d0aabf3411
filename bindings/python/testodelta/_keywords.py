"""The keywords that functions take, for type checkers. A test holds them against the enums.

A module that unpacks them starts with a "mypy:" line, which mypy needs before version 1.7.
"""
from __future__ import annotations

from typing import TYPE_CHECKING, Callable, Iterable, Mapping, Sequence, TypedDict

from ._values import Label, Path

if TYPE_CHECKING:
    import datetime

    from ._history import History
    from ._policy import Policy
    from ._run import Run


class Options(TypedDict, total=False):
    """What any call that reads, compares or renders takes. None means the default."""

    # Reading
    input_format: str | None
    stage: str | None
    retries: bool | None
    rerun: Path | Iterable[Path] | None
    skip_unreadable: bool | None
    percentiles: str | Sequence[float] | None
    skip_first: int | None
    secret: str | Iterable[str] | None
    source_root: Path | None
    started_at_us: int | None
    threads: int | None
    max_depth: int | None
    max_token_bytes: int | None
    max_entries: int | None
    max_expanded_bytes: int | None
    progress: Callable[[int, int], object] | None
    # Labels
    id: str | int | None
    test_kind: str | None
    profile: str | int | None
    created_at: str | datetime.date | None
    exit_status: int | None
    metrics: Mapping[str, float] | None
    baseline_id: str | int | None
    baseline_test_kind: str | None
    baseline_profile: str | int | None
    # Comparing
    policy: Policy | Path | None
    history: History | Path | Iterable[Run | Path] | None
    history_window: int | None
    store_keep: int | None
    only: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    subset: bool | None
    keep_order: bool | None
    metrics_only: bool | None
    today: str | datetime.date | None
    codeowners: Path | None
    # Rendering
    color: bool | None
    max_markdown_bytes: int | None
    source_url: str | None
    test: str | None
    name_flags: bool | None


class Properties(TypedDict, total=False):
    id: Label | None
    test_kind: str | None
    profile: Label | None
    created_at: Label | None
    own_verdict: str | None
    exit_status: int | None


class CaseFields(TypedDict, total=False):
    key: str | None
    history_id: str | None
    full_name: str | None
    uuid: str | None
    group: str | None
    stage: str | None
    suite: str | None
    file: str | None
    source_file: str | None
    source_line: int | None
    message: str | None
    detail: str | None
    tags: str | Iterable[str] | None
    duration_ms: float | None
    start_ms: float | None
    attempts: int | None
    flaky: bool | None


class Settings(TypedDict, total=False):
    slower_pct: float
    slower_ms: float
    fail_on_slower: bool
    endpoint_min_requests: float
    max_lost_tests: float
    max_lost_pct: float
    follow_renames: bool
    fail_on_drift: bool
