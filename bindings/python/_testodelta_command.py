"""Replaces this process with testodelta(1). It is the command that a wheel installs.

It stands outside the package, because importing that takes longer than most comparisons.
"""
import os
import signal
import sys


def main() -> None:
    bundled = os.path.join(os.path.dirname(os.path.abspath(__file__)), "testodelta", "testodelta")
    command = os.environ.get("TESTODELTA_COMMAND") or (
        bundled if os.path.exists(bundled) else "testodelta")
    # Python ignores these, and so would the command and the tests that it runs.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command, [command, *sys.argv[1:]])
    except OSError as error:
        print(f"testodelta: cannot run {command}: {error.strerror}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
