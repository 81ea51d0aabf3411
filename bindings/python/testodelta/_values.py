"""Python values as C values and back. ctypes alone would cut text short and wrap integers."""
from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
import os
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator, Union

from ._enums import Named
from ._errors import InvalidArgumentError

if TYPE_CHECKING:
    import datetime

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]
Label = Union[str, int, "datetime.date"]


def to_text(value: str | None) -> bytes | None:
    """NUL becomes U+FFFD, as the library makes a lone surrogate."""
    if isinstance(value, str):
        return value.replace("\0", "\ufffd").encode("utf-8", "surrogatepass")
    if value is None:
        return None
    raise TypeError(f"expected str, not {type(value).__name__}")


def from_text(value: bytes | None) -> str | None:
    return None if value is None else value.decode("utf-8", "replace")


def to_list(value: Any) -> list[Any]:
    """One text or path stands for a list of one."""
    return [value] if isinstance(value, (str, bytes, os.PathLike)) else list(value)


def to_array(encode: Callable[[Any], bytes | None], values: Any) -> ctypes.Array[ctypes.c_char_p]:
    encoded = [encode(each) for each in to_list(values)]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def to_lines(texts: str | Iterable[str]) -> str:
    """A list of texts as the library takes it: one on each line."""
    return texts if isinstance(texts, str) else "\n".join(texts)


def to_exit_status(value: int) -> int:
    """For a program that a signal ended, subprocess says -9 where a shell says 137."""
    return 128 - value if operator.index(value) < 0 else value


def to_label(value: Any) -> Any:
    """Spells out an integer id or a date, which the library takes as text."""
    if hasattr(value, "isoformat"):
        return value.isoformat()
    return str(value) if type(value) is int else value


def to_path(value: Path) -> bytes:
    path = os.fsencode(value)
    if b"\0" in path:
        raise InvalidArgumentError(f"a path cannot hold NUL: {value!r}")
    return path


def to_bytes(data: bytes | bytearray | memoryview) -> bytes:
    """Copies what another thread could resize while the library reads it."""
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


def to_unsigned(value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise InvalidArgumentError(f"{value} is not a count from 0 to 2**64 - 1")
    return value


def to_double(value: float) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"expected a number, not {type(value).__name__}")
    return float(value)


def to_bool(value: bool) -> bool:
    """Goes by more than truth, by which "false" would be a success."""
    if value not in (False, True):
        raise TypeError(f"expected True or False, not {value!r}")
    return bool(value)


@functools.lru_cache(maxsize=None)
def to_number_of(enum: type[Named]) -> Callable[[str], int]:
    numbers: dict[str, int] = {member: number for number, member in enumerate(enum)}

    def to_number(value: str) -> int:
        if value not in numbers:
            raise InvalidArgumentError(
                f"{value!r} is no {enum.__name__}; these are: {', '.join(numbers)}")
        return numbers[value]
    return to_number


@contextlib.contextmanager
def naming(what: str) -> Iterator[None]:
    """Says which value it was, if one of the wrong type or range is refused."""
    try:
        yield
    except TypeError as error:
        raise TypeError(f"{what}: {error}") from None
    except InvalidArgumentError as error:
        if what.split()[-1] in error.message:
            raise
        raise InvalidArgumentError(f"{what}: {error}", error.path, error.line) from None


def check_keywords(keywords: Iterable[str], enum: type[Named]) -> None:
    for name in keywords:
        if name not in enum._value2member_map_:
            raise TypeError(f"unknown {enum.__name__.lower()} {name!r}")
