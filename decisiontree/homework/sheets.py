"""What a student receives and returns, and what the teacher keeps."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from decisiontree.c45.growing import c45_gain
from decisiontree.c45.method import C45
from decisiontree.common.errors import require
from decisiontree.data.training_set import TrainingSet
from decisiontree.homework.checking import Verdict
from decisiontree.homework.exercises import Exercise, questions
from decisiontree.homework.question import Question
from decisiontree.homework.topics import (
    nominal,
    one_branch,
    pruning_of,
    stranger,
    tree_of,
    widest,
    with_a_blank,
)
from decisiontree.id3.criteria import GAIN_RATIO, gini_gain
from decisiontree.id3.grow import ID3, Method
from decisiontree.show.arithmetic import arithmetic, cuts
from decisiontree.show.document import Block, Heading, Paragraph, Table
from decisiontree.show.growing import opening
from decisiontree.show.hooks import document_of
from decisiontree.show.tables import objects_table
from decisiontree.show.words import amount, visible
from decisiontree.working.explain import explain
from decisiontree.working.others import token_working

Marked = Sequence[tuple[Question, str, Verdict]]
ANSWER = re.compile(r"(?i)\banswer\s*[:：]")
ADVICE = 'Work to three decimals. Type just the answer after each "Answer:" in answers.txt.'


def sheet(exercise: Exercise) -> Iterator[Block]:
    yield Heading(f"Decision trees: homework for {exercise.student}", 1)
    yield Paragraph(f"{exercise.story} The class is {exercise.table.target.name}. {ADVICE}")
    yield objects_table(exercise.table, range(len(exercise.table)))
    previous = None
    for number, question in enumerate(questions(exercise), 1):
        yield from question.given
        back = "Back to the first table. " * (previous == "threshold" != question.topic)
        yield Paragraph(
            f"{number}. {back}{question.prompt}"
            + f" [{question.points} marks]" * (question.points > 1)
        )
        previous = question.topic


def form(exercise: Exercise) -> str:
    asked = (
        f"Question {n}. {visible(q.prompt)}\nAnswer: \n"
        for n, q in enumerate(questions(exercise), 1)
    )
    return "\n".join([f"Student: {visible(exercise.student)}\n", *asked])


def read_form(text: str) -> dict[int, str]:
    """Each answer runs from "Answer:" to the next question."""
    _, *parts = re.split(r"(?im)^[ \t]*question (\d{1,4})(?=[.:)]| *$)", text)
    require(parts, 'it has no "Question 1." line, so it is not the form')
    answers: dict[int, str] = {}
    for number, body in zip(map(int, parts[::2]), parts[1::2]):
        prompt, _, below = body.partition("\n")
        beside = re.split(ANSWER, prompt, maxsplit=1)[1:]
        lines = answers.get(number, ""), *beside, re.sub(ANSWER, "", below, count=1)
        answers[number] = "\n".join(lines).strip()
    return answers


def solution(exercise: Exercise) -> Iterator[Block]:
    """The answers, then the working that `explain` gives for each topic."""
    asked, table = questions(exercise), exercise.table
    topics = {question.topic for question in asked}
    yield Heading(f"Solutions for {exercise.student}", 1)
    rows = (
        (str(number) * (not place), line)
        for number, question in enumerate(asked, 1)
        for place, line in enumerate(question.right.splitlines())
    )
    yield Table(("question", "answer"), tuple(rows))
    if topics & {"gain", "tree"}:
        yield from document_of(
            explain(table, depth=None if "tree" in topics else 0, everything=True)
        )
    if "tree" in topics and (branch := one_branch(table)):
        name, value, other = branch
        yield from worked(
            f"Among the objects with {name} = {value}", table.where({name: value}), other
        )
    if "ratio" in topics:
        yield from worked("Gain ratio", table, widest(table), GAIN_RATIO)
    if exercise.measured and "threshold" in topics:
        yield from worked("The threshold", exercise.measured, exercise.measured.names[0])
    if "unknown" in topics:
        scaled = evolve(ID3, spread=C45.spread, criterion=c45_gain)
        yield from worked("An unknown value", *with_a_blank(table), scaled)
        yield from document_of(token_working(tree_of(table), stranger(table), stranger(table)))
    if "pruning" in topics:
        yield from document_of(pruning_of(table))
    if "gini" in topics:
        name = widest(table) if nominal(table) else table.names[0]
        yield from worked("The Gini index", table, name, evolve(ID3, criterion=gini_gain))


def worked(title: str, table: TrainingSet, name: str, method: Method = ID3) -> Iterator[Block]:
    """The arithmetic of one attribute."""
    whole = explain(table.only([name]), method, depth=0, everything=True)
    yield Heading(title, 1)
    yield from opening(whole.nodes[0], whole)
    for figures in whole.nodes[0].worked:
        yield from cuts(figures, whole.decimals)
        yield from arithmetic(figures, whole)


def points(marked: Marked) -> list[float]:
    return [round(question.points * verdict.credit, 1) for question, _, verdict in marked]


def feedback(exercise: Exercise, marked: Marked) -> str:
    most = sum(question.points for question, _, _ in marked)
    lines = [f"{exercise.student}: {amount(sum(points(marked)))} out of {most}"]
    for number, ((question, text, verdict), earned) in enumerate(zip(marked, points(marked)), 1):
        lines += ["", f"{number}. {question.prompt} [{amount(earned)} of {question.points}]"]
        lines += [f"   You wrote: {line[:200]}" for line in text.splitlines()[:40]]
        lines.append(f"   {verdict.remark}")
        if verdict.remark != "Right.":
            lines += [f"   The answer: {line}" for line in question.right.splitlines()]
    return "".join(visible(line) + "\n" for line in lines)
