"""The numbers that stand for an attribute's values in a column. NaN stands for unknown."""

import math
from bisect import bisect_left
from functools import cached_property
from typing import Any

from attrs import frozen

from decisiontree.common.errors import InputError, not_found
from decisiontree.common.text import UNKNOWN_MARKS, folded, is_unknown, text_of
from decisiontree.id3.values import Attribute

TRUTHS = {"1": "true", "0": "false"}  # what a column of booleans becomes in an array of numbers


@frozen
class Coding:
    """A number is its own code. A nominal value's code is its place among the declared values.

    >>> outlook = Coding(weather.attribute("outlook"))
    >>> outlook.encode("Rain"), outlook.encode("fog"), outlook.decode(2)
    (2.0, nan, 'rain')
    """

    attribute: Attribute

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {value: place for place, value in enumerate(self.attribute.domain)}

    @cached_property
    def _loose(self) -> dict[str, int]:
        """Letter case is ignored, unless the declared values differ by it."""
        loose = {folded(value): place for value, place in self._exact.items()}
        digits = {digit: loose[word] for digit, word in TRUTHS.items() if word in loose}
        return digits | loose if len(loose) == len(self._exact) else {}

    def lookup(self, value: Any) -> float:
        """The code of a value, or NaN if it has none."""
        attribute = self.attribute
        if is_unknown(value):
            return math.nan if attribute.blank is None else self.lookup(attribute.blank)
        if not attribute.numeric:
            text = text_of(value)
            place = self._exact[text] if text in self._exact else self._loose.get(folded(text))
            if place is not None or not attribute.edges:
                return math.nan if place is None else float(place)
        try:
            number = math.nan if str(value).strip() in UNKNOWN_MARKS else float(value)
        except (TypeError, ValueError, OverflowError):
            problem = f"{attribute.name!r} is numeric, but {value!r} is not a number"
            raise InputError(problem) from None
        ranged = attribute.edges and not math.isnan(number)
        return float(bisect_left(attribute.edges, number)) if ranged else number

    def encode(self, value: Any) -> float:
        """The code of a new object's value. One that was never declared is unknown."""
        return self.lookup(None) if math.isnan(code := self.lookup(value)) else code

    def code_of(self, value: Any) -> float:
        """The code of a value that a user names, which must be one of ours."""
        if math.isnan(code := self.lookup(value)):
            raise not_found(f"value of {self.attribute.name}", value, self.attribute.domain)
        return code

    def decode(self, code: float) -> Any:
        """The value that a code stands for."""
        if math.isnan(code):
            return None
        return float(code) if self.attribute.numeric else self.attribute.domain[int(code)]
