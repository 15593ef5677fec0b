"""Some mistakes cost more than others, as in CLS and C5.0."""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array
from decisiontree.core.counts import Counts
from decisiontree.core.errors import not_found, require
from decisiontree.core.matching import Objects
from decisiontree.core.ties import first_best, first_best_of_rows
from decisiontree.core.tree import Leaf, Tree, classes_of
from decisiontree.id3.predict import class_shares


@frozen
class Costs:
    """The cost of each mistake. One that is not listed costs 1."""

    mistakes: tuple[tuple[str, str, float], ...] = ()  # the actual class, the answer, the cost

    @staticmethod
    def of(costs: Mapping[tuple[str, str], float]) -> "Costs":
        """From {(actual, answer): cost}."""
        require(all(0 <= cost < np.inf for cost in costs.values()), "a cost is a number from 0 up")
        return Costs(tuple((*pair, float(cost)) for pair, cost in costs.items()))

    def matrix(self, classes: Sequence[str]) -> Array:
        """[actual, answer]"""
        costs = 1 - np.eye(len(classes))
        for *pair, cost in self.mistakes:
            for label in (label for label in pair if label not in classes):
                raise not_found("class", label, classes)
            costs[tuple(map(classes.index, pair))] = cost
        return costs

    def leaf(self, counts: Counts, parent: Counts) -> Leaf:
        """For `Method.leaf`: the answer that costs least."""
        costs = np.array(counts if counts.total else parent) @ self.matrix(counts.classes)
        return Leaf(counts.classes[first_best((-costs).tolist())], counts)


@frozen
class CostSensitive:
    """A tree that gives the answer of least expected cost, not the likeliest class.

    >>> from decisiontree import classify
    >>> wary = CostSensitive(figure_2, Costs.of({("N", "P"): 5}))
    >>> classify(figure_2, {}), classify(wary, {})
    ('P', 'N')
    """

    tree: Tree
    costs: Costs

    def __len__(self) -> int:
        return 1

    def predict(self, data: Objects) -> tuple[str | None, ...]:
        classes = classes_of(self.tree)
        shares = class_shares(self.tree, data)[:, :-1]
        cheapest = first_best_of_rows(-shares @ self.costs.matrix(classes))
        return tuple(classes[best] if row.any() else None for best, row in zip(cheapest, shares))
