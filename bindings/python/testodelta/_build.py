"""Run.build, which feeds plain data to a builder."""
from __future__ import annotations

import itertools
from typing import Any, Iterable, Iterator, Mapping

from ._builder import Builder
from ._enums import RunType
from ._errors import InvalidArgumentError
from ._run import Run

BATCH_ROWS = 8192

# Items of a run's to_dict() that a builder cannot state. Without these, a verdict could be wrong.
_EVIDENCE = ("warnings", "selection", "checks", "thresholds", "timings", "trends",
             "script_errors", "dropped")
# These only describe the run.
_DESCRIPTION = ("sources", "over_time", "errors")


def _in_columns(rows: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, list[Any]]]:
    """Turns rows into batches of columns, with None where a row lacks a key."""
    # A generator may yield one dictionary again and again, changing it in between.
    remaining: Iterator[Mapping[str, Any]] = iter(rows) if type(rows) is list else map(dict, rows)
    while batch := list(itertools.islice(remaining, BATCH_ROWS)):
        names = set().union(*batch)
        yield {name: [row.get(name) for row in batch] for name in sorted(names)}


def _take_summary(builder: Builder, keywords: dict[str, Any]) -> None:
    """States the items of a run's to_dict(), and leaves the options in `keywords`."""
    for name in _EVIDENCE:
        if keywords.pop(name, None):
            raise InvalidArgumentError(f"{name} cannot be built from a summary; save or pickle the "
                                       "run to copy it whole")
    for name in _DESCRIPTION:
        keywords.pop(name, None)
    statuses = [part["status"] for part in keywords.pop("exit_statuses", ())]
    if len(statuses) > 1 and any(statuses):
        raise InvalidArgumentError("exit_statuses cannot be built for several parts; save or "
                                   "pickle the run to copy it whole")
    if statuses and None not in statuses:
        builder.set_properties(exit_status=statuses[0])
    if "own_verdict" in keywords:
        builder.set_properties(own_verdict=keywords.pop("own_verdict"))
    builder.set_metrics(keywords.pop("metrics", None) or {})
    for stage in keywords.pop("stages", ()):
        builder.set_stage(**stage)
    for endpoint in keywords.pop("endpoints", ()):
        builder.set_endpoint(**endpoint)


def build(run_type: RunType | str, cases: Iterable[Mapping[str, Any]],
          samples: Iterable[Mapping[str, Any]], keywords: dict[str, Any]) -> Run:
    builder = Builder(run_type)
    for columns in _in_columns(cases):
        builder.add_cases(**columns)
    for columns in _in_columns(samples):
        builder.add_samples(**columns)
    _take_summary(builder, keywords)
    return builder.finish(**keywords)
