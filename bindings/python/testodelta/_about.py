"""What the loaded library says about itself."""
from __future__ import annotations

from ._abi import declare

_get_format_count = declare("size_t", "format_get_count")
_get_format_name = declare("text", "format_get_name", "size_t")
_get_format_description = declare("text", "format_get_description", "size_t")

version: str = declare("text", "version")().decode()


def formats() -> dict[str, str]:
    """The name and the description of each input format."""
    return {_get_format_name(index).decode(): _get_format_description(index).decode()
            for index in range(_get_format_count())}
