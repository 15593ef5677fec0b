"""What a user should be told about a grown tree."""

import numpy as np

from decisiontree.core.errors import several
from decisiontree.core.objects import TrainingSet
from decisiontree.core.ties import TOLERANCE
from decisiontree.core.tree import Tree, leaves, tested
from decisiontree.id3.criteria import by_gain
from decisiontree.id3.method import Method

NEARLY_EVERY = 0.8  # our measure of "nearly a value for each object"
MORE_THAN_A_FEW = 6


def dropped(tree: Tree) -> float:
    """The weight that reached no leaf, because a tested value was unknown (section 6)."""
    lost = tree.counts.total - sum(leaf.counts.total for leaf in leaves(tree))
    return lost if lost > TOLERANCE * tree.counts.total else 0.0


def remarks(tree: Tree, objects: TrainingSet, method: Method) -> tuple[str, ...]:
    """Notices about objects that were dropped, and about tests that only name the objects."""
    notices = []
    if lost := dropped(tree):
        notices.append(
            f"Dropped {several(lost, 'object')} at tests of an unknown value, as in section 6 of "
            "the paper. C4.5 (--method c45) keeps them, as fractions."
        )
    for attribute in tested(tree) if method.criterion is by_gain else ():
        column = objects.column(attribute.name)
        values = len(np.unique(column[~np.isnan(column)])) if attribute.domain else 0
        if values >= max(NEARLY_EVERY * len(objects), MORE_THAN_A_FEW):
            notices.append(
                f"{attribute.name!r} has {values:,} values for {len(objects):,} objects. Gain "
                "favours it because tiny branches are pure (section 7), but it says nothing "
                "about new objects. C4.5 (--method c45) guards against this."
            )
    return tuple(notices)
