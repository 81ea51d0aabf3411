import datetime

from support import TestCase, load_run, run_of
from testodelta import (History, InvalidPolicyError, KnownState, Policy, Run, TestKindMismatchError,
                        compare)


def covered(percent):
    return Run.build(cases=[{"name": "a", "status": "passed"}], metrics={"coverage": percent})


class Policies(TestCase):
    def rules(self, policy):
        return [each.rule for each in compare(covered(80), covered(70), policy=policy).findings]

    def test_each_rule_reaches_the_gate(self):
        for method, arguments, rule in ((Policy.fail_below, ("cov*", 75), "metric_limit"),
                                        (Policy.fail_above, ("cov*", 65), "metric_limit"),
                                        (Policy.require_stage, ("api",), "required_stage")):
            policy = Policy()
            self.assertEqual(self.rules(policy), [])
            method(policy, *arguments)
            self.assertEqual(self.rules(policy), [rule])

    def test_tolerance_forgives_a_regression(self):
        for tolerance, rules in (({"pct": 11}, ["metric_regression"]), ({"absolute": 11}, [])):
            policy = Policy()
            policy.set_direction("coverage", "higher_is_better")
            policy.fail_on_regression("coverage")
            policy.set_tolerance("coverage", **tolerance)
            self.assertEqual(self.rules(policy), rules)

    def test_settings_are_keywords(self):
        runs = [Run.build(cases=[{"name": "a", "status": "passed", "duration_ms": ms}])
                for ms in (10, 100)]
        self.assertTrue(compare(*runs, policy=Policy(fail_on_slower=True)))
        self.assertFalse(compare(*runs, policy=Policy(fail_on_slower=True, slower_ms=50)))
        self.assertRaisesRegex(TypeError, "fail_on_slow", Policy, fail_on_slow=True)
        self.assertRaises(AttributeError, setattr, Policy(), "fail_on_slower", True)

    def test_a_policy_is_read(self):
        path = self.folder / "policy.json"
        path.write_bytes(b'{"metrics": {"coverage": {"fail_below": 75}}}')
        for policy in Policy.read(path), Policy.from_bytes(path.read_bytes()):
            self.assertEqual(self.rules(policy), ["metric_limit"])
        self.assertRaises(InvalidPolicyError, Policy.from_bytes, b'{"metricks": {}}')

    def test_a_known_failure_expires(self):
        policy = Policy()
        policy.add_known_failure("b", "upstream bug", datetime.date(2026, 3, 1))
        runs = run_of(a="passed", b="passed"), run_of(a="passed", b="failed")
        for day, state in (1, KnownState.ACTIVE), (2, KnownState.EXPIRED):
            report = compare(*runs, policy=policy, today=datetime.date(2026, 3, day))
            known, = report.known_failures
            self.assertEqual((known.pattern, known.reason, known.expiry, known.state),
                             ("b", "upstream bug", "2026-03-01", state))
            self.assertEqual([each.key for each in known.changes], ["b"])
            self.assertEqual(report.passed, day == 1)

    def test_a_swallowed_exception_cannot_lose_a_rule(self):
        for limit in float("nan"), "75", None:
            policy = Policy()
            self.assertRaises((TypeError, ValueError), policy.fail_below, "coverage", limit)
            self.assertRaises(InvalidPolicyError, self.rules, policy)


class Histories(TestCase):
    def test_a_track_follows_a_test(self):
        history = History(run_of("r0", other="passed"),
                          *(run_of(f"r{i + 1}", a=status, other="passed")
                            for i, status in enumerate(["passed", "failed"] * 2)))
        report = compare(run_of("r5", a="passed", other="passed"),
                         run_of("r6", a="failed", other="passed"), history=history)
        self.assertEqual(report.timeline, [f"r{i}" for i in range(7)])
        track = report.find_track(report.case_diff.changes[0])
        row, = report.to_dict()["history"]["tracks"]
        self.assertEqual(track.statuses, [None] + ["passed", "failed"] * 3)
        self.assertEqual((track.case.key, track.flip_count, track.recovery_count,
                          track.retry_pass_count, track.same_cause_count,
                          report.timeline[track.failing_since]),
                         tuple(row[key] for key in ("key", "flips", "recoveries", "retry_passes",
                                                    "same_cause", "failing_since")))
        self.assertEqual(report.flaky, [track])

    def test_without_one_there_is_no_timeline(self):
        report = compare(run_of(a="passed"), run_of(a="failed"))
        self.assertEqual((report.timeline, report.flaky, report.trends), ([], [], {}))
        self.assertIsNone(report.find_track(report.case_diff.changes[0]))

    def test_a_trend_follows_a_metric(self):
        values = [100, 101, 99, 102, 98, 100, 101, 99, 100, 200]
        runs = [load_run(value, id=i) for i, value in enumerate(values)]
        for run in runs[:-2]:
            run.save(self.folder / f"{run.id}.json")
        report = compare(*runs[-2:], history=History(self.folder))
        trend = report.trends["latency_p95"]
        row = report.to_dict()["history"]["trends"]["latency_p95"]
        self.assertEqual((trend.values, trend.classification), (values, "regression"))
        self.assertEqual(trend.band, (row["low"], row["high"]))
        self.assertEqual(trend.metric, report.delta.metrics["latency_p95"])
        self.assertIsNone(compare(*runs[-2:], history=History(runs[0])).trends["latency_p95"].band)

    def test_a_refused_run_leaves_the_history_usable(self):
        history = History(load_run(1, id=1, test_kind="soak"), history_window=2)
        self.assertRaises(TestKindMismatchError, history.add, load_run(1, test_kind="spike"))
        for number in 2, 3:
            history.add(load_run(number, id=number))
        self.assertEqual(history.run_count, 2)
