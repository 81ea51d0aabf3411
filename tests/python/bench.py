#!/usr/bin/env python3
"""Measures what the Python package adds to the library's own time.

Run it from a built tree:

    PYTHONPATH=bindings/python TESTODELTA_LIBRARY=build/.libs/libtestodelta.so tests/python/bench.py

Each figure is the fastest of several rounds, in which the contenders take turns.
"""
from __future__ import annotations

import argparse
import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

import testodelta
from testodelta import _library


def race(rounds: int, *jobs: Callable[[], object]) -> list[float]:
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def write_junit(folder: Path, tests: int, fails: Callable[[int], bool]) -> Path:
    folder.mkdir()
    for first in range(0, tests, 1000):
        cases = "".join(
            f'<testcase classname="shop.Suite{number // 50}" name="test_{number}" time="0.012">'
            f'{"<failure/>" if fails(number) else ""}</testcase>\n'
            for number in range(first, min(first + 1000, tests)))
        (folder / f"TEST-{first}.xml").write_text(f"<testsuite>\n{cases}</testsuite>\n")
    return folder


def compare_in_c(baseline: Path, current: Path, threads: int) -> None:
    """The calls that a C program makes, with no Python running until they return."""
    library = _library.releasing_gil
    options, report = ctypes.c_void_p(), ctypes.c_void_p()
    if (library.testodelta_options_new(ctypes.byref(options), None)
            or library.testodelta_options_set_number(
                options, list(testodelta.Option).index("threads"), ctypes.c_uint64(threads), None)
            or library.testodelta_compare_paths(os.fsencode(baseline), os.fsencode(current),
                                                options, ctypes.byref(report), None)):
        testodelta.compare(baseline, current)  # to raise the error
    library.testodelta_report_free(report)
    library.testodelta_options_free(options)


def time_comparing(baseline: Path, current: Path, rounds: int) -> None:
    for threads in 1, 0:
        c, python = race(rounds, lambda: compare_in_c(baseline, current, threads),
                         lambda: testodelta.compare(baseline, current, threads=threads))
        print(f"compare, threads={threads}: C {c:.3f} s, Python {python:.3f} s, "
              f"{python / c:.2f} times (target: 1.10 or less)")


def time_importing(cache: Path, rounds: int) -> None:
    # An installed package has its bytecode cached.
    cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}
    bare, standard, whole = race(rounds, *(
        lambda code=code: subprocess.run([sys.executable, "-c", code], env=cached, check=True)
        for code in ("", "import ctypes, enum, threading, typing", "import testodelta")))
    print(f"once for each process: interpreter {bare:.3f} s, standard modules "
          f"{standard - bare:.3f} s, package and library {whole - standard:.3f} s")


def time_walking(report: testodelta.Report, rounds: int) -> None:
    def walk() -> None:
        for change in report.case_diff.changes:
            change.key, change.kind, change.baseline_status, change.current_status

    walking, parsing = race(rounds, walk, lambda: json.loads(report.render("json")))
    print(f"{len(report.case_diff.changes)} changes: walking {walking:.3f} s, "
          f"rendering and parsing JSON {parsing:.3f} s, "
          f"{parsing / walking:.1f} times as fast (target: 2 or more)")


def time_building(tests: int, rounds: int) -> None:
    cases = [{"group": f"shop.Suite{number // 50}", "name": f"test_{number}", "status": "passed",
              "duration_ms": 12} for number in range(tests)]
    building, = race(rounds, lambda: testodelta.Run.build(cases=cases))
    print(f"building {tests} cases: {building:.3f} s, {building / tests * 1e6:.1f} us each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, metavar="BASELINE CURRENT",
                        help="runs to compare, instead of generated JUnit files")
    parser.add_argument("--tests", type=int, default=200_000, help="to compare and to build")
    parser.add_argument("--changes", type=int, default=1_000_000, help="to walk")
    parser.add_argument("--rounds", type=int, default=3, help="five times as many for short jobs")
    chosen = parser.parse_args()
    if len(chosen.paths) not in (0, 2):
        parser.error("give both a baseline and a current run, or neither")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline, current = chosen.paths or (
            write_junit(folder / "baseline", chosen.tests, lambda number: False),
            write_junit(folder / "current", chosen.tests, lambda number: number % 100 == 0))
        time_comparing(baseline, current, chosen.rounds * 5)
        time_importing(folder / "bytecode", chosen.rounds * 5)
        # Removed tests have the shortest rows and are under no topic: the best case for JSON.
        time_walking(testodelta.compare(
            write_junit(folder / "all", chosen.changes + 1, lambda number: False),
            write_junit(folder / "one", 1, lambda number: False)), chosen.rounds)
    time_building(chosen.tests, chosen.rounds)


if __name__ == "__main__":
    main()
