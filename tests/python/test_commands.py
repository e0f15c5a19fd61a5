"""Each command gives what the command line does."""

import json
import pickle
import re
import typing
from datetime import timedelta
from fractions import Fraction
from pathlib import Path

import pytest

import saddle
from saddle import _native
from saddle.options import Options, keyword
from saddle.results.base import Record, _fields

CASES = [
    ("solve", "connect4", {"position": "4455"}),
    ("solve", "tictactoe", {"moves": "a1 b2", "all_moves": True}),
    ("solve", "chess", {"position": "6k1/8/6K1/8/8/8/8/R7 w - - 0 1", "depth": 1}),
    ("solve", "pig:6", {"all_moves": True}),
    ("solve", "coin-row.lua", {"compile": "off"}),
    ("solve", "cournot.lua", {}),
    ("solve", "tables/evening-out.md", {}),
    ("solve", "tables/evening-out.md", {"profile": "opera; football"}),
    ("solve", "tables/prisoners-dilemma.csv", {"dominance": "weak"}),
    ("solve", "tables/penalty.csv", {"approximate": True}),
    ("solve", "trees/bluff.tree", {}),
    ("solve", "trees/entry.tree", {}),
    ("explain", "trees/chance.tree", {"fail_hard": True}),
    ("explain", "trees/entry.tree", {}),
    ("explain", "tables/penalty.csv", {}),
    ("explain", "tictactoe", {"depth": 1, "up_to_symmetry": True}),
    ("classify", "pig", {}),
    ("best", "othello", {"depth": 3}),
    ("eval", "tictactoe", {"moves": "b2"}),
    ("eval", "connect4", {"weights": "network"}),
    ("match", "nim", {"first": "level=2", "second": "random", "games": 4, "sprt": "0,10"}),
    ("check", "connect4.lua", {"games": 2, "compile": "off"}),
    ("count", "nim", {"depth": 2, "distinct": True}),
    ("games", "nim", {}),
    ("learn_payoffs", "tables/penalty.csv", {"rounds": 50}),
]


def without_times(text):
    return re.sub(r'"seconds": [^,}]*|[\d.,]+ ?(m?s|µs|\w* ?nodes/s)\b', "", text).strip()


def undeclared(record):
    """The keys that would come as plain JSON, and so with their numbers as strings."""
    for key in record._json:
        if key not in _fields(type(record)):
            yield f"{type(record).__name__}.{key}"
        pending = [getattr(record, key)]
        for value in pending:
            if isinstance(value, Record):
                yield from undeclared(value)
            elif isinstance(value, list):
                pending += value


@pytest.mark.parametrize(("command", "game", "options"), CASES)
def test_a_result_is_the_command_lines(command, game, options, examples, command_line):
    game = examples / game if "." in game else game
    words = [*command.split("_"), game]
    for name, value in options.items():
        words += ["--" + name.replace("_", "-"), *([] if value is True else [value])]
    result = getattr(saddle, command)(game, **options)
    assert without_times(str(result)) == without_times(command_line(*words))
    assert without_times(result.json) == without_times(command_line(*words, "--json"))
    assert list(undeclared(result)) == []
    assert pickle.loads(pickle.dumps(result)) == result
    assert "<" in result._repr_html_()


def test_learning_saves_what_play_then_takes(tmp_path):
    network = saddle.learn_network("tictactoe", games=20, out=tmp_path / "a.net")
    weights = saddle.learn_weights("tictactoe", games=20, out=tmp_path / "a.json")
    assert network.games == weights.games == 20
    assert [*undeclared(network), *undeclared(weights)] == []
    assert "<svg" in network.svg
    assert saddle.eval("tictactoe", weights=tmp_path / "a.net").cells
    learned = saddle.eval("tictactoe", weights=tmp_path / "a.json").features
    assert {each.name: each.weight for each in learned} == weights.weights


def test_every_command_and_option_is_declared():
    commands = _native.commands()
    assert {name.replace(" ", "_") for name in commands} <= set(saddle.__all__)
    options = {keyword(name) for own in commands.values() for name, _, _ in own}
    assert options | {"progress", "stop"} == {"batch", *typing.get_type_hints(Options)}
    assert "all_moves: give the value of every move" in saddle.solve.__doc__


def test_exact_numbers_are_fractions_and_others_are_floats(examples):
    assert repr(saddle.solve("tree:[[1/3, 2], [0, 9]]").value) == "Fraction(1, 3)"
    assert saddle.solve("tree:[[1/3, 2], [0, 9]]").line == ["0", "0"]
    pig = saddle.solve("pig:2")
    assert type(saddle.solve("pig:10").value) is float
    assert pig.payoff_bounds[0][0] <= Fraction(5, 7) <= pig.payoff_bounds[0][1]
    cournot = saddle.solve(examples / "cournot.lua").equilibria[0]
    assert repr(cournot.payoffs) == "[900.0, 900.0]"
    assert cournot.fractions == [30, 30]
    assert saddle.explain("tree:[[3,5],[2,9]]").steps[0].alpha == float("-inf")


def test_a_key_that_is_not_there():
    stopped = saddle.solve("connect4", time="1ms")
    assert (stopped.value, stopped.complete) == (None, False)
    with pytest.raises(AttributeError, match="no 'equilibria'; it has game, to_move"):
        _ = stopped.equilibria


def test_options_take_pythons_own_values():
    assert saddle.solve("connect4", moves=[4, 4, 5, 5], time=timedelta(minutes=1)).score == 18
    assert saddle.best("nim", nodes=1e3, memory=2**24, depth=None).best_move
    played = saddle.match("nim", first={"level": 2}, second="random", games=2, sprt=(0, 10.5))
    assert played.first == "level=2"
    half = Fraction(1, 2)
    assert saddle.solve(
        [[1, -1], [-1, 1]], profile=[[half, 0.5], {"C1": half, "C2": half}]
    ).is_equilibrium
    assert saddle.solve("matrix:0,1;3,-1;-2,4", layout=["header"]).labels[1] == ["0", "1"]


def test_messages_speak_python(tmp_path):
    with pytest.raises(ValueError, match="Did you mean 'all_moves=True'"):
        saddle.solve("nim", all_move=True)
    (tmp_path / "x").write_text("[[1,2],[3,4]]")
    with pytest.raises(saddle.InputError, match='as_="tree" or as_="matrix"'):
        saddle.solve(tmp_path / "x")
    assert saddle.solve(tmp_path / "x", as_="tree").value == 3
    with pytest.raises(saddle.InputError, match=r"use saddle\.solve\(\)"):
        saddle.best([[1]])
    with pytest.raises(saddle.InputError, match=r"\./nim"):
        saddle.solve(Path("nim"))


def test_files_are_written(tmp_path):
    assert saddle.solve([[7]], out=tmp_path / "a.json").value == 7
    assert json.loads((tmp_path / "a.json").read_text())["value"] == "7"
    assert saddle.convert([[1, 2]], format="nfg").startswith("NFG 1 R")
    assert saddle.convert([[1, 2]], out=tmp_path / "a.csv") == ""
    assert saddle.solve(tmp_path / "a.csv").value == 1
    assert str(saddle.explain("tree:[1,2]", format="latex")).endswith("\\end{document}")
    with pytest.raises(OSError, match="cannot write"):
        saddle.solve([[7]], out=tmp_path / "no" / "a.json")


def test_a_batch_answers_each_line():
    with pytest.warns(saddle.Note, match="line 2"):
        batch = saddle.solve("connect4", batch=["4455", "x", "44556"])
    assert [each.score for each in batch] == [18, None, -18]
    assert batch[1].error
    assert str(batch).startswith("4455 18\n")


COUNTDOWN = saddle.Lua(
    "start = {n = 7, p = 1} function turn(s) return s.n > 0 and s.p or nil end "
    "function moves(s) return s.n > 2 and {1, 2, 3} or {1} end function draw(s) return s.n end "
    "function play(s, m) s.n, s.p = s.n - m, 3 - s.p end function winner(s) return 3 - s.p end"
)


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (COUNTDOWN, None),
        (COUNTDOWN, "2"),
        ("connect4:4x4", None),
        ("connect4:4x4", "12"),
        ("kalah:2,2", "1"),
        ("tictactoe", "XO./.../..."),
        ("othello:4", "B1"),
        ("nim:1,2,3", "1,2,2"),
    ],
)
def test_a_position_in_a_batch_is_solved_as_itself(game, start):
    positions = [saddle.Position(game, start)]
    while not positions[-1].is_over:
        positions.append(positions[-1].after(positions[-1].moves[-1]))
    answers = saddle.solve(game, batch=positions)
    assert [(each.to_move, each.score) for each in answers] == [
        (each.to_move, each.score) for each in map(saddle.solve, positions)
    ]
    with pytest.raises(saddle.InputError, match="in place of the game"):
        saddle.solve(game, batch=[saddle.Position(game, seed=1)])


def test_play_asks_and_prints(monkeypatch, capsys):
    typed = iter(["1:1", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    saddle.play("nim:1")
    assert capsys.readouterr().out.count("Type a move") == 1
    assert next(typed, None) is None


def test_lua_text_is_a_game(examples, capsys):
    script = saddle.Lua("print('loaded')\n" + (examples / "connect4.lua").read_text())
    assert saddle.solve(script, moves="4 4 5 5", compile="on").compiled
    assert "loaded" in capsys.readouterr().err
    with pytest.raises(saddle.InputError, match=r"^mine:2:"):
        saddle.solve(saddle.Lua("\nreturn {", "mine"))


def test_names_stay_text_in_a_notebook():
    name = "<img src=x>\"'"
    table = saddle.Table(
        [[1, 0], [0, 1]], labels=[[name, "b"]] * 2, players=[name, "b"], title=name
    )
    shown = [
        table._repr_markdown_().replace("\\<", ""),
        saddle.solve(table)._repr_html_(),
        saddle.explain(table)._repr_html_(),
        saddle.explain(table).svg,
        saddle.learn_payoffs(table, rounds=10)._repr_html_(),
        saddle.Tree([name, ("a", 1), ("b", 2)])._repr_svg_(),
    ]
    assert not [each for each in shown if "<img" in each or "img" not in each]
    assert "<table>" in shown[1]
    assert shown[2].startswith("<iframe sandbox")
