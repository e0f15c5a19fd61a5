"""The class that a user's rules derive from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

CHANCE: Final = "chance"


class Game:
    """A game with turns, in which every player sees the whole state. Players are numbered from 0.

    Define the four methods below, and exactly one of these for a finished game:

      winner(state)    a player, or None for a draw
      margin(state)    what the first of two players wins from the other
      payoffs(state)   a number for each player

    And any of these:

      outcomes(state)          at chance's turn: a list, or a dictionary that gives each its odds
      move_name(state, move)   by default a move names itself, and (2, 3) is 2-3
      draw(state)              the board as text
      features(state, player)  a dictionary of how much the player has of each of the `weights`
      tactical(state)          the moves, such as captures, to follow past a search's depth
      symmetries(state)        states that are the same position turned or mirrored

    Their answers must come from their arguments alone. Only play may change a state.
    """

    name: str | None = None
    """The class's, by default."""
    players: int | Sequence[str] = 2
    """How many, up to 8, or their names."""
    weights: Mapping[str, float] | None = None
    """What one of each feature is worth."""
    repeats: bool | None = None
    """Whether a position can come up again. Endless play pays 0."""

    # More room, or finer payoffs, if an error asks for them.
    state_bytes: int = 0
    max_moves: int = 0
    payoff_denominator: int = 0

    def start(self) -> Any:
        """The first state."""
        raise NotImplementedError

    def turn(self, state: Any) -> int | str | None:
        """The player to move, saddle.CHANCE, or None once the game is over."""
        raise NotImplementedError

    def moves(self, state: Any) -> Iterable[Any]:
        """At least one move: a pass is a move."""
        raise NotImplementedError

    def play(self, state: Any, move: Any) -> Any:
        """The new state; or None, having changed this one."""
        raise NotImplementedError
