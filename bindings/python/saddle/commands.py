"""A function for each command."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack, overload

from . import _native
from .opening import openable
from .options import Options, Path, keyword
from .position import Position
from .request import run, run_batch
from .results.base import Batch, Report
from .results.course import Exercises, Marks
from .results.learning import NetworkTraining, PayoffLearning, WeightsTraining
from .results.play import Advice, Evaluation, Match
from .results.solution import Explanation, Solution
from .results.survey import Catalogue, Classification, Count, Inspection
from .table import Table

Lines = Path | Iterable[str | Position]
FEW_CELLS = 200


def _as_given(report: Report) -> Report:
    return report


def _solve_small(table: Table, options: Options) -> Solution:
    """Its text and its dominance would take most of the time, so they wait to be asked for."""

    def make(brief: Report) -> Solution:
        return Solution(
            brief, partial(run, "solve", table, {**options, "progress": False}, _as_given)
        )

    return run("solve", table, {**options, "json": True, "dominance": "none"}, make, 0)


@overload
def solve(game: Any, *, batch: None = None, **options: Unpack[Options]) -> Solution: ...
@overload
def solve(game: Any, *, batch: Lines, **options: Unpack[Options]) -> Batch[Solution]: ...
def solve(
    game: Any, *, batch: Lines | None = None, **options: Unpack[Options]
) -> Solution | Batch[Solution]:
    """Proves the value and best play, or finds the equilibria."""
    if batch is not None:
        return run_batch("solve", game, batch, options, Solution)
    if options.keys() <= {"one", "approximate", "progress"}:
        game = openable(game)
        if isinstance(game, Table) and math.prod(game.shape) <= FEW_CELLS:
            return _solve_small(game, options)
    return run("solve", game, options, Solution)


def explain(game: Any, **options: Unpack[Options]) -> Explanation:
    """Shows the working step by step, as text and as a picture."""
    return run("explain", game, options, Explanation, Explanation.FORMATS)


def classify(game: Any, **options: Unpack[Options]) -> Classification:
    """Says what kind of game it is, and which method solves it."""
    return run("classify", game, options, Classification)


@overload
def best(game: Any, *, batch: None = None, **options: Unpack[Options]) -> Advice: ...
@overload
def best(game: Any, *, batch: Lines, **options: Unpack[Options]) -> Batch[Advice]: ...
def best(
    game: Any, *, batch: Lines | None = None, **options: Unpack[Options]
) -> Advice | Batch[Advice]:
    """Finds a good move within a time, a depth, a count of nodes or a level."""
    if batch is None:
        return run("best", game, options, Advice)
    return run_batch("best", game, batch, options, Advice)


def eval(game: Any, **options: Unpack[Options]) -> Evaluation:
    """Shows a position's evaluation, by features or cells."""
    return run("eval", game, options, Evaluation)


def play(game: Any, **options: Unpack[Options]) -> None:
    """Plays against you, by input() and print()."""
    run("play", game, options, Report.text)


def match(game: Any, **options: Unpack[Options]) -> Match:
    """Plays two players against each other, and rates the first."""
    return run("match", game, options, Match)


def check(game: Any, **options: Unpack[Options]) -> Inspection:
    """Plays random games to find mistakes in a game's rules."""
    return run("check", game, options, Inspection)


def learn_network(game: Any, **options: Unpack[Options]) -> NetworkTraining:
    """Learns an evaluation and an order of moves by self-play, from the rules alone."""
    return run("learn network", game, options, NetworkTraining, NetworkTraining.FORMATS)


def learn_weights(game: Any, **options: Unpack[Options]) -> WeightsTraining:
    """Learns the weights of a game's features, by self-play or from data."""
    return run("learn weights", game, options, WeightsTraining, WeightsTraining.FORMATS)


def learn_payoffs(game: Any, **options: Unpack[Options]) -> PayoffLearning:
    """Learns to play a table from its rewards alone."""
    return run("learn payoffs", game, options, PayoffLearning, PayoffLearning.FORMATS)


def count(game: Any, **options: Unpack[Options]) -> Count:
    """Counts move sequences (perft) or distinct positions."""
    return run("count", game, options, Count)


def convert(game: Any, **options: Unpack[Options]) -> str:
    """Gives a game in another format. With `out`, it writes that file and gives ""."""
    return run("convert", game, options, Report.text, 0)


def exercise(kind: str, **options: Unpack[Options]) -> Exercises:
    """Sets problems: alphabeta, minimax, chance, saddle-point, mixed or dominance."""
    return run("exercise", kind, options, Exercises)


def mark(game: Any, **options: Unpack[Options]) -> Marks:
    """Checks an answer, or those of a class, and names the first wrong step."""
    return run("mark", game, options, Marks)


def games(name: str | None = None, **options: Unpack[Options]) -> Catalogue:
    """Describes the built-in games, or one of them."""
    return run("games", name, options, Catalogue)


def _add_help() -> None:
    for command, options in _native.commands().items():
        lines = [
            f"  {keyword(name)}: {words}" + (f" ({default} by default)" if default else "")
            for name, words, default in options
        ]
        function = globals()[command.replace(" ", "_")]
        function.__doc__ = "\n".join([function.__doc__ or "", "", "Options:", *lines])


_add_help()
