"""Section 6's tokens for many objects at once: each test divides a whole column."""

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.matching import Objects, column_of, length
from decisiontree.core.objects import TrainingSet
from decisiontree.core.routes import routes
from decisiontree.core.tests import UNKNOWN
from decisiontree.core.ties import first_best_of_rows
from decisiontree.core.tree import Leaf, Tree, classes_of, tested
from decisiontree.id3.classify import branch_weights
from decisiontree.id3.unknowns import ratios


def class_shares(tree: Tree, data: Objects) -> Array:
    """A row for each object: the share of each of the tree's classes, then the unclassified."""
    sums = {label: np.zeros(length(data)) for label in (*classes_of(tree), None)}
    columns = {attribute.name: column_of(data, attribute) for attribute in tested(tree)}

    def send(tree: Tree, rows: Array, tokens: Array) -> None:
        if isinstance(tree, Leaf):
            for label, share in tree.shares:
                sums[label][rows] += tokens * share
            return
        outcomes = tree.test.outcomes(columns[tree.test.attribute.name][rows])
        shares = ratios(branch_weights(tree)) if UNKNOWN in outcomes else None
        route = routes(outcomes, len(tree.branches), tokens, shares)
        for place, branch in enumerate(tree.branches):
            members, parts = route(place)
            if len(members):
                send(branch, rows[members], parts)

    send(tree, np.arange(length(data)), np.ones(length(data)))
    return np.stack(list(sums.values()), axis=1)


def predict(tree: Tree, data: Objects) -> tuple[str | None, ...]:
    """The class of every object. Columns are matched by name.

    >>> predict(figure_2, weather) == weather.labels
    True
    """
    labels = np.array([*classes_of(tree), None], dtype=object)
    return tuple(labels[first_best_of_rows(class_shares(tree, data))].tolist())


def misclassified(tree: Tree, objects: TrainingSet) -> Array:
    """For each object, whether the tree gets it wrong."""
    return np.array([a != b for a, b in zip(predict(tree, objects), objects.labels)], dtype=bool)
