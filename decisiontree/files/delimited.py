"""CSV and its kin: text divided by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from attrs import evolve

from decisiontree.common.errors import InputError
from decisiontree.common.text import text_of
from decisiontree.data.training_set import TrainingSet
from decisiontree.files.layout import Row, find_table
from decisiontree.files.numbers import is_number
from decisiontree.files.sheet import Sheet, check_size

SEPARATORS = "\t;,|"  # on a tie the first wins, because cells hold commas more often than tabs
SAMPLE = 200  # lines that decide the separator


def read_delimited(text: str, header: bool = True) -> Sheet:
    if stated := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n)', text, re.IGNORECASE):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _regularity(text, candidate))
    check_size(text.count(separator) + text.count("\n"))
    if '" ' in text:  # spaces after a closing quote, which the csv module would refuse
        text = re.sub(rf'((?:"[^"]*")+)(?: +(?=[{re.escape(separator)}\n]|$))?', r"\1", text)
    return evolve(find_table(_rows(text, separator), header), separator=separator)


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    line = 1
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
        )
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise InputError(
            f'line {line}: a quotation mark (") is unclosed or out of place, or a cell is far '
            f"too long ({error})"
        ) from None


def _regularity(text: str, separator: str) -> int:
    """How many of the first lines this separator divides into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(InputError):
        for _, cells in islice(_rows(text[:1_000_000], separator, strict=False), SAMPLE):
            widths[len(cells)] += 1
    regular = max((lines for width, lines in widths.items() if width > 1), default=0)
    return regular if regular > widths[1] / 4 else 0


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can run as a formula. Numbers, `+` and `-` stay as they are.

    >>> as_csv([["=1+1", "-3", "+", None]])
    "'=1+1,-3,+,\\n"
    """

    def inert(cell: object) -> str:
        text = "" if cell is None else text_of(cell).replace("\r", "\n")
        start = text.strip()
        active = start.startswith(tuple("=+-@＝＋－＠")) and start not in ("+", "-")
        return "'" + text if active and not is_number(start) else text

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def table_as_csv(objects: TrainingSet) -> str:
    header = (*objects.names, objects.target.name)
    return as_csv([header, *(record.values() for record in objects.records())])
