"""The objects at one place in a growing tree: the paper's collection C."""

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import Counts
from decisiontree.core.errors import require
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import Condition, Path
from decisiontree.core.tree import check_depth


@frozen(eq=False)
class Node:
    """Which rows of the training set are here, how much of each, and how they came."""

    objects: TrainingSet
    rows: Array
    classes: Array
    weights: Array
    counts: Counts
    path: Path
    parent: Counts

    def column(self, attribute: Attribute) -> Array:
        """The encoded value of an attribute for each object here."""
        column: Array = self.objects.column(attribute.name)[self.rows]
        return column

    def child(self, step: Condition, totals: list[float], members: Array, weights: Array) -> "Node":
        """The node one step down: its class counts, its objects' places here, and their weights."""
        check_depth(len(self.path) + 1)
        rows, classes = self.rows[members], self.classes[members]
        counts = Counts(self.counts.classes, tuple(totals))
        return Node(self.objects, rows, classes, weights, counts, (*self.path, step), self.counts)


def root(objects: TrainingSet) -> Node:
    """The node that holds the whole training set."""
    rows = np.flatnonzero(objects.weights)
    require(len(rows), "there are no objects to learn from")
    counts = objects.counts
    return Node(objects, rows, objects.classes[rows], objects.weights[rows], counts, (), counts)
