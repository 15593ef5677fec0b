"""What many nodes would cost as leaves. The scalar rule is asked once for each pair of counts."""

from collections.abc import Callable
from functools import cache

import numpy as np

from decisiontree.data.arrays import Array

SMALL = 128  # most nodes hold a whole number of cases below this
FEW_NODES = 100  # for fewer, looking in a table is not worth the calls


def totals_and_errors(counts: Array) -> tuple[Array, Array]:
    """`Counts.total` and `Counts.errors` for each row of an array."""
    if counts.shape[1] > SMALL:
        totals = counts.sum(axis=1)
        return totals, totals - counts.max(axis=1)
    by_class = np.ascontiguousarray(counts.T)  # NumPy is slow along a short axis
    totals = by_class.sum(axis=0)
    return totals, totals - by_class.max(axis=0)


class LeafCosts:
    """A function of a leaf's cases and errors, which remembers its answers."""

    def __init__(self, rule: Callable[[float, float], float]) -> None:
        self.of_one = cache(rule)
        self.table = np.full(SMALL * SMALL, np.nan)

    def __call__(self, totals: Array, errors: Array) -> Array:
        if len(totals) < FEW_NODES:
            return self.one_by_one(totals, errors)
        small = (totals < SMALL) & (totals == np.floor(totals)) & (errors == np.floor(errors))
        places = ((totals * SMALL + errors) * small).astype(np.intp)
        wanted = np.bincount(places).nonzero()[0]
        new = wanted[np.isnan(self.table[wanted])]
        self.table[new] = self.one_by_one(*np.divmod(new, float(SMALL)))
        costs, others = self.table[places], (~small).nonzero()[0]
        costs[others] = self.one_by_one(totals[others], errors[others])
        return np.asarray(costs)

    def one_by_one(self, totals: Array, errors: Array) -> Array:
        return np.fromiter(map(self.of_one, totals.tolist(), errors.tolist()), float, len(totals))
