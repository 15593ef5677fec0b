"""Filling in the counts of a tree whose tests are already chosen."""

from collections.abc import Callable

from decisiontree.core.counts import Counts
from decisiontree.core.matching import matched
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Decision, Leaf, Tree, classes_of, tested
from decisiontree.id3.partition import branch_out
from decisiontree.id3.unknowns import Shares, discard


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
    rows, child = branch_out(node, tree.test, send)
    branches = [
        leaf(branch, Counts(node.counts.classes, tuple(row)), node.counts)
        if isinstance(branch, Leaf)
        else counted(branch, child(place), send, relabel)
        for place, (branch, row) in enumerate(zip(tree.branches, rows))
    ]
    return Decision(tree.test, tuple(branches), node.counts)
