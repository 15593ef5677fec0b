"""Where C4.5 cuts a numeric attribute."""

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.id3.offers import midpoint

LEAST_GAP = 1e-5  # J48's


def at_training_value(lower: float, upper: float, values: Array) -> float:
    """The largest training value not above the midpoint, so the tree shows only real values.

    >>> at_training_value(70, 85, np.array([65.0, 70, 75, 78, 85]))
    75.0
    """
    return float(values.item(values.searchsorted(midpoint(lower, upper), side="right") - 1))


def clearly_apart(lower: Array, upper: Array, half_range: Array) -> Array:
    """Values that differ only by rounding are one value, and no cut goes between them.

    We depart from J48, whose fixed gap finds no cut at all in data measured in small units:
    our gap shrinks with the value and with the attribute's range.
    """
    gap = np.minimum(LEAST_GAP * np.abs(lower), np.minimum(LEAST_GAP, half_range / 500))
    return np.asarray(lower + gap < upper)
