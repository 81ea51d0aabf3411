"""Keeps threads from changing a builder, a policy or a history that is in use."""
from __future__ import annotations

import contextlib
import functools
import threading
from typing import Any, Callable, ClassVar, Iterator, TypeVar, cast

from ._abi import Owner
from ._errors import Error
from ._objects import Part

M = TypeVar("M", bound="Mutable")
F = TypeVar("F", bound=Callable[..., Any])


class Mutable(Part):
    """Any number of comparisons may read it at once. A change waits for them, and they for it."""

    __slots__ = ("_gate", "_readers", "_is_changing", "_failure")
    _gate: threading.RLock
    _readers: dict[threading.Lock, int]  # a lock that each holds, and its thread
    _is_changing: bool
    _failure: str | None
    # What it raises for good after a failed call, also one that never reached the library.
    _refusal: ClassVar[type[Error] | None] = None

    @classmethod
    def _at(cls: type[M], owner: Owner, pointer: int | None = None) -> M:
        self = super()._at(owner, pointer)
        self._gate = threading.RLock()
        self._readers = {}
        self._is_changing = False
        self._failure = None
        return self

    def _check(self) -> None:
        if self._is_changing:
            raise RuntimeError(f"the {self._c_name} is being changed by this thread")
        if self._failure is not None and self._refusal:
            raise self._refusal(f"the {self._c_name} is incomplete: {self._failure}")

    def _is_read_by_this_thread(self) -> bool:
        # Ctrl-C can leave an entry behind, with its lock released.
        return any(thread == threading.get_ident() and held.locked()
                   for held, thread in self._readers.copy().items())

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        # From a callback, waiting at the gate would be waiting for a change that waits for us.
        gate: Any = contextlib.nullcontext() if self._is_read_by_this_thread() else self._gate
        held = threading.Lock()
        with held:
            try:
                with gate:
                    self._check()
                    self._readers[held] = threading.get_ident()
                yield
            finally:
                self._readers.pop(held, None)


def changing(method: F) -> F:
    """Marks a method that changes a Mutable."""
    @functools.wraps(method)
    def guarded(self: Mutable, /, *arguments: object, **keywords: object) -> object:
        # Before the gate, which another change may hold while it waits for this thread.
        if self._readers and self._is_read_by_this_thread():
            raise RuntimeError(f"the {self._c_name} is being read by this thread")
        with self._gate:
            self._check()
            try:
                for held in self._readers.copy():
                    with held:
                        pass
                self._is_changing = True
                return method(self, *arguments, **keywords)
            except BaseException as exception:
                self._failure = str(exception) or type(exception).__name__
                raise
            finally:
                self._is_changing = False
    return cast(F, guarded)
