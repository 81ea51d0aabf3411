import io
import json
import os
import pickle

import testodelta
from support import BASELINE, CURRENT, TestCase, load_run, many, run_of
from testodelta import (CaseDiff, CaseStatus, ChangeKind, Classification, Delta, Output, Reason,
                        Rule, Run, Topic, Verdict, _columns, compare)


class Reports(TestCase):
    def test_paths_and_runs_give_the_same_report(self):
        expected = compare(str(BASELINE), str(CURRENT)).render("json")
        for baseline in BASELINE, os.fsencode(BASELINE), Run.read(BASELINE):
            for current in CURRENT, Run.read(CURRENT):
                self.assertEqual(compare(baseline, current).render(Output.JSON), expected)

    def test_only_a_pass_is_true(self):
        for status, verdict in ("passed", "pass"), ("failed", "fail"), ("skipped", "inconclusive"):
            report = compare(run_of(a="passed"), run_of(a=status))
            self.assertIs(report.verdict, Verdict(verdict))
            self.assertEqual((report.verdict, str(report.verdict), f"{report.verdict}"),
                             (verdict,) * 3)
            self.assertEqual((bool(report), report.passed, bool(report.verdict)),
                             (verdict == "pass",) * 3)

    def test_the_objects_agree_with_the_json(self):
        report = compare(BASELINE, CURRENT)
        expected = json.loads(report.render("json"))
        self.assertEqual(report.to_dict(), expected)
        for name in "rule", "verdict", "message", "advice":
            self.assertEqual([getattr(each, name) for each in report.findings],
                             [row[name] for row in expected["gate"]["findings"]])
        self.assertEqual(json.loads(report.delta.render("json")), {"delta": expected["delta"]})
        self.assertEqual(len(json.loads(report.case_diff.render("json"))["cases"]["changes"]), 7)
        self.assertEqual(report.case_diff.counts, expected["cases"]["counts"])
        for change, row in zip(report.case_diff.changes, expected["cases"]["changes"]):
            self.assertLessEqual(change.to_dict().items(), row.items())
        self.assertEqual({topic: [each.key for each in changes]
                          for topic, changes in report.topics.items()},
                         {topic: [row["key"] for row in rows]
                          for topic, rows in expected["topics"].items()})
        self.assertEqual([(c.pattern, [each.key for each in c.changes]) for c in report.causes],
                         [(row["pattern"], row["keys"]) for row in expected["causes"]])
        self.assertEqual([(r.baseline.key, r.current.key, r.method) for r in report.renames],
                         [tuple(row.values()) for row in expected["renames"]])
        self.assertEqual(report.delta.highlights, expected["delta"]["highlights"])
        self.assertIs(report.findings[0].rule, Rule.NEWLY_FAILING)

    def test_a_change_is_the_same_in_every_list(self):
        report = compare(BASELINE, CURRENT)
        failing = report.topics[Topic.NEWLY_FAILING]
        self.assertEqual(failing, report.topics["newly_failing"])
        self.assertEqual(len(failing), 4)
        self.assertLess(set(failing), set(report.case_diff.changes))

    def test_every_way_of_rendering_gives_the_same_text(self):
        report = compare(many(3000, "passed"), many(3000, "failed"))
        for output in set(Output) - {Output.SAVED}:
            expected = report.render(output)
            text, binary = io.StringIO(), io.BytesIO()
            report.write(text, output)
            report.write(binary, output)
            report.save(self.folder / "report", output)
            self.assertIn("é", expected, output)
            self.assertEqual(text.getvalue(), expected)
            self.assertEqual(binary.getvalue(), expected.encode())
            self.assertEqual((self.folder / "report").read_bytes(), expected.encode())
        self.assertEqual(str(report), report.render("text"))
        self.assertIn("\x1b[", report.render(color=True))

    def test_results_cannot_be_changed(self):
        report = compare(BASELINE, CURRENT)
        with self.assertRaises(AttributeError):
            report.verdict = Verdict.PASS
        with self.assertRaises(TypeError):
            report.delta.metrics["failed"] = None


class Options(TestCase):
    def test_flags_reach_the_gate(self):
        whole, part = many(10, "passed"), many(5, "passed")
        self.assertFalse(compare(whole, part, subset=False))
        self.assertFalse(compare(whole, part, subset=None))
        self.assertTrue(compare(whole, part, subset=True))
        self.assertIsNone(compare(whole, part, metrics_only=True).case_diff)

    def test_labels_go_to_their_side(self):
        before = {"baseline_id": 1, "baseline_test_kind": "unit", "baseline_profile": "old"}
        after = {"id": "two", "test_kind": "api", "metrics": {"coverage": 80}}
        for delta in (compare(BASELINE, CURRENT, **before, **after).delta,
                      compare(BASELINE, Run.read(CURRENT, **after), **before).delta,
                      compare(Run.read(BASELINE, id=1, test_kind="unit", profile="old"), CURRENT,
                              **after).delta):
            self.assertEqual([(run.id, run.test_kind, run.profile, run.metrics.get("coverage"))
                              for run in (delta.baseline, delta.current)],
                             [("1", "unit", "old", None), ("two", "api", None, 80)])

    def test_a_label_applies_to_a_run_too(self):
        baseline, current = Run.read(BASELINE), Run.read(CURRENT)
        report = compare(baseline, current, baseline_test_kind="unit", test_kind="e2e")
        self.assertEqual(report.findings[0].rule, "incompatible_test_kind")
        self.assertEqual((current.relabel(id=7).id, current.id), ("7", None))

    def test_every_option_can_be_set(self):
        (self.folder / "CODEOWNERS").touch()
        values = {"input_format": "junit", "percentiles": [50, 99.9], "today": "2026-03-01",
                  "created_at": "2026-03-01T02:00:00Z", "rerun": [CURRENT], "only": "key:*",
                  "codeowners": self.folder / "CODEOWNERS", "source_url": "https://h/{file}"}
        usual = {"bool": False, "int": 50, "str": "some words", "Path": self.folder}
        for option, annotation in testodelta.Options.__annotations__.items():
            value = values.get(option, usual.get(annotation.__forward_arg__.split()[0]))
            if option.endswith(("_bytes", "_entries")):
                value = 1 << 20
            self.assertEqual(compare(BASELINE, CURRENT, **{option: value}).verdict, "fail", option)

    def test_the_status_of_a_killed_process_is_taken_as_it_is(self):
        run = run_of(a="passed")
        report = compare(run, run_of(a="passed"), exit_status=-9)
        self.assertEqual((report.findings[0].rule, report.delta.current.exit_status),
                         ("exit_status", 137))
        self.assertEqual((run.exit_status, testodelta.Builder(exit_status=0).finish().exit_status),
                         (None, 0))

    def test_lists_take_one_value_or_many(self):
        for only, count in ("stage:api", 5), (("stage:api", "key:*coupon"), 6):
            self.assertEqual(len(Run.read(CURRENT, only=only).cases), count)
        case = {"name": "a", "status": "failed", "message": "with swordfish"}
        self.assertNotIn("swordfish", Run.build(cases=[case], secret="swordfish").cases[0].message)

    def test_a_change_has_its_place_and_its_owners(self):
        (self.folder / "CODEOWNERS").write_text("/t/ @shop/cart @shop/qa\n")
        runs = run_of(a="passed"), Run.build(cases=[
            {"name": "a", "status": "failed", "source_file": "t/a.py", "source_line": 3}])
        change, = compare(*runs, codeowners=self.folder / "CODEOWNERS").findings[0].changes
        self.assertEqual((change.source_file, change.source_line, change.owners),
                         ("t/a.py", 3, ("@shop/cart", "@shop/qa")))
        self.assertEqual(CaseDiff(*runs).changes[0].owners, ())


class Runs(TestCase):
    def test_a_run_shows_what_was_read(self):
        run = Run.read(CURRENT)
        self.assertEqual((run.type, run.id, run.sources, run.warnings),
                         ("test", None, {"junit": 2}, []))
        self.assertEqual(run.metrics, run.to_dict()["metrics"])
        self.assertEqual(list(run.stages), ["api", "unit"])
        self.assertEqual(run.stages["api"].metrics["broken"], 3)
        self.assertIn("junit", testodelta.formats())

    def test_several_paths_make_one_run(self):
        run = Run.read(CURRENT / "api", CURRENT / "unit", stages=["remote", None])
        self.assertEqual(set(run.column("stage")), {"remote", None})
        self.assertEqual(len(Run.read(CURRENT / "api", CURRENT / "unit").cases), 12)

    def test_any_buffer_can_be_read(self):
        data = (CURRENT / "api/junit.xml").read_bytes()
        for buffer in data, bytearray(data), memoryview(data):
            self.assertEqual(Run.from_bytes(buffer).metrics["broken"], 3)

    def test_a_file_object_can_be_read(self):
        run = many(3000, "failed")
        self.assertEqual(Run.from_file(io.BytesIO(run.render("saved").encode())).metrics,
                         run.metrics)
        self.assertRaisesRegex(TypeError, "binary", Run.from_file, io.StringIO("1..0"))
        closed = io.BytesIO()
        closed.close()
        self.assertRaisesRegex(ValueError, "closed file", Run.from_file, closed)

    def test_an_output_that_is_an_input_is_found(self):
        testodelta.check_outputs(self.folder / "report.xml", [BASELINE, CURRENT])
        self.assertRaises(testodelta.Error, testodelta.check_outputs, [CURRENT / "api/junit.xml"],
                          CURRENT)

    def test_a_run_survives_saving_and_pickling(self):
        run = Run.read(CURRENT, id="r2")
        path = self.folder / os.fsdecode(b"not-utf-8-\xff.json")
        run.save(path)
        for copy in Run.read(path), pickle.loads(pickle.dumps(run)):
            self.assertEqual(copy.id, "r2")
            self.assertEqual([each.to_dict() for each in copy.cases],
                             [each.to_dict() for each in run.cases])

    def test_walking_the_cases_agrees_with_indexing(self):
        for run in Run.read(CURRENT), many(_columns.PAGE_ROWS + 2, "failed"):
            self.assertEqual(list(map(repr, map(dict, run.cases))),
                             [repr(case.to_dict()) for case in run.cases[:]])
            self.assertNotIn("kind", next(iter(run.cases)))

    def test_columns_agree_with_the_cases(self):
        run = Run.read(CURRENT)
        diff = CaseDiff(Run.read(BASELINE), run)
        for field in run.cases[0].to_dict():
            expected = [getattr(case, field) for case in run.cases]
            self.assertEqual(repr(run.column(field)), repr(expected))
            for side in testodelta.Side:
                cases = [getattr(change, side) for change in diff.changes]
                absent = () if field == "tags" else None
                self.assertEqual(diff.column(field, side),
                                 [getattr(case, field) if case else absent for case in cases])


class Deltas(TestCase):
    def test_missing_is_none(self):
        delta = Delta(run_of(a="passed"), run_of(a="failed"))
        self.assertEqual(delta.metrics["failed"].to_dict(), {
            "name": "failed", "unit": "tests", "group": "reliability", "baseline": 0, "current": 1,
            "direction": "lower_is_better", "classification": "regression", "absolute": 1,
            "relative_pct": None, "reason": "zero_baseline_for_relative", "judgement": "none",
            "interval_pct": None})
        self.assertIs(delta.metrics["avg_case_ms"].reason, Reason.MISSING_CURRENT_METRIC)
        self.assertIsNone(delta.metrics["passed"].reason)
        self.assertIsNone(delta.error_rate)
        self.assertIsNone(delta.find_metric("absent"))
        self.assertEqual(delta.find_metric("failed"), delta.metrics["failed"])

    def test_stages_stand_side_by_side(self):
        delta = Delta(Run.read(BASELINE), Run.read(CURRENT / "api", stage="api"))
        api, unit = delta.stages.values()
        self.assertEqual((api.health_delta, api.classification), (-60, Classification.REGRESSION))
        self.assertEqual((unit.baseline.name, unit.current, unit.health_delta),
                         ("unit", None, None))
        self.assertEqual(json.loads(json.dumps(delta.to_dict())), delta.to_dict())

    def test_a_swap_shows(self):
        later = load_run(100, id=2, created_at="2026-03-02T00:00:00Z")
        earlier = load_run(100, id=1, created_at="2026-03-01T00:00:00Z")
        report = compare(later, earlier)
        self.assertEqual((report.delta.swapped, report.delta.baseline), (True, earlier))
        self.assertIn("swapped", report.warnings[0])
        self.assertFalse(Delta(later, earlier, keep_order=True).swapped)


class Changes(TestCase):
    def test_walking_by_pages_agrees_with_indexing(self):
        count = _columns.PAGE_ROWS + 2
        changes = CaseDiff(many(count - 1, "passed"), many(count, "failed")).changes
        walked = list(changes)
        self.assertEqual(len(walked), count)
        self.assertEqual([each.to_dict() for each in walked],
                         [each.to_dict() for each in changes[:]])
        last = walked[-1]
        self.assertEqual(last, changes[-1])
        self.assertEqual((last.baseline, last.baseline_status), (None, None))
        self.assertIs(last.kind, ChangeKind.ADDED)
        self.assertIs(last.current_status, CaseStatus.FAILED)
        self.assertLess(len(repr(changes)), 1000)

    def test_it_is_a_sequence(self):
        diff = CaseDiff(run_of(a="passed", b="failed"), run_of(b="passed", c="passed"))
        self.assertEqual([each.name for each in reversed(diff.changes)], ["c", "b", "a"])
        self.assertEqual([each.kind for each in diff.changes[::2]], ["removed", "added"])
        self.assertEqual(diff.changes.index(diff.changes[1]), 1)
        self.assertEqual(repr(diff), "<CaseDiff added=1 removed=1 fix=1>")
        self.assertEqual(diff.to_dict()["changes"][1]["kind"], "fix")
        for index in 3, -4:
            self.assertRaises(IndexError, diff.changes.__getitem__, index)
        self.assertEqual(CaseDiff(run_of(a="passed"), run_of(a="passed")).changes, [])
