"""J48's options, as changes to a method."""

from attrs import evolve

from decisiontree.c45.admissible import MinimumCases
from decisiontree.c45.charges import Pessimistic
from decisiontree.c45.pruning import Pruner
from decisiontree.id3.method import Method, no_pruning


def tuned(
    method: Method,
    min_cases: float | None = None,
    confidence: float | None = None,
    raising: bool | None = None,
    prune: bool = True,
) -> Method:
    """The method with -M, -C, the opposite of -S, and the opposite of -U. None changes nothing.

    A confidence turns on pessimistic pruning for a method that has none.
    """
    if min_cases is not None:
        method = evolve(method, admit=MinimumCases(min_cases))
    if confidence is not None:
        pruner = method.prune if isinstance(method.prune, Pruner) else Pruner()
        method = evolve(method, prune=evolve(pruner, charges=Pessimistic(confidence)))
    if raising is not None and isinstance(method.prune, Pruner):
        method = evolve(method, prune=evolve(method.prune, raising=raising))
    return method if prune else evolve(method, prune=no_pruning)
