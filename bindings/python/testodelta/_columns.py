"""One field of many cases or changes, read or written in a single call."""
from __future__ import annotations

import array
import ctypes
import math
from typing import AbstractSet, Any, Callable, Iterator, Mapping, Sequence

from ._abi import declare, declare_fallible, member
from ._enums import CaseStatus, ChangeKind, Field, ValueType
from ._values import to_bool, to_lines, to_number_of, to_text

PAGE_ROWS = 4096

_get_type = declare("value_type", "field_get_type", "field")
_is_readable = declare("bool", "field_is_readable", "field")
_is_writable = declare("bool", "field_is_writable", "field")

TYPES: dict[str, ValueType] = {field: member(ValueType, _get_type(number))
                               for number, field in enumerate(Field)}
READABLE = [field for number, field in enumerate(Field) if _is_readable(number)]
# The field to set for each keyword. A history id becomes the key as it is.
WRITABLE: dict[str, Field] = {
    Field.KEY: Field.HISTORY_ID,
    **{field: field for number, field in enumerate(Field) if _is_writable(number)},
}

# Every number comes as a double. These fields stand for something else.
_MEANINGS: dict[str, Callable[[float], object]] = {
    Field.STATUS: lambda value: member(CaseStatus, int(value)),
    Field.KIND: lambda value: member(ChangeKind, int(value)),
    Field.ATTEMPTS: int,
    Field.SOURCE_LINE: int,
    **{field: bool for field in Field if TYPES[field] is ValueType.FLAG},
}


def pages(count: int) -> Iterator[range]:
    return (range(start, min(start + PAGE_ROWS, count)) for start in range(0, count, PAGE_ROWS))


class ColumnReader:
    """The two column functions of one kind of object."""

    def __init__(self, c_name: str, source: str) -> None:
        self._texts, self._numbers = (
            declare_fallible(f"{c_name}_get_{kind}_column", f"{source} field size_t size_t {array}")
            for kind, array in (("text", "text*"), ("number", "double*")))

    def read(self, source: tuple[object, ...], field: str, offset: int, count: int) -> list[Any]:
        if TYPES.get(field) in (ValueType.NUMBER, ValueType.FLAG):
            numbers = (ctypes.c_double * count)()
            self._numbers(*source, field, offset, count, numbers)
            return _from_numbers(field, numbers[:])
        texts = (ctypes.c_char_p * count)()
        self._texts(*source, field, offset, count, texts)
        if TYPES[field] is ValueType.LIST:
            return [() if each is None else tuple(each.decode().split("\n")) for each in texts[:]]
        return [None if each is None else each.decode() for each in texts[:]]


def _from_numbers(field: str, numbers: list[float]) -> list[Any]:
    """NaN, which is missing, is the one number that does not equal itself."""
    if field not in _MEANINGS:
        return [each if each == each else None for each in numbers]
    meanings = {each: _MEANINGS[field](each) for each in {n for n in numbers if n == n}}
    return list(map(meanings.get, numbers))


def _as_sequence(values: Any) -> Sequence[Any]:
    if isinstance(values, (list, tuple)):
        return values
    if isinstance(values, (str, bytes, Mapping, AbstractSet)):
        raise TypeError(f"expected a column of values, not a {type(values).__name__}")
    # The arrays of NumPy and pandas are slow to walk, but quick to turn into lists.
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _is_missing(value: object) -> bool:
    """pandas marks what is missing with NaN, among texts too, or with its own NA."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"


def pack_texts(values: Any) -> bytes:
    """The texts back to back, each ending in NUL. A missing one is empty."""
    texts = _as_sequence(values)
    try:
        packed = "\0".join(texts).encode("utf-8", "surrogatepass") + b"\0"
        if packed.count(0) == len(texts):
            return packed
    except TypeError:
        pass
    # Slower, for a column in which something is missing, holds NUL or is no text.
    return b"".join([b"\0" if _is_missing(each) else (to_text(each) or b"") + b"\0"
                     for each in texts])


def pack_numbers(values: Any) -> bytes:
    """The numbers as doubles. A missing one is NaN."""
    try:
        view = memoryview(values.to_numpy() if hasattr(values, "to_numpy") else values)
        if view.format == "d" and view.ndim == 1:
            return view.tobytes()
    except (TypeError, ValueError):
        pass
    numbers = _as_sequence(values)
    try:
        return array.array("d", numbers).tobytes()
    except TypeError:
        filled = [math.nan if _is_missing(each) else each for each in numbers]
        return array.array("d", filled).tobytes()


def pack_flags(values: Any) -> bytes:
    flags = _as_sequence(values)
    for each in set(flags):
        to_bool(each)
    return bytes(map(bool, flags))


def pack_field(field: str, values: Any) -> bytes:
    if field == Field.STATUS:
        statuses = _as_sequence(values)
        numbers = {each: float(to_number_of(CaseStatus)(each)) for each in set(statuses)}
        return pack_numbers(list(map(numbers.__getitem__, statuses)))
    if TYPES[field] is ValueType.LIST:
        return pack_texts(["" if _is_missing(each) else to_lines(each)
                           for each in _as_sequence(values)])
    return (pack_texts if TYPES[field] is ValueType.TEXT else pack_numbers)(values)
