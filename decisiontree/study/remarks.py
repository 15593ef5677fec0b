"""What a user should be told about a grown tree."""

import numpy as np

from decisiontree.c45.growing import c45_gain
from decisiontree.common.errors import several
from decisiontree.data.training_set import TrainingSet
from decisiontree.data.trees import tested
from decisiontree.id3.grow import Method
from decisiontree.id3.information import TOLERANCE, gain
from decisiontree.id3.values import Tree, leaves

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
    for attribute in tested(tree) if method.criterion in (gain, c45_gain) else ():
        column = objects.column(attribute.name)
        values = len(np.unique(column[~np.isnan(column)])) if attribute.domain else 0
        if values >= max(NEARLY_EVERY * len(objects), MORE_THAN_A_FEW):
            notices.append(
                f"{attribute.name!r} has {values:,} values for {len(objects):,} objects. Gain "
                "favours it because tiny branches are pure (section 7), but it says nothing "
                "about new objects. C4.5 (--method c45) guards against this."
            )
    return tuple(notices)
