"""Sections 4 and 6: a test divides the objects at a node among its branches."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from decisiontree.core.arrays import Array, places_by_outcome
from decisiontree.core.counts import Counts
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import tabulate
from decisiontree.core.tests import UNKNOWN, AttributeTest, Condition, width
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Decision, Leaf, Tree, classes_of, tested
from decisiontree.id3.unknowns import Shares, discard

Rows: TypeAlias = list[list[float]]
Route: TypeAlias = Callable[[int], tuple[Array, Array]]


def partition(node: Node, test: AttributeTest, send: Shares = discard) -> tuple[Node, ...]:
    """The nodes C_1 ... C_w below a test. `send` says where the unknowns go."""
    _, child = divide(node, test, send)
    return tuple(map(child, range(width(test))))


def divide(node: Node, test: AttributeTest, send: Shares) -> tuple[Rows, Callable[[int], Node]]:
    """The class counts in each branch, and a function that gives the node of any one."""
    table, route = share_out(node.objects, node.rows, node.weights, test, send)
    return table, lambda branch: node.child(Condition(test, branch), table[branch], *route(branch))


def share_out(
    objects: TrainingSet, rows: Array, weights: Array, test: AttributeTest, send: Shares
) -> tuple[Rows, Route]:
    """The same for bare rows: the counts, and a function that says who takes any one branch."""
    outcomes, classes = (
        test.outcomes(objects.column(test.attribute.name)[rows]),
        objects.classes[rows],
    )
    table, unknown = tabulate(outcomes, classes, weights, (width(test), len(objects.target.domain)))
    shares = None
    if np.count_nonzero(unknown):
        shares = sent(table, send)
        table = table + unknown * shares
        shares = shares[:, classes[outcomes == UNKNOWN]]
    return table.tolist(), routes(outcomes, len(table), weights, shares)


def sent(known: Array, send: Shares) -> Array:
    """The share of an unknown object of each class that goes down each branch, slivers aside."""
    shares = send(known)
    return np.asarray(shares * (shares > TOLERANCE) + np.zeros(known.shape[-1]))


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


def recount(tree: Tree, objects: TrainingSet, send: Shares = discard) -> Tree:
    """The same tests and answers, with the counts of these objects. Use it on a tree by hand.

    >>> print(recount(Leaf("P"), weather))
    : P (14.0/5.0)
    """
    classes = tuple(dict.fromkeys([*objects.target.domain, *classes_of(tree)]))
    return counted(tree, root(matched(objects, tested(tree), classes)), send)


def counted(
    tree: Tree, node: Node, send: Shares, relabel: Callable[[Counts, Counts], Leaf] | None = None
) -> Tree:
    """A subtree with the counts of this node's objects and, if asked, new answers from them."""

    def leaf(old: Leaf, counts: Counts, parent: Counts) -> Leaf:
        return relabel(counts, parent) if relabel else Leaf(old.answer, counts)

    if isinstance(tree, Leaf):
        return leaf(tree, node.counts, node.parent)
    rows, child = divide(node, tree.test, send)
    branches = [
        leaf(branch, Counts(node.counts.classes, tuple(row)), node.counts)
        if isinstance(branch, Leaf)
        else counted(branch, child(place), send, relabel)
        for place, (branch, row) in enumerate(zip(tree.branches, rows))
    ]
    return Decision(tree.test, tuple(branches), node.counts)
