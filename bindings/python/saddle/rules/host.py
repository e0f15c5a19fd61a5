"""A user's rules, as a game that the library can call."""

import itertools
import math
import traceback
from pathlib import Path
from typing import Any

from .. import _native
from .._native import CHANCE, GAME_OVER, LARGEST_KEY, LARGEST_STATE, MOST_MOVES, unpack
from ..errors import InputError
from ..source import Openable, Source
from ..texts import FINEST, encode, shown
from . import answers
from .game import Game
from .moves import Moves, numbers_in
from .packing import Allowance, Packer
from .states import HEAD, States
from .trials import try_games

MOST_CELLS = 4096
ENDINGS = ("winner", "margin", "payoffs")


def _room(game: Game, name: str, most: int) -> int:
    given = getattr(game, name)
    if not isinstance(given, int) or not 0 <= given <= most:
        raise InputError(f"{name} must be a whole number up to {most:,}, not {shown(given)}")
    return given


class Host(Openable):
    """A method that takes `packed` and `move` is called by native/rules.c."""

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
        self._long_keys: dict[bytes, bytes] = {}
        self._long_numbers = itertools.count()
        self._long_allowance = Allowance("the states that outgrow state_bytes, or 1,024 bytes,")

        self.packer.individuals = []
        self.first = self.packer.pack(game.start() if start is None else start)
        self._found = try_games(self)
        states.is_denominator_sure = True
        states.capacity = min(LARGEST_STATE, max(state_bytes, 1024 + 8 * self._found.largest_state))
        moves.most = min(MOST_MOVES, max(max_moves, 1024 + 16 * self._found.most_moves))
        self._weights = self._read_weights()

    def _has(self, method: str) -> bool:
        return callable(getattr(self._game, method, None))

    def _check_methods(self) -> None:
        kind = type(self._game)
        for method in ("start", "turn", "moves", "play"):
            if not self._has(method) or getattr(kind, method) is getattr(Game, method):
                raise InputError(
                    f"{kind.__name__} has no {method}(); a game needs start, turn, moves and play"
                )
        endings = [method for method in ENDINGS if self._has(method)]
        if len(endings) != 1:
            raise InputError(f"{kind.__name__} needs exactly one of winner, margin and payoffs")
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
        parts: list[Any] = []
        state = unpack(packed, parts, self.packer)
        can_change = bool(parts)
        following = self._game.play(state, unpack(self._moves.known[move], parts, self.packer))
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

    def choices(self, packed: bytes) -> list[int]:
        turn = HEAD.unpack_from(self._states.record(self.packer.unpack(packed)))[0]
        if turn == GAME_OVER:
            return []
        return numbers_in((self.outcomes if turn == CHANCE else self.moves)(packed, 0))

    def is_left_alone(self, packed: bytes) -> bool:
        state = self.packer.unpack(packed)
        self._states.record(state)
        return self.packer.pack(state) == packed

    def following(self, packed: bytes, move: int) -> bytes:
        return self.play(packed, move)[HEAD.size :]

    def draw(self, packed: bytes, move: int) -> bytes:
        state = self.packer.unpack(packed)
        drawing = str(self._game.draw(state)) if self._has("draw") else repr(state)
        return (drawing.rstrip("\n").replace("\0", " ") + "\n").encode(errors="replace")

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
