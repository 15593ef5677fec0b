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
from decisiontree.show.options import IMPURITIES, picture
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
@click.option("--draw-impurity", type=click.Choice(list(IMPURITIES)), help="Show it in each node.")
@click.option("--draw-histograms", is_flag=True, help="Show the values at each numeric test.")
@click.option("--draw-sideways", is_flag=True, help="Put the root on the left.")
@FONT_OPTION
def command(
    data: str,
    reading: Options,
    method: Method,
    outputs: tuple[str, ...],
    draw_depth: int | None,
    draw_impurity: str | None,
    draw_histograms: bool,
    draw_sideways: bool,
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
            shown = picture(
                tree,
                draw_depth,
                impurity=draw_impurity,
                histograms=objects if draw_histograms else None,
                sideways=draw_sideways,
            )
            draw(shown, output, font=font)
            notice(f"Wrote {output}.")
    print(to_text(tree))
    size, tests = count_nodes(tree), len(list(decisions(tree)))
    nodes, ends = several(size, "node"), several(size - tests, "leaf")
    print(f"\n{visible(method.name)}: {nodes}, {ends}")
