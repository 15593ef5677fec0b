"""What the tests of homework share."""

import re
from functools import cache
from pathlib import Path

from decisiontree.homework.exercises import TOPICS
from decisiontree.homework.generating import Plan, exercise
from decisiontree.homework.grading import mark
from decisiontree.homework.roster import Student
from decisiontree.homework.themes import THEMES


@cache
def drawn_homework(topics=TOPICS):
    return [exercise(Student(f"s{n}"), Plan(1, topics, tuple(THEMES.values()))) for n in range(40)]


def exercise_on(table, name, topics=TOPICS):
    return exercise(Student(name), Plan(0, tuple(topics), table=table))


def marked(homework, **changes):
    """The verdicts, by key, on the right answers with some replaced."""
    asked = enumerate(homework.questions, 1)
    answers = {n: changes.get(q.key.replace(" ", "_"), q.right[0]) for n, q in asked}
    return {question.key: verdict for question, _, verdict in mark(homework, answers)}


def lost(verdicts):
    return {key for key, verdict in verdicts.items() if verdict.credit < 1}


def fill(folder, homework):
    form = Path(folder, "students", homework.student, "answers.txt")
    rights = (f"Answer: {question.right[0]}" for question in homework.questions)
    form.write_text(re.sub("Answer: ", lambda _: next(rights), form.read_text()), newline="\r\n")
