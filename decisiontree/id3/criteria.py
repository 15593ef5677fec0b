"""Section 7: gain favours attributes with many values. Other ways to rank the tests."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array, branch_sizes, divide, total
from decisiontree.core.objects import TrainingSet
from decisiontree.core.ties import TOLERANCE
from decisiontree.id3.equation import equation
from decisiontree.id3.information import entropy, gain
from decisiontree.id3.noise import surprise
from decisiontree.id3.offers import Tables
from decisiontree.id3.scores import Scores

if TYPE_CHECKING:
    from decisiontree.id3.method import Method


@equation(axes=2)
def split_info(table: Array) -> Array:
    """The bits in the answer to the test itself, whatever the class (section 7).

        IV(A) = - sum over the branches of (p_i + n_i)/(p + n) log2 (p_i + n_i)/(p + n)

    >>> round(split_info([[2, 3], [4, 0], [3, 2]]), 3)  # the paper adds rounded terms: 1.578
    1.577
    """
    return entropy(branch_sizes(table))


@equation(axes=2)
def gain_ratio(table: Array) -> Array:
    """The share of the test's information that is about the class (section 7).

        gain(A) / IV(A)

    >>> round(gain_ratio([[2, 3], [4, 0], [3, 2]]), 3)
    0.156
    """
    return ratio(gain(table), split_info(table))


def ratio(gains: Array, split_infos: Array) -> Array:
    """A test with one branch has no information to share out, so its ratio is 0."""
    return divide(gains * (split_infos > 0), split_infos)


def plain_gain(tables: Tables) -> Array:
    return gain(tables.counts)


def plain_split_info(tables: Tables) -> Array:
    return split_info(tables.counts)


def by_gain(tables: Tables, gains: Array, method: "Method") -> Array:
    """ID3's criterion (section 4)."""
    return gains


def by_gain_ratio(tables: Tables, gains: Array, method: "Method") -> Array:
    """The gain ratio criterion (section 7). The paper uses it with `AverageGain`."""
    return ratio(gains, method.split_info(tables))


def by_chi_square(tables: Tables, gains: Array, method: "Method") -> Array:
    """Hart's criterion: the most confidence that the class depends on the test (section 7).

    The statistic is trustworthy only where every expected count is above 4.
    """
    return surprise(tables.counts)


def every_attribute(objects: TrainingSet) -> Array:
    return np.ones(len(objects.attributes), bool)


@frozen
class AverageGain:
    """Keep the tests of at least average gain, since a tiny IV inflates a ratio (section 7)."""

    slack: float = TOLERANCE
    counted: Callable[[TrainingSet], Array] = every_attribute
    reason = "its gain is below the average"

    def average(self, gains: Array, standing: Array, objects: TrainingSet) -> Array:
        """Infinite if there is nothing to average, so that no test passes."""
        among = standing & self.counted(objects)
        return np.where(total(among) > 0, divide(total(gains * among), total(among)), np.inf)

    def __call__(self, scores: Scores, standing: Array, objects: TrainingSet) -> Array:
        average = self.average(scores.gain, standing, objects)
        return scores.gain >= average[..., None] - self.slack
