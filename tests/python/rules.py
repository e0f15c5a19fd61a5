"""Games in Python, in the styles that people write them."""

import dataclasses
import enum
from fractions import Fraction

import saddle

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Sticks(saddle.Game):
    def __init__(self, sticks=7):
        self.sticks = sticks

    def start(self):
        return self.sticks, 0

    def turn(self, state):
        return state[1] if state[0] else None

    def moves(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, take):
        return state[0] - take, 1 - state[1]

    def winner(self, state):
        return 1 - state[1]


class Noughts(saddle.Game):
    """A string for a state, and players by name."""

    players = ("X", "O")

    def start(self):
        return "." * 9

    def winner(self, board):
        for a, b, c in LINES:
            if board[a] == board[b] == board[c] != ".":
                return board[a]

    def turn(self, board):
        if not self.winner(board) and "." in board:
            return "OX"[board.count(".") % 2]

    def moves(self, board):
        return [cell for cell in range(9) if board[cell] == "."]

    def play(self, board, cell):
        return board[:cell] + self.turn(board) + board[cell + 1 :]


class Mark(enum.Enum):
    X = 0
    Y = 1


@dataclasses.dataclass
class Grid:
    rows: list
    mover: Mark = Mark.X


@dataclasses.dataclass(frozen=True, slots=True)
class Square:
    row: int
    column: int


class ObjectNoughts(saddle.Game):
    """Objects that are changed in place."""

    def start(self):
        return Grid([[None] * 3 for _ in range(3)])

    def winner(self, grid):
        cells = sum(grid.rows, [])  # noqa: RUF017
        for a, b, c in LINES:
            if cells[a] is cells[b] is cells[c] is not None:
                return cells[a].value

    def turn(self, grid):
        return grid.mover.value if self.winner(grid) is None and self.moves(grid) else None

    def moves(self, grid):
        return [Square(r, c) for r in range(3) for c in range(3) if grid.rows[r][c] is None]

    def play(self, grid, square):
        grid.rows[square.row][square.column] = grid.mover
        grid.mover = Mark(1 - grid.mover.value)

    def move_name(self, grid, square):
        return f"{'abc'[square.column]}{square.row + 1}"


class SetNoughts(saddle.Game):
    def start(self):
        return frozenset(), frozenset()

    def winner(self, state):
        return next((p for p in (0, 1) for line in LINES if state[p].issuperset(line)), None)

    def turn(self, state):
        stones = len(state[0] | state[1])
        return stones % 2 if stones < 9 and self.winner(state) is None else None

    def moves(self, state):
        return set(range(9)) - state[0] - state[1]

    def play(self, state, cell):
        return tuple(own | {cell} if p == self.turn(state) else own for p, own in enumerate(state))


class Gamble(saddle.Game):
    """Take 1/3, or roll: 2 on a six, and otherwise 0.1."""

    players = 1

    def start(self):
        return "choose"

    def turn(self, state):
        return {"choose": 0, "roll": saddle.CHANCE}.get(state)

    def moves(self, state):
        return ["keep", "roll"]

    def outcomes(self, state):
        return {"six": 1 / 6, "other": Fraction(5, 6), "never": 0}

    def play(self, state, move):
        return move

    def payoffs(self, state):
        return [{"keep": 1 / 3, "six": 2, "other": 0.1}[state]]
