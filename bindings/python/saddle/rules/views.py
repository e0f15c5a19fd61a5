"""What each player sees."""

from typing import Any

from . import answers
from .packing import Packer


def _as_seen(value: Any) -> Any:
    """A dictionary's order, or one list held twice, must not tell equal views apart."""
    kind = type(value)
    if kind is dict:
        return {key: _as_seen(value[key]) for key in sorted(value, key=repr)}
    return kind(map(_as_seen, value)) if kind in (list, tuple, set) else value


def _drawing(view: Any) -> str:
    if type(view) is dict:
        return "\n".join(f"{name} = {part!r}" for name, part in view.items() if part is not None)
    return "" if view is None else str(view)


class Views:
    """Its methods are called by native/rules.c."""

    def __init__(self, game: Any, packer: Packer) -> None:
        self._game = game
        self._packer = packer

    def packed(self, state: bytes, player: int) -> bytes:
        return self._packer.pack(_as_seen(self._game.view(self._packer.unpack(state), player)))

    def draw(self, state: bytes, player: int, packed: bytes) -> bytes:
        view = self._packer.unpack(packed) if packed else None
        own = getattr(self._game, "draw_view", None)
        return answers.lines(own(view, player) if own else _drawing(view))
