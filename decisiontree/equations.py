"""The door to the equations: each takes what a student has to hand, and checks it.

The formulas themselves are in `decisiontree.id3` and `decisiontree.c45`.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar, overload

import numpy as np
from attrs import evolve, fields, has

from decisiontree.c45 import bounds
from decisiontree.c45.pruning import Pessimistic
from decisiontree.common.errors import InputError, require
from decisiontree.data.arrays import Array
from decisiontree.data.counting import CountTable, candidate_for, frequencies_of
from decisiontree.data.door import as_training_set
from decisiontree.data.labels import as_counts
from decisiontree.data.training_set import TrainingSet
from decisiontree.engine.one_node import quick_best_test
from decisiontree.id3 import criteria, information, noise, theory, unknowns
from decisiontree.id3.collection import Candidate
from decisiontree.id3.grow import ID3, Criterion
from decisiontree.id3.values import ByValue, Counts, Threshold

T = TypeVar("T")

ROW, TABLE = 1, 2  # the number of dimensions in what a formula takes
DOORS: set[Any] = set()


@overload
def counts(objects: TrainingSet, name: str, threshold: float | None = None) -> CountTable: ...
@overload
def counts(objects: TrainingSet, name: None = None) -> Counts: ...
def counts(
    objects: TrainingSet, name: str | None = None, threshold: float | None = None
) -> Counts | CountTable:
    """The class counts, or the table that ID3 assesses for an attribute.

    A numeric attribute is cut at `threshold`, or else where its gain is highest (section 7).
    Unknown values are spread in proportion (section 6).

    >>> print(counts(weather, "outlook"))
    outlook   P  N
    sunny     2  3
    overcast  4  0
    rain      3  2
    """
    objects = as_training_set(objects)
    return objects.counts if name is None else table_for(objects, name, threshold, information.gain)


def table_for(
    objects: TrainingSet, name: str, threshold: float | None, cut_by: Criterion
) -> CountTable:
    attribute = objects.attribute(name)
    frequencies = frequencies_of(objects, attribute)
    if not attribute.numeric:
        require(threshold is None, f"{name!r} is nominal, so it takes no threshold")
        found: Candidate | None = candidate_for(ByValue(attribute), frequencies)
    elif threshold is None:
        found = quick_best_test(frequencies, evolve(ID3, criterion=cut_by))
    else:
        found = candidate_for(Threshold(attribute, threshold), frequencies)
    if found is None:
        raise InputError(f"{name!r} has fewer than two different values, so there is no threshold")
    return CountTable(attribute.name, found.test.labels, objects.target.domain, found.table)


def checked(given: Any, dimensions: int) -> Array:
    """Counts as an array with at least so many dimensions, or an error in a student's words."""
    wanted = "counts such as [9, 5]" if dimensions == ROW else "a table such as [[2, 3], [4, 0]]"
    margins = (
        hasattr(given, "iloc") and len(given) and all(axis[-1] == "All" for axis in given.axes)
    )
    require(not margins, "this crosstab has totals in its margins; make it without margins=True")
    if isinstance(given, Counts):
        given = given.weights
    elif dimensions == ROW:
        given = as_counts(given)
    try:
        array = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"expected {wanted}: numbers, in rows of equal length") from None
    require(array.ndim >= dimensions, f"expected {wanted}, or a training set and a name")
    is_column = dimensions == ROW and array.ndim == 2 and len(array) > array.shape[1] == 1
    require(not is_column, "expected one row; to make a column flat, use numpy.ravel")
    require((np.isfinite(array) & (array >= 0)).all(), "counts must be finite and not negative")
    return array


def door_to(formula: Any, door: T) -> T:
    """Give a door the name and the docstring of its formula, and note that it is one."""
    DOORS.add(wraps(formula)(door))  # type: ignore[arg-type]
    door.__module__ = __name__  # so that pickle finds the door, and not the formula
    return door


def equation(
    formula: Callable[[Any], float], dimensions: int, cut_by: Criterion = information.gain
) -> Callable[..., Any]:
    """The formula, for counts, an array of many tables, or a training set and a name."""

    def one(plain: Any) -> float:
        return max(formula(plain), 0.0) + 0.0  # it is below 0, or is -0.0, only by rounding

    def door(given: Any, attribute: str | None = None, /) -> Any:
        if isinstance(given, TrainingSet) or attribute is not None:
            objects = as_training_set(given)
            given = (
                objects.counts if attribute is None else table_for(objects, attribute, None, cut_by)
            )
        if isinstance(given, Candidate) and dimensions == TABLE:
            return one(given)
        array = checked(given, dimensions)
        if array.ndim == dimensions:
            return one(array.tolist())
        many = array.reshape(-1, *array.shape[-dimensions:]).tolist()
        return np.reshape(list(map(one, many)), array.shape[:-dimensions])

    return door_to(formula, door)


def bound(formula: Callable[..., float]) -> Callable[..., float]:
    def door(
        errors: float, cases: float, confidence: float = bounds.CONFIDENCE, *z: Any, **named: Any
    ) -> float:
        require(0 <= errors <= cases != 0, "a leaf has some cases, and no more errors than that")
        return formula(errors, cases, Pessimistic(confidence).confidence, *z, **named)

    return door_to(formula, door)


entropy = equation(information.entropy, ROW)
expected_information = conditional_entropy = equation(information.expected_information, TABLE)
gain = mutual_information = equation(information.gain, TABLE)
joint_entropy = equation(theory.joint_entropy, TABLE)
chi_square = equation(noise.chi_square, TABLE)
confidence = equation(noise.confidence, TABLE)
split_info = equation(criteria.split_info, TABLE)
gain_ratio = equation(criteria.gain_ratio, TABLE)
significance = equation(criteria.significance, TABLE)
gini = equation(criteria.gini, ROW)
gini_gain = equation(criteria.gini_gain, TABLE, cut_by=criteria.gini_gain)
error_rate = equation(criteria.error_rate, ROW)
error_gain = equation(criteria.error_gain, TABLE, cut_by=criteria.error_gain)
binomial_bound = bound(bounds.binomial_bound)
wilson_bound = bound(bounds.wilson_bound)
c45_bound = bound(bounds.c45_bound)


def spread_unknowns(
    known: Any, unknown: Any, shares: unknowns.Shares = unknowns.in_proportion
) -> Array:
    """The table to assess when some values are unknown (section 6).

    >>> spread_unknowns([[1, 2], [2, 1]], unknown=[1, 0]).tolist()
    [[1.5, 2.0], [2.5, 1.0]]
    """
    known, unknown = checked(known, TABLE), checked(unknown, ROW)
    require(known.shape[1:] == unknown.shape, "give a count of the unknowns for each class")
    return np.array(unknowns.spread_unknowns(known.tolist(), unknown.tolist(), shares))


def kl_divergence(actual: Any, assumed: Any) -> float:
    """The bits wasted by a code that was made for the wrong proportions.

    >>> round(kl_divergence([9, 5], [1, 1]), 4)
    0.0597
    """
    for each in (actual, assumed):
        usable = isinstance(each, Mapping) or as_counts(each) is each
        require(usable, "give counts, not labels: collections.Counter(labels) counts them")
    if hasattr(actual, "keys") and hasattr(assumed, "keys"):  # pair the counts by their classes
        actual, assumed = (
            {c: each.get(c, 0) for c in {**actual, **assumed}} for each in (actual, assumed)
        )
    actual, assumed = (checked(each, ROW).ravel().tolist() for each in (actual, assumed))
    require(len(actual) == len(assumed), "the two distributions must be of the same length")
    return max(0.0, theory.kl_divergence(actual, assumed))


def bare(choice: T) -> T:
    """A method, or a part of one, with each door in it replaced by the formula behind it.

    The engine and the working know the formulas, so `criterion=dt.gain` must mean the formula.
    """
    part: Any = choice
    if isinstance(part, FunctionType) and part in DOORS:
        part = vars(part)["__wrapped__"]
    elif type(part) is tuple:
        part = part if (new := tuple(map(bare, part))) == part else new
    elif has(type(part)) and type(part).__module__.startswith(
        ("decisiontree.id3", "decisiontree.c45")
    ):
        old = {field.name: getattr(part, field.name) for field in fields(type(part))}
        changed = {name: new for name, each in old.items() if (new := bare(each)) is not each}
        part = evolve(part, **changed) if changed else part
    return part  # type: ignore[no-any-return]
