"""A question is plain data, so that the teacher's key can hold it exactly as it was asked."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from decisiontree.homework.slips import Quantity
from decisiontree.show.document import Table
from decisiontree.show.words import fixed

Kind: TypeAlias = Literal["number", "choice", "threshold", "tree"]

# How an answer follows from earlier ones. `grading` has a function for each.
Rule: TypeAlias = Literal[
    "shifted", "difference", "quotient", "highest", "cheaper", "at the cut", "by the tree"
]


@frozen
class Question:
    topic: str
    key: str
    kind: Kind
    prompt: str
    right: tuple[str, ...]  # the answers to print; only a choice can have more than one
    quantity: Quantity | None = None  # for a number
    options: tuple[str, ...] = ()  # for a choice
    follows: Rule | None = None
    operands: tuple[tuple[str, float], ...] = ()  # each earlier answer's key, and its true value
    about: tuple[str, ...] = ()  # the attributes and values that it names
    preface: str = ""  # what the sheet says before it
    table: Table | None = None  # and shows
    points: int = 1
    close: bool = field(default=False, eq=False)  # a generated table must have no close call


def numeric(topic: str, key: str, prompt: str, quantity: Quantity, **more: object) -> Question:
    right = (fixed(quantity.value, 3),)
    return Question(topic, key, "number", prompt, right, quantity, close=not quantity.clear, **more)  # type: ignore[arg-type]
