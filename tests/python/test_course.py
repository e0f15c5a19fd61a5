"""Setting and marking exercises."""

from fractions import Fraction

import pytest

import saddle


def test_each_students_own_solution_is_right_and_anothers_is_not():
    sheets = saddle.exercise("mixed", students=["Ann", "Bo"], size=(2, 3), seed=2)
    assert [each.student for each in sheets.exercises] == ["Ann", "Bo"]
    ann, bo = (each.game for each in sheets.exercises)
    solved = saddle.solve(ann)
    answer = {"value": solved.value, "strategies": solved.equilibria[0].strategies}
    assert saddle.mark(ann, answer=answer).right
    assert not saddle.mark(bo, answer=answer).right


def test_a_class_is_a_list_of_answers():
    tree = saddle.Tree([[3, 5], [2, 9]])
    answers = [{"student": "Ann", "pruned": [9]}, {"student": "Bo", "value": Fraction(5, 2)}]
    marks = saddle.mark(tree, answer=answers)
    assert [each.right for each in marks.students] == [True, False]
    assert marks.mistakes[0].key == "value"
    with pytest.raises(saddle.InputError):
        saddle.mark(tree, answer={"value": object()})
