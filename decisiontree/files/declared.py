"""Holding a column to what its file declares, for ARFF and C4.5's format alike."""

import math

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


def _number(word: str, column: Column) -> float:
    try:
        if math.isfinite(value := float(word)) and "_" not in word:
            return value
    except ValueError:
        pass
    raise column.fault(word, "is not a number")
