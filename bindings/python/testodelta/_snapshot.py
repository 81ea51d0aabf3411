"""What a result becomes when it is pickled, since the library's memory cannot travel."""
from __future__ import annotations

from typing import Any, Mapping, NoReturn, Sequence

from ._enums import Output


class Snapshot:
    """The attributes of a result, apart from the library. A report's also has its outputs."""

    def __init__(self, description: str, is_true: bool, attributes: Mapping[str, Any],
                 dict_keys: Sequence[str], outputs: Mapping[str, str]) -> None:
        vars(self).update(attributes, _description=description, _is_true=is_true,
                          _dict_keys=dict_keys, _outputs=outputs)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the snapshot of a result has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("the snapshot of a result cannot be changed")

    def __bool__(self) -> bool:
        return bool(self._is_true)

    def __repr__(self) -> str:
        return f"<Snapshot of {self._description}>"

    def __str__(self) -> str:
        return str(self._outputs.get("text", repr(self)))

    def render(self, output: Output | str = Output.TEXT) -> str:
        """What the report gave with the default options."""
        if output not in self._outputs:
            raise ValueError(f"{self!r} has no output {output!r}")
        return str(self._outputs[output])

    def to_dict(self) -> dict[str, Any]:
        """What the result's own to_dict() gave."""
        if "json" in self._outputs:
            return parse_json(self.render("json"))
        return {name: plain(getattr(self, name)) for name in self._dict_keys}


def parse_json(text: str) -> dict[str, Any]:
    import json  # here, to keep importing the package quick
    return dict(json.loads(text))


def plain(value: Any) -> Any:
    """The value as dictionaries, lists, strings, numbers and None."""
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, (int, float)):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value]
