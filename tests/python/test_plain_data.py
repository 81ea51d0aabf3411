import copy
import json
import pickle
import subprocess

from support import BASELINE, CURRENT, TestCase, load_run, python_with, run_of
from testodelta import Run, compare

WITH_PANDAS = """
import sys, pandas, testodelta
report = testodelta.compare(*sys.argv[1:])
run = report.delta.current
frames = pandas.DataFrame(run.cases), pandas.DataFrame(run.columns())
for cases in *frames, frames[0].convert_dtypes():
    assert len(cases) == 12 and (cases.status == "broken").sum() == 3
    assert cases.duration_ms.sum() == run.metrics["metrics_duration_ms"]
    builder = testodelta.Builder()
    builder.add_cases(**cases)
    assert builder.finish().columns() == run.columns()
    assert testodelta.Run.build(cases=cases.to_dict("records")).columns() == run.columns()
for changes in report.case_diff.changes, report.case_diff.columns():
    assert pandas.DataFrame(changes).kind.value_counts()["regression"] == 4
assert list(pandas.DataFrame(report.topics["fixed"]).name) == ["rounds_half_up"]
assert pandas.DataFrame(report.topics["lost"]).empty
samples = pandas.DataFrame({"latency_ms": [1, 2, 3, 4], "success": [True, False] * 2})[::2]
builder = testodelta.Builder("load")
builder.add_samples(**samples, start_ms=samples.latency_ms * 1e3)
assert builder.finish().metrics["successRate"] == 100
"""


def pickled(value):
    return pickle.loads(pickle.dumps(value))


class PlainData(TestCase):
    def test_a_report_survives_pickle(self):
        for report in (compare(BASELINE, CURRENT, history=[run_of(a="passed")]),
                       compare(load_run(1), load_run(9)),
                       compare(run_of(a="passed"), run_of(a="passed"))):
            snapshot = pickled(pickled(report))
            self.assertIs(snapshot.verdict, report.verdict)
            self.assertEqual((bool(snapshot), snapshot.passed), (report.passed,) * 2)
            self.assertEqual((str(snapshot), snapshot.render("html"), snapshot.to_dict()),
                             (str(report), report.render("html"), report.to_dict()))
            self.assertEqual([each.to_dict() for each in snapshot.findings],
                             [each.to_dict() for each in report.findings])
            self.assertIsInstance(snapshot.delta.current, Run)
            self.assertRaises(AttributeError, setattr, snapshot, "passed", True)
            self.assertRaises(AttributeError, getattr, snapshot, "verdit")

    def test_the_parts_of_a_report_survive_pickle(self):
        report = compare(BASELINE, CURRENT)
        change, = pickled(report.topics)["fixed"]
        self.assertEqual((change.kind, change.baseline.status), ("fix", "failed"))
        self.assertEqual(change.to_dict(), report.topics["fixed"][0].to_dict())
        self.assertEqual(pickled(report.delta.metrics)["passed"].absolute, -3)
        self.assertRaises(ValueError, change.render)
        self.assertIs(copy.deepcopy(report), report)

    def test_metrics_and_rows_are_plain_enough_for_json(self):
        run = Run.read(CURRENT)
        self.assertEqual(json.loads(json.dumps(run.metrics)), run.metrics)
        self.assertEqual(json.loads(json.dumps(dict(run.cases[0]))), run.cases[0].to_dict())
        self.assertNotIn("_pointer", run.cases[0])

    def test_pandas_takes_cases_and_changes_and_gives_them_back(self):
        subprocess.run([python_with("pandas"), "-c", WITH_PANDAS, BASELINE, CURRENT], check=True)
