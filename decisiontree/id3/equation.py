"""The door to every equation: checks and conversions live here, so the formulas stay bare."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, cast, overload

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.errors import InputError, require
from decisiontree.core.objects import TrainingSet


class Equation(Protocol):
    """Takes counts off the page, or a training set and an attribute's name."""

    @overload
    def __call__(self, counts: Array, /) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, counts: object, attribute: str | None = None, /) -> float: ...


def checked(counts: object, axes: int) -> Array:
    """Counts as an array with at least this many axes, or an error in a student's words."""
    wanted = "counts such as [9, 5]" if axes == 1 else "a table such as [[2, 3], [4, 0], [3, 2]]"
    try:
        array = np.asarray(counts, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"expected {wanted}: numbers, in rows of equal length") from None
    require(array.ndim >= axes, f"expected {wanted}, or a training set and an attribute's name")
    require((np.isfinite(array) & (array >= 0)).all(), "counts must be finite and not negative")
    return array


def equation(axes: int) -> Callable[[Callable[[Array], Array]], Equation]:
    """Let a formula on counts (1 axis) or on a table (2 axes) take what a student has to hand."""

    def decorate(formula: Callable[[Array], Array]) -> Equation:
        @wraps(formula)
        def call(counts: Any, attribute: str | None = None, /) -> Any:
            if isinstance(counts, np.ndarray) and counts.ndim > axes:
                return formula(counts)  # many at once: the growers' way in, which must be quick
            if isinstance(counts, TrainingSet):
                from decisiontree.id3 import counting

                counts = counting.counts(counts, attribute)
            else:
                require(attribute is None, "an attribute's name goes with a training set")
            # No equation is ever negative, except by rounding, and none should print as -0.0.
            result = np.maximum(formula(checked(counts, axes)), 0) + 0.0
            return result if np.ndim(result) else float(result)

        return cast(Equation, call)

    return decorate
