"""The library's calls. Texts that go in are UTF-8, with no zero byte."""

from typing import Any, Literal, type_check_only

@type_check_only
class Input: ...

@type_check_only
class Position: ...

version: str
GAME_OVER: int
CHANCE: int
TOGETHER: int
MOST_PLAYERS: int
MOST_MOVES: int
LARGEST_PAYOFF: int
LARGEST_STATE: int
LARGEST_KEY: int
LONGEST_NAME: int
LUA: int

def commands() -> dict[str, list[tuple[str, str, str | None]]]:
    """Each command's options: the name, the help and the default."""

def run(
    command: str,
    name: bytes | None,
    text: bytes | None,
    opened: Input | None,
    position: Position | None,
    settings: tuple[bytes, ...],
    more_formats: int,
    listener: object,
    stop: bytearray | None,
    is_on_main_thread: bool,
    /,
) -> tuple[int, str, int, tuple[str | None, ...] | None, BaseException | None]:
    """The status and its message, the format, the text in each format, and what Python raised."""

def close() -> None:
    """Stops the calls of all threads, and waits for them."""

def table(
    counts: bytes,
    zero_sum: bool,
    payoffs: bytes | tuple[bytes, ...],
    title: bytes,
    players: tuple[bytes, ...] | None,
    labels: tuple[bytes, ...] | None,
    /,
) -> Input: ...
def open(name: bytes, text: bytes | None, kind: int, seed: int, compile: int, /) -> Input: ...
def rules(
    host: object,
    name: bytes,
    players: tuple[bytes, ...],
    weights: tuple[tuple[bytes, float], ...],
    traits: tuple[bool, ...],
    denominator: int,
    sizes: tuple[int, int, int, int],
    for_quick_play: tuple[object, ...],
    /,
) -> Input: ...
def about(opened: Input, /) -> tuple[str, tuple[str, ...], int] | None:
    """The name, players and payoff denominator of a game with rules."""

def position(opened: Input, text: bytes, /) -> Position: ...
def after(position: Position, moves: bytes, /) -> Position: ...
def after_random(position: Position, seed: int, /) -> tuple[Position, str]: ...
def standing(position: Position, /) -> int | tuple[int, ...]:
    """Whose turn it is, or else the numerators of the payoffs."""

def moves(position: Position, /) -> list[str]: ...
def movers(position: Position, /) -> int:
    """A bit for each."""

def view(position: Position, player: int, /) -> bytes: ...
def odds(position: Position, /) -> list[tuple[str, int, int]]: ...
def show(
    position: Position, what: Literal["drawing", "board", "ending", "cells", "state"], /
) -> bytes: ...
def pack(value: object, parts: list[Any], helper: object, /) -> bytes: ...
def unpack(packed: bytes, parts: list[Any], helper: object, /) -> Any: ...
def number_moves(
    moves: tuple[Any, ...],
    parts: list[Any],
    helper: object,
    numbers: dict[bytes, int],
    known: list[bytes],
    /,
) -> bytes:
    """Each move's place among the packed ones that are known, to which it adds."""
