"""A question knows its right answer, and how to judge any other."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from decisiontree.core.attributes import folded
from decisiontree.homework.checking import (
    BLANK,
    CARRIED,
    RIGHT,
    UNREAD,
    Verdict,
    judge,
    typed_number,
)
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


def word(text: str, options: Sequence[str], right: list[str], carried: list[str]) -> Verdict:
    """One of some words. A remark may follow it, as in "Pruned, because ..."."""
    said = folded(text.partition("\n")[0]).lstrip("'\"")
    named = [option for option in options if said.startswith(folded(option))]
    if not named:
        named = [option for option in options if folded(option) in said]
        if len(named) != 1 or re.search(r"\bno|n['’]t", said):
            return UNREAD if said else BLANK
    choice = max(named, key=len)
    return RIGHT if choice in right else CARRIED if choice in carried else Verdict(0, "Not right.")
