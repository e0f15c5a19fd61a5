"""Game trees, from nested lists or built node by node. The library reads both as text."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from .errors import InputError
from .source import Openable, Source
from .texts import encode, is_list, number_text, shown

MOST_ITEMS = 20_000_000
NO_KEY = object()


def _items(value: Any) -> Iterable[tuple[Any, Any]] | None:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple | range) else None


def _check_size(root: Any) -> None:
    """A list may be in the tree many times over, so its size is found before it is written out."""
    sizes: dict[int, int | None] = {}
    pending = [(root, False)]
    while pending:
        value, is_done = pending.pop()
        items = _items(value)
        if items is None:
            continue
        if is_done:
            size = sizes[id(value)] = 1 + sum(sizes.get(id(each)) or 1 for _, each in items)
            if size > MOST_ITEMS:
                raise InputError("the tree is past the limit of 20 million items")
        elif id(value) not in sizes:
            sizes[id(value)] = None
            pending.append((value, True))
            pending += [(each, False) for _, each in items if isinstance(each, list | tuple | dict)]
        elif sizes[id(value)] is None:
            raise InputError("the tree contains itself")


def _atom(value: Any, keys: list[Any]) -> str:
    if isinstance(value, str):
        # In double quotes, any dictionary would be taken for a node in JSON.
        return "'" + json.dumps(value, ensure_ascii=False)[1:-1].replace("'", "\\'") + "'"
    text = "None" if value is None else number_text(value)
    if text is None:
        raise InputError(
            f"a tree is made of lists, tuples, dictionaries, names and numbers, but {_item(keys)} "
            f"is {shown(value)}"
        )
    return text


def _item(keys: list[Any]) -> str:
    return "item " + "".join(f"[{shown(key)}]" for key in keys) if keys else "its root"


def _payoffs(value: Any) -> str | None:
    """A tuple of numbers, on one line as the reader needs it."""
    texts = list(map(number_text, value)) if isinstance(value, tuple) else []
    return f"({', '.join(map(str, texts))})" if len(texts) > 1 and all(texts) else None


def _lines(root: Any) -> Iterator[tuple[str, list[Any]]]:
    """An item a line, each with the keys that lead to it until the next is asked for."""
    keys: list[Any] = []
    above: list[tuple[Iterator[tuple[Any, Any]], str]] = []
    value, lead = root, ""
    while True:
        if getattr(value, "shape", None) and hasattr(value, "tolist"):
            value = value.tolist()
        items = _items(value)
        if items is None:
            yield lead + _atom(value, keys), keys
        elif payoffs := _payoffs(value):
            yield lead + payoffs, keys
        else:
            marks = "{}" if isinstance(value, dict) else "()" if isinstance(value, tuple) else "[]"
            yield lead + marks[0], keys
            above.append((iter(items), marks[1]))
            keys.append(NO_KEY)
        while above and (item := next(above[-1][0], None)) is None:
            keys.pop()
            yield above.pop()[1], keys
        if not above or item is None:
            return
        lead = "" if keys[-1] is NO_KEY else ","
        keys[-1], value = item
        lead += _atom(keys[-1], keys) + ":" if above[-1][1] == "}" else ""


class Node:
    """A place in a tree that is being built. Give it one of decide, chance and pay."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def _fill(self, **fields: Any) -> None:
        if "children" in self._fields or "payoffs" in self._fields:
            raise InputError("this node already has its moves or its payoffs")
        self._fields.update((key, value) for key, value in fields.items() if value is not None)

    def decide(
        self,
        player: int | str,
        moves: Iterable[object],
        *,
        information_set: object = None,
        label: str | None = None,
    ) -> "list[Node]":
        """A player, by name or from 0, chooses here. Returns the node after each move.

        The player cannot tell apart the nodes that share an information set.
        """
        if not is_list(moves):
            raise InputError(f"moves must be a list, not {shown(moves)}")
        children = [{"move": str(move)} for move in moves]
        shared = None if information_set is None else str(information_set) or "''"
        self._fill(player=player, information_set=shared, label=label, children=children)
        return list(map(Node, children))

    def chance(self, odds: Mapping[Any, Any], *, label: str | None = None) -> "list[Node]":
        """Chance picks an outcome, by its probability. Returns the node after each."""
        if not isinstance(odds, Mapping):
            raise InputError(f"chance takes each outcome with its probability, not {shown(odds)}")
        children = [{"move": str(move), "probability": odd} for move, odd in odds.items()]
        self._fill(player="chance", label=label, children=children)
        return list(map(Node, children))

    def pay(self, *payoffs: Any, label: str | None = None) -> None:
        """The game ends: with a payoff for each player, or with what the first of two wins."""
        self._fill(label=label, payoffs=list(payoffs))


class Tree(Openable):
    """A game in extensive form.

    Tree(nested) takes lists of children down to numbers, or to tuples of payoffs; or the named
    lists and dictionaries that courses use; or text in any of saddle's notations. Max moves first.

    Tree(players=[...]) is empty, and is built from its `root`.
    """

    def __init__(
        self, nested: Any = None, *, players: Iterable[str] | None = None, title: str | None = None
    ) -> None:
        if players is not None and not is_list(players):
            raise InputError(f"players must be a list, not {shown(players)}")
        heading: dict[str, Any] = {
            "title": title,
            "players": None if players is None else list(players),
        }
        fields = {key: value for key, value in heading.items() if value is not None}
        self._is_built = nested is None
        self._heading = (
            []
            if self._is_built
            else [
                f"{key}: " + ", ".join(json.dumps(str(name), ensure_ascii=False) for name in names)
                for key, names in [
                    ("title", [title] if title else []),
                    ("players", fields.get("players")),
                ]
                if names
            ]
        )
        self._nested = fields if self._is_built else nested
        self._text = None if self._is_built else self._written()

    @property
    def root(self) -> Node:
        if not self._is_built:
            raise InputError("only a tree that starts empty can be built from its root")
        return Node(self._nested)

    def _written(self) -> bytes:
        if isinstance(self._nested, str):
            return encode("\n".join([*self._heading, self._nested]))
        _check_size(self._nested)
        return encode("\n".join([*self._heading, *(line for line, _ in _lines(self._nested))]))

    def _source(self) -> Source:
        return Source(b"the tree", self._written() if self._text is None else self._text, "tree")

    def _place(self, line: int) -> str:
        keys = next(
            islice(_lines(self._nested), max(0, line - 1 - len(self._heading)), None), ("", [])
        )[1]
        if not self._is_built:
            return _item(keys)
        moves, at = [], self._nested
        for key in keys:
            at = at[key]
            moves += [at["move"]] if isinstance(at, dict) and "move" in at else []
        return "the node after " + shown(moves) if moves else "its root"

    def _reword(self, message: str) -> str:
        if isinstance(self._nested, str):
            return message
        return re.sub(r"line (\d+)(, column \d+)?", lambda at: self._place(int(at[1])), message)

    def __repr__(self) -> str:
        try:
            return self._converted("tree")
        except InputError as error:
            return f"<an unfinished tree: {error}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self._converted("svg", "explain", b"blank", b"true")
        except InputError:
            return None
