"""A state as the library keeps it: whose turn it is, the payoffs, and then its packed value."""

import math
import struct
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any

from .._native import CHANCE as CHANCES_TURN
from .._native import GAME_OVER, LARGEST_PAYOFF, LARGEST_STATE, MOST_PLAYERS, TOGETHER, pack
from ..errors import InputError
from ..texts import FINEST, shown
from . import answers
from .game import CHANCE
from .packing import Packer

HEAD = struct.Struct(f"{2 + MOST_PLAYERS}i")


def players_in(bits: int) -> list[int]:
    return [player for player in range(MOST_PLAYERS) if bits >> player & 1]


def _head(turn: int, payoffs: Sequence[int] = (), movers: int = 0) -> bytes:
    return HEAD.pack(turn, movers, *payoffs, *[0] * (MOST_PLAYERS - len(payoffs)))


class States:
    """`ending` is the one that the rules have of winner, margin and payoffs."""

    def __init__(self, game: Any, packer: Packer, ending: str, denominator: int) -> None:
        self._game = game
        self._packer = packer
        self._ending = ending
        self.names = answers.player_names(game.players)
        self.capacity = LARGEST_STATE
        self.denominator = denominator or 1
        self._is_denominator_given = bool(denominator)
        self.simultaneous = bool(game.simultaneous)
        self.is_on_trial = True
        players = range(len(self.names))
        named = [*enumerate(self.names), *enumerate(players)]
        self._players = {name: player for player, name in named}
        self.turns: dict[Any, bytes] = {name: _head(player) for player, name in named}
        if hasattr(game, "outcomes"):
            self.turns[CHANCE] = _head(CHANCES_TURN)
        self._wins: dict[Any, bytes] = {
            name: _head(GAME_OVER, [1 if each == player else -1 for each in players])
            for player, name in named
        }
        self._wins[None] = _head(GAME_OVER)

    def record(self, state: Any) -> bytes:
        packed = pack(state, [], self._packer)
        if len(packed) > self.capacity:
            wanted = min(LARGEST_STATE, 2 * len(packed))
            raise InputError(f"a state has outgrown its room; set state_bytes = {wanted}")
        turn = self._game.turn(state)
        if turn is None:
            return self.finished(state) + packed
        if isinstance(turn, list | tuple | set | range):
            return self._together(turn) + packed
        if type(turn) is bool or not turn.__hash__ or turn not in self.turns:
            raise self._refuse("turn", turn, "None at the end, or saddle.CHANCE if it has outcomes")
        return self.turns[turn] + packed

    def _together(self, turn: Collection[Any]) -> bytes:
        movers = {
            self._players.get(each) if type(each) is not bool and each.__hash__ else None
            for each in turn
        }
        if None in movers or not movers or len(movers) < len(turn):
            raise self._refuse("turn", turn, "or a list of different players who move at once")
        if not self.simultaneous and not self.is_on_trial:
            raise InputError(
                "turn gave a list of players, as it did in no trial game; set simultaneous = True"
            )
        self.simultaneous = True
        return _head(TOGETHER, movers=sum(1 << (player or 0) for player in movers))

    def _refuse(self, method: str, given: object, others: str) -> InputError:
        players = " or ".join(map(str, range(len(self.names))))
        return InputError(f"{method} gave {shown(given)}; give {players} for a player, {others}")

    def finished(self, state: Any) -> bytes:
        given = getattr(self._game, self._ending)(state)
        if self._ending == "winner":
            if type(given) is bool or not given.__hash__ or given not in self._wins:
                raise self._refuse("winner", given, "or None for a draw")
            return self._wins[given]
        if self._ending == "margin":
            margin = answers.exact(given, "margin")
            return self._paying([margin, -margin])
        if isinstance(given, dict):
            given = [given.get(name, given.get(player)) for player, name in enumerate(self.names)]
        payoffs = [answers.exact(each, "payoffs") for each in answers.listed(given, "payoffs")]
        if len(payoffs) != len(self.names):
            raise InputError(f"payoffs must give a number for each player, not {shown(given)}")
        return self._paying(payoffs)

    def _paying(self, payoffs: list[int | Fraction]) -> bytes:
        needed = math.lcm(self.denominator, *(payoff.denominator for payoff in payoffs))
        if needed > FINEST:
            raise InputError("the payoffs have no common denominator up to a million; round them")
        if needed != self.denominator and (self._is_denominator_given or not self.is_on_trial):
            raise InputError(
                f"a payoff is finer than any in the trial games; set payoff_denominator = {needed}"
            )
        self.denominator = needed
        numerators = [int(payoff * needed) for payoff in payoffs]
        if max(map(abs, numerators)) > LARGEST_PAYOFF:
            raise InputError(
                f"a payoff is past the limit of {LARGEST_PAYOFF // needed:,} either way"
            )
        return _head(GAME_OVER, numerators)
