"""Sections 4 and 6: a test divides the objects at a node among its branches.

An object whose value is known takes its own branch. One whose value is unknown takes a share
of each, which for ID3 is none at all.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.node import Node
from decisiontree.core.objects import TrainingSet
from decisiontree.core.routes import Route, routes
from decisiontree.core.tally import tabulate
from decisiontree.core.tests import UNKNOWN, AttributeTest, Condition, Path, width
from decisiontree.core.ties import TOLERANCE
from decisiontree.id3.unknowns import Shares, discard

Rows: TypeAlias = list[list[float]]


def partition(node: Node, test: AttributeTest, send: Shares = discard) -> tuple[Node, ...]:
    """The nodes C_1 ... C_w below a test. `send` says where the unknowns go."""
    _, child = branch_out(node, test, send)
    return tuple(map(child, range(width(test))))


def node_at(node: Node, path: Path, send: Shares) -> Node:
    """The objects at the end of a path."""
    for step in path:
        node = partition(node, step.test, send)[step.branch]
    return node


def branch_out(node: Node, test: AttributeTest, send: Shares) -> tuple[Rows, Callable[[int], Node]]:
    """The class counts in each branch, and a function that makes the node of any one."""
    table, route = share_out(node.objects, node.rows, node.weights, test, send)
    return table, lambda branch: node.child(Condition(test, branch), table[branch], *route(branch))


def share_out(
    objects: TrainingSet, rows: Array, weights: Array, test: AttributeTest, send: Shares
) -> tuple[Rows, Route]:
    """The same for bare rows: the counts, and a function that says who takes any one branch."""
    outcomes = test.outcomes(objects.column(test.attribute.name)[rows])
    classes = objects.classes[rows]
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
    return np.asarray(shares * (shares > TOLERANCE) + np.zeros(known.shape[-1]))  # for each class
