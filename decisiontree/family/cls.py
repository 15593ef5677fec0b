"""Hunt's Concept Learning System (Hunt, Marin and Stone, 1966), as section 2 describes it.

It looks ahead a fixed number of tests, takes the first step of the cheapest plan, and looks
again. The paper gives no formula, so this one is ours:

    V(S, 0) = the cost of the mistakes of the best leaf
    V(S, d) = the least of that and, over the tests, |S| measurement + V(yes, d-1) + V(no, d-1)
"""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import evolve, field, frozen

from decisiontree.common.errors import not_found, require
from decisiontree.common.frozen import as_tuples
from decisiontree.data.arrays import Array
from decisiontree.family.costs import CheapestLeaf, Costs
from decisiontree.family.search import admitted_tests, outcomes
from decisiontree.id3.collection import Candidate, Collection
from decisiontree.id3.grow import ID3, Method
from decisiontree.id3.information import TOLERANCE
from decisiontree.id3.subsets import value_against_rest
from decisiontree.id3.unknowns import in_proportion
from decisiontree.id3.values import AttributeTest

MOST_WORK = 2e10  # multiplications at the root: about a second
MOST_CELLS = 3e7


@frozen
class Lookahead:
    """A way to `choose`, for tests with two branches."""

    depth: int = 2
    measurement: float = 0.0  # the cost of testing one object
    dearer: tuple[tuple[str, float], ...] = field(default=(), converter=as_tuples)  # by attribute
    costs: Costs = field(factory=Costs)

    def __call__(self, C: Collection, method: Method) -> AttributeTest | None:
        ranked = self.ranked(C, method)
        return ranked[0][0].test if ranked and ranked[0][1] >= TOLERANCE else None

    def ranked(self, C: Collection, method: Method) -> list[tuple[Candidate, float]]:
        """The tests, best first. Each comes with the cost that its best plan saves over a leaf."""
        candidates = self.tests_at(C, method)
        leaf, plans, at_once = self.plans(C, [candidate.test for candidate in candidates])
        # Of equally good plans, take the one that pays soonest, or a useless test could come first.
        order = np.lexsort((at_once.round(6), plans.round(6))).tolist()
        return [(candidates[at], leaf - plans.item(at)) for at in order]

    def value(self, C: Collection, method: Method) -> float:
        """V(S, d): the cost of the best plan."""
        leaf, plans, _ = self.plans(C, [candidate.test for candidate in self.tests_at(C, method)])
        return float(plans.min(initial=leaf))

    def tests_at(self, C: Collection, method: Method) -> list[Candidate]:
        candidates = admitted_tests(C, method)
        tests, objects, classes = len(candidates), len(C.objects), len(C.counts)
        plans = (2 * tests) ** min(self.depth, 99) if tests else 0
        require(
            plans * (objects * classes + 1000) <= 2 * MOST_WORK
            and tests * classes * max(objects, tests * (self.depth > 1)) <= MOST_CELLS,
            f"looking {self.depth} ahead among {tests:,} tests, on {objects:,} objects, would take "
            "too long. Use a smaller --lookahead, or fewer attributes",
        )
        return candidates

    def plans(self, C: Collection, tests: Sequence[AttributeTest]) -> tuple[float, Array, Array]:
        """The costs of a leaf, of the best plan that starts with each test, and of each test."""
        places = {label: place for place, label in enumerate(C.counts.classes)}
        weights = np.array([o.weight for o in C.objects])
        blame = self.costs.matrix(C.counts.classes)[[places[o.label] for o in C.objects]]
        leaf = float((weights @ blame).min())  # `blame` is [object, answer]
        if not tests or not self.depth:
            return leaf, np.full(len(tests), np.inf), np.zeros(len(tests))
        yes = _shares_of_yes(outcomes(C, tests), weights)  # [test, object]
        own, names = dict(self.dearer), [attribute.name for attribute in C.data.attributes]
        for name in own.keys() - names:
            raise not_found("attribute", name, names)
        prices = np.array([own.get(test.attribute.name, self.measurement) for test in tests])
        blame_if_yes = (blame.T[:, None, :] * yes).reshape(-1, len(blame)).T

        def by_test(sets: Array, depth: int) -> Array:
            """[set, test], for sets of objects given as [set, object] weights."""
            measuring = sets.sum(axis=1)[:, None] * prices
            if depth > 1:
                below = [value(s * yes, depth - 1) + value(s * (1 - yes), depth - 1) for s in sets]
                return np.asarray(measuring + below)
            if_yes = (sets @ blame_if_yes).reshape(len(sets), -1, len(tests))
            if_no = (sets @ blame)[:, :, None] - if_yes
            return np.asarray(measuring + if_yes.min(axis=1) + if_no.min(axis=1))

        def value(sets: Array, depth: int) -> Array:
            return np.asarray(
                np.minimum((sets @ blame).min(axis=1), by_test(sets, depth).min(axis=1))
            )

        return leaf, by_test(weights[None], self.depth).ravel(), by_test(weights[None], 1).ravel()


def _shares_of_yes(taken: Array, weights: Array) -> Array:
    """1 or 0 for each test and object. An unknown value gets the share among the known."""
    share: Array = ((taken == 0) @ weights) / ((taken >= 0) @ weights)
    return np.asarray(np.where(taken < 0, share[:, None], taken == 0))


def cls(
    depth: int = 2,
    measurement: float | Mapping[str, float] = 0.0,
    costs: Mapping[tuple[str, str], float] | None = None,
) -> Method:
    """CLS, with a cost for each test (or by attribute) and for each {(actual, answer): cost}."""
    each, by_name = (0.0, measurement) if isinstance(measurement, Mapping) else (measurement, {})
    require(depth >= 0 and min(each, 0, *by_name.values()) == 0, "no depth or cost may be negative")
    mistakes = Costs.of(costs or {})
    return evolve(
        ID3,
        name="CLS",
        nominal=value_against_rest,
        choose=Lookahead(depth, each, tuple(by_name.items()), mistakes),
        send=in_proportion,
        leaf=CheapestLeaf(mistakes),
    )


CLS = cls()
