"""What a running command shows, and how it is stopped."""

import sys
from collections.abc import Callable

from .errors import InputError
from .texts import encode, shown


class Stop:
    """Ends the calls that are given it as `stop=`, from any thread. They return what they have."""

    def __init__(self) -> None:
        self._flag = bytearray(1)

    def set(self) -> None:
        self._flag[0] = 1

    def is_set(self) -> bool:
        return bool(self._flag[0])


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


class Listener:
    """The library calls these methods, from any of its threads."""

    _width = 0  # of the line of progress on show
    _transcript_shown = 0

    def __init__(self, progress: bool | Callable[[float, str], object] | None) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise InputError(f"progress must be True, False or a function, not {shown(progress)}")
        self._progress = progress
        self.notes: list[str] = []

    def progress(self, seconds: float, status: str | None) -> None:
        if callable(self._progress):
            if status is not None:
                self._progress(seconds, status)
        elif _is_watched() if self._progress is None else self._progress:
            line = (status or "")[:79]
            end = "" if line else "\r"
            print("\r" + line.ljust(self._width), end=end, file=sys.stderr, flush=True)
            self._width = len(line)

    def note(self, note: str) -> None:
        self.notes.append(note)

    def print(self, text: bytes) -> None:
        print(text.decode(errors="replace"), end="", file=sys.stderr)

    def show_transcript(self, transcript: str) -> None:
        print(transcript[self._transcript_shown :], end="", flush=True)
        self._transcript_shown = len(transcript)

    def prompt(self, prompt: str, transcript: str) -> bytes | None:
        self.show_transcript(transcript)
        try:
            return encode(input(prompt))
        except EOFError:
            return None
