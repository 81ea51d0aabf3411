import array
import datetime

from support import CURRENT, TestCase, run_of
from testodelta import Builder, CaseStatus, Delta, InvalidArgumentError, Run, _build, compare


class Building(TestCase):
    def test_every_field_of_a_case_comes_back(self):
        fields = {"name": "näme", "status": CaseStatus.PASSED, "group": "g", "stage": "s",
                  "file": "f", "suite": "u", "message": "m", "full_name": "g.n", "flaky": True,
                  "duration_ms": 1.5, "start_ms": 1772416801000, "attempts": 2,
                  "source_file": "t/a.py", "source_line": 7, "tags": ["db", "slow"], "detail": None}
        run = Run.build(cases=[{**fields, "history_id": "h", "uuid": None}])
        self.assertEqual(run.cases[0].to_dict(), {**fields, "key": "h"})

    def test_text_is_never_cut_short(self):
        run = Run.build(cases=[{"name": "a\0b", "status": "failed", "message": "c\udcffd"}])
        self.assertEqual(run.cases[0].name, "a\ufffdb")
        self.assertRegex(run.cases[0].message, "^c\ufffd+d$")

    def test_a_summary_has_no_cases(self):
        builder = Builder(id=7, test_kind="unit", created_at=datetime.datetime(2026, 3, 1, 2))
        builder.set_metrics({"passed": 9, "failed": 1})
        builder.set_stage("api", {"health_pct": 90}, framework="pytest")
        run = builder.finish()
        self.assertEqual((run.cases, run.id, run.test_kind, run.created_at, run.metrics),
                         (None, "7", "unit", "2026-03-01T02:00:00", {"passed": 9, "failed": 1}))
        self.assertEqual(run.stages["api"].to_dict(),
                         {"name": "api", "framework": "pytest", "metrics": {"health_pct": 90}})

    def test_load_runs_have_endpoints(self):
        sampled = Run.build("load", samples=(
            {"latency_ms": 10, "success": i > 0, "endpoint": "/a"} for i in range(4)))
        builder = Builder("load", own_verdict="PASS", profile=42)
        builder.set_metrics({"totalRequests": 4, "totalErrors": 2})
        builder.set_endpoint("/a", {"totalRequests": 4, "totalErrors": 2})
        stated = builder.finish()
        self.assertEqual((stated.type, stated.own_verdict, stated.profile), ("load", "PASS", "42"))
        self.assertEqual(sampled.endpoints["/a"].metrics["successRate"], 75)
        delta = Delta(sampled, stated)
        self.assertEqual((delta.error_rate.baseline, delta.error_rate.current), (25, 50))
        self.assertEqual(delta.endpoints["/a"].metrics["totalErrors"].absolute, 1)
        self.assertEqual(delta.endpoints["/a"].current, stated.endpoints["/a"])

    def test_runs_are_merged(self):
        builder = Builder()
        builder.add_run(run_of(a="passed"))
        builder.add_case("b", "failed")
        self.assertEqual(builder.finish().column("name"), ["a", "b"])
        self.assertRaisesRegex(InvalidArgumentError, "finished", builder.add_case, "c", "passed")

    def test_a_swallowed_exception_cannot_lose_a_test(self):
        for arguments, fields in ((("", "failed"), {}), (("b", "faild"), {}), (("b",), {}),
                                  ((1, "failed"), {}), (("b", "failed"), {"durations_ms": 1}),
                                  (("b", "failed"), {"duration_ms": "1"}),
                                  (("b", "failed"), {"message": b"bytes"})):
            builder = Builder()
            builder.add_case("a", "passed")
            self.assertRaises((TypeError, ValueError), builder.add_case, *arguments, **fields)
            self.assertRaisesRegex(InvalidArgumentError, "incomplete", builder.finish)

    def test_a_run_is_built_from_the_cases_of_another(self):
        run = Run.read(CURRENT)
        rows = [case.to_dict() for case in run.cases]
        builder = Builder()
        builder.add_cases(**run.columns())
        one_by_one = Builder()
        for row in rows:
            one_by_one.add_case(**row)
        for copy in (Run.build(cases=rows), Run.build(cases=run.cases), builder.finish(),
                     one_by_one.finish()):
            self.assertEqual([case.to_dict() for case in copy.cases], rows)

    def test_a_summary_is_built_from_the_dictionary_of_a_run(self):
        sampled = Run.build("load", samples=[{"latency_ms": 1, "success": True, "endpoint": "/a"}])
        for run in Run.read(CURRENT, id="r", exit_status=1), sampled:
            self.assertEqual(Run.build(**run.to_dict()).to_dict(), {**run.to_dict(), "sources": []})
        self.assertRaisesRegex(ValueError, "selection", Run.build,
                               **Run.read(CURRENT, only="stage:api").to_dict())

    def test_a_summary_never_drops_a_measure_that_can_be_gated(self):
        for kind in "check", "threshold", "timing", "trend", "script_error", "dropped":
            builder = Builder("load")
            builder.add_sample(1, True)
            builder.add_measure(kind, "m", 1)
            self.assertRaisesRegex(ValueError, kind, Run.build, **builder.finish().to_dict())

    def test_an_error_names_the_field(self):
        for field, value in (("duration_ms", "1"), ("duration_ms", -1), ("message", 5), ("name", 1),
                             ("source_line", 0.5), ("tags", [1]), ("status", "faild"), ("kind", 1),
                             ("status", None), ("name", None), ("durations", 1)):
            case = {"name": "a", "status": "failed", field: value}
            for build in lambda: Run.build(cases=[case]), lambda: Builder().add_case(**case):
                self.assertRaisesRegex((TypeError, ValueError), f"(?i){field}", build)

    def test_rows_need_not_be_alike_or_distinct_objects(self):
        def one_changing_row():
            row = {"name": "first", "status": "failed", "message": "m"}
            yield row
            del row["message"]
            for number in range(_build.BATCH_ROWS):
                row.update(name=f"t{number}", status="passed")
                yield row
        run = Run.build(cases=one_changing_row())
        self.assertEqual((run.metrics["failed"], run.metrics["passed"]), (1, _build.BATCH_ROWS))
        self.assertEqual((run.find_case("first").message, run.find_case("t0").message), ("m", None))

    def test_columns_of_samples_equal_single_samples(self):
        rows = [(10.0 + i, i % 4 > 0, "/a" if i % 2 else None, 1000.0 * (i + 1)) for i in range(40)]
        latency_ms, success, endpoint, start_ms = zip(*rows)
        single, bulk = Builder("load"), Builder("load")
        for row in rows:
            single.add_sample(*row[:2], endpoint=row[2], start_ms=row[3])
        bulk.add_samples([], [], endpoint=[])
        bulk.add_samples(array.array("d", latency_ms), success, endpoint=endpoint,
                         start_ms=array.array("l", map(int, start_ms)))
        run = bulk.finish()
        self.assertEqual(run.render("saved"), single.finish().render("saved"))
        self.assertEqual(sum(each["totalRequests"] for each in run.slices), 40)

    def test_columns_that_do_not_fit_are_refused(self):
        for columns in (["a", "b"], ["failed"]), ("ab", ["failed"] * 2), ([], ["failed"]):
            self.assertRaises((TypeError, ValueError), Builder().add_cases, *columns)
        overstated = type("Overstated", (list,), {"__len__": lambda self: 2})
        for columns in (([1], ["false"]), ([1], [None]), ([None], [True]), ([1], [2]), ([1], []),
                        ({0: 9}, [True]), ({9}, [True]), (overstated([1]), [True, True]),
                        (None, [True])):
            self.assertRaises((TypeError, ValueError), Builder("load").add_samples, *columns)

    def test_a_slower_quantile_has_its_interval_and_is_the_subject_of_a_finding(self):
        def sampled(factor):
            return Run.build("load", samples=[{"latency_ms": factor * (100 + i % 50),
                                               "success": True} for i in range(2000)])
        metric = compare(sampled(1), sampled(2)).findings[0].metric
        low, high = metric.interval_pct
        self.assertEqual((metric.name[:9], metric.judgement), ("latency_p", "worse"))
        self.assertTrue(50 < low <= metric.relative_pct <= high < 150, metric.to_dict())

    def test_a_check_is_a_measure_and_the_subject_of_a_finding(self):
        def checked(has_passed):
            builder = Builder("load")
            builder.add_samples([10] * 100, [True] * 100)
            for _ in range(100):
                builder.add_measure("check", "body ok", has_passed)
            return builder.finish()
        report = compare(checked(True), checked(False))
        check = report.delta.measures["check"]["body ok"]
        self.assertEqual(report.delta.current.measures["check"], {"body ok": check.current})
        self.assertEqual((check.error_rate.current, check.error_rate.judgement), (100, "worse"))
        self.assertEqual([(each.rule, each.endpoint) for each in report.findings],
                         [("check_regression", check)])

    def test_success_is_not_judged_by_truth(self):
        self.assertRaisesRegex(TypeError, "success", Builder("load").add_sample, 10, "false")
