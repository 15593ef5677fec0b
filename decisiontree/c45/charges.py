"""What a pruner charges for each part of a tree."""

from typing import Protocol

from attrs import frozen

from decisiontree.c45.bounds import CONFIDENCE, Bound, c45_bound, check_confidence
from decisiontree.core.tests import AttributeTest
from decisiontree.core.ties import TOLERANCE


class Charges(Protocol):
    @property
    def margin(self) -> float:
        """The simpler choice wins unless it costs more than this much extra."""

    def leaf(self, cases: float, errors: float) -> float:
        """More cases must never cost less; and for raising, an empty leaf costs nothing."""

    def test(self, test: AttributeTest) -> float: ...


@frozen
class Pessimistic:
    """A leaf is charged the errors that it might make on new cases: N U(E, N). Tests are free."""

    confidence: float = CONFIDENCE
    bound: Bound = c45_bound
    margin: float = 0.1  # C4.5 Release 8's

    def __attrs_post_init__(self) -> None:
        check_confidence(self.confidence)

    def leaf(self, cases: float, errors: float) -> float:
        return cases * self.bound(errors, cases, self.confidence) if cases > TOLERANCE else 0.0

    def test(self, test: AttributeTest) -> float:
        return 0.0
