"""Names and exact numbers, on their way to the library and back."""

import math
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import Any

from .errors import InputError

FINEST = 1_000_000  # denominator of a simple fraction
MOST_BITS = 3_300_000  # the library's million digits


def shown(value: object) -> str:
    """Short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return f"a very long {type(value).__name__}"


def is_list(value: object) -> bool:
    """Whether it has items, as text does not."""
    is_iterable = isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
    return is_iterable and not isinstance(value, str | bytes)


def encode(text: str) -> bytes:
    if "\0" in text:
        raise InputError(f"{shown(text)} has a zero character")
    return text.encode(errors="surrogateescape")


def _digits(whole: int) -> str:
    if whole.bit_length() > MOST_BITS:
        raise InputError("a number is past the limit of a million digits")
    # Past 4,300 digits, Python converts between int and str only by way of Decimal.
    return str(whole if whole.bit_length() < 2000 else Decimal(whole))


def number_text(number: object) -> str | None:
    """As the library reads it, or None if it is no number. A float is what it prints as."""
    if isinstance(number, Integral):
        return _digits(int(number))
    if isinstance(number, Rational):
        return f"{_digits(int(number.numerator))}/{_digits(int(number.denominator))}"
    if isinstance(number, float):
        return float.__repr__(number)
    return str(number) if isinstance(number, Real | Decimal) else None


def simple_fraction(number: Any) -> Fraction | None:
    """Whoever computes 1 / 3 or 0.1 * 3 means the simple fraction. None if there is none."""
    text = number_text(number)
    if text is None or not math.isfinite(number):
        return None
    given = fraction(text)
    meant = given if isinstance(number, Rational) else given.limit_denominator(FINEST)
    error = float(abs(meant - given))
    is_near = error <= 1e-12 * max(1.0, abs(float(given))) and error * meant.denominator**2 <= 1e-3
    return meant if is_near else None


def plain_name(move: Any) -> str:
    if isinstance(move, tuple | list) or getattr(move, "shape", None):
        return "-".join(map(plain_name, move))
    return move.name if isinstance(move, Enum) else str(move)


@lru_cache(maxsize=256)
def fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    if not denominator:
        return Fraction(int(text) if len(text) < 600 and text.isdigit() else Decimal(text))
    try:
        return Fraction(int(numerator), int(denominator))
    except ValueError:
        return Fraction(int(Decimal(numerator)), int(Decimal(denominator)))
