"""What saddle raises, and warns of."""

from typing import Any


class Error(Exception):
    """Any failure that saddle reports."""


class InputError(Error, ValueError):
    """A bad game, position or option, or a job past a stated limit."""


class Stopped(Error):
    """`time`, `memory` or `stop` ended a job that has no partial result."""


class SystemFailure(Error, OSError):
    """No memory, no thread, or a failed write."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` has what was proven or found so far, or is None."""

    def __init__(self, result: Any = None) -> None:
        super().__init__(*[] if result is None else [f"so far:\n{result}"])
        self.result = result


class Note(UserWarning):
    """A remark that is no part of the result, such as a bad line of a batch."""


def error_for(status: int, message: str) -> Error:
    return (InputError, SystemFailure, Stopped)[status - 1](message)
