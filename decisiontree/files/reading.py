"""From a file, records or a frame to a training set."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from attrs import evolve

from decisiontree.common.errors import require, several
from decisiontree.data.training_set import TrainingSet
from decisiontree.files import kinds
from decisiontree.files.arff import looks_like_arff, read_arff
from decisiontree.files.aside import reason_to_set_aside
from decisiontree.files.delimited import read_delimited
from decisiontree.files.disk import Place, blaming, read_bytes, read_text
from decisiontree.files.frames import sheet_of_frame, sheet_of_records
from decisiontree.files.names import NO_HEADER, read_cases, read_names
from decisiontree.files.sheet import Column, Options, Sheet
from decisiontree.files.workbook import read_workbook

C45_SUFFIXES = (".names", ".data", ".test")


def read(path: Place, target: str | None = None, **options: Any) -> TrainingSet:
    """Read CSV, TSV, xlsx, ARFF or C4.5's format; "-" is standard input.

    The class is the column `target`, or else the last. The other options are `nominal`, `numeric`,
    `ignore`, `keep`, `unknown`, `match_case`, `decimal`, `header`, `encoding` and `sheet`.
    Whatever was skipped, merged or set aside is in the result's `notices`.
    """
    chosen = Options(target=target, **options)
    sheet = read_sheet(path, chosen)
    with blaming(path):
        return training_set(sheet, chosen, Path(path).stem)


def from_records(
    records: Iterable[Mapping[str, Any]], target: str | None = None, **options: Any
) -> TrainingSet:
    """A training set from mappings, by the same rules as `read`.

    >>> from_records([{"sky": "clear", "go": True}, {"sky": None, "go": False}]).records()
    ({'sky': 'clear', 'go': 'true'}, {'sky': None, 'go': 'false'})
    """
    return training_set(sheet_of_records(records), Options(target=target, **options))


def from_frame(frame: Any, target: str | None = None, **options: Any) -> TrainingSet:
    """A training set from a pandas frame, by the same rules as `read`."""
    return training_set(sheet_of_frame(frame), Options(target=target, **options))


def read_sheet(path: Place, options: Options) -> Sheet:
    """The raw columns of a file in any of our formats."""
    suffix = Path(path).suffix.lower()
    if suffix == ".names" or (suffix in C45_SUFFIXES and options.header):
        return _read_c45(Path(path), options)
    with blaming(path):
        require(suffix not in (".xls", ".ods", ".numbers"), "save it as .xlsx or .csv first")
        if suffix in (".xlsx", ".xlsm"):
            return read_workbook(read_bytes(path), options.sheet, options.header)
        require(options.sheet is None, "only a workbook has sheets")
        text = read_text(path, options.encoding)
        if suffix == ".arff" or looks_like_arff(text):
            return read_arff(text)
        return read_delimited(text, options.header)


def _read_c45(path: Path, options: Options) -> Sheet:
    names = path if path.suffix.lower() == ".names" else path.with_suffix(".names")
    cases = path.with_suffix(".data") if path == names else path
    with blaming(names):
        require(names.exists() or not cases.exists(), f"there is no such file. {NO_HEADER}")
        declarations = read_names(read_text(names, options.encoding))
    with blaming(cases):
        return read_cases(read_text(cases, options.encoding), declarations)


def training_set(sheet: Sheet, options: Options, name: str = "") -> TrainingSet:
    """Choose the class, leave out the rows that lack one, and give each other column its type."""
    require(options.decimal in (None, ".", ","), "the decimal mark is '.' or ','")
    columns = [kinds.with_unknowns(c, options, sheet.trusted) for c in sheet.columns]
    sheet = evolve(sheet, columns=tuple(columns))
    ignore, keep, nominal, numeric = (
        {sheet.column(name) for name in names}
        for names in (options.ignore, options.keep, options.nominal, options.numeric)
    )
    columns = [column for column in columns if column not in ignore]
    require(
        len(columns) > 1,
        "a table needs a class and at least one more column, divided by commas, semicolons or tabs",
    )
    target = columns[-1] if options.target is None else sheet.column(str(options.target))
    others = [column for column in columns if column is not target]

    classes = (
        kinds.as_categories(target, options)
        if target in nominal
        else kinds.as_classes(target, sheet, options)
    )
    labelled = ~np.isnan(classes.codes)
    require(labelled.any(), f"no row has a class in column {target.name!r}")
    require(
        options.target is not None or sheet.trusted or labelled.mean() >= 0.5,
        f"the last column, {target.name!r}, is mostly empty; name the class with --class",
    )
    notices = [*sheet.notices, *classes.notices]
    if not labelled.all():
        lacking = several(int(np.sum(~labelled)), "row")
        notices.append(
            f"Left out {lacking} with no class (from line {target.lines[~labelled][0]})."
        )

    typed = []
    for whole in others:
        column = whole if labelled.all() else whole.take(labelled)
        reason = whole.aside
        if not sheet.trusted and len(others) > 1:
            reason = reason_to_set_aside(whole) or _reason_for_part(column, whole)
        if whole in numeric and not (whole.declared and whole.declared.domain):
            typed.append(kinds.as_numbers(column, sheet, options))
        elif whole in nominal or (reason and whole in keep):
            typed.append(kinds.as_categories(column, options))
        elif reason:
            measured = ", and --numeric does so as a measurement" * ("numbers" in reason)
            notices.append(f"Set aside {column.name!r}: {reason}; --keep puts it back{measured}.")
        else:
            typed.append(kinds.as_found(column, sheet, options))

    rows = np.count_nonzero(labelled)
    return TrainingSet(
        tuple(column.attribute for column in typed),
        classes.attribute,
        np.reshape([column.codes for column in typed], (len(typed), rows)),
        classes.codes[labelled],
        np.ones(rows) if sheet.weights is None else sheet.weights[labelled],
        name,
        (*notices, *(notice for column in typed for notice in column.notices)),
    )


def _reason_for_part(part: Column, whole: Column) -> str | None:
    """A note below the table can hide that the rows above it are numbered."""
    return None if part is whole else reason_to_set_aside(part)
