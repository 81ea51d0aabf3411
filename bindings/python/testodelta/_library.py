"""Finds and loads the shared library."""
from __future__ import annotations

import ctypes
import os
import sys

SONAME = "libtestodelta.1.dylib" if sys.platform == "darwin" else "libtestodelta.so.1"


def _locate() -> str:
    beside = os.path.join(os.path.dirname(os.path.abspath(__file__)), SONAME)
    return os.environ.get("TESTODELTA_LIBRARY") or (beside if os.path.exists(beside) else SONAME)


path = _locate()
try:
    # Taking the interpreter's lock back from a busy thread costs far more than a short call does.
    releasing_gil = ctypes.CDLL(path)
    holding_gil = ctypes.PyDLL(path)
except OSError as error:
    raise ImportError(f"cannot load libtestodelta: {error}. Install it and the libraries that it "
                      "needs, or set TESTODELTA_LIBRARY to its path.", path=path) from None
