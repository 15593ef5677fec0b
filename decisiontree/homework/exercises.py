"""One student's homework, and its marking."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from attrs import frozen

from decisiontree.data.training_set import TrainingSet
from decisiontree.homework.checking import Verdict
from decisiontree.homework.question import Question
from decisiontree.homework.topics import (
    on_gain,
    on_gini,
    on_pruning,
    on_ratio,
    on_threshold,
    on_tree,
    on_unknown,
)

TOPICS = ("gain", "tree", "ratio", "threshold", "unknown", "pruning")  # the usual ones
EVERY_TOPIC = (*TOPICS, "gini")


@frozen
class Exercise:
    student: str
    story: str
    table: TrainingSet
    measured: TrainingSet | None  # one numeric attribute, for the threshold
    topics: tuple[str, ...]


@lru_cache(1)  # the sheet, the form and the solution each ask
def questions(exercise: Exercise) -> tuple[Question, ...]:
    return tuple(asked(exercise))


def asked(exercise: Exercise) -> Iterator[Question]:
    """The questions on those of the exercise's topics that its tables allow, in order."""
    table, measured = exercise.table, exercise.measured
    by_topic = (
        on_gain(table),
        on_tree(table),
        on_ratio(table),
        on_threshold(measured) if measured else (),
        on_unknown(table),
        on_pruning(table),
        on_gini(table),
    )
    return (q for topic, own in zip(EVERY_TOPIC, by_topic) if topic in exercise.topics for q in own)


def mark(exercise: Exercise, answers: Mapping[int, str]) -> Iterator[tuple[Question, str, Verdict]]:
    """Each question, numbered from 1, with its answer and verdict. No slip costs marks twice."""
    earlier: dict[str, str] = {}
    slips_made = set()
    for number, question in enumerate(questions(exercise), 1):
        result = question.mark(text := answers.get(number, ""), earlier)
        if result.slip in slips_made:
            result = Verdict(1, "This repeats an earlier slip, so it loses nothing more.")
        slips_made |= {result.slip} - {None}
        earlier[question.key] = text
        yield question, text, result
