"""What exercise and mark give."""

from .base import Record, Result


class Exercise(Record):
    student: str | None
    number: int
    kind: str
    game: str
    task: str
    asks: list[str]


class Exercises(Result):
    exercises: list[Exercise]
    title: str


class Mistake(Record):
    student: str
    exercise: int | None
    key: str
    step: int | None
    text: str
    unreadable: bool


class Grade(Record):
    student: str
    exercise: int | None
    right: bool
    mistakes: list[Mistake]


class Marks(Result):
    right: bool
    mistakes: list[Mistake]
    students: list[Grade]
