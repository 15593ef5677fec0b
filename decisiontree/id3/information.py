"""Section 4: how much information a class carries, and how much of it a test supplies.

The paper has two classes, with counts p and n. These functions take any number.
"""

from decisiontree.core.arrays import Array, branch_sizes, class_totals, log2, proportions, total
from decisiontree.id3.equation import equation


@equation(axes=1)
def entropy(counts: Array) -> Array:
    """The bits needed, on average, to give an object's class (section 4).

        I(p, n) = - p/(p+n) log2 p/(p+n) - n/(p+n) log2 n/(p+n)

    >>> round(entropy([9, 5]), 3)
    0.94
    """
    p = proportions(counts)
    return -total(p * log2(p))


@equation(axes=2)
def expected_information(table: Array) -> Array:
    """The bits still needed after branching on an attribute (section 4).

        E(A) = sum over the branches of (p_i + n_i)/(p + n) I(p_i, n_i)

    >>> round(expected_information([[2, 3], [4, 0], [3, 2]]), 3)  # outlook
    0.694
    """
    return total(proportions(branch_sizes(table)) * entropy(table))


@equation(axes=2)
def gain(table: Array) -> Array:
    """The information gained by branching on an attribute (section 4).

        gain(A) = I(p, n) - E(A)

    For outlook the paper prints 0.246, because it subtracts rounded figures: 0.940 - 0.694.
    The gain itself is 0.24675, which rounds to 0.247.

    >>> round(gain([[2, 3], [4, 0], [3, 2]]), 5)
    0.24675
    """
    return entropy(class_totals(table)) - expected_information(table)
