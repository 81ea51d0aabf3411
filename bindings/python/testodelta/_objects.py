"""The base of every object, and attributes that declare their own getters.

In a class whose C name is "case", `key = text()` calls testodelta_case_get_key.
"""
from __future__ import annotations

import ctypes
import operator
from types import MemberDescriptorType
from typing import (TYPE_CHECKING, Any, Callable, ClassVar, Dict, Generic, Iterable, Iterator,
                    Mapping, NoReturn, Sequence, TypeVar, cast, overload)

from ._abi import ENUM_NAMES, TYPES, Owner, declare, member
from ._enums import MeasureKind, Named
from ._snapshot import Snapshot, plain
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


class Record(Part):
    """An object that never changes."""

    _attribute_names: ClassVar[tuple[str, ...]]
    _dict_keys: ClassVar[tuple[str, ...]]  # all attributes, unless the class says otherwise

    def __init_subclass__(cls) -> None:
        cls._attribute_names = tuple(
            name for name, attribute in vars(cls).items() if not name.startswith("_")
            and isinstance(attribute, (Attribute, property, MemberDescriptorType)))
        cls._dict_keys = vars(cls).get("_dict_keys", cls._attribute_names)

    def to_dict(self) -> dict[str, Any]:
        """The attributes as plain dictionaries, lists, strings, numbers and None."""
        return {name: plain(getattr(self, name)) for name in self._dict_keys}

    def _outputs(self) -> Mapping[str, str]:
        """The renderings that its snapshot keeps."""
        return {}

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = {name: getattr(self, name) for name in self._attribute_names}
        return Snapshot, (repr(self), bool(self), attributes, self._dict_keys, self._outputs())

    def __copy__(self: P) -> P:
        return self

    def __deepcopy__(self: P, memo: object) -> P:
        return self


class Row(Record, Mapping[str, Any]):
    """A record that is also a mapping of plain values, as pandas wants a row to be."""

    def __getitem__(self, name: str) -> Any:
        if name not in self._dict_keys:
            raise KeyError(name)
        return plain(getattr(self, name))

    def to_dict(self) -> dict[str, Any]:
        """The same items in a dictionary."""
        return {name: self[name] for name in self._dict_keys}

    def __iter__(self) -> Iterator[str]:
        return iter(self._dict_keys)

    def __len__(self) -> int:
        return len(self._dict_keys)

    def __bool__(self) -> bool:
        return True


class FrozenDict(Dict[str, T]):
    """Unlike a MappingProxyType, it can be pickled and written as JSON."""

    if not TYPE_CHECKING:
        def _refuse(self, *arguments, **keywords):
            raise TypeError("the mappings of a result cannot be changed")

        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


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

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        shown = [repr(each) for each in self[:5]]
        if self._length > len(shown):
            shown.append(f"... {self._length - len(shown)} more")
        return f"[{', '.join(shown)}]"


def _returned(result: str, convert: Callable[[Any, Any], T], getter: str) -> Attribute[T]:
    def bind(c_name: str, function: str) -> Reader[T]:
        get = declare(result, function, c_name)
        return lambda part: convert(part, get(part._pointer))
    return Attribute(bind, getter)


def text(getter: str = "") -> Attribute[str]:
    return _returned("text", lambda _, value: from_text(value) or "", getter)


def optional_text(getter: str = "") -> Attribute[str | None]:
    return _returned("text", lambda _, value: from_text(value), getter)


def lines(getter: str = "") -> Attribute[Sequence[str]]:
    return _returned("text", lambda _, value: tuple(value.decode().split("\n")) if value else (),
                     getter)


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


def _optional(result: str, getter: str) -> Attribute[Any]:
    def bind(c_name: str, function: str) -> Reader[Any]:
        get = declare("bool", function, f"{c_name} {result}*")
        return lambda part: if_present(get, TYPES[result][0], part._pointer)
    return Attribute(bind, getter)


def number(getter: str = "") -> Attribute[float | None]:
    return _optional("double", getter)


def optional_integer(c_type: str, getter: str = "") -> Attribute[int | None]:
    return _optional(c_type, getter)


def interval(getter: str = "") -> Attribute[tuple[float, float] | None]:
    def bind(c_name: str, function: str) -> Reader[tuple[float, float] | None]:
        get = declare("bool", function, f"{c_name} double* double*")

        def read(part: Part) -> tuple[float, float] | None:
            low = ctypes.c_double()
            high = if_present(get, ctypes.c_double, part._pointer, ctypes.byref(low))
            return None if high is None else (low.value, high)
        return read
    return Attribute(bind, getter)


def listed(result: str, convert: Callable[[Any, Any], T], getter: str,
           suffix: str = "") -> Attribute[Sequence[T]]:
    def bind(c_name: str, function: str) -> Reader[Sequence[T]]:
        length = declare("size_t", f"{function}_count", c_name)
        get = declare(result, function + suffix, f"{c_name} size_t")
        return lambda part: Items(length(part._pointer),
                                  lambda index: convert(part, get(part._pointer, index)))
    return Attribute(bind, getter)


def texts(getter: str, suffix: str = "") -> Attribute[Sequence[str]]:
    return listed("text", lambda _, value: from_text(value) or "", getter, suffix)


def children(cls: type[P], getter: str) -> Attribute[Sequence[P]]:
    return listed(cls._c_name, lambda part, at: cls._at(part._owner, at), getter)


def _kept(key: str, read: Reader[T]) -> Reader[T]:
    """Reads once for each object, so that looking up each of many names takes linear time."""
    def read_once(part: Record) -> T:
        if key not in vars(part):
            vars(part)[key] = read(part)
        return cast(T, vars(part)[key])
    return read_once


def _by_name(parts: Iterable[P]) -> Mapping[str, P]:
    return FrozenDict({getattr(each, "name"): each for each in parts})


def children_by_name(cls: type[P], getter: str) -> Attribute[Mapping[str, P]]:
    def bind(c_name: str, function: str) -> Reader[Mapping[str, P]]:
        read = children(cls, getter)._bind(c_name, function)
        return _kept(function, lambda part: _by_name(read(part)))
    return Attribute(bind, getter)


def measures_by_kind(cls: type[P]) -> Attribute[Mapping[str, Mapping[str, P]]]:
    def bind(c_name: str, function: str) -> Reader[Mapping[str, Mapping[str, P]]]:
        length = declare("size_t", f"{function}_count", f"{c_name} measure_kind")
        get = declare(cls._c_name, function, f"{c_name} measure_kind size_t")
        return _kept(function, lambda part: FrozenDict({
            kind: _by_name(cls._at(part._owner, get(part._pointer, number, index))
                           for index in range(length(part._pointer, number)))
            for number, kind in enumerate(MeasureKind)}))
    return Attribute(bind, "get_measure")
