"""Rules as a Python class."""

import collections
import dataclasses
import functools
import random
import traceback
from fractions import Fraction

import numpy as np
import pytest
from levels import IS_LIGHT
from rules import Gamble, Grid, Mark, Noughts, ObjectNoughts, SetNoughts, Square, Sticks

import saddle
from saddle.rules.packing import Packer


@pytest.mark.parametrize("game", [Noughts, ObjectNoughts, SetNoughts])
def test_each_style_is_tictactoe(game):
    assert saddle.solve(game).outcome == "draw"
    assert saddle.count(game, distinct=True).total == 5478
    assert saddle.check(game, games=5).ok
    assert saddle.classify(game).finite


class RandomGame(saddle.Game):
    """A graph without cycles, with extra turns, and with chance and fractions if asked."""

    def __init__(self, seed, has_chance):
        generator = random.Random(seed)
        self.next = [
            [generator.randint(at + 1, 29) for _ in range(generator.randint(1, 3))]
            for at in range(24)
        ]
        self.turns = [generator.choice([0, 1, *[saddle.CHANCE] * has_chance]) for _ in self.next]
        self.pays = [Fraction(generator.randint(-9, 9), 2) for _ in range(30)]
        self.payoff_denominator = 2
        if has_chance:
            self.outcomes = self.moves

    def start(self):
        return 0

    def turn(self, at):
        return self.turns[at] if at < len(self.turns) else None

    def moves(self, at):
        return self.next[at]

    def play(self, at, to):
        return to

    def margin(self, at):
        return self.pays[at]


@pytest.mark.parametrize("has_chance", [False, True])
def test_random_games_match_plain_expectiminimax(has_chance):
    for seed in range(60):
        game = RandomGame(seed, has_chance)

        @functools.cache
        def value(at, game=game):
            if game.turn(at) is None:
                return game.margin(at)
            values = list(map(value, game.moves(at)))
            return {0: max(values), 1: min(values)}.get(game.turn(at), sum(values) / len(values))

        assert saddle.solve(game, threads=2).value == value(0)


def test_floats_are_the_fractions_that_they_stand_for():
    result = saddle.solve(Gamble)
    assert (result.best_move, result.payoffs) == ("roll", [Fraction(5, 12)])


def test_endless_play_is_a_draw():
    class Waiting(Sticks):
        def moves(self, state):
            return [0, 1]

    assert saddle.solve(Waiting(2)).outcome == "draw"
    assert saddle.classify(Waiting(2)).finite is False


def test_a_move_may_be_a_part_of_its_state():
    class Heaps(saddle.Game):
        def start(self):
            return {"heaps": [[1], [1], [1]], "player": 0}

        def turn(self, state):
            return state["player"] if state["heaps"][2] else None

        def moves(self, state):
            return [heap for heap in state["heaps"] if heap]

        def play(self, state, heap):
            heap.pop()
            state["player"] ^= 1

        def winner(self, state):
            return state["player"] ^ 1

    assert saddle.Position(Heaps).moves == ["1", "1@2", "1@3"]
    assert saddle.solve(Heaps).line == ["1@3"]


def test_states_may_outgrow_their_keys():
    class Long(Sticks):
        def start(self):
            return 9, 0, "x" * 2000

        def play(self, state, take):
            return *super().play(state, take), state[2]

    assert saddle.solve(Long).plies == saddle.solve(Sticks(9)).plies == 5
    assert saddle.count(Long, distinct=True).total == saddle.count(Sticks(9), distinct=True).total


class Knowing(Noughts):
    weights = {"centre": 2}

    def features(self, board, player):
        return {"centre": board[4] == self.players[player]}

    def symmetries(self, board):
        turns = [board]
        for _ in range(3):
            turns.append("".join(turns[-1][i] for i in (6, 3, 0, 7, 4, 1, 8, 5, 2)))
        return turns + ["".join(each[i] for i in (2, 1, 0, 5, 4, 3, 8, 7, 6)) for each in turns]

    def tactical(self, board):
        return [cell for cell in self.moves(board) if self.winner(self.play(board, cell))]

    def draw(self, board):
        return f"<{board}>"


def test_the_optional_methods_are_used():
    assert saddle.count(Knowing, up_to_symmetry=True).total == 765
    assert saddle.eval(Knowing, moves=[4]).sums == [2, 0]
    assert saddle.best(Knowing, depth=1).best_move == "4"
    assert "<....X....>" in str(saddle.solve(Knowing, moves=[4]))
    assert saddle.check(Knowing, games=5).ok


@pytest.mark.skipif(IS_LIGHT, reason="it takes seconds")
def test_a_network_learns_to_beat_random_moves(tmp_path):
    saddle.learn_network(Knowing, games=300, out=tmp_path / "a.net")
    learned = {"weights": tmp_path / "a.net", "depth": 1}
    assert saddle.match(Knowing, first=learned, second="random", games=40).score > 0.7


class Failing(Sticks):
    def play(self, state, take):
        return super().play(state, take) if state[0] != 2 else 1 // 0


@pytest.mark.parametrize("command", [saddle.solve, saddle.best, saddle.count, saddle.explain])
def test_an_exception_comes_back_with_its_traceback(command):
    with pytest.raises(ZeroDivisionError) as raised:
        command(Failing)
    assert traceback.extract_tb(raised.value.__traceback__)[-1].name == "play"
    assert "The state was (2, " in raised.value.__notes__[0]


def test_check_gives_the_moves_that_lead_to_an_exception():
    fault = saddle.check(Failing).faults[0]
    assert "test_rules.py" in fault.message
    assert "ZeroDivisionError" in fault.message
    assert "The state was (2, " in fault.message
    assert fault.moves


class Token:
    pass


KEPT = Token()
BOARD = np.zeros((2, 2))


def chance_with(outcomes):
    return {"turn": lambda self, state: saddle.CHANCE, "outcomes": lambda self, state: outcomes}


def nested(depth):
    return functools.reduce(lambda inner, _: [inner], range(depth), [])


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"turn": lambda self, state: state[1] + 1}, "turn gave 2; give 0 or 1"),
        ({"turn": lambda self, state: saddle.CHANCE}, "outcomes"),
        ({"turn": lambda self, state: state[0] > 0 and state[1]}, "turn gave False"),
        ({"turn": lambda self, state: []}, "turn gave"),
        ({"winner": lambda self, state: -1}, "winner gave -1"),
        ({"winner": None}, "exactly one"),
        ({"moves": None}, r"no moves\(\)"),
        ({"moves": lambda self, state: []}, "add a pass"),
        ({"moves": lambda self, state: 3}, "must give a list"),
        ({"play": lambda self, state, move: None}, "must return the new state"),
        ({"play": lambda self, s, move: (max(0, s[0] - random.randint(1, 3)), 0)}, "two answers"),
        ({"start": lambda self: (7, 0, KEPT)}, "Token that is also kept outside"),
        ({"start": lambda self: (7, 0, iter(each for each in ()))}, "copied"),
        ({"start": lambda self: (7, 0, nested(2000))}, "nesting"),
        ({"start": lambda self: (7, 0, "x" * 10**6)}, "bytes"),
        ({"winner": None, "margin": lambda self, state: 2**0.5}, "no simple fraction"),
        ({"winner": None, "margin": lambda self, state: 10**9}, "limit"),
        ({"winner": None, "payoffs": lambda self, state: [1]}, "for each player"),
        ({"players": 9}, "players"),
        ({"start": lambda self: (7, 0, BOARD, BOARD.ravel())}, "view"),
        (chance_with([("hit", 0.9), ("miss", 0.1)]), "dictionary"),
        (chance_with((["hit", "miss"], [9, 1])), "dictionary"),
        (chance_with({"hit": 0.3, "miss": 0.6}), "sum to 1"),
        ({"weights": {"a": 1}}, "features"),
        ({"max_moves": "many"}, "max_moves"),
    ],
)
def test_a_mistake_in_the_rules_is_named(members, message):
    with pytest.raises(saddle.InputError, match=message):
        saddle.solve(type("Faulty", (Sticks,), members))


def test_a_store_is_refused(tmp_path):
    with pytest.raises(saddle.InputError, match="store"):
        saddle.solve(Sticks, store=tmp_path / "a.db")


Pair = collections.namedtuple("Pair", "a b")
ATOMS = [
    None,
    True,
    0,
    99,
    100,
    -16,
    -17,
    2**63,
    -(2**63),
    -(2**200),
    1.0,
    -0.0,
    "",
    " ",
    "~",
    "\n",
    "é",
    b"",
    Mark.X,
    Fraction(1, 3),
    len,
    Square(1, 2),
]


def random_value(generator, depth):
    if depth == 0:
        return generator.choice(ATOMS)
    items = [
        random_value(generator, generator.randrange(depth)) for _ in range(generator.randrange(4))
    ]
    makers = [
        tuple,
        list,
        collections.deque,
        Grid,
        lambda items: Pair(items, 1),
        lambda items: dict(enumerate(items)),
    ]
    return generator.choice(makers)(items)


def test_packing_keeps_a_value_and_tells_it_from_others():
    generator = random.Random(1)
    packer = Packer(None)
    shown = {}
    for _ in range(5000):
        value = random_value(generator, generator.randrange(4))
        packed = packer.pack(value)
        assert repr(packer.unpack(packed)) == repr(value) == shown.setdefault(packed, repr(value))
        assert packer.pack(packer.unpack(packed)) == packed
    assert len(set(shown.values())) == len(shown)


def test_packing_keeps_what_is_shared():
    packer = Packer(None)
    row = [np.eye(2), collections.Counter("aab"), {3, 1}, bytearray(2)]
    grid = Grid([row, row])
    row.append(grid)
    copy = packer.unpack(packer.pack(grid))
    assert copy.rows[0] is copy.rows[1] is not row
    assert copy.rows[0][-1] is copy
    assert repr(copy.rows[0][:-1]) == repr(row[:-1])


def test_odds_that_round_to_nothing_never_come_up():
    class Rounded(Gamble):
        def outcomes(self, state):
            return {"keep": 1 - 0.7 - 0.3, "six": 0.7, "other": 0.3}

    assert saddle.solve(Rounded).payoffs == [Fraction(143, 100)]


@pytest.mark.parametrize("settings", [{}, {"unsafe_hash": True}, {"eq": False}])
def test_a_move_that_changes_its_object_changes_the_state(settings):
    card = dataclasses.make_dataclass("Card", ["worth", "up"], **settings)

    class Cards(saddle.Game):
        def start(self):
            return card(1, False), card(5, False)

        def turn(self, cards):
            return None if self.margin(cards) else 0

        def moves(self, cards):
            return cards

        def play(self, cards, turned):
            turned.up = True

        def margin(self, cards):
            return sum(each.worth for each in cards if each.up)

    assert saddle.solve(Cards).value == 5


def test_only_play_may_change_a_state():
    class Popping(Sticks):
        def play(self, state, take):
            return [*super().play(state, take), "extra"]

        def turn(self, state):
            if len(state) > 2:
                state.pop()
            return super().turn(state)

    with pytest.raises(saddle.InputError, match="only play"):
        saddle.solve(Popping)


def test_equal_arrays_and_sets_pack_alike():
    packer = Packer(None)
    turned = np.rot90(np.arange(6).reshape(2, 3))
    assert (
        packer.pack(turned) == packer.pack(turned.copy()) == packer.pack(np.asfortranarray(turned))
    )
    edges = [frozenset({0, 8}), frozenset({8, 16}), frozenset({1, 9})]
    others = [frozenset(sorted(edge, reverse=True)) for edge in reversed(edges)]
    assert packer.pack(set(edges)) == packer.pack(set(others))


def test_objects_may_hold_each_other_in_sets():
    packer = Packer(None)
    nodes = [Token() for _ in range(12)]
    for node in nodes:
        node.neighbours = set(nodes)
    copy = packer.unpack(packer.pack(nodes[0]))
    assert all(other.neighbours == copy.neighbours for other in copy.neighbours)
    assert len(copy.neighbours) == 12


def test_a_long_game_takes_work_in_step_with_its_positions():
    result = saddle.solve(Sticks(5001))
    assert (result.outcome, result.plies) == ("win", 2501)
    assert result.nodes < 100_000
