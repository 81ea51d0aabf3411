"""Python values as C values and back. ctypes alone would cut text short and wrap integers."""
from __future__ import annotations

import functools
import operator
import os
from typing import TYPE_CHECKING, Any, Callable, Iterable, Union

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


def check_keywords(keywords: Iterable[str], enum: type[Named]) -> None:
    for name in keywords:
        if name not in enum._value2member_map_:
            raise TypeError(f"unknown {enum.__name__.lower()} {name!r}")
