"""Carries an exception out of a callback, where ctypes would print it and go on."""
from __future__ import annotations

import contextlib
from typing import Any, Generator, Iterator

from . import _abi
from ._errors import Error


def _serve(function: _abi.Function, raised: list[BaseException]) -> Generator[bool, Any, None]:
    try:
        goes_on = True
        while True:
            call = yield goes_on
            goes_on = function(*call.args[1:]) is not False
    except GeneratorExit:
        raise
    except BaseException as exception:
        raised.append(exception)
    while True:
        yield False


@contextlib.contextmanager
def callback(c_type: str, function: _abi.Function) -> Iterator[object]:
    """A C callback that stops the library's call if `function` returns False or raises.

    A signal that came while the library worked is handled at the first Python instruction. In a
    function that is before any `try`, so Ctrl-C would be lost; a generator resumes inside its
    `try`. To get there without running Python code, the callback is a class that only stores its
    arguments, as exceptions do, and sends itself to the generator when ctypes asks for its truth.
    """
    raised: list[BaseException] = []
    server = _serve(function, raised)
    call = type("Call", (Exception,), {"__bool__": _abi.as_method(server.send)})
    pointer = _abi.TYPES[c_type][0](call)
    try:
        next(server)
        yield pointer
    except Error:
        if not raised:
            raise
    finally:
        server.close()
    if raised:
        raise raised.pop()
