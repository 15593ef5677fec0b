"""Reasons to make a leaf without scoring any test. Each sees the class counts and the depth."""

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array, total
from decisiontree.core.checks import because
from decisiontree.core.errors import require
from decisiontree.core.ties import TOLERANCE


@because("no object comes here")
def empty(counts: Array, depth: int) -> Array:
    """Section 4: C is empty."""
    return np.asarray(total(counts) == 0)


@because("all its objects are of one class")
def one_class(counts: Array, depth: int) -> Array:
    """Section 4: C contains only objects of one class."""
    return np.asarray(total(counts > 0) == 1)


@frozen
class MaxDepth:
    """Pre-pruning: no path has more than this many tests."""

    levels: int

    def __attrs_post_init__(self) -> None:
        require(self.levels >= 0, "a depth cannot be negative")

    @property
    def reason(self) -> str:
        return f"the depth limit of {self.levels} is reached"

    def __call__(self, counts: Array, depth: int) -> Array:
        return np.full(counts.shape[:-1], depth >= self.levels)


@frozen
class MinObjects:
    """Pre-pruning: a node with fewer objects than this is not divided."""

    least: float

    @property
    def reason(self) -> str:
        return f"it has fewer than {self.least:g} objects"

    def __call__(self, counts: Array, depth: int) -> Array:
        return total(counts) < self.least - TOLERANCE
