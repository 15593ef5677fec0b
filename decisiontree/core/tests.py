"""The tests that a tree can make on an object, and the outcomes of each (sections 4 and 7).

`outcomes` takes a column of encoded values and gives each one's branch number, or UNKNOWN.
"""

from typing import TypeAlias

import numpy as np
from attrs import field, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute, as_names, text_of
from decisiontree.core.errors import not_found, require

UNKNOWN = -1


def _is_numeric(attribute: Attribute) -> bool:
    require(isinstance(attribute, Attribute), "a test takes an Attribute: objects.attribute(name)")
    return attribute.numeric


@frozen
class ByValue:
    """A branch for each value of a nominal attribute."""

    attribute: Attribute

    def __attrs_post_init__(self) -> None:
        require(not _is_numeric(self.attribute), "a numeric attribute takes a Threshold")

    @property
    def labels(self) -> tuple[str, ...]:
        return self.attribute.domain

    def outcomes(self, codes: Array) -> Array:
        return np.where(np.isnan(codes), UNKNOWN, codes).astype(np.intp)


@frozen
class Threshold:
    """Two branches for a numeric attribute: at most the threshold, and above it."""

    attribute: Attribute
    threshold: float = field(converter=float)

    def __attrs_post_init__(self) -> None:
        require(_is_numeric(self.attribute), "only a numeric attribute takes a Threshold")

    @property
    def labels(self) -> tuple[str, ...]:
        return f"<= {text_of(self.threshold)}", f"> {text_of(self.threshold)}"

    def outcomes(self, codes: Array) -> Array:
        return np.where(np.isnan(codes), UNKNOWN, codes > self.threshold)


@frozen
class Subset:
    """Two branches for a nominal attribute: one of these values, and any other."""

    attribute: Attribute
    values: tuple[str, ...] = field(converter=as_names)

    def __attrs_post_init__(self) -> None:
        require(not _is_numeric(self.attribute), "a numeric attribute takes a Threshold")
        for value in set(self.values).difference(self.attribute.domain):
            raise not_found(f"value of {self.attribute.name}", value, self.attribute.domain)

    @property
    def labels(self) -> tuple[str, ...]:
        members = "{" + ", ".join(self.values) + "}"
        return f"in {members}", f"not in {members}"

    def outcomes(self, codes: Array) -> Array:
        members = [self.attribute.encode(value) for value in self.values]
        return np.where(np.isnan(codes), UNKNOWN, ~np.isin(codes, members))


AttributeTest: TypeAlias = ByValue | Threshold | Subset


def width(test: AttributeTest) -> int:
    """The number of branches."""
    return len(test.attribute.domain) if isinstance(test, ByValue) else 2


def outcome(test: AttributeTest, value: object) -> int:
    """The branch that one value takes, or UNKNOWN."""
    return int(test.outcomes(np.array([test.attribute.encode(value)]))[0])


@frozen
class Condition:
    """One outcome of one test: a step on a path, or a part of a rule.

    >>> print(Condition(Threshold(Attribute("humidity"), 75.0), 1))
    humidity > 75
    """

    test: AttributeTest
    branch: int

    def __str__(self) -> str:
        sign = "= " if isinstance(self.test, ByValue) else ""
        return f"{self.test.attribute.name} {sign}{self.test.labels[self.branch]}"


Path: TypeAlias = tuple[Condition, ...]  # the way from the root to a node
