"""decisiontree mark"""

from pathlib import Path

import click

from decisiontree.cli.console import notice, typed
from decisiontree.cli.data import check_outputs
from decisiontree.common.errors import several
from decisiontree.files.delimited import as_csv
from decisiontree.files.sheet import Options
from decisiontree.homework.folder import put
from decisiontree.homework.key import read_key
from decisiontree.homework.marking import (
    BYTE_ORDER_MARK,
    FEEDBACK,
    MARKS,
    commonest_slips,
    mark_all,
    write_results,
)
from decisiontree.homework.roster import class_list
from decisiontree.homework.upload import with_marks
from decisiontree.show.words import aligned, amount, visible

UPLOAD, REPORT = Path("teacher/upload.csv"), Path("teacher/report.txt")


@click.command("mark")
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "--from", "sources", multiple=True, type=Path, metavar="ZIP|DIR", help="What was handed in."
)
@click.option("--list", "newer", metavar="FILE", help="Write the marks into this newer class list.")
@click.option("--column", type=typed, metavar="NAME", help="The class list's column for the marks.")
@click.option("--encoding", default="UTF-8", metavar="NAME", help="Of the newer class list.")
def command(
    folder: Path, sources: tuple[Path, ...], newer: str | None, column: str | None, encoding: str
) -> None:
    """Mark the homework that `exercise` wrote, and write feedback for each student."""
    key = read_key(folder)
    check_outputs([str(folder / name) for name in (MARKS, UPLOAD)], ["csv"], newer)
    students = class_list(newer, Options(encoding=encoding)) if newer else key.class_list
    results, unused = mark_all(key.exercises, folder, sources)
    if students:
        put(folder / UPLOAD, BYTE_ORDER_MARK + as_csv(with_marks(students, results, column)))
    write_results(results, folder)

    rows = [
        (
            r.exercise.student,
            "-" if r.total is None else amount(r.total),
            str(r.exercise.points),
            r.problem,
        )
        for r in results
    ]
    parts = [aligned([("student", "marks", "out of", ""), *rows])]
    if slips := commonest_slips(results):
        lines = (f"  {several(count, 'student')}: {slip}" for slip, count in slips)
        parts.append("\n".join(["The slips that the class made most:", *lines]))
    if unused:
        parts.append(
            "\n".join(["These files were not marked:", *(f"  {visible(line)}" for line in unused)])
        )
    put(folder / REPORT, report := "\n\n".join(parts) + "\n")
    print(report, end="")
    marked = sum(result.total is not None for result in results)
    notice(f"Marked {marked} of {len(results)}. See {folder / MARKS} and {folder / FEEDBACK}.")
    if students:
        notice(f"The class list with the marks in it is {folder / UPLOAD}.")
