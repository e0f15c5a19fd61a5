"""A user's rules, as a game that the library can call."""

import itertools
import math
import traceback
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import _native
from .._native import CHANCE, GAME_OVER, LARGEST_KEY, LARGEST_STATE, MOST_MOVES, TOGETHER, unpack
from ..errors import InputError
from ..source import Openable, Source
from ..texts import FINEST, encode, shown
from . import answers
from .game import Game
from .moves import Moves, numbers_in
from .packing import Allowance, Packer
from .states import HEAD, States, players_in
from .trials import try_games
from .views import Views

MOST_CELLS = 4096
ENDINGS = ("winner", "margin", "payoffs")


def _room(game: Game, name: str, most: int) -> int:
    given = getattr(game, name)
    if not isinstance(given, int) or not 0 <= given <= most:
        raise InputError(f"{name} must be a whole number up to {most:,}, not {shown(given)}")
    return given


class Host(Openable):
    """A method that takes `packed` and a number is called by native/rules.c."""

    has_failed = False

    def __init__(self, game: Game, start: Any = None) -> None:
        self._game: Any = game
        self._check_methods()
        denominator = _room(game, "payoff_denominator", FINEST)
        state_bytes = _room(game, "state_bytes", LARGEST_STATE)
        max_moves = _room(game, "max_moves", MOST_MOVES)
        self.packer = Packer(game)
        states = self._states = States(game, self.packer, self._ending, denominator)
        moves = self._moves = Moves(game, self.packer, self.choices)
        self.moves, self.outcomes, self.tactical = moves.legal, moves.outcomes, moves.tactical
        self.weight, self.name, self.name_for = moves.weight, moves.name, moves.name_for
        views = Views(game, self.packer)
        self.view, self.draw_view = views.packed, views.draw
        self._long_keys: dict[bytes, bytes] = {}
        self._long_numbers = itertools.count()
        self._long_allowance = Allowance("the states that outgrow state_bytes, or 992 bytes,")

        self.packer.individuals = []
        self.first = self.packer.pack(game.start() if start is None else start)
        self._found = try_games(self)
        states.is_on_trial = False
        states.capacity = min(LARGEST_STATE, max(state_bytes, 1024 + 8 * self._found.largest_state))
        moves.most = min(MOST_MOVES, max(max_moves, 1024 + 16 * self._found.most_moves))
        self._weights = self._read_weights()

    def _has(self, method: str) -> bool:
        return callable(getattr(self._game, method, None))

    def _check_methods(self) -> None:
        kind = type(self._game)
        for method in ("start", "turn", "moves", "play"):
            if not self._has(method) or getattr(kind, method) is vars(Game).get(method):
                raise InputError(
                    f"{kind.__name__} has no {method}(); a game needs start, turn, moves and play"
                )
        endings = [method for method in ENDINGS if self._has(method)]
        if len(endings) != 1:
            raise InputError(f"{kind.__name__} needs exactly one of winner, margin and payoffs")
        if self._has("draw_view") and not self._has("view"):
            raise InputError("draw_view goes with a method view")
        self._ending = endings[0]
        if self._ending == "margin" and len(answers.player_names(self._game.players)) != 2:
            raise InputError("margin is for two players; use payoffs")

    def _read_weights(self) -> dict[Any, float]:
        given = self._game.weights
        if given is None and self._has("features"):
            given = dict.fromkeys(self._game.features(self.packer.unpack(self.first), 0), 0)
        try:
            weights = {name: float(weight) for name, weight in (given or {}).items()}
        except (AttributeError, TypeError, ValueError):
            raise InputError(
                f"weights must be a dictionary of numbers, not {shown(given)}"
            ) from None
        if weights and not self._has("features"):
            raise InputError("weights go with a method features")
        return weights

    def _source(self) -> Source:
        game, largest = self._game, self._found.largest_state
        states = self._states
        traits = (
            self._ending == "winner",
            self._ending == "payoffs",
            self._has("outcomes"),
            self._found.repeats if game.repeats is None else bool(game.repeats),
            game.repeats is None,
            self._has("tactical"),
            self._has("symmetries"),
            self._has("view"),
            states.simultaneous,
        )
        key_size = min(LARGEST_KEY, 8 * math.ceil(max(game.state_bytes, largest * 9 / 8 + 4) / 8))
        name = encode(str(game.name or type(game).__name__))
        opened = _native.rules(
            self,
            name,
            tuple(map(encode, states.names)),
            tuple((encode(str(feature)), weight) for feature, weight in self._weights.items()),
            traits,
            1 if self._ending == "winner" else states.denominator,
            (states.capacity, key_size, self._moves.most, min(largest, MOST_CELLS)),
            (game.play, game.turn, states.finished, states.turns, self._moves.known, self.packer),
        )
        return Source(name, opened=opened, is_python=True)

    def start(self, packed: bytes, move: int) -> bytes:
        return self._states.record(self.packer.unpack(self.first))

    def play(self, packed: bytes, move: int) -> bytes:
        """native/quick_play.c does the same, and leaves it to this to say what is wrong."""
        return self._played(packed, lambda known: known(move))

    def play_together(self, packed: bytes, movers: int, moves: bytes) -> bytes:
        return self._played(
            packed,
            lambda known: tuple(
                known(move) if movers >> player & 1 else None
                for player, move in enumerate(numbers_in(moves))
            ),
        )

    def _played(self, packed: bytes, make_move: Callable[[Callable[[int], Any]], Any]) -> bytes:
        parts: list[Any] = []
        state = unpack(packed, parts, self.packer)
        can_change = bool(parts)
        move = make_move(lambda number: unpack(self._moves.known[number], parts[:], self.packer))
        following = self._game.play(state, move)
        if following is None and not can_change:
            raise InputError(f"play must return the new state, since {shown(state)} cannot change")
        return self._states.record(state if following is None else following)

    def canonical(self, packed: bytes, move: int) -> bytes:
        images = answers.listed(self._game.symmetries(self.packer.unpack(packed)), "symmetries")
        least = min([packed, *map(self.packer.pack, images)])
        return self._states.record(self.packer.unpack(least))

    def long_key(self, packed: bytes, move: int) -> bytes:
        """A state that outgrows the key is known by a number."""
        if packed not in self._long_keys:
            self._long_allowance.spend(packed)
            self._long_keys.setdefault(packed, b"\xff" + next(self._long_numbers).to_bytes(7))
        return self._long_keys[packed]

    def _turn(self, packed: bytes) -> tuple[int, int]:
        turn, movers, *_ = HEAD.unpack_from(self._states.record(self.packer.unpack(packed)))
        return turn, movers

    def choices(self, packed: bytes) -> list[list[int]]:
        """The moves of each who has the turn."""
        turn, movers = self._turn(packed)
        if turn == CHANCE:
            return [numbers_in(self.outcomes(packed, 0))]
        players = players_in(movers) if turn in (TOGETHER, GAME_OVER) else [turn]
        return [numbers_in(self.moves(packed, player)) for player in players]

    def is_left_alone(self, packed: bytes) -> bool:
        state = self.packer.unpack(packed)
        self._states.record(state)
        return self.packer.pack(state) == packed

    def following(self, packed: bytes, chosen: list[int]) -> bytes:
        movers = self._turn(packed)[1]
        if not movers:
            return self.play(packed, chosen[0])[HEAD.size :]
        by_player = dict(zip(players_in(movers), chosen, strict=True))
        moves = array("I", (by_player.get(each, 0) for each in range(len(self._states.names))))
        return self.play_together(packed, movers, moves.tobytes())[HEAD.size :]

    def draw(self, packed: bytes, move: int) -> bytes:
        state = self.packer.unpack(packed)
        return answers.lines(self._game.draw(state) if self._has("draw") else repr(state))

    def features(self, packed: bytes, move: int) -> list[float]:
        state = self.packer.unpack(packed)
        amounts = []
        for player in range(len(self._states.names)):
            given = self._game.features(state, player)
            if not isinstance(given, dict) or not given.keys() <= self._weights.keys():
                raise InputError(
                    f"features must give a dictionary with the names in weights, not {shown(given)}"
                )
            amounts += [float(given.get(name, 0)) for name in self._weights]
        if not math.isfinite(sum(amounts)):
            raise InputError(f"a feature is not finite in {shown(state)}")
        return amounts

    def describe(self, raised: BaseException, packed: bytes) -> bytes:
        """Notes the state on an exception, and gives the words for it."""
        self.has_failed = True
        state = f"The state was {shown(self.packer.unpack(packed or self.first))}."
        raised.add_note(state)
        frames = [
            each
            for each in traceback.extract_tb(raised.__traceback__)
            if Path(each.filename).parent != Path(__file__).parent
        ]
        words = f"{raised}. {state}"
        if frames and not isinstance(raised, InputError):
            words = f"{frames[-1].filename}:{frames[-1].lineno}: {type(raised).__name__}: {words}"
        return words.encode(errors="replace")
