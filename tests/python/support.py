import functools
import pathlib
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest

from testodelta import Run

TOP = pathlib.Path(__file__).resolve().parents[2]
BASELINE = TOP / "tests/data/sample/baseline"
CURRENT = TOP / "tests/data/sample/current"


def run_of(run_id=None, **statuses):
    return Run.build(cases=[{"name": name, "status": status} for name, status in statuses.items()],
                     id=run_id)


def many(count, status):
    return Run.build(cases=({"name": f"t{i:05}é", "status": status} for i in range(count)))


def load_run(p95, **options):
    return Run.build("load", metrics={"totalRequests": 1000, "totalErrors": 0, "latency_p95": p95},
                     **options)


def python(script, *arguments, **keywords):
    """Starts another interpreter, for what would end or hang this one."""
    return subprocess.Popen([sys.executable, "-c", textwrap.dedent(script), *arguments], text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                            **keywords)


@functools.lru_cache(maxsize=None)
def python_with(*modules):
    """An interpreter that has the modules. The system's may, where the one under test does not."""
    probe = "import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
    for candidate in filter(shutil.which, (sys.executable, "/usr/bin/python3")):
        if subprocess.run([candidate, "-c", probe, *modules]).returncode == 0:
            return candidate
    raise unittest.SkipTest(f"no Python has {', '.join(modules)}")


class TestCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        # Exceptions in finalisers and callbacks are only printed otherwise.
        unraisable = []
        self.addCleanup(setattr, sys, "unraisablehook", sys.unraisablehook)
        self.addCleanup(self.assertEqual, unraisable, [])
        sys.unraisablehook = lambda problem: unraisable.append(repr(problem.exc_value))

    def outcome(self, process):
        """Waits with its standard input still open, and returns what it printed."""
        with process:
            try:
                process.wait(120)
            finally:
                process.kill()
            return process.stdout.read(), process.stderr.read()
