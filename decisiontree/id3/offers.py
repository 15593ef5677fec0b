"""Sections 4 and 7: the tests that an attribute offers at a node, and the table of each."""

from collections.abc import Callable

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array, branch_sizes, total
from decisiontree.core.attributes import Attribute
from decisiontree.core.checks import because
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally
from decisiontree.core.tests import AttributeTest, ByValue, Threshold
from decisiontree.id3.unknowns import Shares, filled


@frozen(eq=False)
class Offer:
    """All the tests of one attribute at one node."""

    attribute: Attribute
    known: Array  # [test, branch, class]
    unknown: Array  # [class]
    rows: int
    test: Callable[[int], AttributeTest]  # the test that goes with each table

    @staticmethod
    def of(tally: Tally, tables: Array, test: Callable[[int], AttributeTest]) -> "Offer":
        return Offer(tally.attribute, tables, tally.unknown, tally.rows, test)

    def __len__(self) -> int:
        return len(self.known) if self.known.size else 0


@frozen(eq=False)
class Tables:
    """Many offers' tables in one stack, scored in one call. A method's rules see only this."""

    known: Array  # [test, branch, class]: the objects whose value is known
    unknown: Array  # [test, class]: the others
    counts: Array  # [test, branch, class]: the known, plus any unknowns spread among them
    rows: Array  # [test]: the rows whose value is known, whatever their weights
    numeric: bool
    objects: TrainingSet

    @staticmethod
    def of(
        known: Array, unknown: Array, rows: Array, numeric: bool, objects: TrainingSet, by: Shares
    ) -> "Tables":
        return Tables(known, unknown, filled(known, unknown, by), rows, numeric, objects)

    def take(self, at: Array) -> "Tables":
        if len(at) == len(self.rows):
            return self
        parts = self.known[at], self.unknown[at], self.counts[at], self.rows[at]
        return Tables(*parts, self.numeric, self.objects)


@because("it does not divide the objects")
def divides(tables: Tables) -> Array:
    """ID3 admits any test that sends objects down at least two branches (section 4)."""
    return total(branch_sizes(tables.known) > 0) >= 2


def by_value(tally: Tally) -> Offer:
    """One test, with a branch for each value (section 4)."""
    return Offer.of(tally, tally.known[None], lambda _: ByValue(tally.attribute))


def cuts(known: Array) -> Array:
    """The two-branch table for each place where a list of values can be cut.

    >>> cuts(np.array([[1, 0], [1, 1], [0, 2]])).tolist()
    [[[1, 0], [1, 3]], [[2, 1], [0, 2]]]
    """
    so_far = known.cumsum(axis=0)
    return np.array([so_far[:-1], so_far[-1:] - so_far[:-1]]).swapaxes(0, 1)


def midpoint(lower: float, upper: float) -> float:
    """Halfway between two values, without overflow; the lower, if there is no room between."""
    halfway = lower / 2 + upper / 2
    return halfway if lower <= halfway < upper else lower


def at_midpoint(lower: float, upper: float, values: Array) -> float:
    """The paper's threshold (section 7), without the noise in a float's last digits.

    >>> midpoint(0.1, 0.2), at_midpoint(0.1, 0.2, np.array([0.1, 0.2]))
    (0.15000000000000002, 0.15)
    """
    rounded = float(f"{midpoint(lower, upper):.15g}")
    return rounded if lower <= rounded < upper else midpoint(lower, upper)


def differ(lower: Array, upper: Array, half_range: Array) -> Array:
    """Any two different numbers can be told apart."""
    return lower < upper


@frozen
class Thresholds:
    """A test between each pair of neighbouring values of a numeric attribute (section 7)."""

    place: Callable[[float, float, Array], float] = at_midpoint
    apart: Callable[[Array, Array, Array], Array] = differ

    def __call__(self, tally: Tally, objects: TrainingSet) -> Offer:
        everywhere = objects.distinct[objects.place(tally.attribute.name)]
        lower, upper = tally.values[:-1], tally.values[1:]
        gaps = self.apart(lower, upper, half_range(everywhere)).nonzero()[0]

        def test(cut: int) -> Threshold:
            between = lower.item(gaps[cut]), upper.item(gaps[cut])
            return Threshold(tally.attribute, self.place(*between, everywhere))

        return Offer.of(tally, cuts(tally.known)[gaps], test)


def half_range(values: Array) -> Array:
    """Half the distance from the first value to the last. The whole could overflow."""
    return np.array(values.item(-1) / 2 - values.item(0) / 2 if len(values) else 0.0)
