"""Counting a node's objects by value and class. All that follows sees only these counts."""

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.node import Node
from decisiontree.core.tests import ByValue


@frozen(eq=False)
class Tally:
    """One attribute at one node: the class counts for each value, and for the unknowns."""

    attribute: Attribute
    values: Array  # encoded, in order: all the declared values, or the numbers that occur here
    known: Array  # [value, class]
    unknown: Array  # [class]
    rows: int  # how many rows have a known value, whatever their weights


def cross(node: Node, outcomes: Array, width: int) -> tuple[Array, Array]:
    """The node's class counts for each outcome, and for the objects whose outcome is UNKNOWN."""
    classes = len(node.counts.classes)
    cell = (outcomes + 1) * classes + node.classes  # UNKNOWN is -1, so it comes first
    table = np.bincount(cell, node.weights, (width + 1) * classes).reshape(-1, classes)
    return table[1:], table[0]


def tally(node: Node, attribute: Attribute) -> Tally:
    column = node.column(attribute)
    missing = np.isnan(column)
    if attribute.numeric:
        values = np.unique(column[~missing])
        places = np.where(missing, -1, values.searchsorted(column))
    else:
        values = np.arange(len(attribute.domain))
        places = ByValue(attribute).outcomes(column)
    known, unknown = cross(node, places, len(values))
    return Tally(attribute, values, known, unknown, len(column) - int(np.count_nonzero(missing)))
