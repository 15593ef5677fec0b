"""Pessimistic pruning: from the leaves up, keep the cheapest of a subtree, a leaf and a branch."""

import math
from itertools import repeat
from typing import Literal, TypeAlias

from attrs import field, frozen

from decisiontree.c45.bounds import CONFIDENCE, Bound, c45_bound
from decisiontree.c45.charges import Charges, Pessimistic
from decisiontree.c45.fractions import fractional_cases
from decisiontree.c45.raising import cost_if_raised
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import Path
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Decision, Leaf, Tree, tested
from decisiontree.id3.leaves import proportion_leaf
from decisiontree.id3.partition import branch_out
from decisiontree.id3.recounting import counted

Verdict: TypeAlias = Literal["keep", "leaf", "raise"]


@frozen
class Weighing:
    """The decision at one node, whose branches have been pruned already."""

    path: Path
    subtree: Decision
    branch_costs: tuple[float, ...]
    as_subtree: float
    as_leaf: float
    largest: int
    as_branch: float  # the largest branch, given all the node's cases; infinite if not tried
    verdict: Verdict


Pruned: TypeAlias = tuple[Tree, float, tuple[Weighing, ...]]  # a tree, its cost, and the reasons


@frozen
class Pruner:
    """Call it with a tree and its training set."""

    charges: Charges = field(factory=Pessimistic)
    raising: bool = True

    def __call__(self, tree: Tree, objects: TrainingSet) -> Tree:
        return self.pruned(*start(tree, objects))[0]

    def weigh(self, tree: Tree, objects: TrainingSet) -> Pruned:
        """The same, with a record of each decision and every figure worked out in full."""
        return self.pruned(*start(tree, objects), in_full=True)

    def pruned(self, tree: Tree, node: Node, in_full: bool = False) -> Pruned:
        """The best form of a subtree, which holds the counts of this node's cases."""
        as_leaf = self.charges.leaf(tree.counts.total, tree.counts.errors)
        if isinstance(tree, Leaf):
            return tree, as_leaf, ()
        below = nodes_below(tree, node, in_full)
        branches, costs, earlier = zip(*map(self.pruned, tree.branches, below, repeat(in_full)))
        kept = Decision(tree.test, branches, tree.counts)
        as_subtree = self.charges.test(tree.test) + sum(costs)

        largest, as_branch = largest_branch(kept), math.inf
        if self.raising:
            hopeless = math.inf if in_full else as_subtree + self.charges.margin + 2 * TOLERANCE
            as_branch = cost_if_raised(kept, largest, costs[largest], node, self.charges, hopeless)

        chosen = verdict(as_subtree, as_leaf, as_branch, self.charges.margin)
        steps: tuple[Weighing, ...] = ()
        if in_full:
            step = Weighing(node.path, kept, costs, as_subtree, as_leaf, largest, as_branch, chosen)
            steps = (*sum(earlier, ()), step)
        if chosen == "keep":
            return kept, as_subtree, steps
        if chosen == "leaf":
            return proportion_leaf(tree.counts, node.parent), as_leaf, steps
        raised, cost, later = self.pruned(refilled(branches[largest], node), node, in_full)
        return raised, cost, steps + later


def start(tree: Tree, objects: TrainingSet) -> tuple[Tree, Node]:
    classes = tree.counts.classes or objects.target.domain
    top = root(matched(objects, tested(tree), classes))
    return refilled(tree, top), top


def refilled(tree: Tree, node: Node) -> Tree:
    """A subtree whose counts, and so whose answers, come from this node's cases."""
    return counted(tree, node, fractional_cases, proportion_leaf)


def nodes_below(tree: Decision, node: Node, in_full: bool) -> list[Node]:
    """The cases in each branch. Where a branch will not look at them, none are sent."""
    wanted = [isinstance(b, Decision) and (in_full or needs_cases(b)) for b in tree.branches]
    if not any(wanted):
        return [node] * len(wanted)
    _, child = branch_out(node, tree.test, fractional_cases)
    return [child(place) if needed else node for place, needed in enumerate(wanted)]


def needs_cases(tree: Decision) -> bool:
    """Its own counts are enough, unless it has a test to raise, or is empty and asks its parent."""
    return Decision in map(type, tree.branches) or not tree.counts.total


def verdict(as_subtree: float, as_leaf: float, as_branch: float, margin: float) -> Verdict:
    """The simplest of the three that is not clearly worse than the others."""
    if as_leaf < min(as_subtree, as_branch) + margin + TOLERANCE:
        return "leaf"
    return "raise" if as_branch < as_subtree + margin + TOLERANCE else "keep"


def largest_branch(tree: Decision) -> int:
    """Here alone, C4.5 lets the last win a tie."""
    sizes = [branch.counts.total for branch in tree.branches]
    enough = max(sizes) - TOLERANCE
    return max(place for place, size in enumerate(sizes) if size > enough)


def prune(
    tree: Tree,
    objects: TrainingSet,
    confidence: float = CONFIDENCE,
    bound: Bound = c45_bound,
    raising: bool = True,
) -> Tree:
    """Prune any tree as C4.5 does, given the objects that it grew from.

    >>> from decisiontree import grow
    >>> noisy = weather.with_value(2, "class", "N")
    >>> print(prune(grow(noisy), noisy))
    humidity = high: N (7.0/2.0)
    humidity = normal: P (7.0/1.0)
    """
    return Pruner(Pessimistic(confidence, bound), raising)(tree, objects)
