"""The smallest correct tree (section 3), by exhaustive search. Only small tables allow it."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from attrs import evolve, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.errors import require
from decisiontree.core.node import Node
from decisiontree.core.tests import ByValue, width
from decisiontree.family.search import admitted_tests, candidates, offers_at
from decisiontree.id3.choose import NOTHING_TO_TEST, Choice, Split, early_stop
from decisiontree.id3.method import ID3, Method
from decisiontree.id3.offers import Offer

MOST_SETS = 300_000
MOST_CUTS = 100  # the search goes as deep as there are thresholds


@frozen
class Exhaustive:
    """A way to `choose`: the test that begins the tree with the fewest nodes."""

    score_name = "count of nodes saved"

    def __call__(self, node: Node, method: Method) -> Choice:
        if stop := early_stop(node, method):
            return stop
        complete = not node.objects.incomplete[node.rows].any()
        require(complete, "the search for the smallest tree needs every value to be known")
        offers = offers_at(node, method)
        require(
            min(2 ** len(node.rows), math.prod(map(_ways, offers))) <= MOST_SETS,
            f"an exhaustive search could meet more than {MOST_SETS:,} sets of objects, and would "
            "take too long. Use fewer objects or attributes",
        )
        cuts = sum(len(offer) for offer in offers if offer.attribute.numeric)
        require(
            cuts <= MOST_CUTS or len(node.rows) <= MOST_CUTS,
            f"an exhaustive search can try at most {MOST_CUTS} thresholds. Use fewer objects",
        )
        if not (tests := admitted_tests(offers, node, method)):
            return NOTHING_TO_TEST
        outcomes = [test.outcomes(node.column(test.attribute)) for test in tests]
        divisions = [
            [_set(o == branch) for branch in range(width(t))] for t, o in zip(tests, outcomes)
        ]
        sizes = smallest_sizes(
            divisions, [_set(node.classes == c) for c in set(node.classes.tolist())]
        )
        ranked = sorted(range(len(tests)), key=sizes.__getitem__)
        rivals = candidates(tests, [float(max(sizes) - s) for s in sizes], ranked, node, method)
        winner, *others = (c for c in rivals if c.score == max(sizes) - min(sizes))
        return Split(winner.test, rivals, tuple(c.test.attribute.name for c in others))


def smallest_sizes(divisions: Sequence[Sequence[int]], classes: Sequence[int]) -> list[int]:
    """The size of the smallest tree that starts with each test. A set of objects is a bit mask."""

    @cache
    def smallest(objects: int) -> int:
        if any(objects & members == objects for members in classes):
            return 1
        parted = ([objects & branch for branch in branches] for branches in divisions)
        sizes = [
            1 + sum(map(smallest, parts)) for parts in parted if len(parts) - parts.count(0) > 1
        ]
        return min(sizes, default=1)

    return [1 + sum(map(smallest, branches)) for branches in divisions]


def _set(mask: Array) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())


def _ways(offer: Offer) -> int:
    """How many different conditions on one attribute a path can end up with."""
    if offer.attribute.numeric:
        return (len(offer) + 1) * (len(offer) + 2) // 2
    values = len(offer.attribute.domain)
    return values + 1 if isinstance(offer.test(0), ByValue) else 1 << values


SMALLEST = evolve(ID3, name="Smallest tree", choose=Exhaustive())
