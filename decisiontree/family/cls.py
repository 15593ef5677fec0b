"""Hunt's Concept Learning System (Hunt, Marin and Stone, 1966), as section 2 describes it.

It looks ahead a fixed number of tests, takes the first step of the cheapest plan, and looks
again. The paper gives no formula, so this one is ours:

    V(S, 0) = the cost of the mistakes of the best leaf
    V(S, d) = the least of that and, over the tests, |S| measurement + V(yes, d-1) + V(no, d-1)
"""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import evolve, field, frozen

from decisiontree.core.arrays import Array, total
from decisiontree.core.errors import require
from decisiontree.core.node import Node
from decisiontree.core.tests import UNKNOWN, AttributeTest
from decisiontree.core.ties import TOLERANCE
from decisiontree.family.costs import Costs
from decisiontree.family.search import admitted_tests, candidates, offers_at
from decisiontree.id3.choose import Choice, Split, Stop, early_stop
from decisiontree.id3.method import ID3, Method
from decisiontree.id3.subsets import value_against_rest
from decisiontree.id3.unknowns import in_proportion

MOST_WORK = 2e10  # multiplications at the root: about a second
MOST_CELLS = 3e7


@frozen
class Lookahead:
    """A way to `choose`, for tests with two branches."""

    depth: int = 2
    measurement: float = 0.0  # the cost of testing one object
    dearer: tuple[tuple[str, float], ...] = ()  # attributes with costs of their own
    costs: Costs = field(factory=Costs)
    score_name = "cost saved"

    def __call__(self, node: Node, method: Method) -> Choice:
        if stop := early_stop(node, method):
            return stop
        tests = self.tests_at(node, method)
        leaf, plans = self.plans(node, tests, self.depth)
        _, at_once = self.plans(node, tests, 1)
        # Of equally good plans, take the one that pays soonest, or a useless test could come first.
        ranked = np.lexsort((at_once.round(6), plans.round(6))).tolist()
        rivals = candidates(tests, (leaf - plans).tolist(), ranked, node, method)
        if not tests or plans[ranked[0]] > leaf - TOLERANCE:
            return Stop(f"no plan of up to {self.depth} tests costs less than a leaf", rivals)
        return Split(tests[ranked[0]], rivals)

    def value(self, node: Node, method: Method) -> float:
        """V(S, d): the cost of the best plan."""
        leaf, plans = self.plans(node, self.tests_at(node, method), self.depth)
        return float(plans.min(initial=leaf))

    def tests_at(self, node: Node, method: Method) -> list[AttributeTest]:
        offers = offers_at(node, method)
        tests, objects, classes = sum(map(len, offers)), len(node.rows), len(node.counts.classes)
        plans = (2 * tests) ** min(self.depth, 99) if tests else 0
        require(
            plans * (objects * classes + 1000) <= 2 * MOST_WORK
            and tests * classes * max(objects, tests * (self.depth > 1)) <= MOST_CELLS,
            f"looking {self.depth} ahead among {tests:,} tests, on {objects:,} objects, would take "
            "too long. Use a smaller --lookahead, or fewer attributes",
        )
        return admitted_tests(offers, node, method)

    def plans(self, node: Node, tests: Sequence[AttributeTest], depth: int) -> tuple[float, Array]:
        """The cost of a leaf, and of the best plan that starts with each test."""
        blame = self.costs.matrix(node.counts.classes)[node.classes]  # [object, answer]
        leaf = float((node.weights @ blame).min())
        if not tests or not depth:
            return leaf, np.full(len(tests), np.inf)
        yes = np.array([_share_of_yes(test, node) for test in tests])  # [test, object]
        own = {node.objects.attribute(name): cost for name, cost in self.dearer}
        prices = np.array([own.get(test.attribute, self.measurement) for test in tests])
        blame_if_yes = (blame.T[:, None, :] * yes).reshape(-1, len(blame)).T

        def by_test(sets: Array, depth: int) -> Array:
            """[set, test], for sets of objects given as [set, object] weights."""
            measuring = total(sets)[:, None] * prices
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

        return leaf, by_test(node.weights[None], depth).ravel()


def _share_of_yes(test: AttributeTest, node: Node) -> Array:
    """1 or 0 for each object; for an unknown value, the share among the known."""
    outcomes = test.outcomes(node.column(test.attribute))
    share = node.weights @ (outcomes == 0) / (node.weights @ (outcomes != UNKNOWN))
    return np.where(outcomes == UNKNOWN, float(share), np.equal(outcomes, 0))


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
        leaf=mistakes.leaf,
    )


CLS = cls()
