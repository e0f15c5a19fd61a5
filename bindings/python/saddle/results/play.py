"""What best, eval and match give. docs/playing.md says what each key means."""

from .base import Number, OfPosition, Record, Result


class Choice(Record):
    move: str
    probability: Number


class Advice(OfPosition):
    best_move: str | None
    line: list[str]
    score: float
    estimated: bool
    proven: bool
    plies: int | None
    method: str
    depth: int
    nodes: int
    seed: int
    # With hidden information or simultaneous moves.
    strategy: list[Choice] | None
    gap: Number | None
    seconds: float


class Contribution(Record):
    name: str
    contributions: list[float]


class Feature(Contribution):
    weight: float
    amounts: list[float]


class Cell(Contribution):
    content: str


class Evaluation(OfPosition):
    score: float
    estimates: list[float]
    sums: list[float]
    groups: list[Contribution]
    features: list[Feature]
    cells: list[Cell]


class Standing(Record):
    games: int
    wins: int
    draws: int
    losses: int
    adjudicated: int
    score: float
    mean_payoff: float
    payoff_error: float | None
    by_seat: bool
    second_mean_payoff: float | None
    elo: float | None
    elo_error: float | None
    opening_plies: int
    complete: bool
    seconds: float


class Sprt(Record):
    ratio: float
    bound: float
    accepted: str | None


class Match(Result, Standing):
    game: str
    first: str
    second: str
    sprt: Sprt | None
