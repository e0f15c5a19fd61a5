"""Runs a command through the library's one call."""

import atexit
import threading
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from . import _native
from .errors import InputError, Interrupted, Note, error_for
from .listener import Listener, Stop
from .opening import openable
from .options import settings_of
from .position import Position
from .results.base import Batch, Format, Report, Result
from .source import Source
from .texts import encode, is_list, shown

Made = TypeVar("Made")
Answer = TypeVar("Answer", bound=Result)

atexit.register(_native.close)


def _fit_to(source: Source, command: str, options: dict[str, Any], is_bare: bool) -> None:
    if source.kind and options.get("as_") is None:
        options["as_"] = source.kind
    elif source.opened and is_bare and options.get("as_") in ("matrix", "table"):
        del options["as_"]
    if source.position and command == "check":
        raise InputError("check takes a game, and not a Position; give it moves= to start later")
    if source.is_python:
        # More threads would only wait for the interpreter's lock.
        options.pop("threads", None)
        if options.get("store") is not None:
            raise InputError(
                "a store could not tell when rules in Python change; write them in Lua"
            )


def run(
    command: str,
    game: Any,
    given: Mapping[str, Any],
    make: Callable[[Report], Made],
    formats: int = Result.FORMATS,
    reword: Callable[[str], str] = str,
) -> Made:
    options = dict(given)
    listener = Listener(options.pop("progress", None))
    stop = options.pop("stop", None)
    if stop is not None and not isinstance(stop, Stop):
        raise InputError(f"stop must be a saddle.Stop, not {shown(stop)}")
    try:
        opened = None if game is None and command == "games" else openable(game, options.get("as_"))
        source = Source(None) if opened is None else opened._source()
        _fit_to(source, command, options, opened is not game)
        status, message, format, texts, raised = _native.run(
            command,
            source.name,
            source.text,
            source.opened,
            source.position,
            tuple(settings_of(options)),
            formats,
            listener,
            stop._flag if stop else None,
            threading.current_thread() is threading.main_thread(),
        )
    except KeyboardInterrupt:
        raise Interrupted from None
    if texts and command == "play":
        listener.show_transcript(texts[Format.TEXT] or "")
    if isinstance(raised, KeyboardInterrupt):
        raise Interrupted(make(Report(format, texts)) if texts and not status else None)
    # A fault in the rules is what check is asked for.
    if raised and not (command == "check" and source.is_python and isinstance(raised, Exception)):
        raise raised
    for note in listener.notes:
        warnings.warn(reword(note), Note, stacklevel=3)
    if status or not texts:
        raise error_for(status, message if opened is None else opened._reword(message))
    return make(Report(format, texts))


def _lines_of(batch: list[object], seed: object) -> list[str]:
    lines = [each._as_line(seed) if isinstance(each, Position) else str(each) for each in batch]
    lines = [each.strip() or "start" for each in lines]
    if not any(isinstance(each, Position) for each in batch):
        return lines
    # In a column of its own, no move can be taken for a score.
    quoted = (each.replace('"', '""') for each in lines)
    return ["id,position", *(f'{number},"{each}"' for number, each in enumerate(quoted))]


def run_batch(
    command: str, game: Any, batch: Any, options: Mapping[str, Any], answer: type[Answer]
) -> Batch[Answer]:
    """`batch` names a file, or holds its lines."""

    def make(report: Report) -> Batch[Answer]:
        return Batch(report, answer)

    if not is_list(batch):
        return run(command, game, {**options, "batch": batch}, make)
    with TemporaryDirectory() as folder:
        path = Path(folder, "batch")
        lines = _lines_of(list(batch), options.get("seed"))
        path.write_bytes(b"".join(encode(line) + b"\n" for line in lines))
        in_list = {**options, "batch": path}
        return run(command, game, in_list, make, reword=lambda note: note.replace(f"{folder}/", ""))
