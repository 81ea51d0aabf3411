"""A test harness that needs no result file. It builds a run in memory, and gates it.

    python harness.py save baseline.json    keeps this run as the baseline
    python harness.py gate baseline.json    exits with 0 only if this run may ship
"""
import sys
import traceback

import testodelta


def is_leap_year(year: int) -> bool:
    """The code under test. It is wrong about 1900, so one test fails."""
    return year % 4 == 0


def ordinary_year() -> None:
    assert not is_leap_year(2023)


def leap_year() -> None:
    assert is_leap_year(2024)


def century() -> None:
    assert not is_leap_year(1900), "1900 is no leap year"


def run_tests() -> testodelta.Run:
    builder = testodelta.Builder("test")
    for test in ordinary_year, leap_year, century:
        try:
            test()
        except AssertionError as error:
            # The library finds the failing line in the traceback.
            builder.add_case(test.__name__, "failed", group="calendar", source_file=__file__,
                             message=str(error), detail=traceback.format_exc())
        else:
            builder.add_case(test.__name__, "passed", group="calendar")
    return builder.finish()


if len(sys.argv) != 3 or sys.argv[1] not in ("save", "gate"):
    sys.exit(__doc__)
if sys.argv[1] == "save":
    run_tests().save(sys.argv[2])
else:
    report = testodelta.compare(sys.argv[2], run_tests())
    print(report, end="")
    sys.exit(0 if report.passed else 1)
