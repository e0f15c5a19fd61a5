"""What the commands that learn give. docs/learning.md says what each key means."""

from .base import Number, Pictured, Record
from .play import Standing


class Training(Pictured):
    game: str
    games: int
    positions: int
    match: Standing | None
    complete: bool
    seconds: float


class NetworkStep(Record):
    games: int
    error: float | None
    score: float | None
    match_games: int
    seconds: float


class NetworkTraining(Training):
    inputs: int
    total_games: int
    error: float | None
    steps: list[NetworkStep]


class WeightsStep(Record):
    games: int
    loss: float | None
    held_out_loss: float | None
    seconds: float


class WeightsTraining(Training):
    weights: dict[str, float]
    loss: float | None
    held_out_loss: float | None
    starting_loss: float | None
    skipped_lines: int
    steps: list[WeightsStep]


class EstimatedCell(Record):
    actions: list[int]
    count: int
    means: list[Number | None] | None
    margins: list[Number | None] | None


class PayoffLearning(Pictured):
    title: str
    players: list[str]
    labels: list[list[str]]
    method: str
    rounds: int
    complete: bool
    exact: bool
    converges: bool
    strategies: list[list[Number]]
    regrets: list[Number]
    gains: list[Number]
    cells: list[EstimatedCell]
