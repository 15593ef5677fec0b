"""SLIQ as a method (Mehta, Agrawal and Rissanen, 1996). We do not claim to match its program."""

import math

from attrs import evolve, frozen

from decisiontree.c45.pruning import Pruner
from decisiontree.family.cart import CART
from decisiontree.id3.values import AttributeTest, Subset


@frozen
class DescriptionLength:
    """Prune to the shortest message that gives the tree and its errors. The code is ours.

    Each node takes a bit to say whether it is a leaf. A test takes one more or, for a subset,
    the bits to pick one of its attribute's values. Each error takes a bit.
    """

    margin: float = 0.0

    def leaf(self, cases: float, errors: float) -> float:
        return 1 + errors

    def test(self, test: AttributeTest) -> float:
        return 1 + (math.log2(len(test.attribute.domain)) if isinstance(test, Subset) else 1)


SLIQ = evolve(CART, name="SLIQ", prune=Pruner(DescriptionLength(), raising=False))
