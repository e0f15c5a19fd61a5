"""The commands' options as keywords. The library reads and checks their values."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict

from .errors import InputError
from .listener import Stop
from .results.base import Result
from .results.solution import Equilibrium
from .source import path_bytes
from .texts import encode, is_list, number_text, plain_name, shown, simple_fraction

Path = str | os.PathLike[str]
Time = float | str | timedelta
Player = str | Mapping[str, Any]


class Options(TypedDict, total=False):
    """Those of the command line, with _ for -. help(saddle.solve) lists the ones that it takes."""

    position: Path | Sequence[Any] | None
    moves: Path | Sequence[Any] | None
    as_: str | None
    comma: str | None
    layout: str | Sequence[str] | None
    root: str | None
    compile: str | None
    all_moves: bool
    outcome: bool
    all: bool
    one: bool
    approximate: bool
    gap: float | str | None
    concept: str | None
    tolerance: float | str | None
    strategy: Path | None
    dominance: str | None
    profile: Path | Result | Equilibrium | Sequence[Any] | None
    algorithm: str | None
    depth: int | None
    nodes: int | str | None
    level: int | None
    side: str | int | None
    first: Player
    second: Player
    games: int | None
    opening: int | None
    sprt: str | tuple[float, float] | None
    weights: Path | None
    data: Path | None
    validate: Path | None
    labels: str | None
    skip_bad: bool
    rounds: int | str | None
    noise: float | None
    method: str | None
    distinct: bool
    up_to_symmetry: bool
    right_to_left: bool
    strict_cuts: bool
    fail_hard: bool
    bounds: str | tuple[Any, Any] | None
    count: int | None
    size: str | tuple[int, int] | None
    cuts: int | None
    deep_cut: bool
    title: str | None
    students: Path | int | Sequence[str] | None
    key: Path | None
    answer: Path | Result | Mapping[str, Any] | Sequence[Mapping[str, Any]]
    store: Path | None
    book_depth: int | None
    job_time: Time | None
    job_log: Path | None
    time: Time | None
    memory: int | str | None
    threads: int | str | None
    seed: int | None
    json: bool
    format: str | None
    out: Path | None
    levels: int | None
    blank: bool
    step: int | str | None
    fragment: bool
    math: bool
    pgn: Path | None
    curve: Path | None
    # These two are Python's own.
    progress: bool | Callable[[float, str], object] | None
    stop: Stop | None


def keyword(option: str) -> str:
    return "as_" if option == "as" else option.replace("-", "_")


def _word(value: object) -> str:
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if type(value).__module__ == "numpy" and not getattr(value, "ndim", 1):
        return str(value)
    text = number_text(value)
    if text is None:
        raise InputError(f"cannot take {shown(value)}")
    return text


def _probability(value: object) -> str:
    return _word(simple_fraction(value) or value)


def _joined(value: Any, word: Callable[[object], str] = _word) -> str:
    """A list, or NAME=VALUE for each item of a dictionary."""
    if hasattr(value, "items"):
        return ",".join(f"{_word(name)}={word(each)}" for name, each in value.items())
    return ",".join(map(word, value)) if is_list(value) else _word(value)


def _is_label(value: object) -> bool:
    return isinstance(value, str) and not re.search(r"^[-+.\d]|[=:]", value)


def _strategy(value: Any) -> str:
    """A mix, or a mix or a label for each of a player's information sets."""
    if is_list(value) and not hasattr(value, "items"):
        value = list(value)
        if all(is_list(each) or (len(value) > 1 and _is_label(each)) for each in value):
            return "".join(f"{_joined(each, _probability)}|" for each in value)
    return _joined(value, _probability)


def _answer_part(value: Any) -> Any:
    if isinstance(value, Result):
        return json.loads(value.json)
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if is_list(value) else _word(value)


def _text(name: str, value: Any) -> str:
    if name == "memory" and isinstance(value, int | float) and abs(value) < 2**64:
        return f"{value / 1024}K"
    if name == "profile" and isinstance(value, Result):
        return value.json
    if name == "profile" and isinstance(value, Equilibrium) and value._labels:
        return json.dumps({"labels": value._labels, **value._json})
    if name == "profile" and is_list(value):
        return "; ".join(map(_strategy, value))
    if name == "answer" and not isinstance(value, str):
        try:
            text = json.dumps(value, default=_answer_part)
            # JSON has no infinity, which alpha and beta may be.
            return json.dumps(json.loads(text, parse_constant=str))
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(str(error)) from None
    if name == "students" and is_list(value):
        return "".join(f"{_word(each)}\n" for each in value)
    if name in ("position", "moves") and is_list(value):
        return " ".join(map(plain_name, value))
    return _joined(value)


def settings_of(options: Mapping[str, Any]) -> list[bytes]:
    """Each option's name, and then its value."""
    settings = []
    for name, value in options.items():
        if value is None:
            continue
        try:
            text = (
                path_bytes(value) if isinstance(value, os.PathLike) else encode(_text(name, value))
            )
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        settings += [encode("as" if name == "as_" else name.replace("_", "-")), text]
    return settings
