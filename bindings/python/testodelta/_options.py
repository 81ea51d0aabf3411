"""Turns keywords into the library's options, for the length of one call."""
from __future__ import annotations

import contextlib
import threading
from typing import Any, Iterator, Mapping

from ._abi import Function, declare, declare_fallible, pointer_to
from ._callbacks import callback
from ._enums import Option
from ._objects import Part
from ._values import check_keywords, to_label

_new = declare_fallible("options_new", makes="options")
_set_flag = declare_fallible("options_set_flag", "options option bool")
_set_number = declare_fallible("options_set_number", "options option uint64_t")
_set_text = declare_fallible("options_set_text", "options option text")
_set_metric = declare_fallible("options_set_metric", "options text double")
_set_progress = declare("void", "options_set_progress", "options progress_fn void*")
_set_shared = {name: declare("void", f"options_set_{name}", f"options {name}")
               for name in ("policy", "history")}


class Options(Part):
    _c_name = "options"

    def set(self, name: str, value: object) -> None:
        """The value's type picks the setter, and the library refuses one that does not fit."""
        if isinstance(value, bool):
            _set_flag(self, name, value)
        elif isinstance(value, int) and not name.endswith((Option.ID, Option.PROFILE)):
            _set_number(self, name, value)
        elif isinstance(value, (list, tuple)) and name == Option.PERCENTILES:
            _set_text(self, name, ",".join(map(str, value)))
        elif isinstance(to_label(value), str):
            _set_text(self, name, to_label(value))
        else:
            raise TypeError(f"option {name} cannot be a {type(value).__name__}")


def _go_on(files_read: int, bytes_read: int) -> None:
    """Signals are handled only while Python code runs."""


@contextlib.contextmanager
def applied(keywords: Mapping[str, Any]) -> Iterator[Options]:
    values = dict(keywords)
    metrics: Mapping[str, float] = values.pop("metrics", None) or {}
    progress: Function | None = values.pop("progress", None)
    shared = {name: values.pop(name, None) for name in _set_shared}
    check_keywords(values, Option)

    options = Options._at(_new())
    options.set(Option.THREADS, 0)
    for name, value in values.items():
        if value is not None:
            options.set(name, value)
    for name, value in metrics.items():
        _set_metric(options, name, value)
    if progress is None and threading.current_thread() is threading.main_thread():
        progress = _go_on

    with contextlib.ExitStack() as stack:
        for name, value in shared.items():
            if value is not None:
                _set_shared[name](options._pointer, pointer_to(name, value))
                stack.enter_context(value._reading())
        if progress is not None:
            _set_progress(options._pointer, stack.enter_context(callback("progress_fn", progress)),
                          None)
        yield options
