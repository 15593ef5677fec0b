"""Undoing a split that turned out to get no more training cases right."""

from decisiontree.core.tree import Decision, Tree
from decisiontree.id3.method import Method

SLACK = 0.001  # C4.5 Release 8's


def collapse(tree: Decision, method: Method) -> Tree:
    """A leaf instead of the subtree, if the leaf makes no more errors.

    Subtrees are finished first. One that survived has saved errors, and so saves them for
    every node above it: only a test with nothing but leaves below can collapse.
    """
    if Decision in map(type, tree.branches):
        return tree
    errors = sum([branch.counts.errors for branch in tree.branches])
    return method.leaf(tree.counts, tree.counts) if errors >= tree.counts.errors - SLACK else tree
