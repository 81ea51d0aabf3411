"""Walks the delta and the case diff of two runs, and prints what got worse and what changed.

    python walk.py BASELINE CURRENT
"""
import sys

import testodelta

if len(sys.argv) != 3:
    sys.exit(__doc__)
report = testodelta.compare(sys.argv[1], sys.argv[2])
for name, metric in report.delta.metrics.items():
    if metric.classification == "regression":
        print(f"{name}: {metric.baseline:g} -> {metric.current:g}")
if report.case_diff:  # load runs and summaries have none
    for change in report.case_diff.changes:
        print(f"{change.kind}: {change.key}")
