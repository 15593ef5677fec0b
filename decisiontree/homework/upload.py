"""The marks, written into the class list's own rows and columns, so that it can be uploaded."""

import html
import re
from collections.abc import Sequence

from decisiontree.common.errors import not_found, require
from decisiontree.common.text import folded
from decisiontree.files.numbers import number
from decisiontree.homework.folder import already_set
from decisiontree.homework.marking import Result
from decisiontree.homework.roster import POINTS_POSSIBLE, ClassList

NEW_COLUMN = "Decision trees"
# These three are in the grading worksheet of a Moodle assignment.
GRADE, MAXIMUM, COMMENTS = "grade", "maximum grade", "feedback comments"


def with_marks(
    students: ClassList, results: Sequence[Result], column: str | None
) -> list[list[str]]:
    """A mark is scaled to the column's maximum. A student who has no mark keeps her old cell."""
    rows, top = [list(row) for row in students.rows], students.top
    if offset := top is None:
        rows.insert(0, ["Name"])
    header = rows[top or 0]
    heads = list(map(folded, header))
    if (place := place_of(column, header)) is None:
        place = max(map(len, rows))
    for row in rows[top or 0 :]:
        row += [""] * (max(place + 1, len(header)) - len(row)) * any(row)
    header[place] = header[place] or NEW_COLUMN

    possible = next((row for row in rows if row and folded(row[0]) == POINTS_POSSIBLE), None)
    if possible and not possible[place].strip():
        possible[place] = str(max(result.exercise.points for result in results))
    by_name = {result.exercise.student: result for result in results}
    exercises = [result.exercise for result in results]
    for student in students.students():
        own, row = already_set(student, exercises), rows[student.row + offset]
        if own is None or (total := by_name[own.student].total) is None:
            continue
        stated = (
            possible[place] if possible else row[heads.index(MAXIMUM)] if MAXIMUM in heads else ""
        )
        most = number(stated.strip(), "," if re.search(r",\d\d?$", stated) else ".")
        require(most is not None or not stated, f"the column {header[place]!r} does not take marks")
        row[place] = f"{round(total * (most or own.points) / own.points, 2):g}"
        if COMMENTS in heads and not row[heads.index(COMMENTS)]:
            row[heads.index(COMMENTS)] = comments(by_name[own.student])
    return rows


def place_of(column: str | None, header: list[str]) -> int | None:
    """Canvas adds a number to the name of an assignment, as in "Homework 2 (1234)"."""
    heads = list(map(folded, header))
    names = [re.sub(r" \(\d+\)$", "", head) for head in heads]
    wanted = [folded(column)] if column else [GRADE] * (MAXIMUM in heads) + [folded(NEW_COLUMN)]
    places = (among.index(name) for name in wanted for among in (heads, names) if name in among)
    if (place := next(places, None)) is None and column:
        raise not_found("column in the class list", column, header)
    return place


def comments(result: Result) -> str:
    """Moodle shows a comment as HTML."""
    lost = [(n, each) for n, each in enumerate(result.marked, 1) if each.verdict.credit < 1]
    lines = [f"Question {n}: {html.escape(each.verdict.remark)}" for n, each in lost]
    return "<br>".join(lines) or "All right."
