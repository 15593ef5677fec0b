"""Sections 4 and 5: what a leaf answers, given its own counts and its parent's."""

from decisiontree.core.counts import Counts
from decisiontree.core.tree import Leaf


def majority_leaf(counts: Counts, parent: Counts) -> Leaf:
    """The commonest class (section 5); for an empty branch, the parent's (section 4)."""
    return Leaf((counts if counts.total else parent).majority, counts)


def majority_or_null_leaf(counts: Counts, parent: Counts) -> Leaf:
    """The original ID3: an empty branch is labelled null, and fails to classify (section 4)."""
    return Leaf(counts.majority if counts.total else None, counts)


def proportion_leaf(counts: Counts, parent: Counts) -> Leaf:
    """Each class in proportion, p/(p + n), which minimises the squared error (section 5)."""
    return Leaf(counts if counts.total else parent, counts)
