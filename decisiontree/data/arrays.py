"""A few operations on NumPy arrays. A *run* is a stretch of neighbouring items in one array."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from decisiontree.id3.information import TOLERANCE, best

Array: TypeAlias = NDArray[Any]


def starts_of(lengths: Array) -> Array:
    """Where each run begins, if the runs follow each other."""
    starts: Array = np.add.accumulate(lengths) - lengths
    return starts


def spans(starts: Array, lengths: Array) -> Array:
    """The places of all the items in some runs.

    >>> spans(starts=np.array([7, 2]), lengths=np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    places: Array = (starts - starts_of(lengths)).repeat(lengths)
    places += np.arange(len(places))
    return places


def best_of_runs(figures: Array, lengths: Array) -> Array:
    """What `best` would choose from each run, as places in the whole array. No run is empty.

    >>> best_of_runs(np.array([1.0, 5, 5, 2, 0]), lengths=np.array([3, 2])).tolist()
    [1, 3]
    """
    places, close = leaders_of_runs(figures, lengths)
    starts = starts_of(lengths)
    for run in close.nonzero()[0]:
        own = figures[starts[run] :][: lengths[run]]
        records = (own == np.maximum.accumulate(own)).nonzero()[0]  # no other can take the lead
        places[run] = starts[run] + best(records.tolist(), key=own.item)
    return places


def leaders_of_runs(figures: Array, lengths: Array) -> tuple[Array, Array]:
    """The first figure near the top of each run, and whether `best` might prefer a later one."""
    starts = starts_of(lengths)
    highest = np.maximum.reduceat(figures, starts)
    near = (figures >= (highest - 2 * TOLERANCE).repeat(lengths)).nonzero()[0]
    places = near[near.searchsorted(starts)]
    return places, figures[places] < highest - TOLERANCE / 2


def best_of_rows(figures: Array) -> Array:
    """What `best` would choose from each row of a two-dimensional array."""
    rows, width = figures.shape
    highest = np.maximum.reduce(figures, axis=1)
    places: Array = (figures >= (highest - 2 * TOLERANCE)[:, None]).argmax(axis=1)
    for row in (figures[np.arange(rows), places] < highest - TOLERANCE / 2).nonzero()[0]:
        places[row] = best(range(width), key=figures[row].item)
    return places


def tabulate(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Array:
    """A table of counts, given the row, the column and the weight of each object."""
    sums = np.zeros(shape)
    np.add.at(sums.ravel(), (rows * shape[1] + columns).ravel(), np.asarray(weights, float).ravel())
    return sums
