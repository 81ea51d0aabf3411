import datetime

from support import TestCase, run_of
from testodelta import Builder, CaseStatus, Delta, InvalidArgumentError, Run


class Building(TestCase):
    def test_every_field_of_a_case_comes_back(self):
        fields = {"name": "näme", "status": CaseStatus.PASSED, "group": "g", "stage": "s",
                  "file": "f", "suite": "u", "message": "m", "full_name": "g.n", "flaky": True,
                  "duration_ms": 1.5, "start_ms": 1772416801000, "attempts": 2}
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

    def test_success_is_not_judged_by_truth(self):
        self.assertRaises(TypeError, Builder("load").add_sample, 10, "false")
