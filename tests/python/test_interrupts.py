"""Progress, Ctrl-C, and exceptions that must find their way out of a callback."""
import io
import signal
import threading

from support import BASELINE, CURRENT, TestCase, python
from testodelta import CancelledError, History, Policy, Run, compare


class Callbacks(TestCase):
    def test_progress_is_reported_on_the_calling_thread(self):
        calls = []
        data = b"<testsuite>" + b'<testcase name="a"/>' * 300_000 + b"</testsuite>"
        Run.from_bytes(data, progress=lambda *done: calls.append((*done, threading.get_ident())))
        self.assertEqual({thread for _, _, thread in calls}, {threading.get_ident()})
        self.assertTrue(calls[0][1] < calls[-1][1] <= len(data))

    def test_false_cancels(self):
        self.assertRaises(CancelledError, Run.read, CURRENT, threads=1, progress=lambda *_: False)

    def test_an_exception_comes_out_as_it_is(self):
        self.assertRaises(ZeroDivisionError, Run.read, CURRENT, threads=1, progress=lambda *_: 1/0)
        closed = io.StringIO()
        closed.close()
        self.assertRaisesRegex(ValueError, "closed", Run.read(CURRENT).write, closed, "saved")

    def test_a_callback_cannot_change_what_is_in_use(self):
        policy, history = Policy(), History()
        with self.assertRaisesRegex(RuntimeError, "being read"):
            compare(BASELINE, CURRENT, threads=1, policy=policy,
                    progress=lambda *_: policy.require_stage("api"))
        with self.assertRaisesRegex(RuntimeError, "being changed"):
            history.add(BASELINE, threads=1, progress=lambda *_: history.add(CURRENT))


class Signals(TestCase):
    SCRIPT = """
        import signal, sys, testodelta
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        try:
            testodelta.compare(sys.argv[1], "-")
        except BaseException as exception:
            print(type(exception).__name__)
    """

    def test_a_signal_ends_a_read_that_would_never_end(self):
        for number, raised in (signal.SIGINT, "KeyboardInterrupt"), (signal.SIGTERM, "SystemExit"):
            process = python(self.SCRIPT, BASELINE)
            # That is more than a pipe holds, so the library is reading by the time this returns.
            process.stdin.write("<testsuite>" + '<testcase name="a"/>' * 100_000)
            process.stdin.flush()
            process.send_signal(number)
            self.assertEqual(self.outcome(process), (f"{raised}\n", ""))
