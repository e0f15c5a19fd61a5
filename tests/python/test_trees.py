import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import saddle


def random_tree(generator, depth):
    if depth == 0 or generator.random() < 0.2:
        return Fraction(generator.randint(-9, 9), generator.randint(1, 3))
    return [random_tree(generator, depth - 1) for _ in range(generator.randint(1, 3))]


def minimax(tree, choose=max, other=min):
    return choose(minimax(each, other, choose) for each in tree) if isinstance(tree, list) else tree


def test_nested_lists_match_minimax():
    generator = random.Random(1)
    for _ in range(100):
        nested = random_tree(generator, 4)
        tree = saddle.Tree(nested)
        assert saddle.solve(tree).value == saddle.explain(tree).value == minimax(nested)
        assert saddle.solve(tree, root="min").value == minimax(nested, min, max)


@pytest.mark.parametrize(
    ("nested", "value"),
    [
        (np.array([[3, 5], [2, 9]]), 3),
        ([np.float32(0.1), 0.05], Fraction(1, 10)),
        (["max", 4, ["chance", (1 / 3, 3), (2 / 3, 9)]], 7),
        ({"S": ["L", "R"], "L": [4, 9], "R": 2}, 4),
        ({"S": {"L": {"a": 4, 'b"\n]': 9}, "R": 2}}, 4),
        ({"L": {"a'": 3, "b": 5}, "R": range(2, 9)}, 3),
        ("max(min(4, 7), 2)", 4),
    ],
)
def test_the_forms_that_courses_use(nested, value):
    assert saddle.solve(pickle.loads(pickle.dumps(saddle.Tree(nested)))).value == value


def test_a_list_is_a_table_unless_it_is_said_to_be_a_tree():
    assert saddle.solve([[1, 0], [0, 1]]).value == Fraction(1, 2)
    assert saddle.solve([[1, 0], [0, 1]], as_="tree").value == 0


def test_any_depth_will_do():
    nested = 5
    for _ in range(20_000):
        nested = [nested]
    assert saddle.solve(saddle.Tree(nested)).value == 5


def test_a_built_tree_is_the_files(examples):
    tree = saddle.Tree(players=["Ann", "Bob"], title="One-card poker")
    for card, stake in zip(tree.root.chance({"high": 0.5, "low": "1/2"}), (1, -1), strict=True):
        bet, check = card.decide(
            "Ann", ["bet", "check"], information_set="high" if stake > 0 else "low"
        )
        call, fold = bet.decide(1, ["call", "fold"], information_set="facing a bet")
        call.pay(2 * stake, -2 * stake)
        fold.pay(1, -1)
        check.pay(stake, -stake)
    assert saddle.solve(tree) == saddle.solve(examples / "trees/bluff.tree")
    assert saddle.solve(tree).equilibria[0].behaviour[1] == [[Fraction(2, 3), Fraction(1, 3)]]


def test_a_mistake_is_placed():
    with pytest.raises(saddle.InputError, match=r"item \[1\]\[0\]"):
        saddle.solve(saddle.Tree([[1, 2], [object(), 3]]))
    tree = saddle.Tree()
    left, right = tree.root.decide(0, ["left", "right"])
    left.pay(1)
    with pytest.raises(saddle.InputError, match=r"after \['right'\]"):
        saddle.solve(tree)
    assert "unfinished" in repr(tree)
    with pytest.raises(saddle.InputError, match="already"):
        left.pay(2)
    right.pay(3)
    assert saddle.solve(tree).best_move == "right"


def test_a_tree_without_end_is_refused_at_once():
    shared = [1]
    for _ in range(100):
        shared = [shared, shared]
    with pytest.raises(saddle.InputError, match="limit"):
        saddle.Tree(shared)
    shared.append(shared)
    with pytest.raises(saddle.InputError, match=r"limit|itself"):
        saddle.Tree(shared)


def test_tuples_in_lists_are_payoffs():
    nested = [[(3, 1), (1, 5)], [(2, 2), (0, 1)]]
    assert saddle.solve(saddle.Tree(nested)).payoffs == [2, 2]
    named = saddle.solve(saddle.Tree(nested, players=['A "x"', "B, C"], title="T"))
    assert (named.players, named.title, named.payoffs) == (['A "x"', "B, C"], "T", [2, 2])
    assert saddle.solve(saddle.Tree([(3, 1, 2), (1, 5, 0)])).payoffs == [3, 1, 2]


@pytest.mark.parametrize("name", ["", (1, 2), 0])
def test_anything_names_an_information_set(name):
    tree = saddle.Tree()
    for sign, side in zip((1, -1), tree.root.decide(0, ["heads", "tails"]), strict=True):
        heads, tails = side.decide(1, ["heads", "tails"], information_set=name)
        heads.pay(sign)
        tails.pay(-sign)
    assert saddle.solve(tree).value == 0
