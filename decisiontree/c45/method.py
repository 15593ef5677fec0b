"""C4.5 is ID3's `grow` with other choices, followed by pruning.

To switch one difference off, put back ID3's choice: `evolve(C45, admit=ID3.admit)`.
"""

from attrs import evolve

from decisiontree.c45.growing import (
    AVERAGE_SLACK,
    MinimumCases,
    at_training_value,
    c45_gain,
    c45_gain_ratio,
    clearly_apart,
    collapse,
    gains_something,
    many_valued,
    pays_its_penalty,
    threshold_penalty,
)
from decisiontree.c45.pruning import Pessimistic, Pruner
from decisiontree.id3.criteria import AverageGain
from decisiontree.id3.grow import ID3, Method
from decisiontree.id3.noise import proportion_leaf
from decisiontree.id3.thresholds import Thresholds
from decisiontree.id3.unknowns import discard, in_proportion

C45 = evolve(
    ID3,
    name="C4.5",
    # Choose by gain ratio, among the tests that have enough cases and an average-or-better gain.
    criterion=c45_gain_ratio,
    admit=MinimumCases(2),
    filters=[pays_its_penalty, AverageGain(c45_gain, AVERAGE_SLACK, many_valued), gains_something],
    # Cut a numeric attribute where its gain is highest, and take a penalty off that gain.
    numeric=Thresholds(place=at_training_value, apart=clearly_apart),
    cut_by=c45_gain,
    penalty=threshold_penalty,
    # ID3 spreads the unknown cases when it assesses a test, and discards them when it partitions.
    # C4.5 does the opposite. It assesses a test on the known cases alone, and then sends a
    # fraction of each unknown case down every branch.
    spread=discard,
    send=in_proportion,
    # Answer in proportions, undo the tests that save no errors, and prune.
    leaf=proportion_leaf,
    finish=collapse,
    prune=Pruner(),
)


def tuned(
    method: Method,
    min_cases: float | None = None,
    confidence: float | None = None,
    raising: bool | None = None,
    prune: bool = True,
) -> Method:
    """A method with the settings that J48 has. A setting of None changes nothing.

    Giving a confidence turns on pruning, if the method had none.

    >>> tuned(C45, min_cases=5).admit
    MinimumCases(least=5)
    """
    if min_cases is not None:
        method = evolve(method, admit=MinimumCases(min_cases))
    if confidence is not None:
        pruner = method.prune if isinstance(method.prune, Pruner) else Pruner()
        method = evolve(method, prune=evolve(pruner, estimate=Pessimistic(confidence)))
    if raising is not None and isinstance(method.prune, Pruner):
        method = evolve(method, prune=evolve(method.prune, raising=raising))
    return method if prune else evolve(method, prune=None)
