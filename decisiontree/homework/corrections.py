"""The teacher's own marks, which take the place of ours however often the homework is marked."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from decisiontree.common.errors import require
from decisiontree.files.delimited import as_csv, cells_of
from decisiontree.files.disk import blaming, read_text
from decisiontree.files.numbers import number
from decisiontree.homework.checking import Verdict
from decisiontree.homework.exercises import Exercise
from decisiontree.homework.grading import Marked

CORRECTIONS = Path("teacher/corrections.csv")
HEADER = "student", "question", "marks", "what the student wrote"

Corrections: TypeAlias = Mapping[tuple[str, int], float]  # by student and question


def read_corrections(folder: Path, exercises: Sequence[Exercise]) -> Corrections:
    """The rows in which the teacher has given a mark."""
    if not (path := folder / CORRECTIONS).exists():
        return {}
    by_name = {name: e for e in exercises for name in (e.student, f"'{e.student}", *e.ids)}
    found = {}
    with blaming(path):
        for line, cells in enumerate(cells_of(read_text(path))[1:], 2):
            student, question, typed = (cell.strip() for cell in [*cells, "", "", ""][:3])
            if not typed:
                continue
            require(student in by_name, f"line {line}: there is no student {student!r}")
            asked = {str(n): q for n, q in enumerate(by_name[student].questions, 1)}
            require(question in asked, f"line {line}: there is no question {question!r}")
            marks, most = number(typed.replace(",", "."), "."), asked[question].points
            require(
                marks is not None and 0 <= marks <= most,
                f"line {line}: give from 0 to {most} marks",
            )
            found[by_name[student].student, int(question)] = marks or 0.0
    return found


def corrected(student: str, marked: Sequence[Marked], corrections: Corrections) -> Iterator[Marked]:
    for place, each in enumerate(marked, 1):
        if (marks := corrections.get((student, place))) is not None:
            each = each._replace(
                verdict=Verdict(marks / each.question.points, "Your teacher marked this.")
            )
        yield each


def corrections_text(everyone: Mapping[str, Sequence[Marked]], corrections: Corrections) -> str:
    """The teacher's rows, and an empty one for each answer that she should look at."""
    written = {(s, n): each for s, marked in everyone.items() for n, each in enumerate(marked, 1)}
    doubtful = [place for place, each in written.items() if each.verdict.doubtful]
    rows = (
        (*place, corrections.get(place), written[place].text[:500] if place in written else "")
        for place in [*corrections, *doubtful]
    )
    return as_csv([HEADER, *rows])
