"""States and moves as bytes. The extension packs plain types, and asks here about the rest."""

import sys
import threading
import weakref
from contextlib import suppress
from enum import Enum
from numbers import Number
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from .. import _native
from ..errors import InputError

MOST_CONSTANTS = 65_536
BYTES_AN_ENTRY = 150
DEEPEST_SORTED = 2
NEVER_COPIED = (type, Enum, FunctionType, BuiltinFunctionType, ModuleType)


def _whole_number(digits: bytes) -> int:
    return int.from_bytes(digits, signed=True)


def _array(items: bytes, kind: str, shape: tuple[int, ...]) -> Any:
    return sys.modules["numpy"].ndarray(shape, kind, bytearray(items))


def _refuse_view(array: Any, parts: list[Any]) -> None:
    for part in parts:
        if type(part) is type(array) and sys.modules["numpy"].shares_memory(part, array):
            raise InputError(
                "a state or a move holds a view of another of its arrays, and the link would be "
                "lost as they were copied; hold indices, or a copy()"
            )


def _is_a_part(value: Any) -> bool:
    """Whether it could be told from an equal copy."""
    settings = getattr(value, "__dataclass_params__", None)
    return not (
        isinstance(value, tuple | str | bytes | range | Number)
        or (settings and settings.frozen and settings.eq)
    )


def _as_items(attributes: Any) -> tuple[Any, ...]:
    return tuple(attributes.items()) if attributes else ()


class Packer:
    """Objects are taken apart and made again as the copy module does it, by __reduce_ex__."""

    def __init__(self, game: object) -> None:
        self._constants = [game]
        self._numbers = {id(game): 0}
        self._lock = threading.Lock()
        self._sorting = threading.local()
        # If it is a list, it gains each object met that is equal only to itself.
        self.individuals: list[weakref.ref[Any]] | None = None

    def pack(self, value: Any) -> bytes:
        return _native.pack(value, [], self)

    def unpack(self, packed: bytes) -> Any:
        return _native.unpack(packed, [], self)

    def constant(self, number: int) -> Any:
        return self._constants[number]

    def _number(self, constant: object) -> int:
        if len(self._constants) == MOST_CONSTANTS:
            raise InputError(
                f"states hold over {MOST_CONSTANTS:,} different functions, classes or object()s; "
                "make those once, and not during play"
            )
        with self._lock:
            number = self._numbers.setdefault(id(constant), len(self._constants))
            if number == len(self._constants):
                self._constants.append(constant)
        return number

    def _in_order(self, items: Any) -> tuple[Any, ...]:
        """Equal sets must pack alike. Sets deep within the items, or around them, play no part."""
        depth = getattr(self._sorting, "depth", 0)
        if depth == DEEPEST_SORTED:
            return ()
        self._sorting.depth = depth + 1
        try:
            return tuple(sorted(items, key=self.pack))
        finally:
            self._sorting.depth = depth

    def take_apart(
        self, value: Any, parts: list[Any]
    ) -> int | tuple[bool, Any, tuple[Any, ...], Any]:
        """A constant's number; or whether it can change, what makes it, and what then fills it."""
        kind: Any = type(value)
        if id(value) in self._numbers:
            return self._numbers[id(value)]
        if kind is object or isinstance(value, NEVER_COPIED):
            return self._number(value)
        if kind is int:
            return (
                False,
                _whole_number,
                (value.to_bytes(value.bit_length() // 8 + 1, signed=True),),
                None,
            )
        if kind is set or kind is frozenset:
            return kind is set, kind, (self._in_order(value),), None
        if (kind.__module__, kind.__name__) == ("numpy", "ndarray"):
            _refuse_view(value, parts)
            if value.dtype.kind in "biufUS":
                return True, _array, (value.tobytes(), value.dtype.str, value.shape), None
        try:
            pieces = value.__reduce_ex__(4)
        except TypeError as error:
            raise InputError(f"a state or a move must be one that can be copied: {error}") from None
        if isinstance(pieces, str):
            return self._number(value)
        if self.individuals is not None and kind.__eq__ is object.__eq__:
            with suppress(TypeError):
                self.individuals.append(weakref.ref(value))
        maker, arguments, state, items, pairs = (*pieces, None, None, None)[:5]
        if state is not None and not hasattr(kind, "__setstate__"):
            attributes, slots = state if isinstance(state, tuple) else (state, None)
            state = _as_items(attributes), _as_items(slots)
        contents = state, tuple(items or ()), tuple(pairs or ())
        return (
            _is_a_part(value),
            maker,
            arguments,
            None if state is items is pairs is None else contents,
        )

    def fill(self, made: Any, contents: tuple[Any, tuple[Any, ...], tuple[Any, ...]]) -> None:
        state, items, pairs = contents
        if state is not None and hasattr(made, "__setstate__"):
            made.__setstate__(state)
        elif state is not None:
            if state[0]:
                made.__dict__.update(state[0])
            for name, value in state[1]:
                object.__setattr__(made, name, value)
        for item in items:
            made.append(item)
        for key, value in pairs:
            made[key] = value


class Allowance:
    """Bounds packed values that are kept for as long as a game is open."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._left = 256 << 20

    def spend(self, *packed: bytes) -> None:
        self._left -= sum(len(each) + BYTES_AN_ENTRY for each in packed)
        if self._left < 0:
            raise InputError(f"{self._what} are past the limit of 256 MiB")
