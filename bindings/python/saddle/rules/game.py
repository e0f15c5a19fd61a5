"""The class that a user's rules derive from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Final

CHANCE: Final = "chance"


class Game:
    """A game with turns. Players are numbered from 0.

    Define start, turn, moves and play, and exactly one of these for a finished game:

      winner(state)    a player, or None for a draw
      margin(state)    what the first of two players wins from the other
      payoffs(state)   a number for each player

    And any of these:

      outcomes(state)          at chance's turn: a list, or a dictionary that gives each its odds
      move_name(state, move)   by default a move names itself, and (2, 3) is 2-3
      draw(state)              the board as text
      view(state, player)      all that the player sees now; by default, the whole state
      draw_view(view, player)  that as text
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

    simultaneous: bool = False
    """Needed only if turns of several players are too rare for a few trial games to meet one."""

    # More room, or finer payoffs, if an error asks for them.
    state_bytes: int = 0
    max_moves: int = 0
    payoff_denominator: int = 0

    def start(self) -> Any:
        """The first state."""
        raise NotImplementedError

    def turn(self, state: Any) -> int | str | Collection[int | str] | None:
        """The player to move, a list of those who move at once, saddle.CHANCE, or None if over."""
        raise NotImplementedError

    moves: Callable[..., Iterable[Any]]
    """moves(state), or moves(state, player): at least one move, since a pass is a move."""

    def play(self, state: Any, move: Any) -> Any:
        """The new state; or None, having changed this one.

        Where players move at once, `move` is a tuple: each one's move, or None if they had no turn.
        """
        raise NotImplementedError
