"""Sections 4 and 6: a test divides the objects at a node among its branches."""

from collections.abc import Callable, Iterator

import numpy as np
from attrs import evolve

from decisiontree.core.arrays import Array
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import cross
from decisiontree.core.tests import AttributeTest, Condition, width
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Decision, Leaf, Tree, classes_of, tested
from decisiontree.id3.unknowns import Shares, discard


def partition(node: Node, test: AttributeTest, send: Shares = discard) -> tuple[Node, ...]:
    """The nodes C_1 ... C_w below a test. `send` says where the unknowns go."""
    outcomes = test.outcomes(node.column(test.attribute))

    def shares(unknown: Array) -> Array:
        known, _ = cross(node, outcomes, width(test))
        return sent(known, send)[:, node.classes[unknown]]

    taken = routes(outcomes, width(test), node.weights, shares)
    return tuple(node.child(Condition(test, i), *route) for i, route in enumerate(taken))


def sent(known: Array, send: Shares) -> Array:
    """The share of an unknown object of each class that goes down each branch, slivers aside."""
    shares = np.broadcast_to(send(known), known.shape)
    return np.where(shares > TOLERANCE, shares, 0)


def routes(
    outcomes: Array, branches: int, weights: Array, shares: Callable[[Array], Array]
) -> Iterator[tuple[Array, Array]]:
    """For each branch, the places of the objects that take it, and their weights there.

    `shares` is given the places of the unknowns, and gives each one's share of each branch.
    """
    in_order = outcomes.astype(np.min_scalar_type(-branches)).argsort(kind="stable")
    ends = np.bincount(outcomes + 1, minlength=branches + 1).cumsum().tolist()
    unknown = in_order[: ends[0]]
    fractions = weights[unknown] * shares(unknown) if len(unknown) else None
    for branch in range(branches):
        members = in_order[ends[branch] : ends[branch + 1]]
        if fractions is None:
            yield members, weights[members]
        else:
            some = fractions[branch] > 0
            yield (
                np.concatenate([members, unknown[some]]),
                np.concatenate([weights[members], fractions[branch][some]]),
            )


def recount(tree: Tree, objects: TrainingSet, send: Shares = discard) -> Tree:
    """The same tests and answers, with the counts of these objects. Use it on a tree by hand.

    >>> print(recount(Leaf("P"), weather))
    : P (14.0/5.0)
    """

    def counted(tree: Tree, node: Node) -> Tree:
        if isinstance(tree, Leaf):
            return evolve(tree, counts=node.counts)
        branches = map(counted, tree.branches, partition(node, tree.test, send))
        return Decision(tree.test, tuple(branches), node.counts)

    classes = tuple(dict.fromkeys([*objects.target.domain, *classes_of(tree)]))
    return counted(tree, root(matched(objects, tested(tree), classes)))
