"""Who wins a tie: the first in declared order, be it an attribute, a threshold or a class."""

from collections.abc import Sequence

import numpy as np

from decisiontree.core.arrays import Array

TOLERANCE = 1e-6  # scores closer than this are equal; the value is J48's


def first_best(scores: Sequence[float], tolerance: float = TOLERANCE) -> int:
    """The place of the best score. A later score must be clearly better to take the lead.

    >>> first_best([0.1, 0.3, 0.1 + 0.2])
    1
    """
    best, to_beat = 0, scores[0] + tolerance
    for place, score in enumerate(scores):
        if score > to_beat:
            best, to_beat = place, score + tolerance
    return best


def first_best_of_runs(scores: Array, lengths: Array) -> Array:
    """`first_best` of each run of scores, as places in the whole array.

    >>> first_best_of_runs(np.array([1.0, 5, 5, 2, 0]), lengths=np.array([3, 2])).tolist()
    [1, 3]
    """
    if len(scores) == len(lengths):
        return np.arange(len(scores))
    starts = lengths.cumsum() - lengths
    highest = np.maximum.reduceat(scores, starts)
    contenders = (scores >= highest.repeat(lengths) - 2 * TOLERANCE).nonzero()[0]
    best = contenders[contenders.searchsorted(starts)]
    # The first contender wins, unless it is itself some way behind: those few need the scan.
    for run in (scores[best] < highest - TOLERANCE / 2).nonzero()[0]:
        own = scores[starts[run] :][: lengths[run]]
        records = (own == np.maximum.accumulate(own)).nonzero()[0]  # no other can take the lead
        best[run] = starts[run] + records[first_best(own[records].tolist())]
    return np.asarray(best)


def first_best_of_rows(scores: Array) -> Array:
    """`first_best` along the last axis."""
    width = scores.shape[-1]
    best = first_best_of_runs(scores.ravel(), np.full(scores.size // width, width))
    return np.reshape(best % width, scores.shape[:-1])
