"""Counting a node's objects by value and class. All that follows sees only these counts."""

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.node import Node
from decisiontree.core.tests import UNKNOWN, AttributeTest, width


@frozen(eq=False)
class Tally:
    """One attribute at one node: the class counts for each value, and for the unknowns."""

    attribute: Attribute
    values: Array  # encoded, in order: all the declared values, or the numbers that occur here
    known: Array  # [value, class]
    unknown: Array  # [class]
    rows: int  # how many rows have a known value, whatever their weights


def tabulate(
    outcomes: Array, classes: Array, weights: Array, shape: tuple[int, int]
) -> tuple[Array, Array]:
    """The class counts for each outcome, and for the objects whose outcome is UNKNOWN."""
    rows, columns = shape
    cell = (outcomes + 1) * columns + classes  # UNKNOWN is -1, so it comes first
    sums = np.bincount(cell, weights, (rows + 1) * columns).astype(float, copy=False)
    return sums[columns:].reshape(shape), sums[:columns]


def cross(node: Node, test: AttributeTest) -> tuple[Array, Array]:
    """The known and the unknown counts of one test at a node."""
    outcomes = test.outcomes(node.column(test.attribute))
    return tabulate(outcomes, node.classes, node.weights, (width(test), len(node.counts.classes)))


def tally(node: Node, attribute: Attribute) -> Tally:
    column = node.column(attribute)
    known = ~np.isnan(column)
    values = np.unique(column[known]) if attribute.numeric else np.arange(len(attribute.domain))
    places = np.where(known, values.searchsorted(column), UNKNOWN)
    tables = tabulate(places, node.classes, node.weights, (len(values), len(node.counts.classes)))
    return Tally(attribute, values, *tables, int(np.count_nonzero(known)))
