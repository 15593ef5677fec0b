"""The consultation of `classify --ask`. Questions go to standard error."""

import sys

from decisiontree.cli.console import notice
from decisiontree.common.errors import InputError, listed
from decisiontree.common.text import folded
from decisiontree.family.consultation import Question, next_question
from decisiontree.family.rules.ruleset import RuleSet
from decisiontree.files.new_objects import typed_values
from decisiontree.files.numbers import is_number
from decisiontree.files.sheet import Options
from decisiontree.id3.values import Tree
from decisiontree.show.words import visible

NOT_KNOWN = ("don't know", "dont know", "don’t know", "unknown")


def consult(model: Tree | RuleSet, given: dict[str, object], reading: Options) -> dict[str, object]:
    answers = dict(given)
    notice("Answer ? if you don't know, or ask why.")
    while question := next_question(model, answers):
        answers[question.attribute.name] = ask(question, reading)
    return answers


def ask(question: Question, reading: Options) -> object:
    attribute = question.attribute
    name, measured = attribute.name, attribute.numeric or bool(attribute.edges)
    number = "a number" + f", with {attribute.unit}" * (attribute.unit == "%")
    choices = number if measured else listed(attribute.domain, most=20)
    while True:
        print(visible(f"{name} ({choices})? "), end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise InputError(f"the answers ended before {name!r} was given")
        hint = ""
        try:
            answer = typed_values({name: line}, [attribute], reading)
            if not answer.notices:  # which would say that it is none of the values
                return answer.record(0)[name]
        except InputError as error:
            hint = f"{error}. " * is_number(line.strip())
        if folded(line) in NOT_KNOWN:
            return None
        if folded(line).rstrip("?") == "why":
            supposing = (
                f"Given {' and '.join(map(str, question.so_far))}, it" if question.so_far else "It"
            )
            notice(f"{supposing} bears on whether the class is {' or '.join(question.classes)}.")
        else:
            notice(f"{hint}Please give {'' if measured else 'one of '}{choices}; or ?, or why.")
