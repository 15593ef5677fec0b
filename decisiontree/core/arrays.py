"""Names for the array operations, so that no formula shows an axis.

The last axis is always the class. In a table, the axis before it is the branch. Any axes
before those hold many tables, which every equation then scores in one call.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

TINY = 1e-300  # stands in for zero where only 0/0 or 0 log 0 can result


def total(counts: Array) -> Array:
    """The sum along the last axis: p + n."""
    return np.asarray(np.add.reduce(counts, axis=-1))


def branch_sizes(table: Array) -> Array:
    """The number of objects in each branch: p_i + n_i."""
    return total(table)


def class_totals(table: Array) -> Array:
    """The number of objects in each class: p and n."""
    return np.asarray(np.add.reduce(table, axis=-2))


def table_size(table: Array) -> Array:
    """The number of objects in a table."""
    return total(class_totals(table))


def all_cells(table: Array) -> Array:
    """The cells of a table, in one row."""
    return table.reshape(*table.shape[:-2], -1)


def outer(by_branch: Array, by_class: Array) -> Array:
    """The table of products of a figure for each branch and a figure for each class."""
    return np.asarray(by_branch[..., :, None] * by_class[..., None, :])


def divide(part: Array, whole: Array) -> Array:
    """Division of counts, in which 0/0 is 0."""
    return np.asarray(part / (whole + TINY))


def proportions(counts: Array) -> Array:
    """Each count as a share of the total: p/(p + n) and n/(p + n)."""
    return divide(counts, total(counts)[..., None])


def log2(p: Array) -> Array:
    """The logarithm, kept finite so that 0 log 0 is 0."""
    return np.asarray(np.log2(p + TINY))


def read_only(values: ArrayLike, dtype: type) -> Array:
    """A copy that cannot be changed."""
    copy: Array = np.array(values, dtype=dtype, order="C")
    copy.flags.writeable = False
    return copy
