"""The cells that mean "unknown": the usual marks, and those that the user names."""

from typing import Any

from attrs import evolve

from decisiontree.common.text import UNKNOWN_MARKS, folded, text_of
from decisiontree.files.numbers import is_code, number
from decisiontree.files.sheet import Column, Options, Sheet

NOT_APPLICABLE = ("na", "n/a", "nan")  # these are unknown among numbers, and words among words


def is_not_applicable(word: Any) -> bool:
    return isinstance(word, str) and word.lower() in NOT_APPLICABLE


def with_unknowns(column: Column, sheet: Sheet, options: Options) -> Column:
    """None for each word that means unknown. A file with declarations has marked its own."""
    marks = set[Any](() if sheet.trusted else (*UNKNOWN_MARKS, "？", "<NA>", *sheet.unknown))
    for mark in options.unknown:
        marks.update(w for w in column.words if _spells(w, mark, options, certainly=True))
    if marks.isdisjoint(column.words):
        return column
    if column.declared and column.declared.domain:
        values = [value for value in column.declared.domain if value not in marks]
        column = evolve(column, declared=evolve(column.declared, values=values))
    return column.reworded([None if word in marks else word for word in column.words])


def unknown_numbers(options: Options) -> set[float]:
    """The user's marks that are numbers, such as -999."""
    values = (number(mark, options.decimal or ".") for mark in options.unknown if not is_code(mark))
    return {value for value in values if value is not None}


def idle_marks(sheet: Sheet, options: Options) -> list[str]:
    """A notice for each of the user's marks that no cell has."""
    words = [word for column in sheet.columns for word in column.words] if options.unknown else []
    return [
        f"No cell holds {mark!r}, so --unknown {mark} changed nothing."
        for mark in options.unknown
        if mark not in UNKNOWN_MARKS and not any(_spells(w, mark, options, False) for w in words)
    ]


def _spells(word: Any, mark: str, options: Options, certainly: bool) -> bool:
    """Whether a cell is the mark, in any letter case. The mark -999 also stands for -999.0."""
    if word is None:
        return False
    text = text_of(word)
    if text == mark or (not options.match_case and folded(text) == folded(mark)):
        return True
    if is_code(mark) or (wanted := number(mark, options.decimal or ".")) is None or is_code(text):
        return False
    decimals = (options.decimal or ".,") if isinstance(word, str) else "."
    readings = {number(text, decimal) for decimal in decimals} - {None}
    return readings == {wanted} if certainly else wanted in readings
