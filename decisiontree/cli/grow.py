"""decisiontree grow"""

import click

from decisiontree.cli.console import notice
from decisiontree.cli.data import (
    FONT_OPTION,
    check_outputs,
    open_data,
    outputs_option,
    with_data,
    write_model,
)
from decisiontree.cli.methods import with_method
from decisiontree.common.errors import several
from decisiontree.data.trees import count_nodes, decisions
from decisiontree.files.sheet import Options
from decisiontree.id3.grow import Method
from decisiontree.learning import learn_quietly
from decisiontree.show.rendering import FORMATS, draw, format_of
from decisiontree.show.text import to_text
from decisiontree.show.words import visible
from decisiontree.study.remarks import remarks

WRITES = (*FORMATS, "json", "py")


@click.command("grow")
@outputs_option(WRITES)
@with_method("id3")
@with_data
@click.option("--draw-depth", type=click.IntRange(0), help="Draw only this many levels.")
@FONT_OPTION
def command(
    data: str,
    reading: Options,
    method: Method,
    outputs: tuple[str, ...],
    draw_depth: int | None,
    font: str,
) -> None:
    """Grow a tree, print it, and draw or save it.

    DATA is a file, the name of a built-in table, or - for standard input.
    """
    check_outputs(outputs, WRITES, data)
    objects = open_data(data, reading)
    tree = learn_quietly(objects, method)
    notice(*remarks(tree, objects, method))
    for output in sorted(outputs, key=lambda name: format_of(name) in FORMATS):
        if format_of(output) not in FORMATS:
            write_model(tree, output)
        else:
            draw(tree, output, draw_depth, font)
            notice(f"Wrote {output}.")
    print(to_text(tree))
    size, tests = count_nodes(tree), len(list(decisions(tree)))
    nodes, ends = several(size, "node"), several(size - tests, "leaf")
    print(f"\n{visible(method.name)}: {nodes}, {ends}")
