"""The consultation of `classify --ask`. Questions go to standard error."""

import sys

from decisiontree.c45.ruleset import RuleSet
from decisiontree.cli.console import notice
from decisiontree.core.attributes import Attribute, folded
from decisiontree.core.errors import InputError, listed
from decisiontree.core.tree import Tree
from decisiontree.family.consultation import Question, next_question
from decisiontree.files.numbers import number
from decisiontree.show.words import visible

NOT_KNOWN = ("?", "", "don't know", "dont know", "don’t know", "unknown")


def consult(model: Tree | RuleSet, given: dict[str, object]) -> dict[str, object]:
    answers = dict(given)
    notice("Answer ? if you don't know, or ask why.")
    while question := next_question(model, answers):
        answers[question.attribute.name] = ask(question)
    return answers


def ask(question: Question) -> object:
    attribute = question.attribute
    choices = "a number" if attribute.numeric else listed(attribute.domain, most=20)
    while True:
        print(visible(f"{attribute.name} ({choices})? "), end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise InputError(f"the answers ended before {attribute.name!r} was given")
        if (value := understood(line.strip(), attribute)) is not None:
            return value
        if folded(line) in NOT_KNOWN:
            return None
        if folded(line).rstrip("?") == "why":
            supposing = (
                f"Given {' and '.join(map(str, question.so_far))}, it" if question.so_far else "It"
            )
            notice(f"{supposing} bears on whether the class is {' or '.join(question.classes)}.")
        else:
            notice(f"Please give {'' if attribute.numeric else 'one of '}{choices}; or ?, or why.")


def understood(text: str, attribute: Attribute) -> str | float | None:
    if not attribute.numeric:
        return attribute.decode(attribute.encode(text))
    readings = {number(text, "."), number(text, ",") if "." not in text else None} - {None}
    return readings.pop() if len(readings) == 1 else None
