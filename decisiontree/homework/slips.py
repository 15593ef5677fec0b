"""Each quantity that a student works out, with the values that the usual slips would give."""

import math

import numpy as np
from attrs import frozen

from decisiontree.c45.method import C45
from decisiontree.core.arrays import branch_sizes, log2, proportions, total
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import tally
from decisiontree.id3.counting import counts
from decisiontree.id3.criteria import gain_ratio, split_info
from decisiontree.id3.information import entropy, expected_information, gain
from decisiontree.id3.offers import by_value
from decisiontree.id3.scores import stacked

ROUNDING = 0.0015  # how far working to three decimals can drift
CLEAR = 0.012  # a winner's lead, and a slip's distance from the truth: plain even at two decimals
NATURAL = "This uses natural logarithms. Information is in bits, so use base 2."
DECIMAL = "This uses logarithms to base 10. Information is in bits, so use base 2."


@frozen
class Quantity:
    value: float
    slips: tuple[tuple[str, float], ...] = ()  # what went wrong, and the value that it gives
    slack: float = ROUNDING

    @property
    def clear(self) -> bool:
        """Whether no slip could pass for the right answer."""
        return all(abs(wrong - self.value) > CLEAR for _, wrong in self.slips)


def in_other_bases(bits: float) -> tuple[tuple[str, float], ...]:
    return (NATURAL, bits * math.log(2)), (DECIMAL, bits * math.log10(2))


def of_entropy(objects: TrainingSet) -> Quantity:
    bits = entropy(objects)
    return Quantity(bits, (*in_other_bases(bits), ("The minus signs are lost.", -bits)))


def of_gain(objects: TrainingSet, name: str, whole: TrainingSet | None = None) -> Quantity:
    """`whole` is the full table, if these are the objects of one branch."""
    table = np.array(counts(objects, name))
    before, after = entropy(objects), float(expected_information(table))
    branches = entropy(table[branch_sizes(table) > 0])
    of_all = table / table.sum()
    misdivided = proportions(branch_sizes(table)) @ -total(of_all * log2(of_all))
    slips = [
        *in_other_bases(float(gain(table))),
        (
            "This takes a plain mean of the branches. Weight each by its size.",
            before - branches.mean(),
        ),
        ("This is the information still needed, E. The gain is I minus E.", after),
        (
            "This takes the entropy before the test to be 1. It is 1 only for equal classes.",
            1 - after,
        ),
        (
            "This divides each branch's counts by the whole total. Use the branch's own.",
            before - misdivided,
        ),
    ]
    if whole:
        slips.append(
            (
                "This reuses the root's entropy. Use that of the objects here.",
                entropy(whole) - after,
            )
        )
    return Quantity(float(gain(table)), tuple((why, float(value)) for why, value in slips))


def of_split_info(objects: TrainingSet, name: str) -> Quantity:
    bits = split_info(objects, name)
    classes = (
        "This is the entropy of the classes. IV is that of the branch sizes.",
        entropy(objects),
    )
    return Quantity(bits, (*in_other_bases(bits), classes))


def of_gain_ratio(objects: TrainingSet, name: str) -> Quantity:
    by_entropy = gain(objects, name) / (entropy(objects) or 1)
    slip = "This divides by the entropy of the classes. Divide by IV.", by_entropy
    return Quantity(
        gain_ratio(objects, name), (slip,), ROUNDING / min(1, split_info(objects, name) or 1)
    )


def of_c45_gain(objects: TrainingSet, name: str) -> Quantity:
    """For a nominal attribute with unknown values."""
    tables = stacked([by_value(tally(root(objects), objects.attribute(name)))], objects, C45)
    bits = C45.gain(tables).item()
    forgotten = "This forgets to multiply by the fraction of values that are known."
    return Quantity(bits, ((forgotten, gain(tables.known).item()), *in_other_bases(bits)))
