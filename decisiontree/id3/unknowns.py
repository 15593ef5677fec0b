"""Section 6: what to do with an object whose value is unknown.

Each answer is a rule for *shares*: given the table of the known objects, how much of an
unknown object of each class belongs in each branch.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from decisiontree.core.arrays import Array, branch_sizes, class_totals, divide, proportions, total
from decisiontree.core.errors import require
from decisiontree.core.ties import first_best_of_rows
from decisiontree.id3.equation import checked

Shares: TypeAlias = Callable[[Array], Array]  # [branch, class] to [branch, class or 1]


def ratios(sizes: Array) -> Array:
    """ratio_i = (p_i + n_i) / sum of (p_j + n_j); equal shares, if nothing is known."""
    return proportions(sizes + (total(sizes) == 0)[..., None])


def in_proportion(known: Array) -> Array:
    """The paper's choice for scoring: the unknowns are like the known objects."""
    return ratios(branch_sizes(known))[..., None]


def discard(known: Array) -> Array:
    """The paper's choice for growing the branches: the unknowns go nowhere."""
    return np.zeros((*known.shape[:-1], 1))


def bayesian(known: Array) -> Array:
    """ASSISTANT's: the unknowns are like the known objects of their own class.

    prob(A = A_i | class = P) = p_i / p
    """
    of_class = class_totals(known)[..., None, :]
    return np.where(of_class > 0, divide(known, of_class), in_proportion(known))


def likeliest(known: Array) -> Array:
    """The whole object takes the value that `bayesian` finds likeliest."""
    return _all_to_the_largest(bayesian(known))


def most_common(known: Array) -> Array:
    """The whole object takes the commonest value."""
    return _all_to_the_largest(in_proportion(known))


def _all_to_the_largest(shares: Array) -> Array:
    largest = first_best_of_rows(shares.swapaxes(-1, -2))
    return np.asarray(np.arange(shares.shape[-2])[:, None] == largest[..., None, :], dtype=float)


def filled(known: Array, unknown: Array, shares: Shares) -> Array:
    """The table with the unknowns shared out: p_i + p_u ratio_i, and likewise for n."""
    if shares is discard or not unknown.any():
        return known
    return np.asarray(known + unknown[..., None, :] * shares(known))


def spread_unknowns(known: ArrayLike, unknown: ArrayLike, shares: Shares = in_proportion) -> Array:
    """The table to score when some values are unknown (section 6).

    >>> spread_unknowns([[1, 2], [2, 1]], unknown=[1, 0]).tolist()
    [[1.5, 2.0], [2.5, 1.0]]
    """
    known, unknown = checked(known, 2), checked(unknown, 1)
    require(known.shape[-1] == unknown.shape[-1], "give a count of the unknowns for each class")
    return filled(known, unknown, shares)


def with_unknown_branch(known: ArrayLike, unknown: ArrayLike) -> Array:
    """The table when "unknown" is one more value. Section 6 rejects it: ignorance raises gain.

    >>> with_unknown_branch([[1, 2], [2, 2]], unknown=[1, 0]).tolist()
    [[1, 2], [2, 2], [1, 0]]
    """
    return np.concatenate([known, np.asarray(unknown)[..., None, :]], axis=-2)
