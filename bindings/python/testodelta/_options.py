"""Turns keywords into the library's options, for the length of one call."""
from __future__ import annotations

import contextlib
import threading
from typing import Any, Iterator, Mapping

from ._abi import Function, declare, declare_fallible, member
from ._callbacks import callback
from ._enums import Option, ValueType
from ._mutable import Mutable
from ._objects import Part
from ._policy import Policy
from ._values import (check_keywords, naming, to_exit_status, to_label, to_list, to_number_of,
                      to_path, to_text)

_new = declare_fallible("options_new", makes="options")
_get_type = declare("value_type", "option_get_type", "option")
_set_flag = declare_fallible("options_set_flag", "options option bool")
_set_number = declare_fallible("options_set_number", "options option uint64_t")
_set_text = declare_fallible("options_set_text", "options option bytes")
_add_text = declare_fallible("options_add_text", "options option bytes")
_set_metric = declare_fallible("options_set_metric", "options text double")
_set_progress = declare("void", "options_set_progress", "options progress_fn void*")
_attach = {name: declare("void", f"options_set_{name}", f"options {name}")
           for name in ("policy", "history")}

_PATH_OPTIONS = (Option.RERUN, Option.SOURCE_ROOT, Option.CODEOWNERS)


def _encode(name: str, value: Any) -> bytes | None:
    if name in _PATH_OPTIONS:
        return to_path(value)
    if name == Option.PERCENTILES and isinstance(value, (list, tuple)):
        return to_text(",".join(map(str, value)))
    return to_text(to_label(value))


class LibraryOptions(Part):
    _c_name = "options"

    def set(self, name: str, value: Any) -> None:
        """A bool or a str goes to the setter for its type, which refuses other options."""
        value_type = member(ValueType, _get_type(to_number_of(Option)(name)))
        if isinstance(value, bool):
            _set_flag(self, name, value)
        elif value_type is ValueType.LIST:
            for each in to_list(value):
                _add_text(self, name, _encode(name, each))
        elif value_type is ValueType.TEXT or isinstance(value, str):
            _set_text(self, name, _encode(name, value))
        else:
            _set_number(self, name, to_exit_status(value) if name == Option.EXIT_STATUS else value)

    def attach(self, part: Mutable, stack: contextlib.ExitStack) -> None:
        """Keeps a policy or a history from changing until the stack is closed."""
        _attach[part._c_name](self._pointer, part._pointer)
        stack.enter_context(part._reading())


def _handle_signals(files_read: int, bytes_read: int) -> None:
    """Signals are handled only while Python code runs."""


@contextlib.contextmanager
def applied(keywords: Mapping[str, Any]) -> Iterator[LibraryOptions]:
    values = dict(keywords)
    metrics: Mapping[str, float] = values.pop("metrics", None) or {}
    progress: Function | None = values.pop("progress", None)
    policy = values.pop("policy", None)
    history = values.pop("history", None)
    check_keywords(values, Option)

    options = LibraryOptions._at(_new())
    options.set(Option.THREADS, 0)
    for name, value in values.items():
        if value is not None:
            with naming(f"option {name}"):
                options.set(name, value)
    for name, value in metrics.items():
        with naming(f"metric {name}"):
            _set_metric(options, name, value)
    if progress is None and threading.current_thread() is threading.main_thread():
        progress = _handle_signals

    with contextlib.ExitStack() as stack:
        if policy is not None:
            with naming("option policy"):
                policy = policy if isinstance(policy, Policy) else Policy.read(policy)
            options.attach(policy, stack)
        if history is not None:
            from ._history import History  # which needs this function
            if not isinstance(history, History):
                with naming("option history"):
                    history = History(*to_list(history), **values, policy=policy,
                                      progress=progress)
            options.attach(history, stack)
        if progress is not None:
            _set_progress(options._pointer, stack.enter_context(callback("progress_fn", progress)),
                          None)
        yield options
