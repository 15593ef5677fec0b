"""A question knows its right answer, and how to judge any other."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from attrs import frozen

from decisiontree.core.attributes import folded
from decisiontree.homework.checking import CARRIED, RIGHT, Verdict, judge, typed_number
from decisiontree.homework.slips import Quantity
from decisiontree.show.document import Block
from decisiontree.show.words import fixed

Answers: TypeAlias = Mapping[str, str]  # by each question's key


@frozen
class Question:
    topic: str
    key: str
    prompt: str
    right: str
    judge: Callable[[str, Answers], Verdict]
    quantity: Quantity | None = None
    given: tuple[Block, ...] = ()  # what the sheet shows before it
    points: int = 1
    clear: bool = True  # false for a close call, which a generated table must not have


def numeric(
    topic: str,
    key: str,
    prompt: str,
    quantity: Quantity,
    carry: Callable[[Answers], float | None] = lambda answers: None,
    given: tuple[Block, ...] = (),
) -> Question:
    def judged(text: str, answers: Answers) -> Verdict:
        return judge(quantity, text, carry(answers))

    return Question(topic, key, prompt, fixed(quantity.value, 3), judged, quantity, given)


def theirs(answers: Answers, key: str, otherwise: float) -> float:
    """The student's own earlier figure, if there is one."""
    typed = typed_number(answers.get(key, ""))
    return typed.value if typed else otherwise


def word(text: str, right: list[str], carried: list[str]) -> Verdict:
    said = folded(text).strip(".'\" ")
    if said in map(folded, right):
        return RIGHT
    return (
        CARRIED
        if said in map(folded, carried)
        else Verdict(0, "Not right." if said else "No answer.")
    )
