"""Rules as Python classes, and the search that a user would otherwise write for them."""

from typing import Any

import saddle

Columns = tuple[tuple[int, ...], ...]


class ConnectFour(saddle.Game):
    """A state is the columns, the player to move, and whether the last move won."""

    def __init__(self, width: int, height: int) -> None:
        self.name = f"Connect Four {width}x{height}"
        self.width = width
        self.height = height

    def start(self) -> tuple[Columns, int, bool]:
        return ((),) * self.width, 0, False

    def turn(self, state: tuple[Columns, int, bool]) -> int | None:
        return None if state[2] or not self.moves(state) else state[1]

    def moves(self, state: tuple[Columns, int, bool]) -> list[int]:
        return [x for x, column in enumerate(state[0]) if len(column) < self.height]

    def play(self, state: tuple[Columns, int, bool], x: int) -> tuple[Columns, int, bool]:
        columns, player, _ = state
        y = len(columns[x])
        has_won = False
        for right, up in (1, 0), (0, 1), (1, 1), (1, -1):
            run = 1
            for sign in 1, -1:
                i, j = x + sign * right, y + sign * up
                while 0 <= i < self.width and 0 <= j < len(columns[i]) and columns[i][j] == player:
                    run, i, j = run + 1, i + sign * right, j + sign * up
            has_won |= run >= 4
        return (*columns[:x], (*columns[x], player), *columns[x + 1 :]), 1 - player, has_won

    def winner(self, state: tuple[Columns, int, bool]) -> int | None:
        return 1 - state[1] if state[2] else None


class Kayles(saddle.Game):
    """Knock down one pin, or two neighbours. Its rules cost next to nothing: the worst case."""

    def __init__(self, pins: int) -> None:
        self.name = f"Kayles with {pins} pins"
        self.balls = [size << pin for size in (1, 3) for pin in range(pins)]
        self.pins = pins

    def start(self) -> tuple[int, int]:
        return (1 << self.pins) - 1, 0

    def turn(self, state: tuple[int, int]) -> int | None:
        return state[1] if state[0] else None

    def moves(self, state: tuple[int, int]) -> list[int]:
        return [ball for ball in self.balls if state[0] & ball == ball]

    def play(self, state: tuple[int, int], ball: int) -> tuple[int, int]:
        return state[0] ^ ball, 1 - state[1]

    def winner(self, state: tuple[int, int]) -> int:
        return 1 - state[1]


def alpha_beta(game: Any) -> int:
    """Negamax with a table of bounds, for players who take turns."""
    table: dict[Any, tuple[int, int]] = {}

    def search(state: Any, player: int, alpha: int, beta: int) -> int:
        if game.turn(state) is None:
            winner = game.winner(state)
            return 0 if winner is None else 1 if winner == player else -1
        lower, upper = table.get(state, (-1, 1))
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        alpha, beta = max(alpha, lower), min(beta, upper)
        best = -1
        for move in game.moves(state):
            best = max(best, -search(game.play(state, move), 1 - player, -beta, -max(alpha, best)))
            if best >= beta:
                break
        table[state] = (best if best > alpha else lower, best if best < beta else upper)
        return best

    return search(game.start(), 0, -1, 1)
