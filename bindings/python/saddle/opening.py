"""From whatever a user gives as a game to one of the kinds that saddle opens."""

import os
from typing import Any

from .errors import InputError
from .rules.game import Game
from .rules.host import Host
from .source import Openable, Source, named
from .table import Table, is_grid
from .texts import shown
from .tree import Tree


class _Named(Openable):
    def __init__(self, name: "str | os.PathLike[str]") -> None:
        self._name = name

    def _source(self) -> Source:
        return named(self._name)


def openable(game: Any, kind: object = None) -> Openable:
    """`kind` is the option as_, which says what a bare list is."""
    if isinstance(game, Openable):
        return game
    if isinstance(game, str | os.PathLike):
        return _Named(game)
    if isinstance(game, Game):
        return Host(game)
    if isinstance(game, type) and issubclass(game, Game):
        return Host(game())
    if kind == "tree" and (is_grid(game) or isinstance(game, dict)):
        return Tree(game)
    if is_grid(game):
        return Table(game)
    raise InputError(
        "a game is a name, a path, an array, a data frame, or saddle's Table, Tree, Lua, Game or "
        f"Position; not {shown(game)}"
    )
