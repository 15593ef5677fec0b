"""The homework's folder. students/ is handed out; teacher/ has the key, solutions and marks."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from attrs import frozen

from decisiontree.core.attributes import Attribute, folded
from decisiontree.core.errors import InputError, listed, require
from decisiontree.core.objects import TrainingSet
from decisiontree.files.delimited import as_csv, table_as_csv
from decisiontree.files.disk import blaming, read_bytes, read_text, write
from decisiontree.files.saving import checked_json, strict_converter
from decisiontree.homework import sheets
from decisiontree.homework.exercises import Exercise, mark, questions
from decisiontree.homework.roster import file_name
from decisiontree.show.words import visible
from decisiontree.show.writing import typeset

FORMAT = 1
KEY, MARKS = Path("teacher/key.json"), Path("teacher/marks.csv")


@frozen
class SavedTable:
    name: str
    columns: tuple[Attribute, ...]  # the class is last
    rows: tuple[tuple[float | None, ...], ...]  # encoded; the weight is last


@frozen
class SavedExercise:
    student: str
    story: str
    topics: tuple[str, ...]
    table: SavedTable
    measured: SavedTable | None = None


@frozen
class Key:
    """The tables themselves, so that marking does not depend on drawing them again."""

    format: int
    exercises: tuple[SavedExercise, ...]


def _saved(table: TrainingSet) -> SavedTable:
    grid = np.vstack([table.cells, table.classes, table.weights]).T.tolist()
    rows = tuple(tuple(None if np.isnan(cell) else cell for cell in row) for row in grid)
    return SavedTable(table.name, (*table.attributes, table.target), rows)


def _table(saved: SavedTable) -> TrainingSet:
    require(
        saved.rows and {len(row) for row in saved.rows} == {len(saved.columns) + 1},
        "a table is damaged",
    )
    grid = np.array(saved.rows, dtype=float).T
    for attribute, codes in zip(saved.columns, grid):
        known = codes if attribute is saved.columns[-1] else codes[~np.isnan(codes)]
        require(
            attribute.numeric or set(known) <= set(range(len(attribute.domain))),
            "a table is damaged",
        )
    return TrainingSet(
        saved.columns[:-1], saved.columns[-1], grid[:-2], grid[-2], grid[-1], saved.name
    )


def read_key(folder: Path) -> list[Exercise]:
    with blaming(folder / KEY):
        key = checked_json(read_text(folder / KEY), Key, FORMAT)
        return [
            Exercise(
                e.student,
                e.story,
                _table(e.table),
                _table(e.measured) if e.measured else None,
                e.topics,
            )
            for e in key.exercises
        ]


def hand_out(exercises: Sequence[Exercise], folder: Path, kind: str = "html") -> Iterator[Exercise]:
    """Write each student's files. Earlier students stay, and no form is ever overwritten."""
    earlier = {folded(e.student): e for e in read_key(folder)} if (folder / KEY).exists() else {}
    for exercise in exercises:
        if earlier.get(folded(exercise.student), exercise) != exercise:
            raise InputError(
                f"{folder} has other homework for {exercise.student}; use a new folder"
            )
    everyone = earlier | {folded(exercise.student): exercise for exercise in exercises}
    saved = (
        SavedExercise(
            e.student,
            e.story,
            e.topics,
            _saved(e.table),
            _saved(e.measured) if e.measured else None,
        )
        for e in everyone.values()
    )
    _write(
        folder / KEY, json.dumps(strict_converter().unstructure(Key(FORMAT, tuple(saved)))) + "\n"
    )
    for exercise in exercises:
        name = file_name(exercise.student)
        own = folder / "students" / name
        _write(own / f"sheet.{kind}", typeset(tuple(sheets.sheet(exercise)), kind))
        _write(own / "table.csv", table_as_csv(exercise.table))
        if not (own / "answers.txt").exists():
            _write(own / "answers.txt", sheets.form(exercise))
        _write(
            folder / "teacher/solutions" / f"{name}.{kind}",
            typeset(tuple(sheets.solution(exercise)), kind),
        )
        yield exercise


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
    _write(folder / MARKS, "\ufeff" + as_csv([header, *padded]))  # so that Excel reads UTF-8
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
        _write(report, visible(f"{exercise.student}: not marked. {problem}") + "\n")
        return Result(exercise.student, (), most, problem)
    marked = list(mark(exercise, answers))
    _write(report, sheets.feedback(exercise, marked))
    doubts = [f"Q{number}" for number, (_, _, verdict) in enumerate(marked, 1) if verdict.doubtful]
    note = f"look at {', '.join(doubts)} by hand" * bool(doubts)
    return Result(exercise.student, tuple(sheets.points(marked)), most, note)


def _write(path: Path, content: str) -> None:
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write(path, content)
