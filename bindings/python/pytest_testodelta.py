"""A pytest plugin that gates the session with testodelta(1). See testodelta-python(3).

pytest loads it in every session, so it stands outside the package, which would load the library.
"""
from __future__ import annotations

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pytest
from _pytest.junitxml import LogXML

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
        self._report = ""

    # The last, so that the results are written and other plugins have had their say on the status.
    @pytest.hookimpl(trylast=True)  # type: ignore[misc]
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        color = "always" if getattr(terminal, "hasmarkup", False) else "never"
        command = subprocess.run(
            [sys.executable, "-m", "_testodelta_command", "diff", "--color", color,
             "--exit-status", str(int(session.exitstatus)), *self._arguments],
            cwd=self._config.invocation_params.dir, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        self._report = command.stdout
        # Any other status says that the session itself went wrong, which no verdict undoes.
        if session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            session.exitstatus = command.returncode

    def pytest_unconfigure(self) -> None:
        """Comes after pytest's own summary, which knows nothing of the verdict."""
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal and self._report:
            terminal.write_sep("=", "testodelta")
            terminal.write(self._report, flush=True)
