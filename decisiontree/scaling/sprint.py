"""SPRINT (Shafer, Agrawal and Mehta, 1996): SLIQ without its one shared class list.

Each node owns a sorted list for each attribute, and every record carries its own class. The
lists can be dealt among shards, which need exchange only histograms. Here the shards take
turns: this shows the method, and is not a way to go faster.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from attrs import evolve, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import Counts
from decisiontree.core.errors import require
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally, tabulate
from decisiontree.core.tests import UNKNOWN, AttributeTest, width
from decisiontree.core.tree import Decision, Tree, check_depth
from decisiontree.id3.choose import Split, best_test, choose
from decisiontree.id3.method import Method, ready
from decisiontree.id3.partition import sent
from decisiontree.scaling.sliq import SLIQ


@frozen(eq=False)
class AttributeList:
    """One shard's records of one attribute at one node, sorted by value, with unknowns last."""

    values: Array
    classes: Array
    weights: Array
    rows: Array

    def keeping(self, shares: Array) -> "AttributeList":
        """The records with a share in some branch. Dropping others leaves the order as it is."""
        kept = shares.nonzero()
        weights = self.weights[kept] * shares[kept]
        return AttributeList(self.values[kept], self.classes[kept], weights, self.rows[kept])


Lists: TypeAlias = Sequence[Sequence[AttributeList]]  # [attribute][shard]


@frozen
class ByLists:
    """A `Method.grower` that deals the lists among so many shards."""

    shards: int = 1

    def __call__(self, objects: TrainingSet, method: Method) -> Tree:
        return grow_by_lists(objects, method, self.shards)


SPRINT = evolve(SLIQ, name="SPRINT", grower=ByLists())


def attribute_lists(objects: TrainingSet, shards: int) -> Lists:
    """Sort each attribute once, and give each shard a stretch of it."""
    rows = root(objects).rows
    return [
        [
            AttributeList(column[part], objects.classes[part], objects.weights[part], part)
            for part in np.array_split(rows[np.argsort(column[rows])], shards)
        ]
        for column in objects.cells
    ]


def histogram(attribute: Attribute, shards: Sequence[AttributeList], classes: int) -> Tally:
    """Each shard counts its own records, and the counts add up."""
    everything = np.concatenate([shard.values for shard in shards])
    seen = everything[~np.isnan(everything)]
    values = np.arange(len(attribute.domain))
    if attribute.numeric:
        values = np.concatenate([seen[:1], seen[1:][seen[1:] > seen[:-1]]])
    places = (np.where(np.isnan(s.values), UNKNOWN, values.searchsorted(s.values)) for s in shards)
    return Tally(attribute, values, *added(shards, list(places), (len(values), classes)), len(seen))


def added(
    shards: Sequence[AttributeList], outcomes: Sequence[Array], shape: tuple[int, int]
) -> tuple[Array, Array]:
    known, unknown = zip(
        *(tabulate(o, s.classes, s.weights, shape) for s, o in zip(shards, outcomes))
    )
    return np.sum(known, axis=0), np.sum(unknown, axis=0)


def divide_lists(
    lists: Lists, test: AttributeTest, objects: TrainingSet, method: Method
) -> Iterator[Lists]:
    """Divide the tested attribute's list, note each row's branch, and let the others look it up."""
    shards = lists[objects.place(test.attribute.name)]
    outcomes = [test.outcomes(shard.values) for shard in shards]
    known, _ = added(shards, outcomes, (width(test), len(objects.target.domain)))
    shares, branch_of = sent(known, method.send), np.empty(len(objects), int)
    for shard, taken in zip(shards, outcomes):
        branch_of[shard.rows] = taken

    def part(records: AttributeList, branch: int) -> AttributeList:
        taken = branch_of[records.rows]
        return records.keeping(
            np.where(taken == UNKNOWN, shares[branch][records.classes], taken == branch)
        )

    for branch in range(width(test)):
        yield [[part(shard, branch) for shard in shards] for shards in lists]


def grow_by_lists(objects: TrainingSet, method: Method = SLIQ, shards: int = 1) -> Tree:
    """The tree that `grow` gives, for any number of shards.

    >>> from decisiontree import ID3
    >>> grow_by_lists(weather, ID3, shards=3) == figure_2
    True
    """
    require(method.choose is choose, "this method chooses its tests in its own way")
    require(shards >= 1, "there must be at least one shard")
    objects, method = ready(objects, method)
    labels = objects.target.domain

    def tree_at(lists: Lists, parent: Counts, depth: int) -> Tree:
        check_depth(depth)
        weights = np.sum([Counts.of(labels, s.classes, s.weights) for s in lists[0]], axis=0)
        counts = Counts(labels, tuple(weights.tolist()))
        if not any(rule(weights, depth) for rule in method.all_stops):
            tallies = [histogram(a, own, len(labels)) for a, own in zip(objects.attributes, lists)]
            if isinstance(choice := best_test(tallies, objects, method), Split):
                below = divide_lists(lists, choice.test, objects, method)
                branches = [tree_at(part, counts, depth + 1) for part in below]
                return method.finish(Decision(choice.test, tuple(branches), counts), method)
        return method.leaf(counts, parent)

    if not objects.attributes:
        return method.leaf(root(objects).counts, objects.counts)
    return tree_at(attribute_lists(objects, shards), objects.counts, 0)
