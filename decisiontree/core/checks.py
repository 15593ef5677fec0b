"""A rule of a method carries its reason, so that the working can quote it."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, cast

from decisiontree.core.arrays import Array

P = ParamSpec("P")


class Check(Protocol[P]):
    """A yes or no for each of many nodes or tests, and the reason to give when it decides."""

    @property
    def reason(self) -> str: ...

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Array: ...


def because(reason: str) -> Callable[[Callable[P, Array]], Check[P]]:
    """Give a plain function its reason."""

    def with_reason(function: Callable[P, Array]) -> Check[P]:
        vars(function)["reason"] = reason
        return cast(Check[P], function)

    return with_reason
