"""A game in the form that a request takes it."""

import os
from typing import NamedTuple

from . import _native
from .errors import InputError, error_for
from .listener import Listener
from .texts import encode


class Source(NamedTuple):
    name: bytes | None
    text: bytes | None = None
    kind: str | None = None  # of the text
    opened: "_native.Input | None" = None
    position: "_native.Position | None" = None
    is_python: bool = False


class Openable:
    """A game that was made in Python."""

    def _source(self) -> Source:
        raise NotImplementedError

    def _reword(self, message: str) -> str:
        """Turns a place in what the library was given into one that the user knows."""
        return message

    def _converted(self, format: str, command: str = "convert", *more: bytes) -> str:
        """For showing the game itself."""
        name, text, kind, opened, *_ = self._source()
        settings = (b"format", format.encode(), *more, *((b"as", kind.encode()) if kind else ()))
        status, message, written, texts, raised = _native.run(
            command, name, text, opened, None, settings, 0, Listener(False), None, False
        )
        if raised or not texts:
            raise raised or error_for(status, self._reword(message))
        return (texts[written] or "").rstrip("\n")


def path_bytes(path: "os.PathLike[str] | os.PathLike[bytes]") -> bytes:
    """A path names a file, even if it reads as a built-in game or a position does."""
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError("a path has a zero character")
    return name if name.startswith(b"/") else b"./" + name


def named(game: "str | os.PathLike[str]") -> Source:
    return Source(encode(game) if isinstance(game, str) else path_bytes(game))
