"""The base of every object, and attributes that declare their own getters.

In a class whose C name is "case", `key = text()` calls testodelta_case_get_key.
"""
from __future__ import annotations

import ctypes
import operator
from types import MappingProxyType
from typing import (TYPE_CHECKING, Any, Callable, ClassVar, Generic, Iterator, Mapping, NoReturn,
                    Sequence, TypeVar, cast, overload)

from ._abi import ENUM_NAMES, Owner, declare, member
from ._enums import Named
from ._values import from_text

T = TypeVar("T")
N = TypeVar("N", bound=Named)
P = TypeVar("P", bound="Part")
Reader = Callable[[Any], T]


class Part:
    """A C object, or a part of one. It keeps alive the memory that it points into."""

    __slots__ = ("_owner", "_pointer", "__weakref__")
    _owner: Owner
    _pointer: int
    _c_name: ClassVar[str]
    _shown: ClassVar[str] = ""  # the attributes in its repr

    if not TYPE_CHECKING:
        def __init__(self, *arguments, **keywords):
            if type(self).__new__ is object.__new__:
                raise TypeError(f"a {type(self).__name__} cannot be made directly")

    @classmethod
    def _at(cls: type[P], owner: Owner, pointer: int | None = None) -> P:
        self = object.__new__(cls)
        self._owner = owner
        self._pointer = pointer or owner.value or 0
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> object:
        return self._c_name, self._pointer

    def __repr__(self) -> str:
        shown = "".join(f" {name}={getattr(self, name)!r}" for name in self._shown.split())
        return f"<{type(self).__name__}{shown}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied")


class Record(Part):
    """An object that never changes."""

    def to_dict(self) -> dict[str, Any]:
        """The attributes as plain dictionaries, lists, strings, numbers and None."""
        return {name: plain(getattr(self, name))
                for base in type(self).__mro__ for name, attribute in vars(base).items()
                if isinstance(attribute, (Attribute, property)) and not name.startswith("_")}


def plain(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, Sequence) else value


class Items(Sequence[T]):
    """A list in the library, whose items are fetched when they are asked for."""

    def __init__(self, length: int, get: Callable[[int], T]) -> None:
        self._length = length
        self._get = get

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[T]:
        ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._get(each) for each in range(self._length)[index]]
        if not -self._length <= operator.index(index) < self._length:
            raise IndexError(f"index {index} is out of range: there are {self._length} items")
        return self._get(operator.index(index) % self._length)

    def __iter__(self) -> Iterator[T]:
        return map(self._get, range(self._length))

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, (Items, list, tuple)) and len(self) == len(other)
                and all(map(operator.eq, self, other)))

    def __repr__(self) -> str:
        shown = [repr(each) for each in self[:5]]
        if self._length > len(shown):
            shown.append(f"... {self._length - len(shown)} more")
        return f"[{', '.join(shown)}]"


class Attribute(Generic[T]):
    """`bind` is given the C names of the class and the getter, and says how to read the value."""

    def __init__(self, bind: Callable[[str, str], Reader[T]], getter: str = "") -> None:
        self._bind = bind
        self._getter = getter

    def __set_name__(self, cls: type[Part], name: str) -> None:
        self._name = name
        self._read = self._bind(cls._c_name, f"{cls._c_name}_{self._getter or 'get_' + name}")

    def __get__(self, part: Part | None, cls: object = None) -> T:
        return self if part is None else self._read(part)  # type: ignore[return-value]

    def __set__(self, part: Part, value: NoReturn) -> None:
        raise AttributeError(f"{type(part).__name__}.{self._name} cannot be set")


def _returned(result: str, convert: Callable[[Any, Any], T], getter: str) -> Attribute[T]:
    def bind(c_name: str, function: str) -> Reader[T]:
        get = declare(result, function, c_name)
        return lambda part: convert(part, get(part._pointer))
    return Attribute(bind, getter)


def text(getter: str = "") -> Attribute[str]:
    return _returned("text", lambda _, value: from_text(value) or "", getter)


def optional_text(getter: str = "") -> Attribute[str | None]:
    return _returned("text", lambda _, value: from_text(value), getter)


def flag(getter: str) -> Attribute[bool]:
    return _returned("bool", lambda _, value: bool(value), getter)


def count(getter: str = "") -> Attribute[int]:
    return _returned("size_t", lambda _, value: int(value), getter)


def choice(enum: type[N], getter: str = "") -> Attribute[N]:
    return _returned(ENUM_NAMES[cast(type, enum)], lambda _, value: member(enum, value), getter)


def child(cls: type[P], getter: str = "") -> Attribute[P]:
    return _returned(cls._c_name, lambda part, at: cls._at(part._owner, at), getter)


def optional_child(cls: type[P], getter: str = "") -> Attribute[P | None]:
    return _returned(cls._c_name, lambda part, at: cls._at(part._owner, at) if at else None, getter)


def if_present(get: Callable[..., bool], c_type: Any, *arguments: object) -> Any:
    """Calls a getter that returns whether the value is there, and writes it through a pointer."""
    value = c_type()
    return value.value if get(*arguments, ctypes.byref(value)) else None


def number(getter: str = "") -> Attribute[float | None]:
    def bind(c_name: str, function: str) -> Reader[float | None]:
        get = declare("bool", function, f"{c_name} double*")
        return lambda part: cast("float | None", if_present(get, ctypes.c_double, part._pointer))
    return Attribute(bind, getter)


def _listed(result: str, convert: Callable[[Any, Any], T], getter: str,
            suffix: str = "") -> Attribute[Sequence[T]]:
    def bind(c_name: str, function: str) -> Reader[Sequence[T]]:
        length = declare("size_t", f"{function}_count", c_name)
        get = declare(result, function + suffix, f"{c_name} size_t")
        return lambda part: Items(length(part._pointer),
                                  lambda index: convert(part, get(part._pointer, index)))
    return Attribute(bind, getter)


def texts(getter: str, suffix: str = "") -> Attribute[Sequence[str]]:
    return _listed("text", lambda _, value: from_text(value) or "", getter, suffix)


def children(cls: type[P], getter: str) -> Attribute[Sequence[P]]:
    return _listed(cls._c_name, lambda part, at: cls._at(part._owner, at), getter)


def children_by_name(cls: type[P], getter: str) -> Attribute[Mapping[str, P]]:
    """The mapping is kept, so that looking up each of many names takes linear time."""
    def bind(c_name: str, function: str) -> Reader[Mapping[str, P]]:
        listed = children(cls, getter)._bind(c_name, function)

        def read(part: Record) -> Mapping[str, P]:
            if function not in vars(part):
                vars(part)[function] = {getattr(each, "name"): each for each in listed(part)}
            return MappingProxyType(vars(part)[function])
        return read
    return Attribute(bind, getter)
