"""Tables that are fair to work by hand. Most random ones have a tie, so we keep drawing."""

import hashlib
import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from decisiontree.common.errors import InputError, require
from decisiontree.data.counting import everything, frequencies_of
from decisiontree.data.training_set import TrainingSet
from decisiontree.homework import slips
from decisiontree.homework.exercises import TOPICS, Exercise, asked, questions
from decisiontree.homework.slips import CLEAR
from decisiontree.homework.themes import Theme
from decisiontree.id3.collection import Collection, partition
from decisiontree.id3.grow import ID3, stops_at
from decisiontree.id3.information import entropy, gain
from decisiontree.id3.thresholds import cuts
from decisiontree.id3.values import Attribute, ByValue, size
from decisiontree.learning import grow

ROWS, ATTRIBUTES, MEASURED_ROWS = 14, 3, 8
SIZES = range(7, 11)  # nodes in the tree, which no one test of up to four values can reach
MOST_ROWS = 100
TRIES = 20_000

_gain = lru_cache(100_000)(gain)  # the same small tables come again and again


def exercise(
    student: str, seed: int, themes: Sequence[Theme], topics: Sequence[str] = TOPICS
) -> Exercise:
    """One student's homework. It depends on the seed and the name, and on nobody else."""
    random = np.random.default_rng(list(hashlib.sha256(f"{seed} {student}".encode()).digest()))
    theme = themes[int(random.integers(len(themes)))]
    measured = _until(lambda: _measurements(theme, random), _has_a_clear_cut)

    def fair(table: TrainingSet) -> bool:
        if not (4 <= table.counts.errors < ROWS / 2 and _clear_size(everything(table)) in SIZES):
            return False
        wanted, found = {*TOPICS, *topics}, set()
        for question in asked(Exercise(student, theme.story, table, measured, tuple(wanted))):
            if not question.clear:
                return False
            found.add(question.topic)
        return found == wanted

    table = _until(lambda: _table(theme, random), fair)
    return Exercise(student, theme.story, table, measured, tuple(topics))


def exercise_on(table: TrainingSet, student: str, topics: Sequence[str] = TOPICS) -> Exercise:
    """Homework on the teacher's own table, which may have ties."""
    require(len(table) <= MOST_ROWS, f"a table to work by hand has at most {MOST_ROWS} rows")
    require(size(grow(table)) > 1, "this table's tree is one leaf, so there is nothing to ask")
    numeric = [a.name for a in table.attributes if len(table.numbers(a)) > 1]
    result = Exercise(
        student, "", table, table.only(numeric[:1]) if numeric else None, tuple(topics)
    )
    require(questions(result), "this table allows no question on those topics")
    return result


def _until(draw: Callable[[], TrainingSet], good: Callable[[TrainingSet], bool]) -> TrainingSet:
    for _ in range(TRIES):
        if good(table := draw()):
            return table
    raise InputError("no fair table came of these attributes; give one of them three values")


def _table(theme: Theme, random: np.random.Generator) -> TrainingSet:
    """The class follows the values' order, with a quirk for each description."""
    chosen = [
        theme.attributes[i] for i in sorted(random.permutation(len(theme.attributes))[:ATTRIBUTES])
    ]
    widths = np.array([len(attribute.domain) for attribute in chosen])
    cells = random.integers(widths, size=(ROWS, ATTRIBUTES)).T
    quirks = random.normal(0, 0.3, widths)[tuple(cells)]
    against = (random.uniform(0.5, 1, ATTRIBUTES) / (widths - 1)) @ cells + quirks
    classes = against > np.sort(against)[int((ROWS - 1) * random.uniform(0.3, 0.7))]
    return TrainingSet(tuple(chosen), theme.target, cells, classes, np.ones(ROWS), "the table")


def _measurements(theme: Theme, random: np.random.Generator) -> TrainingSet:
    places = random.permutation(len(theme.numbers))[:MEASURED_ROWS]
    classes = places / len(theme.numbers) + random.normal(0, 0.25, len(places)) > 0.5
    numbers = [np.array(theme.numbers)[places]]
    attributes = (Attribute(theme.measure),)
    return TrainingSet(
        attributes, theme.target, numbers, classes, np.ones(len(places)), "the measurements"
    )


def _leads(scores: Sequence[float]) -> bool:
    best, second = sorted([*scores, -1, -1], reverse=True)[:2]
    return best - second > CLEAR


def _has_a_clear_cut(table: TrainingSet) -> bool:
    gains = list(map(gain, cuts(frequencies_of(table, table.attributes[0]).known)))
    impure = max(gains) < entropy(table.counts) - CLEAR
    return impure and _leads(gains) and slips.of_gain(table, table.names[0]).clear


def _clear_size(C: Collection) -> float:
    """The size of ID3's tree; infinite as soon as it has a close call or an empty branch."""
    if stops_at(C, ID3):
        return 1 if C.objects else math.inf
    spent = [step.test.attribute for step in C.path]
    tables = {A: C.frequencies(A).known for A in C.data.attributes if A not in spent}
    if not any(sum(map(any, table)) > 1 for table in tables.values()):
        return 1
    gains = {A: _gain(table) for A, table in tables.items()}
    if not _leads(list(gains.values())):
        return math.inf
    test = ByValue(max(gains, key=gains.__getitem__))  # it leads clearly, so ID3 chooses it
    so_far = 1.0
    for Ci in sorted(partition(C, test, ID3.send), key=lambda Ci: len(Ci.objects)):
        if (so_far := so_far + _clear_size(Ci)) > max(SIZES):
            return math.inf
    return so_far
