"""Moves and the outcomes of chance, by number: the library sees only those, and their names."""

import inspect
import struct
from collections.abc import Callable
from typing import Any

from .._native import MOST_MOVES, number_moves, pack, unpack
from ..errors import InputError
from ..texts import plain_name
from . import answers
from .packing import Allowance, Packer

MOST_REMEMBERED = 1000


def numbers_in(listed: bytes) -> list[int]:
    return list(memoryview(listed).cast("I"))


def _takes_player(moves: Callable[..., Any]) -> bool:
    return any(
        each.name == "player"
        or (each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD)
        for each in list(inspect.signature(moves).parameters.values())[1:2]
    )


class Moves:
    """A method that takes `packed` and a number is called by native/rules.c."""

    def __init__(
        self, game: Any, packer: Packer, choices: Callable[[bytes], list[list[int]]]
    ) -> None:
        self._game = game
        self._is_by_player = _takes_player(game.moves)
        self._packer = packer
        self._choices = choices
        self._numbers: dict[bytes, int] = {}
        self._allowance = Allowance("the different moves")
        self._recent: dict[tuple[str, bytes], Any] = {}
        self.known: list[bytes] = []
        self.most = MOST_MOVES

    def _numbered(self, moves: tuple[Any, ...], parts: list[Any]) -> bytes:
        if len(moves) > self.most:
            raise InputError(f"a position has too many moves; set max_moves = {2 * len(moves)}")
        known = len(self.known)
        numbers = number_moves(moves, parts, self._packer, self._numbers, self.known)
        if len(self.known) > known:
            self._allowance.spend(*self.known[known:])
        return numbers

    def legal(self, packed: bytes, player: int) -> bytes:
        parts: list[Any] = []
        state = unpack(packed, parts, self._packer)
        moves = self._game.moves(state, player) if self._is_by_player else self._game.moves(state)
        moves = tuple(moves) if type(moves) is list else answers.listed(moves, "moves")
        if not moves:
            raise InputError("moves gave none, but turn says that the game goes on; add a pass")
        return self._numbered(moves, parts)

    def tactical(self, packed: bytes, move: int) -> bytes:
        parts: list[Any] = []
        moves = self._game.tactical(unpack(packed, parts, self._packer))
        return self._numbered(answers.listed(moves, "tactical"), parts)

    def _remembered(self, work: Callable[[bytes], Any], packed: bytes) -> Any:
        """For what the library asks of each move in turn."""
        key = work.__name__, packed
        answer = self._recent.get(key)
        if answer is None:
            if len(self._recent) > MOST_REMEMBERED:
                self._recent.clear()
            answer = self._recent[key] = work(packed)
        return answer

    def _odds(self, packed: bytes) -> dict[int, int]:
        parts: list[Any] = []
        state = unpack(packed, parts, self._packer)
        outcomes, weights = answers.weighted(self._game.outcomes(state))
        if not outcomes:
            raise InputError("outcomes gave nothing that can happen")
        odds: dict[int, int] = {}
        for number, weight in zip(
            numbers_in(self._numbered(outcomes, parts)), weights, strict=True
        ):
            odds[number] = odds.get(number, 0) + weight
        return odds

    def outcomes(self, packed: bytes, move: int) -> bytes:
        odds = self._remembered(self._odds, packed)
        return struct.pack(f"{len(odds)}I", *odds)

    def weight(self, packed: bytes, move: int) -> bytes:
        return struct.pack("i", self._remembered(self._odds, packed).get(move, 1))

    def _names(self, packed: bytes) -> dict[int, str]:
        parts: list[Any] = []
        state = unpack(packed, parts, self._packer)
        numbers = list(dict.fromkeys(move for own in self._choices(packed) for move in own))
        moves = [unpack(self.known[number], parts[:], self._packer) for number in numbers]
        own = getattr(self._game, "move_name", None)
        names = [str(own(state, move)) if own else plain_name(move) for move in moves]
        return dict(zip(numbers, answers.distinct_names(names), strict=True))

    def name(self, packed: bytes, move: int) -> bytes:
        names: dict[int, str] = self._remembered(self._names, packed)
        return names.get(move, "?").encode()

    def name_for(self, packed: bytes, move: Any) -> str:
        """Of a move as the rules give it, or by its name."""
        names: dict[int, str] = self._remembered(self._names, packed)
        if isinstance(move, str) and move in names.values():
            return move
        parts: list[Any] = []
        unpack(packed, parts, self._packer)
        number = self._numbers.get(pack(move, parts, self._packer), -1)
        return names.get(number) or plain_name(move)
