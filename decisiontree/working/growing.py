"""The working of one node as a tree grows, and of a subtree that collapses."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from decisiontree.core.counts import Counts
from decisiontree.core.node import Node
from decisiontree.core.tests import Condition, Path
from decisiontree.core.tree import Decision, Leaf, Tree, leaves
from decisiontree.id3.choose import Choice
from decisiontree.id3.criteria import AverageGain
from decisiontree.id3.information import entropy
from decisiontree.id3.method import Method
from decisiontree.id3.partition import partition
from decisiontree.id3.remarks import dropped
from decisiontree.scaling.gini import gini
from decisiontree.working.figures import Figures, uses_gini, work


@frozen
class Limits:
    """How much of a big table is written out. A textbook's table is within all of these."""

    rows: int = 24
    candidates: int = 10  # with more, only the leaders are worked in full
    leaders: int = 4
    cuts: int = 16


@frozen
class NodeWorking:
    path: Path
    objects: int  # how many are here, whole or in part
    sample: tuple[tuple[int, float], ...]  # some or all of their rows, each with its weight
    counts: Counts
    impurity: float  # the entropy, or the Gini index
    choice: Choice
    worked: tuple[Figures, ...]
    average: float | None  # the gain to reach, if the method has that filter
    result: Tree
    lost: float  # the weight that the test drops, because its value is unknown


@frozen
class Collapse:
    path: Path
    subtree: Decision
    errors: float  # of its leaves together
    leaf: Leaf


def node_workings(
    tree: Tree, node: Node, method: Method, levels: int, decimals: int, limits: Limits
) -> Iterator[NodeWorking]:
    """The working of a node and of those up to `levels` below it, in the order that they grow."""
    choice = method.choose(node, method)
    shown = list(choice.candidates)
    if len(shown) > limits.candidates:
        winner = getattr(choice, "test", None)
        ranked = sorted(shown, key=lambda c: (c.test != winner, bool(c.objection), -c.score))
        shown = [candidate for candidate in shown if candidate in ranked[: limits.leaders]]
    order = np.argsort(node.rows)
    sample = order[
        np.unique(np.linspace(0, len(order) - 1, min(len(order), limits.rows)).round()).astype(int)
    ]
    stump = (
        tree
        if isinstance(tree, Leaf)
        else evolve(tree, branches=tuple(Leaf(None, b.counts) for b in tree.branches))
    )
    yield NodeWorking(
        node.path,
        len(order),
        tuple(zip(node.rows[sample].tolist(), node.weights[sample].tolist())),
        node.counts,
        (gini if uses_gini(method) else entropy)(node.counts),
        choice,
        tuple(work(candidate, node, method, decimals, limits.cuts) for candidate in shown),
        average_gain(choice, node, method),
        tree,
        dropped(stump),
    )
    if isinstance(tree, Decision) and levels:
        for branch, child in zip(tree.branches, partition(node, tree.test, method.send)):
            yield from node_workings(branch, child, method, levels - 1, decimals, limits)


def average_gain(choice: Choice, node: Node, method: Method) -> float | None:
    """The filter's own average, over the candidates that had not fallen before it."""
    for rule in (f for f in method.filters if isinstance(f, AverageGain)):
        fallen = method.objections[: method.objections.index(rule.reason)]
        gains = {
            c.test.attribute.name: c.gain for c in choice.candidates if c.objection not in fallen
        }
        standing = np.array([name in gains for name in node.objects.names], dtype=bool)
        figures = np.array([gains.get(name, 0.0) for name in node.objects.names])
        return float(rule.average(figures, standing, node.objects)) if gains else None
    return None


def finished(tree: Tree, method: Method, path: Path = ()) -> tuple[Tree, tuple[Collapse, ...]]:
    """The tree after the method has finished each subtree, and those that it made into leaves."""
    if isinstance(tree, Leaf):
        return tree, ()
    branches, collapses = [], list[Collapse]()
    for place, branch in enumerate(tree.branches):
        done, below = finished(branch, method, (*path, Condition(tree.test, place)))
        branches.append(done)
        collapses += below
    whole = evolve(tree, branches=tuple(branches))
    if isinstance(result := method.finish(whole, method), Leaf):
        collapses.append(Collapse(path, whole, sum(leaf.errors for leaf in leaves(whole)), result))
    return result, tuple(collapses)
