"""What solve and explain give. docs/solving.md, trees.md and tables.md say what each key means."""

import html
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, Self

from .base import Format, Number, OfPosition, Pictured, Record, preformatted

MOST_ROWS_SHOWN = 60


class Threat(Record):
    subgame: int
    player: int
    information_set: int
    action: int
    better: int


class CellShare(Record):
    cell: list[int]
    probability: Number


class LogitPoint(Record):
    """Its λ is `lambda_`."""

    strategies: list[list[Number]]
    behaviour: list[list[list[Number]]]

    @classmethod
    def _of(cls, data: dict[str, Any], is_exact: bool) -> Self:
        return super()._of(data, False)

    @property
    def lambda_(self) -> float:
        return float(self._json["lambda"])


class Equilibrium(Record):
    """Iterating over it gives each player's strategy, as in `x, y = equilibrium`.

    Where there is no table, that is their behaviour: a list for each information set.
    """

    strategies: list[list[Number]]
    behaviour: list[list[list[Number]]] | None
    payoffs: list[Number]
    exact: bool
    distribution: list[CellShare]
    # In a tree.
    subgame_perfect: bool | None
    threat: Threat | None
    beliefs: list[list[list[Number]]] | None
    # In a continuous game.
    actions: list[str] | None
    fractions: list[Fraction | None] | None
    gains: list[Number]
    best_deviations: list[str | None]
    sides: list[int]
    regret: Number
    _labels: list[list[str]] | None = None  # there, the actions that `strategies` is over

    def _by_player(self) -> list[list[Any]]:
        return self.strategies if "strategies" in self._json else self.behaviour or []

    def __iter__(self) -> Iterator[list[Any]]:
        return iter(self._by_player())

    def __getitem__(self, player: int) -> list[Any]:
        return self._by_player()[player]

    def __len__(self) -> int:
        return len(self.payoffs)


class Verdict(Record):
    proven: bool
    exact: bool
    value: Number | None
    outcome: str | None
    score: float | None
    plies: int | None
    value_bounds: list[Fraction]
    score_bounds: list[float]
    payoffs: list[Number]
    win_probabilities: list[Number] | None
    payoff_bounds: list[list[Fraction]]
    too_close: bool


class MoveValue(Verdict):
    move: str


class Tie(Record):
    after: list[str]
    player: int
    moves: list[str]


class Decision(Record):
    node: int
    name: str | None
    player: int
    choice: int
    move: str
    ties: list[int]


class InformationSet(Record):
    node: int | None
    nodes: list[int]
    number: int
    name: str | None
    actions: list[str]


class Elimination(Record):
    player: int
    strategy: int
    strict: bool
    by: int | None
    by_mix: list[Number] | None


class Dominance(Record):
    weak: bool
    complete: bool
    steps: list[Elimination]
    remaining: list[list[int]]


class Continuum(Record):
    equilibria: list[int]
    near_equilibria: list[int]
    ranges: list[list[str]]


class Jobs(Record):
    done: int
    left: int


class Book(Record):
    depth: int
    positions: int
    proven: int


class CurvePoint(Record):
    iterations: int
    gap: Number
    seconds: float


class OfTable(Record):
    """For a table, a continuous game, or a game with information sets."""

    title: str
    players: list[str]
    labels: list[list[str]]
    exact: bool
    complete: bool
    stopped: bool
    method: str
    approximate: bool | None
    note: str | None
    value: Number | None
    value_bounds: list[Fraction]
    gap: Number | None
    equilibria: list[Equilibrium]
    components: list[list[int]] | None
    pure_equilibria: list[list[int]]
    maximin: Number
    minimax: Number
    row_minima: list[Number]
    column_maxima: list[Number]
    pareto_optimal: list[list[int]] | None
    best_responses: list[list[list[int]]] | None
    dominance: Dominance | None
    information_sets: list[list[InformationSet]] | None
    information_set_count: int
    positions: int
    unrolling_seconds: float
    distribution: list[CellShare]
    logit_path: list[LogitPoint]
    iterations: int
    curve: list[CurvePoint]
    intervals: list[list[Number] | None]
    tolerance: Number | None
    action_tolerance: Number | None
    near_equilibria: list[Equilibrium]
    continua: list[Continuum]

    def _attribute(self, name: str) -> Any:
        value = super()._attribute(name)
        if name in ("equilibria", "near_equilibria") and "intervals" in self._json:
            for each in value:
                each._labels = self._json["labels"]
        return value


def _table(caption: str, headings: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    def cells(tag: str, row: Iterable[object]) -> str:
        return (
            "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in row) + "</tr>"
        )

    body = "".join(cells("td", row) for row in rows)
    return f"<table><caption>{html.escape(caption)}</caption>{cells('th', headings)}{body}</table>"


class Solution(OfPosition, Verdict, OfTable):
    """Which keys it has depends on the kind of game; dir() and to_dict() show them."""

    # Of a board game.
    best_move: str | None
    line: list[str]
    endless: bool
    moves: list[MoveValue]
    unique: bool | None
    all_payoffs: list[list[Number]] | None
    tie: Tie | None
    jobs: Jobs
    book: Book
    nodes: int
    depth: int
    seconds: float
    # Of a tree.
    path: list[int]
    strategy: list[Decision] | None
    leaves: int
    # With `profile`.
    is_equilibrium: bool
    subgame_perfect: bool | None
    threat: Threat | None
    beliefs: list[list[list[Number]]] | None
    strategies: list[list[Number]]
    gains: list[Number]
    best_deviations: list[int | str | None]
    deviation_payoffs: list[list[Number]]

    def _equilibria_html(self) -> str | None:
        data = self._json
        found = data.get("equilibria")
        if not found or "labels" not in data or "strategies" not in found[0]:
            return None
        rows = [
            [number, player, ", ".join(f"{label} {p}" for label, p in mix if p != "0"), payoff]
            for number, each in enumerate(found[: MOST_ROWS_SHOWN + 1], 1)
            for player, mix, payoff in zip(
                data["players"],
                map(zip, data["labels"], each["strategies"]),
                each["payoffs"],
                strict=True,
            )
        ]
        if len(rows) > MOST_ROWS_SHOWN or any(len(str(row)) > 300 for row in rows):
            return None
        caption = "All extreme equilibria" if self.complete else "The equilibria that were found"
        headings = ["", "Player", "Strategy", "Payoff"]
        return _table(caption + ("" if self.exact else ", approximately"), headings, rows)

    def _moves_html(self) -> str | None:
        moves = self._json.get("moves", [])
        keys = ("move", "outcome", "score", "plies", "payoffs", "proven")
        used = [key for key in keys if any(key in move for move in moves)]
        rows = [[move.get(key, "") for key in used] for move in moves]
        return (
            _table("Each move, for the player to move", used, rows)
            if 0 < len(rows) <= MOST_ROWS_SHOWN
            else None
        )

    def _repr_html_(self) -> str:
        table = self._equilibria_html() or self._moves_html()
        text = preformatted(str(self))
        return f"{table}<details><summary>In full</summary>{text}</details>" if table else text


class Step(Record):
    kind: str
    text: str
    lead: str | None
    node: int
    name: str | None
    child: int | None
    alpha: Number | None
    beta: Number | None
    value: Number | list[Number] | None
    bound: str | None


class Explanation(Pictured, OfTable):
    """The working. In a notebook it is the page that steps through it."""

    FORMATS = Pictured.FORMATS | 1 << Format.HTML

    steps: list[Step]
    algorithm: str
    estimated: bool
    payoffs: list[Number]
    line: list[str]
    path: list[int]
    leaves_visited: list[Number | list[Number]]
    pruned: list[list[int]]
    nodes: int
    leaves: int
    branching: int
    depth: int

    @property
    def html(self) -> str | None:
        """A whole page, unless its picture would be too large."""
        return self._report.texts[Format.HTML]

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _repr_html_(self) -> str:
        if self.html is None:
            return preformatted(str(self))
        # The frame keeps the page's styles, keys and script from the notebook's.
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self.html)}" '
            'title="The working" style="width: 100%; height: 36em; border: 0"></iframe>'
        )
