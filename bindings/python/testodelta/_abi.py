"""Declares the library's functions, and owns what they hand out.

A signature is written in the header's own type names, without "testodelta_" and "const".
"""
from __future__ import annotations

import ctypes
import functools
import os
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from typing import Any, Callable, TypeVar, cast

from . import _enums, _errors, _library, _values

Function = Callable[..., Any]
N = TypeVar("N", bound=_enums.Named)

ENUMS = {"".join(f"_{c.lower()}" if c.isupper() else c for c in enum.__name__)[1:]: enum
         for enum in _enums.Named.__subclasses__()}
ENUM_NAMES: dict[type, str] = {enum: name for name, enum in ENUMS.items()}


def _unchanged(value: object) -> object:
    return value


# For each type, how ctypes passes it and how a Python value is prepared. Any other is an object.
TYPES: dict[str, tuple[Any, Function]] = {
    "void": (None, _unchanged),
    "bool": (c_bool, _values.to_bool),
    "double": (c_double, _values.to_double),
    "size_t": (c_size_t, _values.to_unsigned),
    "uint64_t": (c_uint64, _values.to_unsigned),
    "text": (c_char_p, _values.to_text),
    "path": (c_char_p, _values.to_path),
    "bytes": (c_char_p, _unchanged),
    "progress_fn": (ctypes.CFUNCTYPE(c_bool, c_void_p, c_uint64, c_uint64), _unchanged),
    "read_fn": (ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t, c_void_p), _unchanged),
    "write_fn": (ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t), _unchanged),
    **{name: (c_int, _values.to_number_of(enum)) for name, enum in ENUMS.items()},
}

# The result and the parameters of every function declared, which a test holds against the header.
SIGNATURES: dict[str, list[str]] = {}


def _ctype(name: str) -> Any:
    return TYPES[name][0] if name in TYPES else c_void_p


def declare(result: str, name: str, parameters: str = "", *, slow: bool = False) -> Function:
    """The bare function, which takes and returns C values. A slow one lets other threads run."""
    SIGNATURES[name] = [result, *parameters.split()]
    library = _library.releasing_gil if slow else _library.holding_gil
    try:
        function = library[f"testodelta_{name}"]
    except AttributeError:
        raise ImportError(f"{_library.path} lacks testodelta_{name}: it is older than this "
                          "package, or another library", path=_library.path) from None
    function.restype = _ctype(result)
    function.argtypes = [_ctype(each) for each in parameters.split()]
    return function


_name_of = {name: declare("text", f"{name}_name", name) for name in ENUMS}
_members: dict[type, list[Any]] = {enum: list(enum) for enum in ENUMS.values()}


def member(enum: type[N], number: int) -> N:
    """A later library may have appended values. They get a member that the class does not list."""
    members: list[N] = _members[cast(type, enum)]
    if number < len(members):
        return members[number]
    name = _name_of[ENUM_NAMES[cast(type, enum)]](number).decode()
    later = str.__new__(enum, name)
    vars(later).update(_name_=name.upper(), _value_=name)
    return later


_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


class Owner(c_void_p):
    """Frees a C object when the last Python object that points into it has gone.

    It is made first and filled in by the library, so no exception can come between the two.
    """

    c_name: str

    def __init__(self) -> None:
        # The cycle collector would finalise it while other garbage can still reach it.
        _untrack(self)


def as_method(function: Function) -> property:
    """A method that calls `function(self)` without running any Python code on the way.

    Signals are handled in Python code, and Ctrl-C is lost where no exception can get out.
    """
    return property(functools.partial(functools.partial, function))


@functools.lru_cache(maxsize=None)
def _owner_class(name: str, c_type: str) -> type[Owner]:
    free = declare("void", f"{name}_free", c_type)
    return type("Owner", (Owner,), {"c_name": name, "__del__": as_method(free)})


_free_error = declare("void", "error_free", "error")
_error_message = declare("text", "error_get_message", "error")
_error_path = declare("path", "error_get_path", "error")
_error_line = declare("bool", "error_get_line", "error uint64_t*")


def _exception(number: int, error: c_void_p) -> _errors.Error:
    status = member(_enums.Status, number)
    path = _error_path(error)
    line = c_uint64()
    exception = _errors.CLASSES.get(status, _errors.Error)(
        _error_message(error).decode(), None if path is None else os.fsdecode(path),
        line.value if _error_line(error, ctypes.byref(line)) else None)
    exception.status = status
    return exception


def pointer_to(c_name: str, value: Any) -> Any:
    """Refuses any other object, which would crash the library."""
    if getattr(value, "_c_name", None) != c_name:
        raise TypeError(f"expected a testodelta {c_name}, not {type(value).__name__}")
    return value._pointer


def _preparer(name: str) -> Function:
    if name in TYPES:
        return TYPES[name][1]
    if name.endswith("*"):
        return _unchanged
    return functools.partial(pointer_to, name)


def declare_fallible(name: str, parameters: str = "", *, makes: str = "",
                     slow: bool = False) -> Function:
    """A function that takes Python values, raises, and returns the Owner of what it `makes`."""
    owned = "char*" if makes == "text" else makes
    function = declare("status", name, f"{parameters} {owned and owned + '*'} error*", slow=slow)
    preparers = [_preparer(each) for each in parameters.split()]
    owner_class = _owner_class(makes, owned) if makes else None

    def call(*arguments: object) -> Owner | None:
        values = [prepare(each) for prepare, each in zip(preparers, arguments)]
        made = None
        if owner_class:
            made = owner_class()
            values.append(ctypes.byref(made))
        error = c_void_p()
        try:
            status = function(*values, ctypes.byref(error))
            if status:
                raise _exception(status, error)
        finally:
            if error:
                _free_error(error)
        return made
    return call
