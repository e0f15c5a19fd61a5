"""Rules with hidden information and simultaneous turns, against a plain unrolling of them."""

import collections
import itertools
import json
from fractions import Fraction

import pytest
from levels import by_level, seeds
from murky import Murky, unrolled

import saddle


def solve_as_tree(tree, folder, **options):
    (folder / "game.efg").write_text(tree.efg())
    return saddle.solve(folder / "game.efg", **options)


def behaviour_in(result):
    return json.loads(result.json)["equilibria"][0]["behaviour"]


@pytest.mark.parametrize("has_views", [True, False])
def test_random_games_have_the_value_of_their_trees(has_views, tmp_path):
    for seed in seeds(25):
        game = Murky(seed, has_views=has_views)
        tree = unrolled(game)
        exact = saddle.solve(game)
        assert exact.exact
        assert exact.method == ("sequence-form" if has_views else "stage-games")
        if has_views:
            assert exact.information_set_count == len(tree.sets)
        rough = solve_as_tree(tree, tmp_path, curve=tmp_path / "gap.svg", gap=1e-3)
        paid, gains = tree.gains(tree.profile(behaviour_in(rough)))
        assert sum(gains) <= rough.gap + 1e-9 <= 1.001e-3
        assert paid[0] - gains[1] <= exact.value <= paid[0] + gains[0]
        low, high = saddle.solve(game, gap=0.05).value_bounds
        assert low <= exact.value <= high <= low + Fraction(5, 100)


@pytest.mark.parametrize("players", [2, 3])
def test_other_games_report_true_gains(players, tmp_path):
    for seed in range(by_level(4, 10, 10)):
        game = Murky(seed, players, is_zero_sum=False)
        tree = unrolled(game)
        found = solve_as_tree(tree, tmp_path, gap=0.05, time="1m", curve=tmp_path / "gap.svg")
        paid, gains = tree.gains(tree.profile(behaviour_in(found)))
        assert found.method == "cfr" and not found.exact
        assert found.payoffs == pytest.approx(paid, abs=1e-7)
        assert found.gains == pytest.approx(gains, abs=1e-7)
        assert saddle.solve(game, gap=0.05, time="1m").information_set_count == len(tree.sets)


def test_a_converted_game_is_the_same_game(tmp_path):
    for seed in range(by_level(4, 10, 10)):
        game = Murky(seed)
        (tmp_path / "game.efg").write_text(saddle.convert(game, format="efg"))
        assert saddle.solve(tmp_path / "game.efg").value == saddle.solve(game).value
        assert saddle.check(game, games=20).ok


def lines_by_memory(game):
    """The lines of play at which a player is to move, by all that the player remembers."""
    lines = collections.defaultdict(list)

    def visit(position, minds):
        minds = [(*mind, position.view(player)) for player, mind in enumerate(minds)]
        mover = position.to_move
        if mover not in (None, saddle.CHANCE):
            lines[mover, minds[mover]].append(position)
        for move in position.moves:
            visit(position.after(move), [(*m, i == mover and move) for i, m in enumerate(minds)])

    visit(saddle.Position(game), [(), ()])
    return lines.values()


def test_positions_that_look_the_same_get_the_same_advice():
    compared = 0
    for seed, nodes in itertools.product(by_level([1], range(4), range(4)), [3, 50, 5000]):
        for alike in lines_by_memory(Murky(seed)):
            advice = [saddle.best(each, nodes=nodes, seed=seed) for each in alike[:3]]
            assert len({(each.best_move, each.score, str(each.strategy)) for each in advice}) == 1
            compared += len(advice) - 1
    assert compared > 50


class Pennies(saddle.Game):
    """The first player wins 3 for two heads and 1 for two tails, and else loses 2."""

    def start(self):
        return None

    def turn(self, shown):
        return None if shown else [0, 1]

    def moves(self, shown, player):
        return ["heads", "tails"]

    def play(self, shown, moves):
        return moves

    def margin(self, shown):
        return {("heads", "heads"): 3, ("tails", "tails"): 1}.get(shown, -2)


def test_a_joint_turn_is_stepped_one_player_at_a_time():
    assert saddle.solve(Pennies).value == Fraction(-1, 8)
    assert saddle.classify(Pennies).perfect_information is False
    position = saddle.Position(Pennies)
    assert position.movers == [0, 1]
    assert position.after("heads").view(1) == position.after("tails").view(1)
    position.play("heads")
    assert position.to_move == 1
    assert position.after("heads").payoffs == [3, -3]


def test_an_exception_in_a_view_comes_back():
    class Blind(Pennies):
        def view(self, shown, player):
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        saddle.solve(Blind)
