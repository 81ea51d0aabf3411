"""One exception class for each status that a call can fail with."""
from __future__ import annotations

import errno

from ._enums import Status


class Error(Exception):
    """A call into the library failed. The message includes the path and line, if there are any."""

    status: Status

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message, self.path, self.line), vars(self)


class InvalidArgumentError(Error, ValueError):
    """A value is out of range, or does not belong here."""

    status = Status.INVALID_ARGUMENT


class OutOfMemoryError(Error, MemoryError):
    """Memory ran out."""

    status = Status.OUT_OF_MEMORY


class NotFoundError(Error, FileNotFoundError):
    """There is no such file or folder."""

    status = Status.NOT_FOUND

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message, path, line)
        self.errno = errno.ENOENT
        self.strerror = message
        self.filename = path


class InputOutputError(Error, OSError):
    """A file could not be read or written."""

    status = Status.IO


class NoResultsError(Error):
    """Nothing there is in a known format."""

    status = Status.NO_RESULTS


class MalformedError(Error):
    """A result file is truncated or corrupt."""

    status = Status.MALFORMED


class LimitError(Error):
    """The input is past a limit of size, nesting or entries."""

    status = Status.LIMIT


class UnsupportedError(Error):
    """This takes something left out of this build, or from a later version."""

    status = Status.UNSUPPORTED


class CancelledError(Error):
    """The progress function returned False."""

    status = Status.CANCELLED


class CannotMergeError(Error):
    """The inputs do not add up to one run."""

    status = Status.CANNOT_MERGE


class RunTypeMismatchError(Error):
    """One is a test run and the other a load run."""

    status = Status.RUN_TYPE_MISMATCH


class SameRunError(Error):
    """A load run was compared with itself."""

    status = Status.SAME_RUN


class ProfileMismatchError(Error):
    """The load runs are of different profiles."""

    status = Status.PROFILE_MISMATCH


class TestKindMismatchError(Error):
    """A run is of another kind than the history."""

    status = Status.TEST_KIND_MISMATCH
    __test__ = False  # or pytest would collect it


class InvalidPolicyError(Error):
    """The policy is malformed, or incomplete because a call on it failed."""

    status = Status.INVALID_POLICY


CLASSES = {each.status: each for each in Error.__subclasses__()}
