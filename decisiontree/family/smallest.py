"""The smallest correct tree (section 3), by exhaustive search. Only small tables allow it."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from attrs import evolve, frozen
from toolz import groupby

from decisiontree.common.errors import require
from decisiontree.data.arrays import Array
from decisiontree.family.search import admitted_tests, outcomes
from decisiontree.id3.collection import Candidate, Collection
from decisiontree.id3.grow import ID3, Method
from decisiontree.id3.values import AttributeTest, ByValue

MOST_SETS = 300_000
MOST_CUTS = 100  # the search goes as deep as there are thresholds


@frozen
class Exhaustive:
    """A way to `choose`: the test that begins the tree with the fewest nodes."""

    def __call__(self, C: Collection, method: Method) -> AttributeTest | None:
        ranked = self.ranked(C, method)
        return ranked[0][0].test if ranked else None

    def ranked(self, C: Collection, method: Method) -> list[tuple[Candidate, float]]:
        """The tests, best first. Each comes with the nodes that it saves over the worst test."""
        complete = not any(None in o.description.values() for o in C.objects)
        require(complete, "the search for the smallest tree needs every value to be known")
        candidates = admitted_tests(C, method)
        tests = [candidate.test for candidate in candidates]
        by_attribute = groupby(lambda test: test.attribute.name, tests).values()
        require(
            min(2 ** len(C.objects), math.prod(map(_ways, by_attribute))) <= MOST_SETS,
            f"an exhaustive search could meet more than {MOST_SETS:,} sets of objects, and would "
            "take too long. Use fewer objects or attributes",
        )
        cuts = sum(test.attribute.numeric for test in tests)
        require(
            cuts <= MOST_CUTS or len(C.objects) <= MOST_CUTS,
            f"an exhaustive search can try at most {MOST_CUTS} thresholds. Use fewer objects",
        )
        divisions = [
            [_set(taken == branch) for branch in range(len(test.labels))]
            for test, taken in zip(tests, outcomes(C, tests))
        ]
        labels = np.array([o.label for o in C.objects], dtype=object)
        sizes = smallest_sizes(divisions, [_set(labels == label) for label in set(labels)])
        order = sorted(range(len(tests)), key=sizes.__getitem__)
        return [(candidates[at], float(max(sizes) - sizes[at])) for at in order]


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


def _ways(tests: Sequence[AttributeTest]) -> int:
    """How many different conditions a path can end up with, given all the tests of an attribute."""
    if tests[0].attribute.numeric:
        return (len(tests) + 1) * (len(tests) + 2) // 2
    values = len(tests[0].attribute.domain)
    return values + 1 if isinstance(tests[0], ByValue) else 1 << values


SMALLEST = evolve(ID3, name="Smallest tree", choose=Exhaustive())
