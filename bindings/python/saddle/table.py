"""Payoff tables, from lists, arrays and data frames."""

import math
import re
import sys
from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from . import _native
from .errors import InputError
from .frames import aligned, as_written, check_labels, is_frame
from .source import Openable, Source
from .texts import encode, is_list, number_text, shown

MOST_PAYOFFS = 50_000_000
MOST_AXES = 33
WHOLE_IN_A_DOUBLE = 2**53


def is_grid(value: object) -> bool:
    return isinstance(value, list | tuple | range) or bool(getattr(value, "shape", None))


def _check_size(shape: Sequence[int]) -> None:
    if math.prod(shape) > MOST_PAYOFFS or len(shape) > MOST_AXES:
        raise InputError("the table is past the limit of 50 million payoffs and 32 players")


def _flatten_array(given: Any) -> tuple[tuple[int, ...], Any]:
    numpy = sys.modules["numpy"]
    _check_size(given.shape)
    given = as_written(given) if is_frame(given) else given
    grid = numpy.asanyarray(given)
    kind, size = grid.dtype.kind, grid.dtype.itemsize
    if kind == "f" and size < 8 and not hasattr(grid, "mask"):
        grid = grid.astype(str).astype(float)  # as it prints
    elif (
        hasattr(grid, "mask")
        or kind not in "biuf"
        or size > 8
        or (
            kind != "f" and grid.size and max(int(grid.max()), -int(grid.min())) > WHOLE_IN_A_DOUBLE
        )
    ):
        return _flatten_lists(grid.tolist())
    return grid.shape, array("d", grid.astype(float, copy=False).tobytes())


def _flatten_lists(given: Any) -> tuple[tuple[int, ...], Any]:
    shape: list[int] = []
    level = [given]
    while level and is_grid(level[0]):
        if any(hasattr(row, "reindex") for row in level):
            raise InputError(
                "for a frame for each player, write saddle.Table(A, B); make series into one frame"
            )
        length = len(level[0])
        _check_size([*shape, length])
        for place, row in enumerate(level):
            if not is_grid(row) or len(row) != length:
                raise InputError(
                    f"a table's rows must be alike, but {_cell(place, shape)} is {shown(row)}, and "
                    f"the first has {length} items. For a game tree, use saddle.Tree"
                )
        shape.append(length)
        level = list(chain.from_iterable(level))
    is_plain = level and set(map(type, level)) <= {int, float}
    if is_plain and all(abs(payoff) <= WHOLE_IN_A_DOUBLE for payoff in level):
        return tuple(shape), array("d", level)
    return tuple(shape), level


def _flatten(given: Any) -> tuple[tuple[int, ...], Any]:
    if hasattr(given, "__array__") and "numpy" in sys.modules:
        return _flatten_array(given)
    if not isinstance(given, list | tuple | range):
        raise InputError(f"a table is a list of rows, an array or a data frame, not {shown(given)}")
    return _flatten_lists(given)


def _cell(place: int, shape: Sequence[int]) -> str:
    indices = []
    for length in reversed(shape):
        place, index = divmod(place, length)
        indices.append(f"[{index}]")
    return "".join(reversed(indices))


def _payoff_text(payoff: object) -> bytes:
    """A float is read here as the library reads a double."""
    if isinstance(payoff, float) and math.isfinite(payoff):
        is_short = abs(payoff) < 1e15 and round(payoff, 15) == float(f"{payoff:.15g}") == payoff
        payoff = payoff if is_short else Fraction(payoff)
    return encode(payoff if isinstance(payoff, str) else number_text(payoff) or shown(payoff))


def _interleave(tables: list[Any]) -> Any:
    if not all(isinstance(table, array) for table in tables):
        tables = [list(table) for table in tables]
    cells = tables[0] * len(tables)
    for player, table in enumerate(tables):
        cells[player :: len(tables)] = table
    return cells


def _could_be_two_tables(given: Any, shape: Sequence[int]) -> bool:
    if len(shape) != 3 or shape[0] != 2:
        return False
    row = given[0] if isinstance(given, list) else None
    return not (is_frame(given) or (isinstance(row, list) and isinstance(row[0], tuple)))


def _names(given: Any, count: int, what: str) -> tuple[bytes, ...]:
    names = tuple(encode(str(name)) for name in islice(given, count + 1)) if is_list(given) else ()
    if len(names) != count:
        raise InputError(f"{what} must be a list of {count}, not {shown(given)}")
    return names


class Table(Openable):
    """A game in strategic form.

    Table(A) is zero-sum, and A is what the row player wins; or each of its cells is a tuple, with
    a payoff for each player. Table(A, B) has the column player's payoffs in B, with the same rows
    and columns. For more players, give as many tables, each with an axis for every player.

    A table is a list of rows, an array or a data frame. A payoff is a number, or text such as
    "1/3". A float of up to 15 digits is that decimal, and any other is its exact binary value.
    `labels` has a list of strategies for each player.
    """

    def __init__(
        self,
        *payoffs: Any,
        labels: Sequence[Iterable[object]] | None = None,
        players: Iterable[object] | None = None,
        title: str = "",
    ) -> None:
        if not payoffs:
            raise InputError("a table needs its payoffs")
        frame = payoffs[0] if is_frame(payoffs[0]) else None
        if frame is not None:
            check_labels(frame)
            payoffs = tuple(aligned(each, frame) if is_frame(each) else each for each in payoffs)
        shapes, tables = zip(*map(_flatten, payoffs), strict=True)
        self._set_shape(payoffs[0], shapes)
        cells = tables[0] if len(tables) == 1 else _interleave(list(tables))
        if frame is not None and labels is None:
            labels = [
                [""] * len(axis) if list(axis) == list(range(len(axis))) else axis
                for axis in frame.axes
            ]
        if frame is not None and players is None:
            players = ["" if axis.name is None else axis.name for axis in frame.axes]
        self._arguments = (
            array("Q", self.shape).tobytes(),
            len(tables) == 1 and len(shapes[0]) == 2,
            cells.tobytes() if isinstance(cells, array) else tuple(map(_payoff_text, cells)),
            encode(str(title)),
            None if players is None else _names(players, len(self.shape), "players"),
            None if labels is None else self._labels(labels),
        )
        try:
            self._opened = _native.table(*self._arguments)
        except InputError as error:
            raise InputError(self._placed(str(error), shapes, frame is not None)) from None

    def _set_shape(self, first: Any, shapes: Sequence[tuple[int, ...]]) -> None:
        shape = shapes[0]
        self.shape = shape
        if 0 in shape:
            raise InputError("the table is empty")
        if len(shapes) > 1:
            if len(set(shapes)) > 1 or len(shape) != len(shapes):
                raise InputError(
                    f"{len(shapes)} players need tables of one shape, with {len(shapes)} axes; "
                    f"these are {', '.join(map(str, shapes))}"
                )
        elif _could_be_two_tables(first, shape):
            raise InputError(
                "this could be two tables or two rows of pairs; write saddle.Table(A, B), or lists "
                "of tuples such as [[(3, 3), (0, 5)], [(5, 0), (1, 1)]], or use saddle.Tree"
            )
        elif len(shape) > 2 and shape[-1] == len(shape) - 1:
            self.shape = shape[:-1]
        elif len(shape) != 2:
            raise InputError(
                f"a table has rows and columns, of one payoff or one for each player; this has the "
                f"shape {shape}. For a game tree, use saddle.Tree"
            )

    def _labels(self, labels: Any) -> tuple[bytes, ...]:
        if not is_grid(labels) or len(labels) != len(self.shape):
            raise InputError(f"labels must have a list for each player, not {shown(labels)}")
        lists = (
            _names(own, count, f"labels[{player}]")
            for player, (own, count) in enumerate(zip(labels, self.shape, strict=True))
        )
        return tuple(chain.from_iterable(lists))

    @staticmethod
    def _placed(message: str, shapes: Sequence[tuple[int, ...]], from_frame: bool) -> str:
        """The library counts the payoffs in one row."""
        found = re.match(r"payoff (\d+)", message)
        if not found:
            return message
        place, table = divmod(int(found[1]), len(shapes))
        whose = f" of table {table + 1}" if len(shapes) > 1 else ""
        hint = ". For cells as a file has them, give saddle the file's path" if from_frame else ""
        return f"payoff {_cell(place, shapes[0])}{whose}{message[found.end() :]}{hint}"

    def _source(self) -> Source:
        return Source(b"the table", opened=self._opened)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.shape, self._arguments

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.shape, self._arguments = state
        self._opened = _native.table(*self._arguments)

    def _repr_markdown_(self) -> str | None:
        return self._converted("markdown") if math.prod(self.shape) <= 900 else None

    def __repr__(self) -> str:
        return self._repr_markdown_() or f"<a table of {' x '.join(map(str, self.shape))}>"
