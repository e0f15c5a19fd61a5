import copy
import gc
import pickle
import random
from fractions import Fraction

import pytest
from rules import Gamble, ObjectNoughts, Square, Sticks

import saddle


def test_a_game_is_stepped_through():
    position = saddle.Position("chess", "f3 e5")
    position.play("g4")
    mate = position.after("Qh4")
    assert (mate.is_over, mate.to_move, mate.moves) == (True, None, [])
    assert (mate.payoffs, mate.ending) == ([-1, 1], "checkmate")
    assert (position.to_move, position.players[1], position.payoffs) == (1, "Black", [0, 0])
    assert saddle.best(position, depth=2).best_move == "Qh4#"
    with pytest.raises(ValueError, match="Qh5"):
        position.play("Qh5")
    assert position.undo() == "g4"
    assert position.board == saddle.Position("chess", ["f3", "e5"]).board
    assert mate.history == ["g4", "Qh4"]


def test_commands_know_the_moves_that_led_there():
    position = saddle.Position("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    assert saddle.solve(position, moves="Ng8").ending == "threefold repetition"
    with pytest.raises(saddle.InputError, match="position does not apply"):
        saddle.solve(position, position="e4")


def leaves(position, depth):
    if depth == 0 or position.is_over:
        return 1
    return sum(leaves(position.after(move), depth - 1) for move in position.moves)


def test_stepping_agrees_with_count(examples):
    script = saddle.Lua((examples / "dots-and-boxes.lua").read_text())
    for game in ["othello", "kalah", "pig", script, examples / "twenty-one.lua", ObjectNoughts]:
        assert leaves(saddle.Position(game, compile="off"), 3) == saddle.count(game, depth=3).leaves


def test_chance_goes_by_its_odds():
    rolling = saddle.Position(Gamble, "roll")
    assert rolling.to_move == saddle.CHANCE
    assert rolling.odds == {"six": Fraction(1, 6), "other": Fraction(5, 6)}
    generator = random.Random(1)
    sixes = sum(copy.deepcopy(rolling).play_random(generator) == "six" for _ in range(1200))
    assert 150 < sixes < 250
    assert rolling.after("other").payoffs == [Fraction(1, 10)]


def test_rules_in_python_keep_their_own_moves_and_states():
    position = saddle.Position(ObjectNoughts)
    position.play(Square(1, 1))
    position.play("a1")
    position.state.rows[1][1] = None
    assert position.history == ["b2", "a1"]
    assert position.state.rows[1][1].name == "X"


def test_cells_follow_the_board():
    position = saddle.Position("tictactoe", "b2 a1")
    assert list(position.cells) == [2, 0, 0, 0, 1, 0, 0, 0, 0]


def test_a_position_keeps_its_game():
    position = saddle.Position(Sticks(3)).after(1)
    gc.collect()
    assert position.after(2).payoffs == [-1, 1]


@pytest.mark.parametrize(
    "game", [[[1]], "tree:[1,2]", saddle.Tree([1, 2]), saddle.Tree([[1], [2]])]
)
def test_only_rules_have_positions(game):
    with pytest.raises(saddle.InputError, match="turns and rules"):
        saddle.Position(game)


@pytest.mark.parametrize("game", ["nim", Sticks])
def test_a_position_goes_to_another_process(game):
    position = saddle.Position(game)
    position.play_random(random.Random(1))
    twin = pickle.loads(pickle.dumps(position))
    assert (twin.history, twin.cells) == (position.history, position.cells)


def test_rules_in_python_start_from_any_state():
    position = saddle.Position(Sticks, state=(4, 1))
    assert (position.to_move, saddle.solve(position).outcome) == (1, "loss")
    with pytest.raises(saddle.InputError, match="state="):
        saddle.Position(Sticks, (2, 1))


def test_a_position_outlives_an_exception_in_its_rules():
    class Timed(Sticks):
        is_late = False

        def moves(self, state):
            if self.is_late:
                raise TimeoutError
            return super().moves(state)

    game = Timed()
    position = saddle.Position(game).after(1)
    game.is_late = True
    with pytest.raises(TimeoutError):
        saddle.best(position)
    game.is_late = False
    assert saddle.solve(position).best_move == "2"
