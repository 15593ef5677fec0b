"""More about entropy: gain under the names that information theory gives it.

A table's rows are the values of an attribute A, and its columns the classes C.
"""

import numpy as np
from numpy.typing import ArrayLike

from decisiontree.core.arrays import Array, all_cells, log2, proportions, total
from decisiontree.core.errors import require
from decisiontree.id3.equation import checked, equation
from decisiontree.id3.information import entropy, expected_information, gain

conditional_entropy = expected_information  # H(C | A), which the paper calls E(A)
mutual_information = gain  # I(A; C). The paper's footnote 3 gives this name to E(A), by a slip.


@equation(axes=2)
def joint_entropy(table: Array) -> Array:
    """The bits needed to give both an object's value and its class.

        H(A, C) = H(A) + H(C | A)

    >>> joint_entropy([[1, 1], [1, 1]])
    2.0
    """
    return entropy(all_cells(table))


def kl_divergence(actual: ArrayLike, assumed: ArrayLike) -> float:
    """The bits wasted by a code made for the wrong proportions (Kullback and Leibler, 1951).

        KL(p || q) = sum of p log2 p/q

    It is not a distance, because the two directions differ.

    >>> round(kl_divergence([9, 5], [1, 1]), 4), round(kl_divergence([1, 1], [9, 5]), 4)
    (0.0597, 0.0614)
    """
    p, q = proportions(checked(actual, 1).ravel()), proportions(checked(assumed, 1).ravel())
    require(p.shape == q.shape, "the two distributions must be of the same length")
    if np.any((p > 0) & (q == 0)):
        return float("inf")
    return max(0.0, float(total(p * (log2(p) - log2(q)))))
