"""Equilibria of tables and trees for any number of players, each confirmed by the referee."""

import itertools
import json
import math
import os
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from levels import by_level, seeds
from murky import Murky, unrolled
from referee import Node, Tree, read_efg, read_nfg, shares, table_gains
from scipy.optimize import linprog, root

import saddle


def solved(game, **options):
    return json.loads(saddle.solve(game, **options).json)


def random_table(seed, counts, most):
    dice = random.Random(seed)
    cells = itertools.product(*map(range, counts))
    return {cell: [dice.randint(0, most) for _ in counts] for cell in cells}


def as_game(table):
    counts = [each + 1 for each in max(table)]
    return saddle.Table(*np.array(list(table.values())).T.reshape(len(counts), *counts).tolist())


def confirm(found, result, paid, gains, scale):
    """An exact one has no regret at all, and any other no more than it admits to."""
    is_exact = found.get("exact", result["exact"])
    assert max(gains) <= (0 if is_exact else min(Fraction(found["regret"]), 1e-12 * scale))
    for ours, theirs in zip(found["payoffs"], paid, strict=True):
        assert abs(Fraction(ours) - theirs) <= (0 if is_exact else 1e-12 * scale)


def confirm_table(table, result):
    assert result["equilibria"]
    scale = max(abs(each) for cell in table.values() for each in cell)
    for found in result["equilibria"]:
        confirm(found, result, *table_gains(table, found["strategies"]), scale)


def test_random_tables_have_a_logit_limit():
    shapes = [(2, 2, 2), (3, 3, 3), (2, 2, 2, 2), (2, 3, 4), (4, 4), (2,) * 5, (1, 3, 2), (4, 4, 4)]
    for seed in seeds(1000):
        table = random_table(seed, shapes[seed % 8], [1, 2, 3, 10, 1000][seed % 5])
        confirm_table(table, solved(as_game(table), concept="logit", dominance="none"))


def test_the_logit_path_is_of_quantal_responses():
    table = random_table(3, (3, 2, 4), 9)
    path = solved(as_game(table), concept="logit")["logit_path"]
    assert path[0]["lambda"] == 0 and len(path) > 20
    for point in [each for each in path if each["lambda"] < 20]:
        mixes = [[float(p) for p in mix] for mix in point["strategies"]]
        for player, mix in enumerate(mixes):
            odds = [0.0] * len(mix)
            for cell, payoffs in table.items():
                others = (mixes[i][own] for i, own in enumerate(cell) if i != player)
                odds[cell[player]] += point["lambda"] * payoffs[player] * math.prod(others)
            odds = np.exp(np.array(odds) - max(odds))
            assert mix == pytest.approx(odds / odds.sum(), abs=1e-5)


def newton_equilibria(table, counts, dice):
    """Those that Newton's method finds from random points on each support."""
    payoffs = np.array(list(table.values()), float).T.reshape(len(counts), *counts)

    def worth(mixes, player):
        left = np.moveaxis(payoffs[player], player, 0)
        for other in reversed([i for i in range(len(counts)) if i != player]):
            left = left @ mixes[other]
        return left

    subsets = [
        [list(s) for k in range(n) for s in itertools.combinations(range(n), k + 1)] for n in counts
    ]
    for supports in itertools.product(*subsets):

        def spread(weights, supports=supports):
            parts = np.split(weights, np.cumsum([len(each) for each in supports]))
            return [np.bincount(s, w, n) for s, w, n in zip(supports, parts, counts, strict=False)]

        def equations(weights, supports=supports):
            mixes = spread(weights)
            ties = [np.diff(worth(mixes, i)[s]) for i, s in enumerate(supports)]
            return np.concatenate([*ties, [mix.sum() - 1 for mix in mixes]])

        end = root(equations, [dice.random() for support in supports for _ in support]).x
        mixes = spread(end)
        gains = [worth(mixes, i).max() - worth(mixes, i) @ mix for i, mix in enumerate(mixes)]
        if abs(equations(end)).max() < 1e-9 and end.min() > 1e-7 and max(gains) < 1e-7:
            yield np.concatenate(mixes)


def test_a_complete_list_misses_nothing():
    for seed in seeds(15):
        counts = [(2, 2, 2), (2, 2, 3), (2, 2, 2, 2), (3, 3, 2)][seed % 4]
        table = random_table(seed, counts, 10**6 if seed % 5 else 4)
        result = solved(as_game(table), all=True)
        confirm_table(table, result)
        assert result["complete"] or seed % 5 == 0
        listed = np.array(
            [
                [float(Fraction(p)) for mix in each["strategies"] for p in mix]
                for each in result["equilibria"]
            ]
        )
        if seed % 5:  # Wilson's theorem
            assert len(listed) % 2 == 1
        for found in newton_equilibria(table, counts, random.Random(seed)):
            assert not result["complete"] or abs(listed - found).max(axis=1).min() < 1e-5


def test_a_continuum_is_not_called_complete():
    table = {cell: [int(cell[1] == cell[2])] * 3 for cell in itertools.product(range(2), repeat=3)}
    assert not saddle.solve(as_game(table), all=True).complete


def obedience(table, player, told, instead):
    """What the player gains in each cell by playing `instead` when told `told`."""
    return [
        (cell[player] == told)
        * (table[(*cell[:player], instead, *cell[player + 1 :])][player] - payoffs[player])
        for cell, payoffs in table.items()
    ]


def best_by_scipy(objective, rows):
    ones = [[1] * len(objective)]
    found = linprog(-np.array(objective), A_ub=rows, b_ub=[0] * len(rows), A_eq=ones, b_eq=[1])
    return -found.fun if found.status == 0 else -math.inf


def test_correlated_equilibria_are_obeyed_and_best():
    for seed in seeds(60):
        counts = [(2, 2), (3, 4), (2, 3, 2), (7, 7)][seed % 4]
        table = random_table(seed, counts, [2, 9, 100][seed % 3])
        result = saddle.solve(as_game(table), concept="correlated")
        odds = {tuple(each.cell): each.probability for each in result.distribution}
        lottery = [odds.get(cell, 0) for cell in table]
        rows = [
            obedience(table, player, told, instead)
            for player, count in enumerate(counts)
            for told, instead in itertools.permutations(range(count), 2)
        ]
        assert result.exact and sum(lottery) == 1 and max(np.dot(rows, lottery)) <= 0
        assert result.payoffs == list(np.dot(lottery, list(table.values())))
        best = best_by_scipy([sum(each) for each in table.values()], rows)
        assert float(sum(result.payoffs)) == pytest.approx(best)


def test_commitment_is_the_leaders_best():
    for seed in seeds(60):
        rows, columns = [(2, 2), (3, 5), (6, 2), (18, 18)][seed % 4]
        table = random_table(seed, (rows, columns), [2, 9, 100][seed % 3])
        result = saddle.solve(as_game(table), concept="commitment")
        paid, gains = table_gains(table, result.strategies)
        assert result.payoffs == paid and gains[1] == 0
        own, other = np.array(list(table.values())).T.reshape(2, rows, columns)
        best = max(best_by_scipy(own[:, j], other.T - other[:, j]) for j in range(columns))
        assert float(paid[0]) == pytest.approx(best)


def confirm_tree(tree, result, is_sequential=False):
    scale = max(abs(p) for nodes in tree.reach(tree.pure_profile([])) for p in [1, *nodes.payoffs])
    flags = [found["subgame_perfect"] for found in result["equilibria"]]
    assert flags[0] and flags == sorted(flags, reverse=True)
    for found in result["equilibria"][:: 1 + len(flags) // 20]:
        profile = tree.profile(found["behaviour"])
        allowed = 0 if found.get("exact", result["exact"]) else 1e-10 * scale
        confirm(found, result, *tree.gains(profile), scale)
        assert found["subgame_perfect"] == (tree.subgame_regret(profile) <= allowed)
        assert found["subgame_perfect"] != ("threat" in found)
        if is_sequential:
            assert tree.sequential_regret(profile, found["beliefs"]) <= allowed


@pytest.mark.parametrize("players", [2, 3])
def test_random_trees(players, tmp_path):
    path = tmp_path / "game.efg"
    # For two players, seed 1 has 9,544 equilibria.
    for seed in by_level([0, 2, 3, 4], seeds(20), seeds(20)):
        tree = unrolled(Murky(seed, players, players == 2 and seed % 7 == 0, seed % 3 > 0))
        path.write_text(tree.efg())
        confirm_tree(tree, solved(path, concept="nash"))
        confirm_tree(tree, solved(path, concept="subgame-perfect", one=True))
        for concept in ("sequential", "logit"):
            result = solved(path, concept=concept)
            confirm_tree(tree, result, is_sequential=True)
            assert result["exact"] or players > 2 or concept == "logit"
        assert saddle.solve(
            path, profile=saddle.solve(path, one=True, concept="nash").json
        ).is_equilibrium


def auction(values):
    """First price, sealed bids, private values; a tie is split."""

    def paid(own, bid, other):
        return (own - bid) * Fraction((bid > other) + (bid >= other), 2)

    def second(a, b, bid):
        ends = [Node(payoffs=[paid(a, bid, other), paid(b, other, bid)]) for other in range(values)]
        return Node(1, (1, b), children=ends)

    deals = itertools.product(range(values), repeat=2)
    firsts = [
        Node(0, (0, a), children=[second(a, b, bid) for bid in range(values)]) for a, b in deals
    ]
    return Tree(Node(odds=[Fraction(1, len(firsts))] * len(firsts), children=firsts), 2)


@pytest.mark.parametrize("concept", ["nash", "sequential"])
def test_a_tree_too_large_for_its_table(concept, tmp_path):
    tree = auction(8)
    (tmp_path / "game.efg").write_text(tree.efg())
    result = solved(tmp_path / "game.efg", concept=concept)
    assert result["exact"] and result["method"] == "sequence-form"
    confirm_tree(tree, result, concept == "sequential")


def confirm_lone_player(tree, result):
    """No point of a grid does better."""
    paid = tree.payoff(tree.root, tree.profile(result["equilibria"][0]["behaviour"]), 0)
    assert abs(paid - Fraction(result["value"])) <= (0 if result["exact"] else 1e-12)
    grids = [
        [
            shares([Fraction(p, 6) for p in parts])
            for parts in itertools.product(range(7), repeat=len(nodes[0].children))
            if sum(parts) == 6
        ]
        for nodes in tree.sets.values()
    ]
    for point in itertools.product(*grids):
        assert tree.payoff(
            tree.root, dict(zip(tree.sets, point, strict=True)), 0
        ) <= paid + Fraction(result["gap"])
    assert Fraction(result["gap"]) < 1e-6


def test_one_player_who_forgets(tmp_path):
    def grow(dice, depth):
        if depth == 0 or (depth < 3 and dice.random() < 0.3):
            return Node(payoffs=[dice.randint(0, 9)])
        known = dice.choice([2, 3, "two"]) if depth < 3 else 2
        return Node(
            0, known, children=[grow(dice, depth - 1) for _ in range(3 if known == 3 else 2)]
        )

    for seed in seeds(25):
        tree = Tree(grow(random.Random(seed), 4), 1)
        (tmp_path / "game.efg").write_text(tree.efg())
        confirm_lone_player(tree, solved(tmp_path / "game.efg"))


def samples(ending):
    folder = os.environ.get("SADDLE_TEST_DATA")
    if not folder:
        pytest.skip("SADDLE_TEST_DATA is not set")
    about = json.loads((Path(folder) / "gambit/expected.json").read_text())
    names = [name for name in about if name.endswith(ending)]
    assert names
    return [(Path(folder) / "gambit" / name, about[name]) for name in names]


def test_gambits_tables():
    for path, _ in samples(".nfg"):
        table = read_nfg(path.read_text())
        confirm_table(table, solved(path))
        confirm_table(table, solved(path, concept="logit"))


def confirm_mixed_plans(tree, result):
    """The referee lists each player's plans in the same order as saddle does."""
    plans = [tree.plans(player) for player in range(tree.players)]
    table = {}
    for cell in itertools.product(*(range(len(each)) for each in plans)):
        profile = tree.pure_profile(own[i] for own, i in zip(plans, cell, strict=True))
        table[cell] = [tree.payoff(tree.root, profile, player) for player in range(tree.players)]
    confirm_table(table, result)


def test_gambits_trees():
    for path, about in samples(".efg"):
        tree = read_efg(path.read_text())
        if about["perfect_recall"]:
            confirm_tree(tree, solved(path, concept="nash"))
            confirm_tree(tree, solved(path, concept="sequential"), is_sequential=True)
            confirm_tree(tree, solved(path, concept="logit"), is_sequential=True)
        elif tree.players == 1:
            confirm_lone_player(tree, solved(path))
        else:
            confirm_mixed_plans(tree, solved(path))


def test_payoffs_a_billion_times_apart():
    for seed, share in enumerate([0.02, 0.05, 0.3]):
        dice = random.Random(seed)
        large = [[dice.random() < share for _ in range(60)] for _ in range(60)]
        rows = [[dice.randint(-99, 99) * 10 ** (9 * each) for each in row] for row in large]
        scaled = [[each * 10 ** (9 * (i % 2)) for each in row] for i, row in enumerate(rows)]
        for game in (rows, scaled, np.transpose(np.array(scaled, object)).tolist()):
            table = {(i, j): [p, -p] for i, row in enumerate(game) for j, p in enumerate(row)}
            result = solved(game, one=True, dominance="none")
            assert result["exact"]
            confirm_table(table, result)


def test_threads_list_the_same_equilibria():
    for seed, most in enumerate([100, 5]):
        game = as_game(random_table(seed, (14, 14), most))
        alone = solved(game, all=True, dominance="none")
        assert alone["complete"] and solved(game, all=True, dominance="none", threads=3) == alone
