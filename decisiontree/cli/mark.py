"""decisiontree mark"""

from pathlib import Path

import click

from decisiontree.cli.console import notice
from decisiontree.homework.marking import MARKS, mark_all
from decisiontree.show.words import aligned, amount


@click.command("mark")
@click.argument("folder", metavar="DIR", type=Path)
def command(folder: Path) -> None:
    """Mark the forms in a folder that `exercise` wrote, and write feedback for each student."""
    rows = [
        (r.student, amount(sum(r.points)) if r.points else "-", str(r.most), r.problem)
        for r in mark_all(folder)
    ]
    print(aligned([("student", "marks", "out of", ""), *rows]))
    notice(f"Wrote {folder / MARKS}, and feedback in {folder / 'teacher/feedback'}.")
