"""Marking a folder of returned forms."""

import re
from pathlib import Path

from attrs import frozen

from decisiontree.common.errors import InputError, listed, require
from decisiontree.common.text import folded
from decisiontree.files.delimited import as_csv
from decisiontree.files.disk import blaming, read_bytes
from decisiontree.homework import sheets
from decisiontree.homework.exercises import Exercise, mark, questions
from decisiontree.homework.folder import put
from decisiontree.homework.key import read_key
from decisiontree.homework.roster import file_name
from decisiontree.show.words import visible

MARKS = Path("teacher/marks.csv")


@frozen
class Result:
    student: str
    points: tuple[float, ...]
    most: int
    problem: str = ""  # why the form could not be marked, or which answers to look at


def mark_all(folder: Path) -> list[Result]:
    """Write the mark sheet and everyone's feedback. A bad form stops nobody else's."""
    exercises = read_key(folder)
    everyone = {folded(visible(exercise.student)) for exercise in exercises}
    results = [_marked(exercise, folder, everyone) for exercise in exercises]
    columns = max((len(result.points) for result in results), default=0)
    rows = (
        (r.student, round(sum(r.points), 1) if r.points else None, r.most, r.problem, *r.points)
        for r in results
    )
    header = "student", "total", "out of", "problem", *(f"Q{n + 1}" for n in range(columns))
    padded = ((*row, *[None] * (len(header) - len(row))) for row in rows)
    put(folder / MARKS, "\ufeff" + as_csv([header, *padded]))  # so that Excel reads UTF-8
    return results


def _marked(exercise: Exercise, folder: Path, everyone: set[str]) -> Result:
    name, most = file_name(exercise.student), sum(q.points for q in questions(exercise))
    report = folder / "teacher/feedback" / f"{name}.txt"
    form = folder / "students" / name / "answers.txt"
    try:
        with blaming("answers.txt"):
            text = read_bytes(form).decode("utf-8-sig", "replace").replace("\r", "")
            require("\0" not in text, "it is not UTF-8 text")
            named = re.match(r"\s*Student: *(.*)", text)
            others = everyone - {folded(visible(exercise.student))}
            require(
                not named or folded(named[1]) not in others, "it has another student's name on it"
            )
            answers = sheets.read_form(text)
            require(any(answers.values()), "it has not been filled in")
    except InputError as error:
        strays = [
            p.name
            for p in sorted(form.parent.glob("*"))
            if p != form and p.stem not in ("sheet", "table")
        ]
        problem = f"{error}" + f"; the folder also has {listed(strays)}" * bool(strays)
        put(report, visible(f"{exercise.student}: not marked. {problem}") + "\n")
        return Result(exercise.student, (), most, problem)
    marked = list(mark(exercise, answers))
    put(report, sheets.feedback(exercise, marked))
    doubts = [f"Q{number}" for number, (_, _, verdict) in enumerate(marked, 1) if verdict.doubtful]
    note = f"look at {', '.join(doubts)} by hand" * bool(doubts)
    return Result(exercise.student, tuple(sheets.points(marked)), most, note)
