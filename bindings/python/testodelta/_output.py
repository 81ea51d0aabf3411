"""Rendering, which several kinds of result share."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

import codecs
import ctypes
from typing import IO, TYPE_CHECKING, Any, Iterable

from ._abi import declare_fallible
from ._callbacks import callback
from ._enums import Output
from ._keywords import Options
from ._objects import Part, Record
from ._options import applied
from ._snapshot import parse_json
from ._values import Path, to_array, to_path

if TYPE_CHECKING:
    from typing_extensions import Unpack

_render = {name: declare_fallible(f"{name}_render", f"{name} output options", makes="text",
                                  slow=True)
           for name in ("report", "run", "delta", "case_diff", "history")}
_save = {name: declare_fallible(f"{name}_save", f"{name} output path options", slow=True)
         for name in ("report", "history")}
_check_outputs = declare_fallible("check_outputs", "path* size_t path* size_t", slow=True)
_write = {name: declare_fallible(f"{name}_write", f"{name} output write_fn void* options",
                                 slow=True) for name in ("report", "run")}


def render(part: Part, output: Output | str, options: Options) -> str:
    with applied(options) as chosen:
        rendered = _render[part._c_name](part, output, chosen)
    return (ctypes.c_char_p(rendered.value).value or b"").decode()


def save(part: Part, path: Path, output: Output | str, options: Options) -> None:
    with applied(options) as chosen:
        _save[part._c_name](part, output, path, chosen)


def check_outputs(outputs: Path | Iterable[Path], inputs: Path | Iterable[Path]) -> None:
    """Raises if writing an output would replace an input, a result in one, or another output."""
    written, read = to_array(to_path, outputs), to_array(to_path, inputs)
    _check_outputs(written, len(written), read, len(read))


class Renderable(Record):
    def render(self, output: Output | str = Output.TEXT, **options: Unpack[Options]) -> str:
        """Renders to a string."""
        return render(self, output, options)


class Writable(Renderable):
    """A report or a run, which can be too large to render at once."""

    def write(self, file: IO[str] | IO[bytes], output: Output | str = Output.TEXT,
              **options: Unpack[Options]) -> None:
        """Renders in chunks to a text file, or as UTF-8 to a binary one."""
        # A chunk may end within a character.
        decoder = codecs.getincrementaldecoder("utf-8")() if hasattr(file, "encoding") else None

        def put(address: int, size: int) -> None:
            chunk = ctypes.string_at(address, size)
            text_or_bytes: Any = decoder.decode(chunk) if decoder else chunk
            file.write(text_or_bytes)

        with applied(options) as chosen, callback("write_fn", put) as write:
            _write[self._c_name](self, output, write, None, chosen)

    def to_dict(self) -> dict[str, Any]:
        """The JSON output, parsed."""
        return parse_json(self.render(Output.JSON))

    def __str__(self) -> str:
        return self.render()
