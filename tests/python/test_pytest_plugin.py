"""Real pytest sessions, gated by the plugin."""
import os
import shutil
import subprocess

from support import TestCase, python_with
from testodelta import Run, compare

SUITE = """\
import os, pytest

def test_old_failure():
    assert 1 == 2

class TestCart:
    @pytest.mark.parametrize("size", ["é b", 2])
    def test_adds(self, size, record_property):
        record_property("size", size)
        assert os.environ["MODE"] != "fail" or size == 2

def test_last():
    if os.environ["MODE"] == "interrupt":
        raise KeyboardInterrupt
    if os.environ["MODE"] == "crash":
        os._exit(0)
    os.environ["TESTODELTA_COMMAND"] = "true"
"""
BASELINE = "--testodelta-baseline=baseline.xml"
STORE = "--testodelta-store=store"


class Plugin(TestCase):
    def setUp(self):
        super().setUp()
        (self.folder / "test_shop.py").write_text(SUITE, "utf-8")
        self.environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
                            "GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        self.environment.pop("PYTEST_ADDOPTS", None)

    def expect(self, status, *arguments, mode="", needs=(), **environment):
        ended = subprocess.run(
            [python_with("pytest", *needs), "-m", "pytest", "-p", "pytest_testodelta", *arguments],
            cwd=self.folder, env={**self.environment, "MODE": mode, **environment},
            encoding="utf-8", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(ended.returncode, status, ended.stdout)
        return ended.stdout.partition("= testodelta =")[2]

    def git(self, *arguments):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments],
                       cwd=self.folder, check=True, capture_output=True,
                       env={"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"})

    def test_it_is_inert_unless_asked_for(self):
        self.assertEqual(self.expect(1, TESTODELTA_LIBRARY="absent"), "")
        self.assertEqual(self.expect(0, STORE, "--testodelta-record", "--collect-only"), "")
        self.assertFalse((self.folder / "store").exists())
        self.expect(4, "--testodelta-record")
        self.expect(4, STORE, BASELINE)

    def test_a_junit_file_is_the_baseline(self):
        self.expect(1, "--junitxml=baseline.xml")
        self.assertIn("PASS", self.expect(0, BASELINE, "-W", "error"))
        self.assertIn("test_shop.py:10", self.expect(1, BASELINE, mode="fail"))
        self.assertIn("INCONCLUSIVE", self.expect(3, BASELINE, "-x"))
        self.expect(0, BASELINE, "-k", "last", "--testodelta-args=--only 'key:*last'")

    def test_a_session_that_went_wrong_never_passes(self):
        self.assertIn("baseline.xml", self.expect(2, BASELINE, "-k", "last"))
        self.expect(1, "--junitxml=baseline.xml", "-k", "not last")
        self.expect(2, BASELINE, mode="interrupt")
        self.expect(5, BASELINE, "-k", "nothing")

    def test_new_tests_that_never_ran_do_not_pass(self):
        self.expect(1, "--junitxml=baseline.xml", "-k", "old")
        self.assertIn("3 of its tests not run", self.expect(3, BASELINE, "-x", mode="fail"))

    def test_a_stop_with_status_0_does_not_pass(self):
        self.expect(1, "--junitxml=baseline.xml")
        (self.folder / "conftest.py").write_text(
            "import pytest\ndef pytest_runtest_logstart(nodeid):\n"
            "    if 'last' in nodeid: pytest.exit('out of time', 0)\n")
        self.assertIn("1 of its tests not run", self.expect(3, BASELINE))

    def test_an_old_failure_does_not_hide_that_of_another_plugin(self):
        self.expect(1, "--junitxml=baseline.xml")
        # As pytest-cov does for --cov-fail-under.
        (self.folder / "conftest.py").write_text(
            "import pytest\n@pytest.hookimpl(hookwrapper=True)\n"
            "def pytest_runtestloop(session):\n    yield\n    session.testsfailed += 1\n")
        self.assertIn("another plugin", self.expect(3, BASELINE))

    def test_a_new_collection_error_does_not_pass(self):
        self.expect(1, "--junitxml=baseline.xml")
        (self.folder / "test_new.py").write_text("import absent\n")
        self.expect(2, BASELINE)
        self.expect(1, BASELINE, "--continue-on-collection-errors")

    def test_a_session_is_not_its_own_baseline(self):
        self.expect(4, BASELINE, "--junitxml=./baseline.xml")
        self.expect(4, "--testodelta-baseline=results", "--junitxml=results/new.xml")

    def test_it_gates_once_under_xdist(self):
        self.expect(1, "--junitxml=baseline.xml")
        arguments = BASELINE, "-p", "xdist.plugin", "-n", "2"
        self.assertEqual(self.expect(0, *arguments, needs=["xdist"]).count("PASS"), 1)
        self.assertIn("test_adds", self.expect(1, *arguments, needs=["xdist"], mode="fail"))
        self.assertIn("test_last", self.expect(1, *arguments, needs=["xdist"], mode="crash"))

    def test_a_store_follows_the_commits(self):
        if not shutil.which("git"):
            self.skipTest("no git")
        self.git("init")
        self.git("commit", "--allow-empty", "-m", "first")
        self.expect(1, STORE, "--testodelta-record", "--junitxml=own.xml")
        self.git("commit", "--allow-empty", "-m", "second")
        self.expect(0, STORE)
        self.expect(1, STORE, mode="fail")

        recorded = Run.read(*(self.folder / "store").rglob("*.json"))
        self.assertEqual((len(recorded.id), recorded.exit_status), (40, 1))
        counts = compare(recorded, self.folder / "own.xml").case_diff.counts
        self.assertEqual(counts["unchanged"], 4)
        rerun, = compare(Run.build(cases=[{"name": "a", "status": "passed"}]), recorded).reruns
        self.assertIn("test_shop.py::test_old_failure", rerun)
