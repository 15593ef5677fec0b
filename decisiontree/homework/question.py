"""A question knows its right answer, and how to mark any other."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from decisiontree.common.text import folded
from decisiontree.homework.checking import (
    BLANK,
    CARRIED,
    RIGHT,
    UNREAD,
    Verdict,
    mark_number,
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
    mark: Callable[[str, Answers], Verdict]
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
    def marked(text: str, answers: Answers) -> Verdict:
        return mark_number(quantity, text, carry(answers))

    right = fixed(quantity.value, 3)
    return Question(topic, key, prompt, right, marked, quantity, given, clear=quantity.clear)


def theirs(answers: Answers, key: str, otherwise: float) -> float:
    """The student's own earlier figure, if there is one."""
    typed = typed_number(answers.get(key, ""))
    return typed.value if typed else otherwise


def word(text: str, options: Sequence[str], right: list[str], carried: list[str]) -> Verdict:
    """One of some words, perhaps with a remark. One that names others too is for the teacher."""
    said, spelt = folded(text.partition("\n")[0]), {folded(option): option for option in options}
    any_option = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    named = [spelt[found] for found in re.findall(f"(?<![a-z])(?:{any_option})(?![a-z])", said)]
    rest = re.sub(any_option, " ", said)
    if not named:
        return UNREAD if said else BLANK
    denied = re.search(r"\b(no|not)\b|n['’]t", rest)
    hedged = len(set(named)) > 1 and not set(named) <= set(right)
    if (denied or hedged) and not re.match(rf"({any_option})\W*(because|since|as)\b", said):
        return UNREAD
    choice = named[0]
    return RIGHT if choice in right else CARRIED if choice in carried else Verdict(0, "Not right.")
