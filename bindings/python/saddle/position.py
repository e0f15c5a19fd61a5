"""Stepping through a game, move by move."""

import html
import random
from copy import deepcopy
from fractions import Fraction
from typing import Any, Literal

from . import _native
from .errors import InputError
from .opening import openable
from .options import settings_of
from .rules.game import CHANCE, Game
from .rules.host import Host
from .rules.states import players_in
from .source import Openable, Source
from .texts import encode, shown

NEEDS_RULES = "a Position takes a game with turns and rules, such as 'connect4'"
COMPILINGS = ("auto", "on", "off")
_Origin = tuple[Any, Any, bytes, int, str]  # the game, state, position, seed and compile


class _Step:
    """A position that never changes, with the way there."""

    __slots__ = ("before", "move", "native", "standing")

    def __init__(self, native: "_native.Position", move: str, before: "_Step | None") -> None:
        self.native = native
        self.standing = _native.standing(native)
        self.move = move
        self.before = before


class Position(Openable):
    """A position of a game that has rules. Most commands take it in place of the game.

    `position` is moves or a board, as for the option of that name. `state` is one of a
    saddle.Game's own, to start from. `seed` is for a script's deal.
    """

    __hash__ = None  # type: ignore[assignment]

    def __init__(
        self,
        game: Any,
        position: Any = None,
        *,
        state: Any = None,
        seed: int = 0,
        compile: str = "auto",
    ) -> None:
        if compile not in COMPILINGS or not isinstance(seed, int) or not 0 <= seed < 2**64:
            raise InputError("compile must be auto, on or off, and seed a whole number from 0 up")
        game = game() if isinstance(game, type) and issubclass(game, Game) else game
        if isinstance(game, Game) and isinstance(position, tuple):
            raise InputError("give moves as a list, or a state as state=")
        if state is not None and not isinstance(game, Game):
            raise InputError("only a saddle.Game has a state; give moves or a board")
        start = settings_of({"position": "" if position is None else position})[1]
        self.__setstate__(((game, deepcopy(state), start, seed, compile), []))

    def __getstate__(self) -> tuple[_Origin, list[str]]:
        return self._origin, self.history

    def __setstate__(self, saved: tuple[_Origin, list[str]]) -> None:
        self._origin, moves = saved
        game, state, start, seed, compile = self._origin
        given = Host(game, state) if isinstance(game, Game) else openable(game)
        name, text, kind, opened, *_ = given._source()
        if kind == "tree" or isinstance(game, Position):
            raise InputError(NEEDS_RULES)
        opened = opened or _native.open(
            name or b"", text, _native.LUA if kind else 0, seed, COMPILINGS.index(compile)
        )
        about = _native.about(opened)
        if about is None:
            raise InputError(NEEDS_RULES)
        step = _Step(_native.position(opened, start), "", None)
        for move in moves:
            step = _Step(_native.after(step.native, encode(move)), move, step)
        self.game, self.players, self._denominator = about
        self._host = given if isinstance(given, Host) else None
        self._opened, self._last = opened, step

    @property
    def _step(self) -> _Step:
        """An exception in the rules, which may have been a timer's, spoils the open game."""
        if self._host and self._host.has_failed:
            self.__setstate__(self.__getstate__())
        return self._last

    @property
    def is_over(self) -> bool:
        return isinstance(self._step.standing, tuple)

    @property
    def to_move(self) -> int | Literal["chance"] | None:
        """A player from 0, saddle.CHANCE, or None once the game is over."""
        standing = self._step.standing
        return None if isinstance(standing, tuple) else standing if standing >= 0 else CHANCE

    @property
    def movers(self) -> list[int]:
        """All who move in this turn. Each in order is `to_move`; no choice shows till the last."""
        return players_in(_native.movers(self._step.native))

    @property
    def moves(self) -> list[str]:
        """The legal moves, or the outcomes of chance."""
        return _native.moves(self._step.native)

    @property
    def odds(self) -> dict[str, Fraction]:
        """At chance's turn, the probability of each outcome."""
        return {name: Fraction(*odds) for name, *odds in _native.odds(self._step.native)}

    @property
    def payoffs(self) -> list[Fraction]:
        """What each player is paid: 0 until the game is over."""
        standing = self._step.standing
        parts = standing if isinstance(standing, tuple) else [0] * len(self.players)
        return [Fraction(part, self._denominator) for part in parts]

    @property
    def ending(self) -> str | None:
        """Why the game is over, such as "stalemate", if it has words for that."""
        return self._show("ending") or None

    @property
    def board(self) -> str | None:
        """The board on one line, such as a FEN, if the game has that form."""
        return self._show("board") or None

    @property
    def cells(self) -> bytes:
        """What a network sees: a byte for each square or count."""
        return _native.show(self._step.native, "cells")

    @property
    def state(self) -> Any:
        """For rules in Python, a copy of their own state."""
        if not self._host:
            raise AttributeError("only a saddle.Game has a state; see cells and board")
        packed = _native.show(self._step.native, "state")
        return self._host.packer.unpack(packed)

    @property
    def history(self) -> list[str]:
        """The moves that have been played on it, as they were given."""
        moves, step = [], self._last
        while step.before:
            moves.append(step.move)
            step = step.before
        return moves[::-1]

    def view(self, player: int) -> str:
        """What a player sees now, as text."""
        if player not in range(len(self.players)):
            raise InputError(f"the players are 0 to {len(self.players) - 1}, not {shown(player)}")
        return _native.view(self._step.native, int(player)).decode(errors="replace").rstrip("\n")

    def play(self, move: Any) -> None:
        """Plays a move by its name; or for rules in Python, as they give it."""
        step = self._step
        if self._host:
            name = self._host.name_for(_native.show(step.native, "state"), move)
        else:
            name = str(move)
        if not name.strip():
            raise InputError(f"{shown(move)} is no move")
        self._last = _Step(_native.after(step.native, encode(name)), name, step)

    def play_random(self, generator: random.Random | None = None) -> str:
        """Plays any move, by the odds if it is chance's turn, and returns it."""
        step = self._step
        seed = (generator or random).getrandbits(64)
        self._last = _Step(*_native.after_random(step.native, seed), step)
        return self._step.move

    def after(self, move: Any) -> "Position":
        """The position after a move. This one stays as it is."""
        following = self.copy()
        following.play(move)
        return following

    def undo(self) -> str:
        """Takes back what was last played, and returns it."""
        step = self._step
        if not step.before:
            raise InputError("no move has been played")
        self._last = step.before
        return step.move

    def copy(self) -> "Position":
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Position":
        return self.copy()

    def _as_line(self, seed: object) -> str:
        """For a batch. Its drawing would not do: that could be read as moves."""
        _, state, start, own_seed, _ = self._origin
        if state is not None or own_seed != (seed or 0) or b"\n" in start:
            raise InputError(
                "a Position in a batch must start from a line of moves or a board, with the "
                "command's seed; give this one in place of the game"
            )
        first, moves = start.decode(errors="replace"), " ".join(self.history)
        try:
            _native.position(self._opened, encode(f"{first} {moves}"))
        except InputError:
            moves = f"moves {moves}"  # after a board
        return f"{first} {moves}"

    def _show(self, what: Literal["drawing", "board", "ending"]) -> str:
        return _native.show(self._step.native, what).decode(errors="replace")

    def _source(self) -> Source:
        position = self._step.native
        return Source(
            encode(self.game),
            opened=self._opened,
            position=position,
            is_python=self._host is not None,
        )

    def __repr__(self) -> str:
        return self._show("drawing").rstrip("\n") or f"<{self.game} after {self.history}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"
