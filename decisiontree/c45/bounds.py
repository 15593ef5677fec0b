"""A leaf with E errors in N cases: how high might its true error rate be?

Three different answers circulate under C4.5's name. Each gives the rate that would make so
few errors as unlikely as `confidence`, so a smaller confidence prunes more.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import sqrt
from typing import TypeAlias

import numpy as np

from decisiontree.core.errors import require

Bound: TypeAlias = Callable[[float, float, float], float]  # errors, cases, confidence

CONFIDENCE = 0.25


@cache
def normal_z(confidence: float) -> float:
    """The z that a normal variable exceeds with this probability. J48 uses it."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - confidence)


def release_8_z(confidence: float) -> float:
    """Quinlan's own program reads z off a short table, which gives 0.6925 in place of 0.6745."""
    levels = [0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1]
    return float(np.interp(confidence, levels, [4, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0]))


def check_confidence(confidence: float) -> None:
    require(0 < confidence <= 0.5, "the confidence is above 0 and at most 0.5, such as 0.25")


def _check(errors: float, cases: float, confidence: float) -> None:
    require(
        cases > 0 and 0 <= errors <= cases, "a leaf has some cases, and no more errors than that"
    )
    check_confidence(confidence)


def wilson_bound(
    errors: float, cases: float, confidence: float = CONFIDENCE, z: float | None = None
) -> float:
    """The normal approximation, as lecture notes give it. It is too hopeful about small leaves.

        (f + z^2/2N + z sqrt(f/N - f^2/N + z^2/4N^2)) / (1 + z^2/N),  where f = E/N

    >>> round(wilson_bound(0, 1), 3)
    0.313
    """
    _check(errors, cases, confidence)
    f, n, z = errors / cases, cases, normal_z(confidence) if z is None else z
    spread = z * sqrt(f / n - f * f / n + z * z / (4 * n * n))
    return (f + z * z / (2 * n) + spread) / (1 + z * z / n)


def binomial_bound(errors: float, cases: float, confidence: float = CONFIDENCE) -> float:
    """The exact limit, which the C4.5 book describes and its program only approximates.

    >>> round(binomial_bound(1, 16), 3)
    0.16
    """
    from scipy.special import betaincinv

    _check(errors, cases, confidence)
    return float(betaincinv(errors + 1, cases - errors, 1 - confidence)) if errors < cases else 1.0


@lru_cache(4096)  # most leaves are small, and alike
def c45_bound(
    errors: float, cases: float, confidence: float = CONFIDENCE, z: float | None = None
) -> float:
    """What C4.5 computes: exact for no errors, and from one error up, Wilson's with E + 1/2.

    >>> round(c45_bound(0, 1), 3), round(c45_bound(1, 16), 4)
    (0.75, 0.1547)
    >>> round(c45_bound(1, 16, z=release_8_z(0.25)), 4)
    0.1567
    """
    _check(errors, cases, confidence)
    if errors < 1:
        flawless = float(1 - confidence ** (1 / cases))
        if errors <= 0:
            return flawless
        for_one = c45_bound(1, cases, confidence, z) if cases > 1 else 1 / cases
        return flawless + errors * (for_one - flawless)
    if errors + 0.5 >= cases:
        return 1.0
    return wilson_bound(errors + 0.5, cases, confidence, z)
