"""decisiontree experiment"""

from time import perf_counter

import click

from decisiontree.cli.console import notice, progress
from decisiontree.cli.data import (
    COLUMN_OPTIONS,
    FILE_OPTIONS,
    SEED,
    check_outputs,
    open_data,
    outputs_option,
    reading_options,
)
from decisiontree.files.delimited import as_csv
from decisiontree.files.disk import write
from decisiontree.files.sheet import Options
from decisiontree.show.plots import FORMATS, plot, plotting_library
from decisiontree.show.rendering import format_of
from decisiontree.study.experiments import NAMES, RUNS, plan, results

WRITES = ("csv", *FORMATS)


@click.command("experiment")
@click.argument("name", type=click.Choice(NAMES))
@click.argument("data", default="tic-tac-toe")
@outputs_option(WRITES)
@click.option("--runs", type=click.IntRange(1), default=RUNS, show_default=True)
@SEED
@reading_options(FILE_OPTIONS, COLUMN_OPTIONS)
def command(
    name: str, data: str, reading: Options, outputs: tuple[str, ...], runs: int, seed: int
) -> None:
    """Run one of the paper's experiments again, by default on tic-tac-toe."""
    check_outputs(outputs, WRITES, data)
    if any(format_of(output) in FORMATS for output in outputs):
        plotting_library()  # if it is missing, say so before the wait
    objects = open_data(data, reading)
    design = plan(name, objects, seed, perf_counter)
    rows = progress(design.rows(objects, runs, seed), len(design.settings), name)
    table = results(design, objects, rows)
    for output in outputs:
        if format_of(output) == "csv":
            write(output, as_csv([table.columns, *table.rows]))
        else:
            plot(table, output)
        notice(f"Wrote {output}.")
    print(table)
