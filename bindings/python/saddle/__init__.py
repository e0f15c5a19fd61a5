"""saddle says how a game should be played, and shows why.

>>> import saddle
>>> saddle.solve([[2, -1], [-3, 5]]).value
Fraction(7, 11)
"""

from . import _native
from .commands import (
    best,
    check,
    classify,
    convert,
    count,
    eval,
    exercise,
    explain,
    games,
    learn_network,
    learn_payoffs,
    learn_weights,
    mark,
    match,
    play,
    solve,
)
from .errors import Error, InputError, Interrupted, Note, Stopped, SystemFailure
from .listener import Stop
from .lua import Lua
from .position import Position
from .results.base import Batch, Result
from .results.course import Exercises, Marks
from .results.learning import NetworkTraining, PayoffLearning, WeightsTraining
from .results.play import Advice, Evaluation, Match
from .results.solution import Equilibrium, Explanation, Solution
from .results.survey import Catalogue, Classification, Count, Inspection
from .rules.game import CHANCE, Game
from .table import Table
from .tree import Node, Tree

__version__ = _native.version

__all__ = [
    "CHANCE",
    "Advice",
    "Batch",
    "Catalogue",
    "Classification",
    "Count",
    "Equilibrium",
    "Error",
    "Evaluation",
    "Exercises",
    "Explanation",
    "Game",
    "InputError",
    "Inspection",
    "Interrupted",
    "Lua",
    "Marks",
    "Match",
    "NetworkTraining",
    "Node",
    "Note",
    "PayoffLearning",
    "Position",
    "Result",
    "Solution",
    "Stop",
    "Stopped",
    "SystemFailure",
    "Table",
    "Tree",
    "WeightsTraining",
    "best",
    "check",
    "classify",
    "convert",
    "count",
    "eval",
    "exercise",
    "explain",
    "games",
    "learn_network",
    "learn_payoffs",
    "learn_weights",
    "mark",
    "match",
    "play",
    "solve",
]
