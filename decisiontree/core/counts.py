"""Counts with their labels. A count is a sum of weights, so it can be a fraction."""

from typing import Any

import numpy as np
from attrs import field, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.display import Displayed
from decisiontree.core.ties import TOLERANCE, first_best


@frozen
class Counts(Displayed):
    """The number of objects in each class: the paper's p and n.

    >>> counts = Counts(("P", "N"), (9.0, 5.0))
    >>> counts.total, counts.majority, counts["N"]
    (14.0, 'P', 5.0)
    """

    classes: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()
    total: float = field(init=False, eq=False, repr=False)
    errors: float = field(init=False, eq=False, repr=False)  # if the majority class is the answer

    @total.default
    def _total(self) -> float:
        return sum(self.weights, 0.0)

    @errors.default
    def _errors(self) -> float:
        return self.total - max(self.weights) if self.weights else 0.0

    @staticmethod
    def of(labels: tuple[str, ...], classes: Array, weights: Array) -> "Counts":
        """Count objects, given the class number and the weight of each."""
        sums = np.bincount(classes, weights, len(labels)).astype(float, copy=False)
        return Counts(labels, tuple(sums.tolist()))

    def __getitem__(self, label: str | None) -> float:
        return self.weights[self.classes.index(label)] if label in self.classes else 0.0

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.weights, dtype=dtype)

    @property
    def majority(self) -> str:
        """The commonest class; on a tie, the first."""
        return self.classes[first_best(self.weights, TOLERANCE * min(self.total, 1))]


@frozen
class CountTable(Displayed):
    """The table that a student draws: a row for each branch of a test, a column for each class."""

    attribute: str
    branches: tuple[str, ...]
    classes: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.rows, dtype=dtype)


def as_rows(table: Array) -> tuple[tuple[float, ...], ...]:
    """A table as plain numbers."""
    return tuple(map(tuple, table.tolist()))
