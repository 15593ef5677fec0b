"""Section 5: telling a relevant attribute from chance."""

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import (
    TINY,
    Array,
    all_cells,
    branch_sizes,
    class_totals,
    divide,
    outer,
    proportions,
    total,
)
from decisiontree.core.checks import because
from decisiontree.core.errors import require
from decisiontree.id3.equation import equation
from decisiontree.id3.information import gain
from decisiontree.id3.offers import Tables


def expected_counts(table: Array) -> Array:
    """The table if the attribute were irrelevant: p'_i = p (p_i + n_i)/(p + n) (section 5)."""
    return outer(proportions(branch_sizes(table)), class_totals(table))


@equation(axes=2)
def chi_square(table: Array) -> Array:
    """How far the counts are from those of an irrelevant attribute (section 5).

        sum over the branches of (p_i - p'_i)^2 / p'_i + (n_i - n'_i)^2 / n'_i

    >>> round(chi_square([[2, 3], [4, 0], [3, 2]]), 3)
    3.547
    """
    expected = expected_counts(table)
    return total(all_cells(divide((table - expected) ** 2, expected)))


@equation(axes=2)
def degrees_of_freedom(table: Array) -> Array:
    """The paper's v - 1, for any number of classes. We leave out empty rows and columns."""
    rows, columns = total(branch_sizes(table) > 0), total(class_totals(table) > 0)
    return np.asarray(np.maximum(rows - 1, 0) * np.maximum(columns - 1, 0))


@equation(axes=2)
def surprise(table: Array) -> Array:
    """-log10 of the chance that an irrelevant attribute gives so large a chi-square.

    A confidence of 99% is a surprise of 2. On a large table every confidence rounds to 1,
    while surprises can still be ranked.
    """
    from scipy.special import gammaincc, gammaln, xlogy  # slow to import, and seldom needed

    k, x = np.maximum(degrees_of_freedom(table), 1) / 2, chi_square(table) / 2
    chance = gammaincc(k, x)
    far_tail = xlogy(k - 1, x + TINY) - x - gammaln(k)  # log(chance), where chance underflows
    return np.asarray(-np.where(chance > TINY, np.log(chance + TINY), far_tail) / np.log(10))


@equation(axes=2)
def confidence(table: Array) -> Array:
    """The confidence with which we can deny that the attribute is irrelevant (section 5).

    >>> round(confidence([[2, 3], [4, 0], [3, 2]]), 2)
    0.83
    """
    return np.asarray(1 - 10.0 ** -surprise(table))


@because("")
def always_relevant(tables: Tables) -> Array:
    """Without noise there is nothing to screen out."""
    return np.ones(len(tables.counts), bool)


@frozen
class ChiSquareStop:
    """Test an attribute only if its irrelevance can be rejected with confidence (section 5)."""

    level: float = 0.99

    def __attrs_post_init__(self) -> None:
        require(0.5 <= self.level < 1, "give a confidence, such as 0.95 for significance at 0.05")

    @property
    def reason(self) -> str:
        return f"chi-square cannot rule out chance with {100 * self.level:g}% confidence"

    def __call__(self, tables: Tables) -> Array:
        return confidence(tables.counts) >= self.level


@frozen
class GainThreshold:
    """Test an attribute only if it gains this many bits (section 5).

    The paper rejects this: a threshold that keeps out noise keeps out relevant attributes too.
    """

    bits: float

    @property
    def reason(self) -> str:
        return f"it gains less than {self.bits:g} bits"

    def __call__(self, tables: Tables) -> Array:
        return gain(tables.counts) >= self.bits
