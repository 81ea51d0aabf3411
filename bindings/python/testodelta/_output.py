"""What reports and runs share: being rendered."""
from __future__ import annotations

import codecs
import ctypes
from typing import IO, Any

from ._abi import declare_fallible
from ._callbacks import callback
from ._enums import Output
from ._objects import Record
from ._options import applied

_render = {name: declare_fallible(f"{name}_render", f"{name} output options", makes="text",
                                  slow=True) for name in ("report", "run")}
_write = {name: declare_fallible(f"{name}_write", f"{name} output write_fn void* options",
                                 slow=True) for name in ("report", "run")}


class Renderable(Record):
    def render(self, output: Output | str = Output.TEXT, **options: Any) -> str:
        """Renders to a string."""
        with applied(options) as chosen:
            rendered = _render[self._c_name](self, output, chosen)
        return (ctypes.c_char_p(rendered.value).value or b"").decode()

    def write(self, file: IO[str] | IO[bytes], output: Output | str = Output.TEXT,
              **options: Any) -> None:
        """Renders piece by piece to a text file, or as UTF-8 to a binary one."""
        # A piece may end within a character.
        decoder = codecs.getincrementaldecoder("utf-8")() if hasattr(file, "encoding") else None

        def put(address: int, size: int) -> None:
            piece = ctypes.string_at(address, size)
            text_or_bytes: Any = decoder.decode(piece) if decoder else piece
            file.write(text_or_bytes)

        with applied(options) as chosen, callback("write_fn", put) as write:
            _write[self._c_name](self, output, write, None, chosen)

    def to_dict(self) -> dict[str, Any]:
        """The JSON output, parsed."""
        import json  # here, to keep importing the package quick
        return dict(json.loads(self.render(Output.JSON)))

    def __str__(self) -> str:
        return self.render()
