"""Pessimistic pruning: from the leaves up, keep the cheapest of a subtree, a leaf and a branch."""

import math
from typing import Literal, NamedTuple, Protocol, TypeAlias

from attrs import frozen

from decisiontree.c45.bounds import CONFIDENCE, Bound, c45_bound
from decisiontree.c45.fractions import fractional_cases
from decisiontree.core.counts import Counts
from decisiontree.core.errors import require
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import AttributeTest, Path
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Decision, Leaf, Tree, tested
from decisiontree.id3.leaves import proportion_leaf
from decisiontree.id3.partition import partition

Verdict: TypeAlias = Literal["keep", "leaf", "raise"]


class Charges(Protocol):
    """What a pruner charges for each part of a tree."""

    @property
    def margin(self) -> float:
        """The simpler choice wins unless it costs more than this much extra."""

    def leaf(self, counts: Counts) -> float: ...

    def test(self, test: AttributeTest) -> float: ...


@frozen
class Pessimistic:
    """A leaf is charged the errors that it might make on new cases: N U(E, N). Tests are free."""

    confidence: float = CONFIDENCE
    bound: Bound = c45_bound
    margin: float = 0.1  # C4.5 Release 8's

    def __attrs_post_init__(self) -> None:
        require(0 < self.confidence <= 0.5, "pruning's confidence is above 0 and at most 0.5")

    def rate(self, counts: Counts) -> float:
        return self.bound(counts.errors, counts.total, self.confidence)

    def leaf(self, counts: Counts) -> float:
        return counts.total * self.rate(counts) if counts.total > TOLERANCE else 0.0

    def test(self, test: AttributeTest) -> float:
        return 0.0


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


class Pruned(NamedTuple):
    tree: Tree
    cost: float
    steps: tuple[Weighing, ...] = ()


@frozen
class Pruner:
    """Call it with a tree and its training set. `weigh` also gives the reasons."""

    charges: Charges = Pessimistic()
    raising: bool = True

    def __call__(self, tree: Tree, objects: TrainingSet) -> Tree:
        return self.weigh(tree, objects).tree

    def weigh(self, tree: Tree, objects: TrainingSet) -> Pruned:
        classes = tree.counts.classes or objects.target.domain
        return self.pruned(tree, root(matched(objects, tested(tree), classes)))

    def pruned(self, tree: Tree, node: Node) -> Pruned:
        """The best form of a subtree, for the cases that now reach it."""
        leaf = Pruned(proportion_leaf(node.counts, node.parent), self.charges.leaf(node.counts))
        if isinstance(tree, Leaf):
            return leaf
        below = partition(node, tree.test, fractional_cases)
        branches, costs, earlier = zip(*map(self.pruned, tree.branches, below))
        kept = Decision(tree.test, branches, node.counts)

        as_subtree = self.charges.test(tree.test) + sum(costs)
        largest = largest_branch(kept)
        as_branch = self.cost(branches[largest], node) if self.raising else math.inf
        chosen = verdict(as_subtree, leaf.cost, as_branch, self.charges.margin)

        step = Weighing(node.path, kept, costs, as_subtree, leaf.cost, largest, as_branch, chosen)
        steps = (*sum(earlier, ()), step)
        match chosen:
            case "keep":
                return Pruned(kept, as_subtree, steps)
            case "leaf":
                return leaf._replace(steps=steps)
            case "raise":
                raised = self.pruned(branches[largest], node)
                return raised._replace(steps=steps + raised.steps)

    def cost(self, tree: Tree, node: Node) -> float:
        """What a subtree would be charged, unchanged, if these cases went through it."""
        if isinstance(tree, Leaf):
            return self.charges.leaf(node.counts)
        below = partition(node, tree.test, fractional_cases)
        return self.charges.test(tree.test) + sum(map(self.cost, tree.branches, below))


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
