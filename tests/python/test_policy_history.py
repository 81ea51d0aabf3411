import datetime
import json

from support import TestCase, load_run, run_of
from testodelta import (History, InvalidPolicyError, KnownState, Policy, Run, Store,
                        TestKindMismatchError, compare)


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
        for policy in Policy.read(path), Policy.from_bytes(path.read_bytes()), path, str(path):
            self.assertEqual(self.rules(policy), ["metric_limit"])
        self.assertRaises(InvalidPolicyError, Policy.from_bytes, b'{"metricks": {}}')

    def test_a_test_is_removed_on_purpose(self):
        runs = run_of(a="passed", b="passed", c="passed"), run_of(a="passed")
        policy = Policy()
        policy.add_removed_test("b")
        policy.add_removed_test("c")
        self.assertEqual((len(compare(*runs).topics["lost"]), compare(*runs).passed), (2, False))
        self.assertTrue(compare(*runs, policy=policy))

    def test_secrets_are_masked_and_endpoints_grouped(self):
        policy = Policy()
        policy.add_secret("swordfish")
        policy.group_endpoints("/shop/*", "shop")
        runs = [Run.build("load", policy=policy, samples=[
            {"latency_ms": 1, "success": True, "endpoint": each}
            for each in ("/shop/a", "/shop/b", "/swordfish")]) for _ in range(2)]
        endpoints = compare(*runs, policy=policy).delta.endpoints
        self.assertEqual(endpoints["shop"].metrics["totalRequests"].current, 2)
        self.assertNotIn("swordfish", "".join(endpoints))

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

    def test_a_history_is_given_as_paths(self):
        paths = [self.folder / f"{number}.json" for number in range(3)]
        for path in paths:
            run_of(path.stem, a="passed").save(path)
        runs = run_of("b", a="passed"), run_of("c", a="passed")
        for history in self.folder, str(self.folder), paths:
            self.assertEqual(compare(*runs, history=history).timeline, list("012bc"))

    def test_a_store_gives_the_nearest_ancestor_and_can_be_asked(self):
        store = Store(self.folder / "store")
        self.assertTrue(store.record(run_of(a="passed"), id=1))
        self.assertFalse(store.record(run_of(a="failed"), [2, 1], id=2))
        for ancestors, has_passed in (["x", "1"], False), (["x", "2", "1"], True), ((), True):
            self.assertEqual(store.compare(run_of(a="failed"), ancestors).passed, has_passed)
        history = History(store.path)
        history.save(self.folder / "history.json", "json")
        self.assertEqual(json.loads((self.folder / "history.json").read_bytes()), history.to_dict())
        self.assertEqual([row["key"] for row in history.to_dict()["failing"]], ["a"])

    def test_a_refused_run_leaves_the_history_usable(self):
        history = History(load_run(1, id=1, test_kind="soak"), history_window=2)
        self.assertRaises(TestKindMismatchError, history.add, load_run(1, test_kind="spike"))
        for number in 2, 3:
            history.add(load_run(number, id=number))
        self.assertEqual(history.run_count, 2)
