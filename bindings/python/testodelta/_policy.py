"""Policies, which shape the labels and the gate."""
# mypy: enable-incomplete-feature=Unpack
from __future__ import annotations

from typing import TYPE_CHECKING

from ._abi import declare_fallible
from ._enums import Direction, Setting
from ._errors import InvalidPolicyError
from ._keywords import Settings
from ._mutable import Mutable, changing
from ._values import Label, Path, check_keywords, naming, to_bytes, to_label

if TYPE_CHECKING:
    from typing_extensions import Unpack

_new = declare_fallible("policy_new", makes="policy")
_read = declare_fallible("policy_read", "path", makes="policy", slow=True)
_read_memory = declare_fallible("policy_read_memory", "void* size_t", makes="policy", slow=True)
_set = declare_fallible("policy_set", "policy setting double")
_set_direction = declare_fallible("policy_set_direction", "policy text direction")
_set_tolerance = declare_fallible("policy_set_tolerance", "policy text double double")
_fail_on_regression = declare_fallible("policy_fail_on_regression", "policy text")
_fail_below = declare_fallible("policy_fail_below", "policy text double")
_fail_above = declare_fallible("policy_fail_above", "policy text double")
_require_stage = declare_fallible("policy_require_stage", "policy text")
_add_removed_test = declare_fallible("policy_add_removed_test", "policy text")
_group_endpoints = declare_fallible("policy_group_endpoints", "policy text text")
_add_secret = declare_fallible("policy_add_secret", "policy text")
_add_known_failure = declare_fallible("policy_add_known_failure", "policy text text text")


class Policy(Mutable):
    """In a pattern, * stands for any text. Once a call has failed, comparing with it fails too."""

    __slots__ = ()
    _c_name = "policy"
    _refusal = InvalidPolicyError

    def __new__(cls, **settings: Unpack[Settings]) -> Policy:
        self = cls._at(_new())
        self.set(**settings)
        return self

    @classmethod
    def read(cls, path: Path) -> Policy:
        """Reads a policy file."""
        return cls._at(_read(path))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Policy:
        """Reads the contents of a policy file."""
        data = to_bytes(data)
        return cls._at(_read_memory(data, len(data)))

    @changing
    def set(self, **settings: Unpack[Settings]) -> None:
        """Takes the values of Setting as keywords."""
        check_keywords(settings, Setting)
        for name, value in settings.items():
            with naming(f"setting {name}"):
                _set(self, name, value)

    @changing
    def set_direction(self, pattern: str, direction: Direction | str) -> None:
        """Says which way is better for these metrics."""
        _set_direction(self, pattern, direction)

    @changing
    def set_tolerance(self, pattern: str, *, pct: float = 0, absolute: float = 0) -> None:
        """A change counts only if it is more than `pct` of the baseline and than `absolute`."""
        _set_tolerance(self, pattern, pct, absolute)

    @changing
    def fail_on_regression(self, pattern: str) -> None:
        """Fails a run in which one of these metrics regressed."""
        _fail_on_regression(self, pattern)

    @changing
    def fail_below(self, pattern: str, minimum: float) -> None:
        """Fails a run in which one of these metrics is below the minimum."""
        _fail_below(self, pattern, minimum)

    @changing
    def fail_above(self, pattern: str, maximum: float) -> None:
        """Fails a run in which one of these metrics is above the maximum."""
        _fail_above(self, pattern, maximum)

    @changing
    def require_stage(self, stage: str) -> None:
        """Keeps a run without this stage from passing."""
        _require_stage(self, stage)

    @changing
    def add_known_failure(self, pattern: str, reason: str, expiry: Label | None = None) -> None:
        """Expects the tests with these keys to fail, up to and on the day of expiry."""
        _add_known_failure(self, pattern, reason, to_label(expiry))

    @changing
    def add_removed_test(self, pattern: str) -> None:
        """Declares that the tests with these keys were removed on purpose, and are not lost."""
        _add_removed_test(self, pattern)

    @changing
    def add_secret(self, value: str) -> None:
        """Has this value masked in the runs that are read or built with the policy."""
        _add_secret(self, value)

    @changing
    def group_endpoints(self, pattern: str, name: str) -> None:
        """Compares all endpoints that match as one. The first group that matches holds."""
        _group_endpoints(self, pattern, name)
