"""A few random games, the same in every run, to find the room that rules need, and some faults."""

import gc
import random
from dataclasses import dataclass
from typing import Protocol

from ..errors import InputError
from .packing import Packer

PLIES = 300  # in all
MOST_GAMES = 12
Turn = tuple[bytes, list[list[int]], list[int], bytes]  # before, offered, chosen and after


class Rules(Protocol):
    packer: Packer
    first: bytes

    def choices(self, packed: bytes) -> list[list[int]]: ...
    def is_left_alone(self, packed: bytes) -> bool: ...
    def following(self, packed: bytes, chosen: list[int]) -> bytes: ...


@dataclass
class Findings:
    largest_state: int = 0
    most_moves: int = 0
    repeats: bool = False


def _play(rules: Rules, found: Findings, played: list[Turn]) -> None:
    generator = random.Random(0)
    for _ in range(MOST_GAMES):
        state = rules.first
        seen = set()
        while len(played) < PLIES:
            found.largest_state = max(found.largest_state, len(state))
            found.repeats |= state in seen
            seen.add(state)
            moves = rules.choices(state)
            if not moves:
                break
            found.most_moves = max(found.most_moves, *map(len, moves))
            chosen = list(map(generator.choice, moves))
            played.append((state, moves, chosen, rules.following(state, chosen)))
            state = played[-1][-1]


def _refuse_individuals(packer: Packer) -> None:
    """One that outlives the games is held outside them too, where rules may compare with it."""
    individuals, packer.individuals = packer.individuals or [], None
    if any(each() is not None for each in individuals):
        gc.collect()
    for each in individuals:
        if (kept := each()) is not None:
            raise InputError(
                f"a state or a move holds a {type(kept).__name__} that is also kept outside it. "
                "They are copied, so it would no longer equal the other: make the class a "
                "dataclass or an Enum, or give it an __eq__"
            )


def try_games(rules: Rules) -> Findings:
    found = Findings()
    played: list[Turn] = []
    try:
        _play(rules, found, played)
    except Exception:  # for the command to meet, which check does with the moves that lead there
        rules.packer.individuals = None
    _refuse_individuals(rules.packer)
    # In another order, so that what the rules keep between calls would show.
    for state, moves, chosen, following in reversed(played[:60]):
        if not rules.is_left_alone(following):
            raise InputError("only play may change a state, but turn or the ending does")
        is_same = list(map(set, rules.choices(state))) == list(map(set, moves))
        if not is_same or rules.following(state, chosen) != following:
            raise InputError(
                "the rules gave two answers to one question. Keep all that changes in the state, "
                "and not in self; for dice, let turn give saddle.CHANCE, and define outcomes"
            )
    return found
