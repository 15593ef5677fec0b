"""decisiontree exercise"""

from functools import partial
from pathlib import Path

import click

from decisiontree.cli.console import notice, progress
from decisiontree.cli.data import COLUMN_OPTIONS, FILE_OPTIONS, SEED, open_data, reading_options
from decisiontree.common.cores import cores, in_processes
from decisiontree.common.errors import require, several
from decisiontree.files.sheet import Options
from decisiontree.homework.exercises import EVERY_TOPIC, TOPICS
from decisiontree.homework.folder import hand_out
from decisiontree.homework.generating import exercise, exercise_on
from decisiontree.homework.roster import class_list
from decisiontree.homework.themes import THEMES, theme_of
from decisiontree.show.writing import PAGES

MOST_STUDENTS = 2000
WORTH_A_PROCESS = 20  # students


@click.command("exercise")
@click.option("--students", required=True, metavar="N|FILE", help="How many, or a list of names.")
@click.option("-o", "--output", "folder", required=True, type=Path, metavar="DIR")
@SEED
@click.option(
    "--topic",
    "topics",
    multiple=True,
    type=click.Choice(EVERY_TOPIC),
    help="Default: all but gini.",
)
@click.option(
    "--theme", "themes", multiple=True, type=click.Choice(list(THEMES)), help="Default: all."
)
@click.option("--like", metavar="DATA", help="Draw tables with this one's attributes and values.")
@click.option("--table", metavar="DATA", help="Set everyone this very table.")
@click.option("--format", "kind", type=click.Choice(PAGES), default="html", show_default=True)
@reading_options(FILE_OPTIONS, COLUMN_OPTIONS)
def command(
    students: str,
    folder: Path,
    seed: int,
    topics: tuple[str, ...],
    themes: tuple[str, ...],
    like: str | None,
    table: str | None,
    kind: str,
    reading: Options,
) -> None:
    """Set homework: a different table for each student, and worked solutions for you."""
    require(sum(map(bool, (themes, like, table))) <= 1, "choose one of --theme, --like and --table")
    names, topics = names_of(students, reading), topics or TOPICS
    with in_processes(min(cores(), len(names) // WORTH_A_PROCESS)) as each:
        if table:
            objects = open_data(table, reading)
            exercises = [exercise_on(objects, name, topics) for name in names]
        else:
            stories = (
                [theme_of(open_data(like, reading))]
                if like
                else [THEMES[t] for t in themes or THEMES]
            )
            drawn = each(partial(exercise, seed=seed, themes=stories, topics=topics), names)
            exercises = list(progress(drawn, len(names), "Drawing tables"))
        written = list(progress(hand_out(exercises, folder, kind, each), len(names), "Writing"))
    notice(
        f"Wrote homework for {several(len(written), 'student')}. Give each their own folder in "
        f"{folder / 'students'}, and keep {folder / 'teacher'} to yourself.",
        f"Put each returned answers.txt back in its folder, then run: decisiontree mark {folder}",
    )


def names_of(students: str, reading: Options) -> list[str]:
    if students.isdecimal():
        require(1 <= int(students) <= MOST_STUDENTS, f"students number from 1 to {MOST_STUDENTS:,}")
        return [f"student-{number:02}" for number in range(1, int(students) + 1)]
    return class_list(students, reading)
