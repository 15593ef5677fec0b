"""Sending objects down the branches of a test, whole or in part."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.tests import UNKNOWN

Route: TypeAlias = Callable[[int], tuple[Array, Array]]


def routes(outcomes: Array, branches: int, weights: Array, shares: Array | None) -> Route:
    """For any branch, the places of the objects that take it, and their weights there.

    `shares[branch]` is how much of each unknown object takes it. None says that there are none.
    """
    places = places_by_outcome(outcomes, branches)
    unknown = None if shares is None else places(UNKNOWN)

    def route(branch: int) -> tuple[Array, Array]:
        known = places(branch)
        if shares is None or unknown is None:
            return known, weights[known]
        parts = weights[unknown] * shares[branch]
        some = parts.nonzero()
        return np.concatenate([known, unknown[some]]), np.concatenate([weights[known], parts[some]])

    return route


def places_by_outcome(outcomes: Array, branches: int) -> Callable[[int], Array]:
    """Where each outcome from -1 up occurs. For many branches, one sort beats a search for each."""
    if branches <= 50:
        return lambda outcome: (outcomes == outcome).nonzero()[0]
    order = outcomes.argsort(kind="stable")
    edges = outcomes[order].searchsorted(np.arange(-1, branches + 1))
    return lambda outcome: order[edges[outcome + 1] : edges[outcome + 2]]
