"""Which tests C4.5 will consider, and which of those may win."""

import numpy as np
from attrs import frozen

from decisiontree.c45.fractions import all_cases
from decisiontree.core.arrays import Array, branch_sizes, log2, total
from decisiontree.core.checks import because
from decisiontree.core.errors import require
from decisiontree.core.objects import TrainingSet
from decisiontree.core.ties import TOLERANCE
from decisiontree.id3.criteria import AverageGain
from decisiontree.id3.offers import Tables
from decisiontree.id3.scores import Scores
from decisiontree.id3.stopping import MinObjects

MOST_FOR_A_SIDE = 25  # these three constants are C4.5 Release 8's
MANY_VALUES = 0.3
AVERAGE_SLACK = 0.001


@frozen
class MinimumCases:
    """A test needs two branches with this many known cases, or it would split off single cases.

    A threshold could always shave off a few, so there each side needs a tenth of an average
    class, up to 25 cases.
    """

    least: float = 2

    def __attrs_post_init__(self) -> None:
        require(self.least > 0, "the minimum number of cases must be above 0")

    @property
    def reason(self) -> str:
        return f"it has no two branches with enough cases (at least {self.least:g})"

    @property
    def stops(self) -> tuple[MinObjects]:
        return (MinObjects(2 * self.least),)

    def __call__(self, tables: Tables) -> Array:
        sizes = branch_sizes(tables.known)
        if not tables.numeric:
            return total(sizes > self.least - TOLERANCE) >= 2
        tenth = total(sizes) * (0.1 / len(tables.objects.target.domain))
        side = np.minimum(tenth, MOST_FOR_A_SIDE)
        side[tenth < self.least + TOLERANCE] = self.least
        enough_rows = tables.rows > 2 * side - TOLERANCE  # J48 counts rows too, however heavy
        return np.asarray((sizes.min(axis=-1) > side - TOLERANCE) & enough_rows)


def threshold_penalty(tables: Tables, choices: Array) -> Array:
    """The best of many cuts gains something by luck, so charge for naming it (Quinlan, 1996).

    penalty = log2(the number of admissible cuts) / the number of cases
    """
    return log2(np.maximum(choices, 1)) / all_cases(tables) * tables.numeric


@because("its gain does not pay for choosing the threshold")
def pays_its_penalty(scores: Scores, standing: Array, objects: TrainingSet) -> Array:
    """A numeric attribute with no gain left has no test, and so stays out of the average."""
    return np.asarray((objects.widths > 0) | (scores.gain > TOLERANCE))


def not_many_valued(objects: TrainingSet) -> Array:
    """An attribute with nearly a value for each case would drag the average above every other."""
    few = objects.widths < MANY_VALUES * len(objects) - TOLERANCE
    return few if few.any() else ~few


average_gain_filter = AverageGain(AVERAGE_SLACK, counted=not_many_valued)


@because("it gains nothing")
def some_gain(scores: Scores, standing: Array, objects: TrainingSet) -> Array:
    """Unlike ID3, J48 makes no test without gain, so it cannot learn exclusive or."""
    return scores.score > TOLERANCE
