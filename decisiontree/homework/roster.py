"""The class list, and a folder name for each student."""

import hashlib
import re
import unicodedata
from collections import Counter
from itertools import compress
from pathlib import Path

from attrs import evolve

from decisiontree.common.errors import require
from decisiontree.common.text import folded, tidy
from decisiontree.files.disk import blaming, on_disk, read_text
from decisiontree.files.reading import read_sheet
from decisiontree.files.sheet import Options

WHOSE = "(students?|pupil|full|first|last|given|family|middle|sur|fore|vor|nach|of)*"
HEADING = re.compile(f"{WHOSE}names?{WHOSE}|students?|姓名|фио|фамилия|имя")


def class_list(path: str, reading: Options) -> list[str]:
    """A name on each line; or, in a table, the columns headed "Name", "Surname" or the like."""
    rows = _rows(path, reading)
    with blaming(path):
        top = next((at for at, row in enumerate(rows) if any(map(_is_heading, row))), None)
        if top is None:
            one_column = all(len(row) == 1 for row in rows)
            require(one_column, 'it has several columns; head those with the names "Name"')
        else:
            wanted = list(map(_is_heading, rows[top]))
            rows = [list(compress(row, wanted)) for row in rows[top + 1 :]]
        names = [name for row in rows if (name := " ".join(filter(None, row)))]
        require(names, "the class list has no names")
        for name, count in Counter(map(folded, names)).items():
            require(count == 1, f"{name!r} is on it twice; add something to tell them apart")
    return names


def _rows(path: str, reading: Options) -> list[list[str]]:
    if Path(path).suffix.lower() in (".csv", ".tsv", ".xlsx"):
        sheet = read_sheet(path, evolve(reading, header=False))
        rows = zip(*(map(c.words.__getitem__, c.codes) for c in sheet.columns))
        return [[" ".join(row)] if sheet.separator == " " else list(row) for row in rows]
    with blaming(path):
        return [[tidy(line)] for line in read_text(path, reading.encoding).splitlines()]


def _is_heading(cell: str) -> bool:
    return bool(HEADING.fullmatch(re.sub(r"[\W_]", "", folded(cell))[:60]))


def file_name(student: str) -> str:
    """The name itself if every system allows it; otherwise a safe one that is still its own."""
    letters = (c if c in " -" or unicodedata.category(c)[0] in "LMN" else "_" for c in student)
    safe = "".join(letters)[:60].strip(" -")
    if safe == student and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe):
        return on_disk(safe)
    return on_disk(f"{safe}-{hashlib.sha256(student.encode()).hexdigest()[:6]}".lstrip("-"))
