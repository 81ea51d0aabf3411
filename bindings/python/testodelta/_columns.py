"""Reads one field of many cases or changes in a single call."""
from __future__ import annotations

import ctypes
from typing import Any

from ._abi import declare_fallible, member
from ._enums import CaseStatus, ChangeKind, Field

# Every number comes as a double; these say what it stands for. The other fields are text.
_NUMBERS: dict[str, Any] = {
    Field.STATUS: lambda value: member(CaseStatus, int(value)),
    Field.KIND: lambda value: member(ChangeKind, int(value)),
    Field.ATTEMPTS: int,
    Field.FLAKY: bool,
    Field.DURATION_MS: float,
    Field.START_MS: float,
}


class Columns:
    """The two column functions of one kind of object."""

    def __init__(self, c_name: str, source: str) -> None:
        self._texts, self._numbers = (
            declare_fallible(f"{c_name}_get_{kind}_column", f"{source} field size_t size_t {array}")
            for kind, array in (("text", "text*"), ("number", "double*")))

    def read(self, source: tuple[object, ...], field: str, offset: int, count: int) -> list[Any]:
        if field not in _NUMBERS:
            texts = (ctypes.c_char_p * count)()
            self._texts(*source, field, offset, count, texts)
            return [None if each is None else each.decode() for each in texts[:]]
        array = (ctypes.c_double * count)()
        self._numbers(*source, field, offset, count, array)
        numbers = array[:]
        # Most columns have few distinct values. NaN, which is missing, equals nothing.
        meanings = {each: _NUMBERS[field](each) for each in {n for n in numbers if n == n}}
        return list(map(meanings.get, numbers))
