"""Excel workbooks: one worksheet becomes rows of text, which then follow the rules for CSV."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from decisiontree.common.errors import InputError, listed, not_found, require
from decisiontree.common.text import text_of
from decisiontree.files.disk import MAX_BYTES
from decisiontree.files.layout import Row, find_table
from decisiontree.files.sheet import Sheet, check_size

MAX_ROWS = 1_048_576  # Excel's own


def read_workbook(content: bytes, name: str | None, header: bool) -> Sheet:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions we never use
            title, others, rows = _worksheet(content, name)
    except InputError:
        raise
    except Exception as error:  # a damaged archive or its XML can fail in almost any way
        raise InputError(
            f"it is not a workbook that we can open; it may be damaged or have a password ({error})"
        ) from None
    sheet = find_table(rows, header)
    if others and name is None:
        notice = f"Read the sheet {title!r}; --sheet chooses another ({listed(others)})."
        return evolve(sheet, notices=(notice, *sheet.notices))
    return sheet


def _worksheet(content: bytes, name: str | None) -> tuple[str, list[str], list[Row]]:
    """The named sheet, or the first visible one that has a table; and the names of the others."""
    from openpyxl import load_workbook

    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    require(unpacked <= MAX_BYTES, f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB")
    values, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
    )
    if name is not None and name not in values.sheetnames:
        raise not_found("sheet", name, values.sheetnames)
    visible = [page.title for page in values.worksheets if page.sheet_state == "visible"]
    first: list[Row] = []
    for title in visible if name is None else [name]:
        rows = _rows(values[title], formulas[title])
        if sum(sum(map(bool, cells)) > 1 for _, cells in rows) > 1:
            return title, [other for other in visible if other != title], rows
        first = first or rows
    return "", [], first


def _cells(page: Any) -> Iterator[tuple[int, Any]]:
    page.reset_dimensions()  # some programs state the size wrongly
    seen = 0
    for line, cells in enumerate(page.iter_rows(), 1):
        check_size(seen := seen + len(cells))
        require(line <= MAX_ROWS, f"it has more rows than the limit of {MAX_ROWS:,}")
        if cells:
            yield line, cells


def _rows(page: Any, formulas: Any) -> list[Row]:
    from openpyxl.utils import range_boundaries

    rows, valueless = {}, set()
    for line, cells in _cells(page):
        rows[line] = [_text(cell) for cell in cells]
        valueless |= {
            (line, i) for i, c in enumerate(cells) if c.value is None and c.data_type == "n"
        }
    with page._get_source() as source:  # read-only openpyxl does not report merged cells
        xml = source.read()
    for line, cells in _cells(formulas) if re.search(rb"[<:]f[ >]", xml) else ():
        for cell in (c for i, c in enumerate(cells) if (line, i) in valueless and c.value):
            raise InputError(
                f"line {line}: the formula in {cell.coordinate} has never been calculated. "
                "Open the workbook in a spreadsheet program and save it again"
            )

    width = max(map(len, rows.values()), default=0)
    check_size(width * len(rows))
    rows = {line: cells + [""] * (width - len(cells)) for line, cells in rows.items()}
    spread = 0
    for merged in re.findall(rb'mergeCell ref="(\w+:\w+)"', xml):
        left, top, right, bottom = range_boundaries(merged.decode())
        if left == right <= width and top in rows:  # one value that stands for several rows
            check_size(spread := spread + bottom - top)
            for line in filter(rows.__contains__, range(top, bottom + 1)):
                rows[line][left - 1] = rows[top][left - 1]
    return list(rows.items())


def _text(cell: Any) -> str:
    """The cell as its owner sees it, but with every digit. A format such as 000 makes a code."""
    if cell.value is None:
        return ""
    if cell.data_type == "n" and "%" in cell.number_format:
        scaled = "%" in re.sub(r'"[^"]*"|[\\_*].', "", cell.number_format)  # not a literal sign
        return f"{cell.value * (100 if scaled else 1):.15g}%"
    padded = isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format)
    return text_of(cell.value).zfill(len(cell.number_format) if padded else 0)
