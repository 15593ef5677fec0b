"""Holding a column to what its file declares, for ARFF and C4.5's format alike."""

import math
import re

from attrs import evolve

from decisiontree.common.errors import listed
from decisiontree.files.sheet import Column
from decisiontree.id3.values import Attribute


def declared_column(column: Column, attribute: Attribute | None, aside: str | None) -> Column:
    if attribute and attribute.numeric:
        column = column.reworded([None if w is None else _number(w, column) for w in column.words])
    elif attribute:
        allowed = {None, *attribute.domain}
        for word in (word for word in column.words if word not in allowed):
            raise column.fault(word, f"is not one of its values: {listed(attribute.domain)}")
    return evolve(column, declared=attribute, aside=aside)


def _number(word: str, column: Column) -> float | None:
    """As Java reads it, so that 2.5f is 2.5, and NaN is unknown."""
    try:
        bare = re.sub(r"(?<=[\d.])[dDfF]$", "", word) if word[-1:].isalpha() else word
        value = float.fromhex(bare) if "p" in bare and "0x" in bare else float(bare)
        if not math.isinf(value) and "_" not in word:
            return None if math.isnan(value) else value
    except (ValueError, OverflowError):
        pass
    raise column.fault(word, "is not a number")
