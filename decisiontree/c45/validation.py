"""Pruning by objects that the tree did not grow from.

These objects help to make the tree, so its accuracy must be measured on yet others.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from decisiontree.core.errors import require
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Decision, Leaf, Tree, graft, leaves, size, tested, walk
from decisiontree.id3.choose import Choice, Stop, choose
from decisiontree.id3.classify import branch_weights
from decisiontree.id3.leaves import majority_leaf
from decisiontree.id3.method import Method
from decisiontree.id3.partition import node_at, partition
from decisiontree.id3.predict import misclassified
from decisiontree.id3.unknowns import in_proportion, ratios


def errors_on(tree: Tree, objects: TrainingSet) -> float:
    """The weight of the objects that a tree gets wrong."""
    return float(objects.weights @ misclassified(tree, _fitted(objects, tree)))


def _fitted(objects: TrainingSet, tree: Tree) -> TrainingSet:
    require(tree.counts.classes, "a tree written by hand needs its counts first: see recount")
    return matched(objects, tested(tree), tree.counts.classes)


def _as_leaf(tree: Tree) -> Leaf:
    return majority_leaf(tree.counts, tree.counts)


def _below(tree: Decision, node: Node) -> tuple[Node, ...]:
    """Validation objects divide at an unknown value as tokens do."""
    return partition(node, tree.test, lambda _: ratios(branch_weights(tree))[:, None])


def _misses(leaf: Leaf, node: Node) -> float:
    return node.counts.total - node.counts[leaf.label]


def reduced_error_prune(tree: Tree, validation: TrainingSet) -> Tree:
    """From the leaves up, cut each subtree that does no better than a leaf (Quinlan, 1987)."""

    def pruned(tree: Tree, node: Node) -> tuple[Tree, float]:
        if isinstance(tree, Leaf):
            return tree, _misses(tree, node)
        branches, errors = zip(*map(pruned, tree.branches, _below(tree, node)))
        if _misses(_as_leaf(tree), node) <= sum(errors) + TOLERANCE:
            return pruned(_as_leaf(tree), node)
        return evolve(tree, branches=branches), sum(errors)

    return pruned(tree, root(_fitted(validation, tree)))[0]


@frozen
class PrePruning:
    """A way to `choose`: make a test only if, by itself, it gets more validation objects right."""

    validation: TrainingSet

    def __call__(self, node: Node, method: Method) -> Choice:
        choice = choose(node, method)
        if isinstance(choice, Stop):
            return choice
        top = root(matched(self.validation, node.objects.attributes, node.counts.classes))
        here = node_at(top, node.path, in_proportion)
        ends = [
            method.leaf(n.counts, node.counts) for n in partition(node, choice.test, method.send)
        ]
        stump = Decision(choice.test, tuple(ends), node.counts)
        if (
            sum(map(_misses, ends, _below(stump, here)))
            < _misses(_as_leaf(stump), here) - TOLERANCE
        ):
            return choice
        return Stop("its best test gets no more validation objects right", choice.candidates)


def smaller_trees(tree: Tree) -> Iterator[Tree]:
    """The tree, then ever smaller ones down to a leaf.

    Each step cuts the subtrees that save the fewest training errors for each leaf they add,
    as in Breiman's cost-complexity pruning.

    >>> [size(tree) for tree in smaller_trees(figure_2)]
    [8, 1]
    """

    def worth(subtree: Decision) -> float:
        ends = leaves(subtree)
        saved = subtree.counts.errors - sum(leaf.errors for leaf in ends)
        return saved / max(len(ends) - 1, 1)

    require(tree.counts.classes, "a tree written by hand needs its counts first: see recount")
    yield tree
    while isinstance(tree, Decision):
        links = [(worth(n), path, n) for path, n in walk(tree) if isinstance(n, Decision)]
        weakest = min(link[0] for link in links) + TOLERANCE
        for saving, path, subtree in reversed(links):
            if saving <= weakest:
                tree = graft(tree, path, _as_leaf(subtree))
        yield tree


def best_on(trees: Iterable[Tree], validation: TrainingSet) -> Tree:
    """The tree with the fewest errors on independent objects; on a tie, the smallest."""
    return min(trees, key=lambda tree: (round(errors_on(tree, validation), 6), size(tree)))
