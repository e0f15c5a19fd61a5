"""Results, whose attributes are read from their JSON as they are wanted.

A class's annotations say which strings are numbers. Any other key is given as JSON has it.
"""

import html
import json
import typing
from collections.abc import Callable, Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from ..texts import fraction

# A Fraction, unless the result is not `exact`.
Number = Fraction | float


class Format(IntEnum):
    """As saddle_format has them."""

    TEXT = 0
    JSON = 1
    SVG = 2
    HTML = 3


class Report(NamedTuple):
    format: int  # that was asked for
    texts: tuple[str | None, ...]

    def text(self) -> str:
        return self.texts[self.format] or self.texts[Format.TEXT] or ""


# Takes a value from JSON, and whether the numbers around it are exact.
Reader = Callable[[Any, bool], Any]


def _read_fraction(text: Any, is_exact: bool) -> Any:
    return float(text) if text in ("inf", "-inf") else fraction(text)


def _read_number(text: Any, is_exact: bool) -> Any:
    if isinstance(text, list):  # a payoff for each player
        return [_read_number(each, is_exact) for each in text]
    if is_exact:
        return _read_fraction(text, True)
    return float(fraction(text) if "/" in text else text)


def _read_any(value: Any, is_exact: bool) -> Any:
    return value


def _reader(kind: Any) -> Reader:
    kinds = typing.get_args(kind) if isinstance(kind, UnionType) else (kind,)
    first = kinds[0]
    if typing.get_origin(first) is list:
        each = _reader(typing.get_args(first)[0])
        if each is _read_any:
            return each
        return lambda items, is_exact: [
            None if item is None else each(item, is_exact) for item in items
        ]
    if isinstance(first, type) and issubclass(first, Record):
        return first._of
    if first is Fraction:
        return _read_number if float in kinds else _read_fraction
    return _read_any


@cache
def _fields(kind: type) -> dict[str, tuple[Reader, bool]]:
    """Each key's reader, and whether the key may be absent."""
    return {
        name: (_reader(hint), NoneType in typing.get_args(hint))
        for name, hint in typing.get_type_hints(kind).items()
    }


class Record:
    """An object of a command's JSON."""

    _json: dict[str, Any]
    _is_exact: bool = True

    @classmethod
    def _of(cls, data: dict[str, Any], is_exact: bool) -> typing.Self:
        made = cls.__new__(cls)
        made._json = data
        made._is_exact = is_exact
        return made

    def _value(self, name: str) -> Any:
        return self._json.get(name)

    def _attribute(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        data = self._json
        read, may_be_absent = _fields(self.__class__).get(name, (_read_any, False))  # type: ignore[arg-type]
        if name not in data and not may_be_absent:
            raise AttributeError(f"this result has no {name!r}; it has {', '.join(data)}")
        value = self._value(name)
        value = None if value is None else read(value, data.get("exact", self._is_exact))
        self.__dict__[name] = value
        return value

    if not TYPE_CHECKING:  # so that a type checker still finds a misspelt name

        def __getattr__(self, name: str) -> Any:
            return self._attribute(name)

    def to_dict(self) -> dict[str, Any]:
        """Every key that it has, with numbers as its attributes give them."""
        return {name: _plain(getattr(self, name)) for name in self._json}

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._json]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = (f"{name}={json.dumps(value)}" for name, value in self._json.items())
        return f"{type(self).__name__}({', '.join(fields)})"


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.to_dict() if isinstance(value, Record) else value


def preformatted(text: str) -> str:
    return f"<pre>{html.escape(text)}</pre>"


class Result(Record):
    """It prints as the command line does."""

    FORMATS: ClassVar[int] = 1 << Format.TEXT | 1 << Format.JSON

    def __init__(self, report: Report, in_full: Callable[[], Report] | None = None) -> None:
        """With `in_full`, the report is only JSON, and has null for what was not sought."""
        self._first_report = report
        self._in_full = in_full

    @cached_property
    def _report(self) -> Report:
        return self._in_full() if self._in_full else self._first_report

    @property
    def json(self) -> str:
        """What the command line prints with --json."""
        return self._report.texts[Format.JSON] or "{}"

    @cached_property
    def _json(self) -> dict[str, Any]:  # type: ignore[override]
        data: dict[str, Any] = json.loads(self._first_report.texts[Format.JSON] or "{}")
        return data

    def _value(self, name: str) -> Any:
        if self._in_full and self._json.get(name, True) is None:
            self._json[name] = json.loads(self.json)[name]
        return self._json.get(name)

    def __str__(self) -> str:
        return self._report.text().removesuffix("\n")

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        return preformatted(str(self))


class Pictured(Result):
    FORMATS = Result.FORMATS | 1 << Format.SVG

    @property
    def svg(self) -> str | None:
        """The picture, unless it would be too large."""
        return self._report.texts[Format.SVG]

    def _repr_html_(self) -> str | None:
        return preformatted(str(self)) + (self.svg or "")[(self.svg or "").find("<svg") :]


Answer = TypeVar("Answer", bound=Result)


class Batch(Generic[Answer]):
    """An answer for each position, in order. One for a bad line has only its `error`."""

    def __init__(self, report: Report, answer: type[Answer]) -> None:
        self._report = report
        lines = (report.texts[Format.JSON] or "").split("\n")[:-1]
        self._answers = [answer(Report(Format.JSON, (None, line))) for line in lines]

    def __getitem__(self, index: int) -> Answer:
        return self._answers[index]

    def __iter__(self) -> Iterator[Answer]:
        return iter(self._answers)

    def __len__(self) -> int:
        return len(self._answers)

    def __repr__(self) -> str:
        return self._report.text().removesuffix("\n")


class OfPosition(Result):
    """The keys that every result on a position has."""

    game: str
    to_move: int | None
    game_over: bool
    ending: str | None
    note: str | None
    compiled: bool | None
    # In a batch.
    line_number: int
    position: str
    error: str | None
