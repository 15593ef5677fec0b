"""C4.5 is ID3's `grow` with other answers. Put back a field of `ID3` to switch one off.

Pruning is a step of its own: it always divides unknown cases, and leaves proportions.
"""

from attrs import evolve

from decisiontree.c45.admissible import (
    MinimumCases,
    average_gain_filter,
    pays_its_penalty,
    some_gain,
    threshold_penalty,
)
from decisiontree.c45.collapse import collapse
from decisiontree.c45.fractions import (
    fractional_cases,
    gain_of_known_fraction,
    split_info_with_unknowns,
)
from decisiontree.c45.pruning import Pruner
from decisiontree.c45.thresholds import at_training_value, clearly_apart
from decisiontree.id3.criteria import by_gain_ratio
from decisiontree.id3.leaves import proportion_leaf
from decisiontree.id3.method import ID3
from decisiontree.id3.offers import Thresholds
from decisiontree.id3.unknowns import discard

C45 = evolve(
    ID3,
    name="C4.5",
    numeric=Thresholds(place=at_training_value, apart=clearly_apart),
    admit=MinimumCases(2),
    spread=discard,  # when scoring, that is
    gain=gain_of_known_fraction,
    split_info=split_info_with_unknowns,
    penalty=threshold_penalty,
    criterion=by_gain_ratio,
    filters=(pays_its_penalty, average_gain_filter, some_gain),
    send=fractional_cases,
    leaf=proportion_leaf,
    finish=collapse,
    prune=Pruner(),
)
