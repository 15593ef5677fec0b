"""The criteria whose formulas the working can write out.

A function is known only if it is one of ours, and never because it behaves like one. For any other
function the working shows the table and the figure that the function gave.
"""

from typing import Any, NamedTuple

from decisiontree.c45.growing import GainRatio, c45_gain, c45_split_info
from decisiontree.family.cls import Lookahead
from decisiontree.family.smallest import Exhaustive
from decisiontree.id3.criteria import (
    AverageGain,
    error_gain,
    error_rate,
    expected_error,
    expected_gini,
    gain_ratio,
    gini,
    gini_gain,
    significance,
    split_info,
)
from decisiontree.id3.grow import Criterion, Method
from decisiontree.id3.information import entropy, expected_information, gain
from decisiontree.id3.noise import ChiSquareStop, chi_square, confidence


class Impurity(NamedTuple):
    symbol: str
    of_counts: Any
    of_table: Any  # the mean over the branches
    mean: str  # the name of that mean
    gain: str


ENTROPY = Impurity("I", entropy, expected_information, "E", "gain")
IMPURITY_OF: dict[Any, Impurity] = {
    gain: ENTROPY,
    c45_gain: ENTROPY,
    gini_gain: Impurity("Gini", gini, expected_gini, "weighted Gini", "Gini gain"),
    error_gain: Impurity("Error", error_rate, expected_error, "weighted error", "error gain"),
}
GAINS = tuple(IMPURITY_OF)


class Formula(NamedTuple):
    """How a criterion is made up. A part that is None does not apply, or is not known."""

    name: str
    gain: Criterion | None = None
    split_info: Criterion | None = None

    @property
    def impurity(self) -> Impurity | None:
        return IMPURITY_OF.get(self.gain)


def formula_of(criterion: Any) -> Formula:
    if criterion in GAINS:
        return Formula(IMPURITY_OF[criterion].gain, criterion)
    if criterion is gain_ratio:
        return Formula("gain ratio", gain, split_info)
    if isinstance(criterion, GainRatio) and criterion.gain in GAINS:
        known = criterion.split_info in (split_info, c45_split_info)
        return Formula("gain ratio", criterion.gain, criterion.split_info if known else None)
    for function in (significance, confidence, chi_square):
        if criterion is function:
            return Formula(function.__name__.replace("_", "-"))
    return Formula("score")


def formula_for(method: Method) -> Formula:
    """What the winner at a node has most of."""
    if isinstance(method.choose, Lookahead):
        return Formula("cost saved")
    if isinstance(method.choose, Exhaustive):
        return Formula("count of nodes saved")
    return formula_of(method.criterion)


def cut_figure(method: Method) -> str:
    """The name of the figure that picks among an attribute's thresholds or subsets."""
    return formula_of(method.cut_by or method.criterion).name


def gain_behind(method: Method) -> Criterion | None:
    """The gain that a method averages, or else the one in its criterion."""
    if isinstance(method.choose, Lookahead | Exhaustive):
        return None
    averaged = (rule.gain for rule in method.filters if isinstance(rule, AverageGain))
    return next(averaged, formula_for(method).gain)


def uses_chi_square(method: Method) -> bool:
    by_criterion = method.criterion in (significance, confidence, chi_square)
    return by_criterion or isinstance(method.relevance, ChiSquareStop)
