"""A pytest plugin that gates the session with testodelta(1). See testodelta-python(3).

pytest loads it in every session, so it stands outside the package, which would load the library.
"""
from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pytest
from _pytest.junitxml import LogXML

import _testodelta_command

INCONCLUSIVE = 3

# With one of these options, pytest opens a session but runs no test.
LISTING_OPTIONS = ("collectonly", "setuponly", "setupplan", "showfixtures",
                   "show_fixtures_per_test", "cacheshow")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("testodelta", "gating by what changed (testodelta)")
    group.addoption("--testodelta-store", metavar="DIR",
                    help="compare with the nearest ancestor's run in this store")
    group.addoption("--testodelta-record", action="store_true", help="add this run to the store")
    group.addoption("--testodelta-baseline", metavar="PATH",
                    help="compare with this JUnit file or saved run")
    group.addoption("--testodelta-args", metavar="FLAGS", action="append", default=[],
                    type=shlex.split, help="more flags for testodelta diff, such as '--subset'")


def _writes_junit_into(config: pytest.Config, path: str) -> bool:
    junit = getattr(config.option, "xmlpath", None)
    if not junit:
        return False
    folder = config.invocation_params.dir
    written: Path = (folder / os.path.expanduser(os.path.expandvars(junit))).resolve()
    return written.is_relative_to((folder / path).resolve())


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    store, baseline = option.testodelta_store, option.testodelta_baseline
    if store is not None and baseline is not None:
        raise pytest.UsageError("give either --testodelta-store or --testodelta-baseline")
    if option.testodelta_record and store is None:
        raise pytest.UsageError("--testodelta-record needs --testodelta-store")
    if store is None and baseline is None:
        return
    is_xdist_worker = hasattr(config, "workerinput")
    if is_xdist_worker or any(getattr(option, name, False) for name in LISTING_OPTIONS):
        return
    if _writes_junit_into(config, store if baseline is None else baseline):
        raise pytest.UsageError("--junitxml would make this session its own baseline; "
                                "write that file elsewhere")

    arguments = [flag for flags in option.testodelta_args for flag in flags]
    arguments += ["--record"] if option.testodelta_record else []
    arguments += ["--", baseline] if store is None else ["--store", store, "--"]
    folder = tempfile.TemporaryDirectory(prefix="testodelta-")
    config.add_cleanup(folder.cleanup)
    results = Path(folder.name, "junit.xml")
    # Of the families of JUnit file, xunit1 is the one that says where each test is.
    config.pluginmanager.register(QuietJUnitWriter(
        results, getattr(option, "junitprefix", None), family="xunit1"))
    config.pluginmanager.register(Gate(config, [*arguments, str(results)]))


class QuietJUnitWriter(LogXML):
    """pytest's own writer, so that the keys are those of any JUnit file that it wrote."""

    def pytest_terminal_summary(self, *unused: Any) -> None:
        """Does not announce the temporary file."""


class Gate:
    """Runs the command on the session's results, and ends the session as the command ended."""

    def __init__(self, config: pytest.Config, arguments: list[str]) -> None:
        self._config = config
        self._arguments = arguments
        self._environment = dict(os.environ)  # before a test changes it
        self._collected: set[str] = set()
        self._finished: set[str] = set()
        self._failure_count = 0
        self._report = ""

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._collected.update(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)  # type: ignore[misc]
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._collected.update(ids)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._failure_count += report.failed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._failure_count += report.failed
        if report.failed or report.when == "teardown":
            self._finished.add(report.nodeid)

    def _find_problem(self, session: pytest.Session) -> str | None:
        """What went wrong that a JUnit file cannot show."""
        if unfinished := self._collected - self._finished:
            return f"the session stopped with {len(unfinished)} of its tests not run"
        if session.testsfailed > self._failure_count:
            return "another plugin failed the session, for example for low coverage"
        return None

    def _compare(self, status: int) -> int:
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        color = "always" if getattr(terminal, "hasmarkup", False) else "never"
        # With -I, no file of the project under test can stand in for a module.
        command = subprocess.run(
            [sys.executable, "-I", _testodelta_command.__file__, "diff", "--color", color,
             "--exit-status", str(status), *self._arguments],
            cwd=self._config.invocation_params.dir, env=self._environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        self._report = command.stdout
        return command.returncode

    # The last, so that the results are written and other plugins have had their say on the status.
    @pytest.hookimpl(trylast=True)  # type: ignore[misc]
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        status = int(session.exitstatus)
        problem = self._find_problem(session)
        # pytest.exit() can stop a session with 0, which would say that absent tests were deleted.
        verdict = self._compare(int(pytest.ExitCode.INTERRUPTED) if problem and not status
                                else status)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            problem = f"the session ended with status {status}"
        else:
            session.exitstatus = verdict or (INCONCLUSIVE if problem else 0)
        if problem:
            self._report += f"\nThis session cannot pass: {problem}.\n"

    def pytest_unconfigure(self) -> None:
        """Comes after pytest's own summary, which knows nothing of the verdict."""
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal and self._report:
            terminal.write_sep("=", "testodelta")
            terminal.write(self._report, flush=True)
