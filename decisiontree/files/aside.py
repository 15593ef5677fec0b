"""Columns that a tree should not test: row numbers, names and dates."""

import re

from decisiontree.common.text import text_of
from decisiontree.files.dates import is_date, is_date_header
from decisiontree.files.kinds import A_FEW, WITH_UNIT
from decisiontree.files.numbers import is_code, is_number, number
from decisiontree.files.sheet import Column

IDENTIFIER = re.compile(
    r"(?i:(.*[ _-])?id|id[ _-].*|no\.?|nr\.?|n[°º]|#|row|index|unnamed: 0)"
    r"|(?i:№.*|номер|.*nummer)|序号|学号|.*编号"
    r"|.*[a-z]I[dD]|(?i:(row|case|serial|record|roll|student|sample|s\.?)[ _]?(no\.?|number))"
)


def reason_to_set_aside(column: Column) -> str | None:
    """Why a column says nothing about new objects, if that is so."""
    uses = column.uses()
    if not uses:
        return "it is empty"
    sample = [text_of(word) for word in list(uses)[:50]]
    serial = is_date_header(column.name) and all(re.fullmatch(r"\d{5,}(\.\d+)?", w) for w in sample)
    compact = all(map(str.isdecimal, sample))  # 20240304 is a date only if all such numbers are
    if serial or sum(map(is_date, sample)) > len(sample) * (0.99 if compact else 0.5):
        return "it holds dates"
    if max(uses.values()) > 1 or len(uses) < max(2, len(column.codes) / 2):
        return None
    headed = bool(IDENTIFIER.fullmatch(column.name))
    if all(is_number(word) and not is_code(word) for word in sample):
        if any((number(word) or 0) % 1 for word in sample):
            return None
        values = {number(text_of(word)) for word in uses}
        counted = any(values == set(range(first, first + len(uses))) for first in (0, 1))
        return "it only numbers the rows" if headed or (counted and len(uses) > 2) else None
    wordy = sum(not is_number(word) or is_code(word) for word in sample) > len(sample) / 2
    measured = all(map(WITH_UNIT.fullmatch, sample)) and not headed
    named = wordy and not measured and (headed or len(uses) > A_FEW)
    return "it only names the rows" if named else None
