"""The Gini index, which CART, SLIQ and SPRINT use in place of entropy. It needs no logarithm."""

from decisiontree.core.arrays import Array, branch_sizes, class_totals, proportions, total
from decisiontree.id3.equation import equation
from decisiontree.id3.offers import Tables


@equation(axes=1)
def gini(counts: Array) -> Array:
    """The chance that two objects drawn at random differ in class.

        Gini = 1 - sum of p^2

    >>> round(gini([9, 5]), 4)  # 45/98
    0.4592
    """
    p = proportions(counts)
    return total(p * (1 - p))  # the same sum, and 0 when there are no objects


@equation(axes=2)
def expected_gini(table: Array) -> Array:
    """The branches' Gini indices, weighted by their sizes."""
    return total(proportions(branch_sizes(table)) * gini(table))


@equation(axes=2)
def gini_gain(table: Array) -> Array:
    """How much a test lowers the Gini index."""
    return gini(class_totals(table)) - expected_gini(table)


def gain_by_gini(tables: Tables) -> Array:
    return gini_gain(tables.counts)
