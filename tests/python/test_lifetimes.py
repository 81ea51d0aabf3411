"""Drop order and threads. A fault here shows as a crash, or as text that was overwritten."""
import concurrent.futures
import gc
import itertools
import sys
import threading
import weakref
from unittest import mock

from support import BASELINE, CURRENT, TestCase, many, python, run_of
from testodelta import Builder, History, Policy, Run, _abi, compare


def in_threads(*jobs):
    with concurrent.futures.ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


class DropOrder(TestCase):
    @staticmethod
    def family():
        policy = Policy()
        policy.add_known_failure("*coupon", "a reason")
        current = Run.read(CURRENT)
        report = compare(BASELINE, current, policy=policy, history=History(run_of(a="passed")))
        return [current, report, report.delta.metrics["failed"], report.known_failures,
                next(iter(report.case_diff.changes)).baseline]

    def test_objects_can_be_dropped_in_any_order(self):
        expected = [repr(each) for each in self.family()]
        for order in itertools.permutations(range(len(expected))):
            alive = dict(enumerate(self.family()))
            for index in order:
                self.assertEqual(repr(alive.pop(index)), expected[index])

    def test_memory_goes_with_the_last_object_and_needs_no_collector(self):
        gc.disable()
        self.addCleanup(gc.enable)
        report = compare(BASELINE, CURRENT)
        stage = report.delta.stages["api"]
        changes = iter(report.case_diff.changes)
        owner = weakref.ref(report._owner)
        del report
        self.assertEqual((stage.name, next(changes).name), ("api", "applies_coupon"))
        del stage
        self.assertIsNotNone(owner())
        del changes
        self.assertIsNone(owner())

    def test_dropping_frees_and_runs_no_code_that_could_swallow_ctrl_c(self):
        freed, events = [], []
        with mock.patch.object(_abi, "declare", return_value=freed.append):
            _abi._owner_class("thing", "thing")()
        self.assertEqual(len(freed), 1)
        run = Run.read(CURRENT)
        self.addCleanup(sys.setprofile, sys.getprofile())
        gc.collect()
        sys.setprofile(lambda frame, event, argument: events.append(event))
        del run
        sys.setprofile(None)
        self.assertNotIn("call", events)

    def test_a_finaliser_can_use_an_object_in_its_own_cycle(self):
        seen = []

        class Holder:
            def __del__(self):
                seen.append(self.case.name)

        case = run_of(survivor="passed").cases[0]
        holder = Holder()
        holder.case, holder.cycle = case, holder
        del case, holder
        gc.collect()
        self.assertEqual(seen, ["survivor"])

    def test_the_interpreter_exits_quietly_with_objects_in_use(self):
        self.assertEqual(self.outcome(python("""
            import sys, threading, testodelta
            report = testodelta.compare(*sys.argv[1:])
            change = report.case_diff.changes[0]
            started = threading.Event()
            def work():
                while True:
                    testodelta.compare(*sys.argv[1:], progress=lambda *_: started.set(), threads=1)
            threading.Thread(target=work, daemon=True).start()
            started.wait()
        """, BASELINE, CURRENT)), ("", ""))


class Threads(TestCase):
    def test_results_are_shared(self):
        report = compare(many(500, "passed"), many(500, "failed"))

        def read():
            return report.render("json"), report.case_diff.to_dict(), report.delta.to_dict()
        self.assertEqual(in_threads(*[read] * 4), [read()] * 4)

    def test_a_shared_builder_keeps_each_case_together(self):
        builder, shard = Builder(), many(200, "passed")

        def add(prefix):
            for number in range(1000):
                builder.add_case(f"{prefix}{number}", "failed", message=f"{prefix}{number}")
                if number % 100 == 0:
                    builder.add_run(shard)
        in_threads(*(lambda prefix=prefix: add(prefix) for prefix in "abcd"))
        run = builder.finish()
        self.assertEqual(len(run.cases), 12000)
        self.assertEqual(sum(map(str.__eq__, run.column("name"), map(str, run.column("message")))),
                         4000)

    def test_a_policy_and_a_history_change_while_others_compare(self):
        policy, history = Policy(), History(history_window=3)
        baseline, current = many(1000, "passed"), many(1000, "failed")
        earlier = [many(1000 + number, "passed") for number in range(5)]

        def change():
            for number in range(200):
                policy.add_known_failure(f"other{number}*", "a reason")
                history.add(earlier[number % 5])

        def judge():
            return {compare(baseline, current, policy=policy, history=history).verdict
                    for _ in range(30)}
        self.assertEqual(in_threads(change, change, judge, judge)[2:], [{"fail"}] * 2)
        self.assertEqual(len(compare(baseline, current, policy=policy).known_failures), 400)

    def test_a_change_waits_for_the_comparison_under_way(self):
        policy = Policy()
        change = threading.Thread(target=policy.add_known_failure, args=("*", "a reason"))

        def start_change(*_):
            if change.ident is None:
                change.start()
                change.join(0.1)
        during = compare(BASELINE, CURRENT, policy=policy, threads=1, progress=start_change)
        change.join()
        after = compare(BASELINE, CURRENT, policy=policy)
        self.assertEqual((len(during.known_failures), len(after.known_failures)), (0, 1))

    def test_comparisons_share_a_policy_without_taking_turns(self):
        policy, meeting = Policy(), threading.Barrier(2, timeout=60)

        def judge():
            waits = iter([meeting.wait])
            return compare(BASELINE, CURRENT, policy=policy, threads=1,
                           progress=lambda *_: next(waits, int)()).verdict
        self.assertEqual(in_threads(judge, judge), ["fail", "fail"])
