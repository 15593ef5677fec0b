"""Section 6, last paragraph: Catlett's partial knowledge, between known and unknown.

The paper says only that probability is placed on sets of values. The formula is ours.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.errors import require
from decisiontree.core.tests import AttributeTest
from decisiontree.id3.unknowns import ratios


def partial_shares(test: AttributeTest, weights: Array, masses: Mapping[Any, float]) -> Array:
    """Each set's mass divides among the branches that its values take, as an unknown would.

    All the mass on one value is a known value; all of it on every value is an unknown one.

    >>> from decisiontree import classify_with_tokens
    >>> morning = {"outlook": {("sunny", "rain"): 1.0}, "humidity": "high", "windy": "false"}
    >>> classify_with_tokens(figure_2, morning)["P"]
    0.5
    """
    name = test.attribute.name
    usable = math.isclose(sum(masses.values()), 1) and min(masses.values()) >= 0
    require(usable, f"the masses for {name!r} must add up to 1, and none may be negative")
    shares = np.zeros(len(weights))
    for values, mass in masses.items():
        members = values if isinstance(values, tuple | frozenset) else (values,)
        require(members, f"a mass for {name!r} is on no value at all")
        taken = np.unique(test.outcomes(np.array(list(map(test.attribute.code_of, members)))))
        shares[taken] += mass * ratios(weights[taken])
    return shares
