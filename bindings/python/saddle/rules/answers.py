"""Reading what a user's rules give: players, payoffs, odds and the names of moves."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from .._native import LONGEST_NAME, MOST_PLAYERS
from ..errors import InputError
from ..texts import shown, simple_fraction


def player_names(players: Any) -> list[str]:
    if isinstance(players, int) and 1 <= players <= MOST_PLAYERS:
        return [f"Player {number}" for number in range(players)]
    if isinstance(players, list | tuple) and 1 <= len(players) <= MOST_PLAYERS:
        return list(map(str, players))
    raise InputError(
        f"players must be from 1 to {MOST_PLAYERS}, or their names; not {shown(players)}"
    )


def listed(given: Any, method: str) -> tuple[Any, ...]:
    if not isinstance(given, Iterable):
        raise InputError(f"{method} must give a list, not {shown(given)}")
    return tuple(given)


def exact(number: Any, method: str) -> int | Fraction:
    meant = number if isinstance(number, int | Fraction) else simple_fraction(number)
    if meant is None:
        raise InputError(f"{method} gave {shown(number)}, which is no simple fraction")
    return meant


def _has_odds(outcomes: tuple[Any, ...]) -> bool:
    """Whether they look like pairs of an outcome and its probability, or a list of each."""
    if not all(isinstance(each, list | tuple) and each for each in outcomes):
        return False
    if len(outcomes) == 2 and all(type(each) is list for each in outcomes):
        return len(outcomes[0]) == len(outcomes[1]) and all(
            isinstance(odd, Real) for odd in outcomes[1]
        )
    for place in 0, -1:
        odds = [each[place] for each in outcomes]
        if all(isinstance(odd, float | Fraction) for odd in odds) and math.isclose(sum(odds), 1):
            return True
    return False


def weighted(given: Any) -> tuple[tuple[Any, ...], list[int]]:
    """The outcomes of chance that can happen, and whole numbers in the ratio of their odds."""
    if not isinstance(given, Mapping):
        outcomes = listed(given, "outcomes")
        if _has_odds(outcomes):
            raise InputError(f"give odds in a dictionary, as {{outcome: odds}}, not {shown(given)}")
        return outcomes, [1] * len(outcomes)
    meant = {outcome: exact(odd, "outcomes") for outcome, odd in given.items()}
    odds = {outcome: odd for outcome, odd in meant.items() if odd != 0}
    common = math.lcm(*(odd.denominator for odd in odds.values()))
    weights = [int(odd * common) for odd in odds.values()]
    if common > 1 and sum(weights) != common:
        raise InputError(f"odds must be whole numbers, or else sum to 1: {shown(given)}")
    if min(weights, default=1) < 0 or sum(weights) >= 2**31:
        raise InputError(f"odds must be positive, and simple enough to add up: {shown(given)}")
    return tuple(odds), weights


def lines(drawing: object) -> bytes:
    return (str(drawing).rstrip("\n").replace("\0", " ") + "\n").encode(errors="replace")


def _as_word(name: str) -> str:
    """Spaces and these marks would end a move in a list of them."""
    word = re.sub(r"[\s\x00-\x1f,;|#]+", "_", name.strip()) or "_"
    return word.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")


def distinct_names(names: Sequence[str]) -> list[str]:
    """Where moves would share a name, they are 5, 5@2 and so on."""
    words = list(map(_as_word, names))
    taken = set(words)
    seen: Counter[str] = Counter()
    for place, word in enumerate(words):
        seen[word] += 1
        if seen[word] > 1:
            stem = word.encode()[: LONGEST_NAME - 8].decode(errors="ignore")
            while f"{stem}@{seen[word]}" in taken:
                seen[word] += 1
            words[place] = f"{stem}@{seen[word]}"
            taken.add(words[place])
    return words
