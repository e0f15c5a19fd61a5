"""What classify, check, count and games give."""

from .base import Record, Result


class Classification(Result):
    players: int | None
    discrete: bool | None
    finite: bool | None
    deterministic: bool | None
    simultaneous: bool | None
    perfect_information: bool | None
    perfect_recall: bool | None
    constant_sum: bool | None
    sum: str | None
    declared: bool
    explored: bool
    method: str


class Fault(Record):
    kind: str
    message: str
    moves: list[str] | None
    other_moves: list[str] | None


class Inspection(Result):
    ok: bool
    faults: list[Fault]
    warning: str | None
    games: int
    positions: int
    seconds: float
    compiled: bool | None
    not_compiled: str | None


class Endings(Record):
    wins: int
    draws: int
    losses: int


class Count(Result):
    game: str
    unit: str
    depth: int | None
    complete: bool
    leaves: int
    by_ply: list[int]
    total: int
    information_sets: list[int] | None
    finished: Endings
    seconds: float


class BuiltIn(Record):
    name: str
    usage: str
    example: str
    summary: str
    parameters: str
    notation: str


class Catalogue(Result):
    games: list[BuiltIn]
