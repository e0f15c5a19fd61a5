import io
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import saddle


def test_values_match_a_linear_program():
    generator = np.random.default_rng(1)
    for _ in range(100):
        rows, columns = generator.integers(1, 8, 2)
        a = generator.integers(-3, 4, (rows, columns))
        plain = linprog(np.ones(rows), A_ub=-(a.T + 4), b_ub=-np.ones(columns))
        result = saddle.solve(a)
        assert float(result.value) == pytest.approx(1 / plain.fun - 4)
        for x, y in result.equilibria:
            assert min(np.array(x) @ a) == result.value == max(a @ np.array(y))


def test_a_small_tables_quick_result_is_the_whole_one():
    generator = random.Random(1)
    for _ in range(100):
        rows, columns = generator.randint(1, 5), generator.randint(1, 5)
        tables = [
            [[generator.randint(0, 3) for _ in range(columns)] for _ in range(rows)]
            for _ in range(generator.randint(1, 2))
        ]
        table = saddle.Table(*tables)
        quick, whole = saddle.solve(table), saddle.solve(table, seed=0)
        assert pickle.loads(pickle.dumps(quick)).to_dict() == whole.to_dict()
        assert (str(quick), quick.json) == (str(whole), whole.json)


@pytest.mark.parametrize(
    ("payoff", "meant"),
    [
        (0.1, Fraction(1, 10)),
        (np.float32(0.1), Fraction(1, 10)),
        (np.float16(0.1), Fraction(1, 10)),
        (1 / 3, Fraction(1 / 3)),
        (0.1 + 0.2, Fraction(0.1 + 0.2)),
        (1e-20, Fraction(1e-20)),
        (1e300, Fraction(1e300)),
        (2**53 + 1, 2**53 + 1),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (np.int8(-128), -128),
        (True, 1),
        (Decimal("1.10"), Fraction(11, 10)),
        ("-1/3", Fraction(-1, 3)),
        pytest.param(Fraction(10**5000, 3), Fraction(10**5000, 3), id="long"),
    ],
)
def test_a_number_is_read_alike_in_every_form(payoff, meant):
    forms = [
        [[payoff]],
        np.array([[payoff]]),
        pd.DataFrame([[payoff]], dtype=np.array(payoff).dtype),
    ]
    for form in [*forms, [[payoff, Fraction(10**5001)]]]:
        assert saddle.solve(form).value == meant


def test_floats_are_read_alike_beside_fractions():
    generator = random.Random(1)
    for _ in range(2000):
        payoff = round(
            generator.uniform(-1, 1), generator.randint(1, 17)
        ) * 10 ** generator.randint(-9, 17)
        assert saddle.solve([[payoff]]).value == saddle.solve([[payoff, "1e30"]]).value


def test_every_form_of_a_game_for_two():
    a, b = [[3, 0], [0, 2]], [[2, 0], [0, 3]]
    pairs = [[(3, 2), (0, 0)], [(0, 0), (2, 3)]]
    transposed = np.array(b).T.copy().T
    forms = [saddle.Table(a, b), saddle.Table(np.array(a), transposed), pairs, pd.DataFrame(pairs)]
    for form in [*forms, pickle.loads(pickle.dumps(forms[0]))]:
        x, y = saddle.solve(form).equilibria[2]
        assert (x[0], y[0]) == (Fraction(3, 5), Fraction(2, 5))


def test_three_players():
    payoffs = np.random.default_rng(2).integers(0, 3, (3, 2, 3, 4))
    best = [payoffs[p] == payoffs[p].max(axis=p, keepdims=True) for p in range(3)]
    pure = np.argwhere(np.all(best, axis=0)).tolist()
    assert pure
    assert saddle.solve(saddle.Table(*payoffs)).pure_equilibria == pure
    assert saddle.solve(np.moveaxis(payoffs, 0, -1)).pure_equilibria == pure


def test_a_frame_keeps_its_labels():
    a = pd.DataFrame([[3, 0.5], [0, 2**60 + 1]], ["up", "down"], [10, 20]).rename_axis(
        index="Ann", columns="Bob"
    )
    b = pd.DataFrame([[1, 0], [0, 2]], ["down", "up"], [20, 10])
    result = saddle.solve(saddle.Table(a, b))
    assert (result.players, result.labels) == (["Ann", "Bob"], [["up", "down"], ["10", "20"]])
    assert result.equilibria[0].payoffs == [3, 2]
    mixed = pd.DataFrame({"a": [2**60 + 1], "b": [1e30]})
    assert saddle.solve(mixed).value == 2**60 + 1
    assert saddle.solve(mixed.assign(b=pd.array([0.1], "Float32"))).value == Fraction(1, 10)


PIVOT = pd.DataFrame([[1, 5], [0, 3]], [10, 20], [10, 20]).rename_axis(index="p1", columns="p2")


def test_a_symmetric_game_is_a_frame_and_its_transpose():
    assert saddle.solve(saddle.Table(PIVOT, PIVOT.T)).equilibria[0].payoffs == [1, 1]


@pytest.mark.parametrize("payoffs", ["a * (9 - a - b), b * (8 - a - b)", "(a - b) ^ 2"])
def test_a_continuous_equilibrium_may_be_given_as_a_profile(payoffs):
    game = saddle.Lua(f"actions = {{from = 0, to = 9}} function payoffs(a, b) return {payoffs} end")
    assert saddle.solve(game, profile=saddle.solve(game).equilibria[0]).is_equilibrium


def test_a_profile_may_name_a_move_at_each_set(examples, tmp_path):
    tree = examples / "trees/beer-quiche.tree"
    assert saddle.solve(tree, profile=[["beer", "beer"], ["leave", "duel"]]).is_equilibrium
    assert not saddle.solve(tree, profile=[["beer", "beer"], ["duel", "duel"]]).is_equilibrium
    saddle.solve(tree, out=tmp_path / "saved.csv")
    with pytest.raises(saddle.InputError, match="strategy tests"):
        saddle.solve(tree, profile=tmp_path / "saved.csv")


@pytest.mark.parametrize("tree", ["tree:[[3,5],[2,[9],[1,4]]]", "tree:max(chance(1,4),min(3,2))"])
def test_backward_induction_is_read_back(tree):
    solved = saddle.solve(tree)
    assert saddle.solve(tree, profile=solved).is_equilibrium
    assert not saddle.solve(
        tree, profile=solved.json.replace('"choice": 0', '"choice": 1', 1)
    ).is_equilibrium
    with pytest.raises(saddle.InputError, match="save it with json"):
        saddle.solve(tree, profile=str(solved))
    working = saddle.explain(tree)
    assert saddle.mark(tree, answer=working).right
    assert saddle.mark(tree, answer=working.to_dict()).right


@pytest.mark.parametrize("labels", [["50%", "25%"], ["1", "2"], ["0.5", "1/2"]])
def test_a_printed_mix_is_read_back_whatever_its_labels(labels):
    table = saddle.Table([[2, 0], [0, 1]], labels=[labels, ["a", "b"]])
    assert saddle.solve(table, profile=str(saddle.solve(table))).is_equilibrium
    assert saddle.solve(table, profile="1/3 , 2/3; 1/3, 2/3").is_equilibrium
    assert not saddle.solve(table, profile="1 , 0; 1/3, 2/3").is_equilibrium


def test_rules_with_views_are_marked_as_their_table(examples):
    assert saddle.mark(examples / "hidden/kuhn.lua", answer="value: -1/18").right
    assert saddle.mark(
        examples / "hidden/kuhn.lua", answer=saddle.solve(examples / "hidden/kuhn.lua")
    ).right
    assert not saddle.mark(examples / "hidden/kuhn.lua", answer="value: 1/18").right


def test_a_profile_may_come_from_floating_point():
    found = saddle.solve([[2, -1], [-3, 5]]).equilibria[0]
    assert saddle.solve([[2, -1], [-3, 5]], profile=np.array(found, dtype=float)).is_equilibrium


def cycle():
    row = []
    row.append(row)
    return row


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([[[1, 2], [3]]], r"\[1\] is \[3\].*saddle.Tree"),
        ([[1, 2]], "shape"),
        ([[[]]], "empty"),
        ([[[1, float("nan")]]], r"payoff \[0\]\[1\]"),
        ([np.ones((2, 2)), np.array([[1, 1], [np.inf, 1]])], r"payoff \[1\]\[0\] of table 2"),
        ([[[1, None]]], r"payoff \[0\]\[1\], 'None'"),
        ([[[1, [2]]]], r"payoff \[0\]\[1\]"),
        ([[[1j]]], "payoff"),
        ([np.ma.array([[1, 2]], mask=[[0, 1]])], r"payoff \[0\]\[1\]"),
        ([pd.DataFrame({"name": ["up"], "x": [1]})], "make it the index"),
        ([pd.DataFrame([[1]], ["a"]), pd.DataFrame([[1]], ["b"])], "different labels"),
        ([[[1, 2]], [[1], [2]]], "one shape"),
        ([[PIVOT, PIVOT]], r"Table\(A, B\)"),
        ([list(map(pd.Series, [{"L": 1, "R": 2}, {"R": 1, "L": 2}]))], "one frame"),
        ([PIVOT, PIVOT.T + 1], "transpose"),
        ([pd.read_csv(io.StringIO(PIVOT.rename_axis(None).to_csv()))], "make it the index"),
        ([pd.read_csv(io.StringIO(PIVOT.to_csv()))], "make it the index"),
        ([pd.DataFrame(np.eye(2), ["a", "All"], ["b", "All"])], "margins"),
        ([pd.concat([PIVOT, PIVOT], axis=1, keys=["u", "v"])], "several levels"),
        ([pd.DataFrame([["3,3"]])], "path"),
        ([type("Short", (list,), {"__len__": lambda self: 9})([[1]])], "lengths"),
        ([[[[3, 0], [0, 2]], [[2, 0], [0, 3]]]], "two tables or two rows"),
        ([np.broadcast_to(0.0, (10**5, 10**5))], "limit"),
        ([[[0] * 10**5] * 10**5], "limit"),
        ([cycle()], "limit"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tables, message):
    with pytest.raises(saddle.InputError, match=message):
        saddle.Table(*tables)


def test_numpy_and_pandas_are_not_needed(python):
    assert "7/11" in python(
        "import sys; sys.modules['numpy'] = sys.modules['pandas'] = None\n"
        "import saddle; print(saddle.solve([[2, -1], [-3, 5]]).value)"
    )
