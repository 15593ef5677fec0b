"""The homework's folder. students/ is handed out; teacher/ has the key, solutions and marks."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from decisiontree.common.cores import Map
from decisiontree.common.errors import InputError
from decisiontree.common.text import folded
from decisiontree.files.delimited import table_as_csv
from decisiontree.files.disk import blaming, write
from decisiontree.homework import sheets
from decisiontree.homework.exercises import Exercise
from decisiontree.homework.key import KEY, key_text, read_key
from decisiontree.homework.roster import file_name
from decisiontree.show.writing import typeset


def hand_out(
    exercises: Sequence[Exercise], folder: Path, kind: str = "html", each: Map = map
) -> Iterator[Exercise]:
    """Write each student's files. Earlier students stay, and no form is ever overwritten."""
    earlier = {folded(e.student): e for e in read_key(folder)} if (folder / KEY).exists() else {}
    for exercise in exercises:
        if earlier.get(folded(exercise.student), exercise) != exercise:
            raise InputError(
                f"{folder} has other homework for {exercise.student}; use a new folder"
            )
    everyone = earlier | {folded(exercise.student): exercise for exercise in exercises}
    put(folder / KEY, key_text(everyone.values()))
    for exercise, (sheet, form, solution) in zip(
        exercises, each(partial(pages, kind=kind), exercises)
    ):
        name = file_name(exercise.student)
        own = folder / "students" / name
        put(own / f"sheet.{kind}", sheet)
        put(own / "table.csv", table_as_csv(exercise.table))
        if not (own / "answers.txt").exists():
            put(own / "answers.txt", form)
        put(folder / "teacher/solutions" / f"{name}.{kind}", solution)
        yield exercise


def pages(exercise: Exercise, kind: str) -> tuple[str, str, str]:
    """One student's sheet, answer form and worked solution."""
    sheet, solution = tuple(sheets.sheet(exercise)), tuple(sheets.solution(exercise))
    return typeset(sheet, kind), sheets.form(exercise), typeset(solution, kind)


def put(path: Path, content: str) -> None:
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write(path, content)
