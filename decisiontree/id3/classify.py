"""Sections 3 and 6: classifying an object, whose values may be unknown."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.errors import require
from decisiontree.core.objects import Description
from decisiontree.core.tests import UNKNOWN, Condition, Path, outcome
from decisiontree.core.ties import first_best
from decisiontree.core.tree import Decision, Leaf, Tree, classes_of
from decisiontree.id3.partial import partial_shares
from decisiontree.id3.unknowns import ratios


def classify(tree: Tree, description: Description) -> str | None:
    """The class with the largest share of the token (sections 3 and 6).

    A value that is absent, None, or never seen in training is unknown. A null leaf gives None.

    >>> classify(figure_2, {"outlook": "sunny", "humidity": "normal"})
    'P'
    """
    shares = classify_with_tokens(tree, description)
    return list(shares)[first_best(list(shares.values()))]


def classify_with_tokens(tree: Tree, description: Description) -> Mapping[str | None, float]:
    """Each class's share of a token sent down the tree (section 6). None is "unclassified".

    >>> dict(classify_with_tokens(figure_2, {"outlook": "sunny"}))
    {'P': 0.4, 'N': 0.6}
    """
    sums: dict[str | None, float] = dict.fromkeys(classes_of(tree), 0.0)
    for _, node, token in tokens(tree, description):
        if isinstance(node, Leaf):
            for label, share in node.shares:
                sums[label] = sums.get(label, 0.0) + token * share
    return MappingProxyType(sums)


def tokens(
    tree: Tree, description: Description, token: float = 1.0, path: Path = ()
) -> Iterator[tuple[Path, Tree, float]]:
    """Every node that some of the token reaches, and how much of it does."""
    yield path, tree, token
    if isinstance(tree, Decision):
        shares = branch_shares(tree, description.get(tree.test.attribute.name))
        for branch in np.flatnonzero(shares).tolist():
            part, onward = token * shares.item(branch), (*path, Condition(tree.test, branch))
            yield from tokens(tree.branches[branch], description, part, onward)


def branch_shares(tree: Decision, value: object) -> Array:
    """A known value takes its own branch. An unknown one takes all: T ratio_i each."""
    if isinstance(value, Mapping):
        return partial_shares(tree.test, branch_weights(tree), value)
    if (taken := outcome(tree.test, value)) == UNKNOWN:
        return ratios(branch_weights(tree))
    return np.asarray(np.arange(len(tree.branches)) == taken, dtype=float)


def branch_weights(tree: Decision) -> Array:
    counted = all(branch.counts.classes for branch in tree.branches)
    require(counted, "a tree written by hand needs counts to handle unknown values: see recount")
    return np.array([branch.counts.total for branch in tree.branches])
