"""Unknown values: score a test on the known cases, and send the others down every branch."""

from decisiontree.core.arrays import Array, divide, table_size, total
from decisiontree.id3.criteria import split_info
from decisiontree.id3.information import gain
from decisiontree.id3.offers import Tables
from decisiontree.id3.unknowns import in_proportion, with_unknown_branch

# The 1986 paper's rule for scoring becomes the rule for growing, so that no case is dropped.
fractional_cases = in_proportion


def all_cases(tables: Tables) -> Array:
    """The weight at the node, unknowns included."""
    return table_size(tables.known) + total(tables.unknown)


def known_fraction(tables: Tables) -> Array:
    """The share of the cases that the scored table holds."""
    return divide(table_size(tables.counts), all_cases(tables))


def gain_of_known_fraction(tables: Tables) -> Array:
    """A test tells nothing about a case whose value is unknown.

    gain = F (I(known cases) - E(A)), where F is the fraction that is known
    """
    gains = gain(tables.counts)
    return known_fraction(tables) * gains if tables.unknown.any() else gains


def split_info_with_unknowns(tables: Tables) -> Array:
    """'Unknown' is one more outcome, so an attribute that is often unknown has a lower ratio."""
    return split_info(with_unknown_branch(tables.known, tables.unknown))
