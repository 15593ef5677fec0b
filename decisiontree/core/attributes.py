"""An attribute, and the numbers that stand for its values (section 3)."""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from attrs import field, frozen

from decisiontree.core.errors import InputError, not_found, require

UNKNOWN_MARKS = ("", "?")
TRUTHS = {"1": "true", "0": "false"}  # what a column of booleans becomes in an array of numbers


def is_unknown(value: Any) -> bool:
    """None, a NaN, or pandas' own missing value."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def text_of(value: object) -> str:
    """How a value is written: a number has as many digits as it needs.

    >>> text_of(75.0), text_of(1e-8), text_of(True), text_of("01")
    ('75', '1e-08', 'true', '01')
    """
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def tidy(text: str) -> str:
    """Text without the differences that nobody can see: Unicode form, and spaces around it."""
    return unicodedata.normalize("NFC", text).strip().strip("\ufeff\u200b\u200e\u200f").strip()


def folded(text: str) -> str:
    """What is left of a word when spacing, letter case and character width do not matter."""
    return " ".join(unicodedata.normalize("NFKC", tidy(text)).casefold().split())


def as_names(names: str | Iterable[object]) -> tuple[str, ...]:
    """One name, or several."""
    return (names,) if isinstance(names, str) else tuple(map(text_of, names))


def _texts(values: Iterable[object] | None) -> tuple[str, ...] | None:
    return None if values is None else tuple(map(text_of, values))


@frozen
class Attribute:
    """A named feature of the objects. A nominal attribute lists its values; a numeric one has none.

    >>> outlook = Attribute("outlook", ["sunny", "overcast", "rain"])
    >>> outlook.encode("rain"), outlook.encode("fog"), Attribute("humidity").encode(75)
    (2.0, nan, 75.0)
    """

    name: str
    values: tuple[str, ...] | None = field(default=None, converter=_texts)
    blank: str | None = None  # the value that stands for unknown, after `unknown_as_value`
    edges: tuple[float, ...] = ()  # the numbers between its values, after `discretise`
    unit: str = field(default="", eq=False)  # the % or currency sign that its numbers had

    def __attrs_post_init__(self) -> None:
        require(len(set(self.domain)) == len(self.domain), f"{self.name!r} lists a value twice")

    @property
    def numeric(self) -> bool:
        return self.values is None

    @property
    def domain(self) -> tuple[str, ...]:
        """The declared values, in order."""
        return self.values or ()

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {value: place for place, value in enumerate(self.domain)}
        loose = {folded(value): place for value, place in exact.items()}
        digits = {digit: loose[word] for digit, word in TRUTHS.items() if word in loose}
        return digits | loose | exact if len(loose) == len(exact) else exact

    def lookup(self, value: Any) -> float:
        """The number itself, or a nominal value's place in the list; NaN if it has none.

        Letter case is ignored unless the declared values differ by it.
        """
        if is_unknown(value):
            return math.nan if self.blank is None else self.lookup(self.blank)
        if not self.numeric:
            text = text_of(value)
            place = self._places.get(text)
            place = self._places.get(folded(text)) if place is None else place
            if place is not None or not self.edges:
                return math.nan if place is None else float(place)
        try:
            number = math.nan if str(value).strip() in UNKNOWN_MARKS else float(value)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"{self.name!r} is numeric, but {value!r} is not a number") from None
        ranged = self.edges and not math.isnan(number)
        return float(bisect_left(self.edges, number)) if ranged else number

    def encode(self, value: Any) -> float:
        """The code of a new object's value. One that was never declared is unknown."""
        return self.lookup(None) if math.isnan(code := self.lookup(value)) else code

    def code_of(self, value: Any) -> float:
        """The code of a value that a user names, which must be one of ours."""
        if math.isnan(code := self.lookup(value)):
            raise not_found(f"value of {self.name}", value, self.domain)
        return code

    def decode(self, code: float) -> str | float | None:
        """The value that a number stands for."""
        if math.isnan(code):
            return None
        return float(code) if self.numeric else self.domain[int(code)]
