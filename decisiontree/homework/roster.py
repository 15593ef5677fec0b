"""The class list, as a teacher types it or as Moodle and Canvas export it."""

import hashlib
import re
import unicodedata
from collections import Counter
from itertools import compress
from pathlib import Path

from attrs import evolve, frozen

from decisiontree.common.errors import InputError, require
from decisiontree.common.frozen import as_tuples
from decisiontree.common.text import folded, tidy
from decisiontree.files.delimited import cells_of
from decisiontree.files.disk import blaming, on_disk, read_bytes, read_text
from decisiontree.files.sheet import Options
from decisiontree.files.workbook import cells_of_workbook

WHOSE = "(students?|pupil|full|first|last|given|family|middle|sur|fore|vor|nach|of)*"
NAME = re.compile(f"{WHOSE}names?{WHOSE}|students?|姓名|фио|фамилия|имя")
ID = re.compile(
    "(student|sis|sisuser|sislogin|user|login)?id(number)?|identifier|username"
    "|(student|matriculation|registration)(number|no)|matrikelnummer|学号"
    "|(student)?email(address|adresse)?"
)
POINTS_POSSIBLE = "points possible"  # Canvas puts this row under the header
NOT_STUDENTS = (POINTS_POSSIBLE, "student, test", "test student")  # Canvas adds a test student


@frozen
class Student:
    name: str  # no two students have the same; an ID is added to a name that is shared
    ids: tuple[str, ...] = ()
    row: int = 0


@frozen
class ClassList:
    """The cells of the list, just as they were, so that marks can be written into it."""

    rows: tuple[tuple[str, ...], ...]
    column: str = ""  # for the marks, if the teacher has named one
    out_of: float = 0.0  # and its maximum, if she has given that

    @property
    def top(self) -> int | None:
        """The row of the header, if there is one."""
        headers = (at for at, row in enumerate(self.rows) if any(heads(NAME, row) + heads(ID, row)))
        return next(headers, None)

    def students(self) -> list[Student]:
        if (top := self.top) is None:
            one_column = all(sum(map(bool, row)) <= 1 for row in self.rows)
            require(one_column, 'it has several columns; head those with the names "Name"')
            found = [Student(tidy("".join(row)), (), at) for at, row in enumerate(self.rows)]
        else:
            found = [self.student_in(at, self.rows[top]) for at in range(top + 1, len(self.rows))]
        found = [
            student
            for student in found
            if student.name and folded(student.name) not in NOT_STUDENTS
        ]
        require(found, "the class list has no names")
        return told_apart(found)

    def student_in(self, at: int, header: tuple[str, ...]) -> Student:
        names, ids = (
            [
                tidy(cell)
                for cell in compress(self.rows[at], heads(kind, header))
                if tidy(cell).strip("-")
            ]
            for kind in (NAME, ID)
        )
        for damaged in (id_ for id_ in ids if re.fullmatch(r"\d[.,]\d+E\+\d+", id_)):
            raise InputError(
                f"line {at + 1}: a spreadsheet has shortened an ID to {damaged}. Export the list "
                "again, and do not save it from the spreadsheet"
            )
        return Student(" ".join(names or ids[:1]), tuple(ids), at)


def heads(kind: re.Pattern[str], row: tuple[str, ...]) -> list[bool]:
    return [bool(kind.fullmatch(re.sub(r"[\W_]", "", folded(cell))[:60])) for cell in row]


def told_apart(students: list[Student]) -> list[Student]:
    """Keep only the IDs that belong to one student, and add one to each name that is shared."""
    uses = Counter(id_ for student in students for id_ in {*map(as_typed, student.ids)})
    names = Counter(folded(student.name) for student in students)
    result = []
    for student in students:
        own = tuple(id_ for id_ in student.ids if uses[as_typed(id_)] == 1)
        shared = names[folded(student.name)] > 1
        require(
            own or not shared,
            f"{student.name!r} is on it twice; add a column of IDs or e-mail addresses",
        )
        name = f"{student.name} ({own[0]})" if shared else student.name
        result.append(evolve(student, name=name, ids=own))
    return result


def as_typed(id_: str) -> str:
    """An ID without its letter case, extra spaces or leading zeros. `homework.js` does the same."""
    return re.sub(
        r"^0+(?=[0-9]+$)", "", " ".join(unicodedata.normalize("NFKC", id_).lower().split())
    )


def class_list(path: str, reading: Options) -> ClassList:
    """A table, or a text file with a name on each line."""
    suffix = Path(path).suffix.lower()
    with blaming(path):
        if suffix == ".xlsx":
            rows = cells_of_workbook(read_bytes(path), reading.sheet)
        else:
            text = read_text(path, reading.encoding)
            is_table = suffix in (".csv", ".tsv") or "\t" in text.strip().partition("\n")[0]
            rows = cells_of(text) if is_table else [[line] for line in text.splitlines()]
        (found := ClassList(as_tuples(rows))).students()
    return found


def numbered(students: int) -> ClassList:
    return ClassList((("Name",), *((f"student-{n:02}",) for n in range(1, students + 1))))


def file_name(student: str) -> str:
    """The name itself if every system allows it; otherwise a safe one that is still its own."""
    letters = (c if c in " -" or unicodedata.category(c)[0] in "LMN" else "_" for c in student)
    safe = "".join(letters)[:60].strip(" -")
    if safe == student and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe):
        return on_disk(safe)
    return on_disk(f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:6]}".lstrip("-"))
