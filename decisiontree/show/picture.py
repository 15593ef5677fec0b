"""A tree as a Graphviz graph, drawn for a projector."""

import textwrap
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from decisiontree.common.errors import InputError
from decisiontree.data.door import door
from decisiontree.data.trees import classes_of, count_nodes, depth
from decisiontree.id3.values import AttributeTest, Leaf, Path, Subset, Tree
from decisiontree.show.colours import ACCENT, FADED, GREY, INK, Palette, palette_of, tint
from decisiontree.show.labels import (
    SMALL,
    as_text,
    count_lines,
    histogram_rows,
    legend,
    lines,
    purity_bar,
    small,
    tray,
)
from decisiontree.show.marks import Marks, depth_that_fits, drawn_nodes, hidden
from decisiontree.show.svg import FONT
from decisiontree.show.words import signs

if TYPE_CHECKING:
    from decisiontree.show.graph import Graph

MAX_NODES = 3000  # nobody could read more
WIDEST_EDGE = 9  # points, for an edge that all the objects take
ACROSS, ACROSS_ROOT = 4, 7  # dots on a line


@door
def to_graphviz(
    tree: Tree, max_depth: int | None = None, font: str = FONT, marks: Marks | None = None
) -> "Graph":
    """The picture of a tree. Subtrees below `max_depth` become boxes that say what they hide."""
    marks = marks or Marks()
    shown = list(islice(drawn_nodes(tree, max_depth, marks), MAX_NODES + 1))
    if len(shown) > MAX_NODES:
        whole = max_depth is None or max_depth >= depth(tree)
        nodes = f"{count_nodes(tree):,} nodes" if whole else "this depth"
        raise InputError(
            f"a picture of {nodes} is over the limit of {MAX_NODES:,} nodes; draw the top "
            f"with --draw-depth {depth_that_fits(tree, MAX_NODES)} or less (in Python, max_depth)"
        )
    palette, graph = palette_of(classes_of(tree)), empty_graph(font)
    graph.graph_attr.update(
        label=legend(palette) * marks.key, rankdir="LR" if marks.sideways else "TB"
    )
    for path, node, folded, branches in shown:
        if path in marks.unborn:
            continue
        name, faded = node_name(path), path in marks.faded
        graph.node(name, id=name, **node_style(path, node, {} if faded else palette, folded, marks))
        if path:
            style = edge_style(edge_lines(path[-1].test, branches), marks.edges.get(path), faded)
            share = node.counts.total / (tree.counts.total or 1)
            style = {"penwidth": f"{1.2 + (WIDEST_EDGE - 1.2) * share:.2g}"} | style
            graph.edge(node_name(path[:-1]), name, id=f"to-{name}", **style)
    return graph


def node_name(path: Path) -> str:
    return "n" + "".join(f"-{step.branch}" for step in path)


def empty_graph(font: str) -> "Graph":
    from graphviz import escape

    from decisiontree.show.graph import Graph

    face = {"fontname": escape(font), "fontcolor": INK}
    return Graph(
        graph_attr=face | {"ordering": "out", "fontsize": str(SMALL), "pad": "0.15"},
        node_attr=face | {"shape": "box", "fontsize": "20", "margin": "0.12,0.06", "color": INK},
        edge_attr=face | {"fontsize": "18", "arrowsize": "0.7", "penwidth": "1.4", "color": GREY},
    )


def node_style(
    path: Path, node: Tree, palette: Palette, folded: bool, marks: Marks
) -> dict[str, str]:
    """Tests are white with square corners. Leaves are rounded, in the colour of their class."""
    notes = list(marks.notes.get(path, ()))
    if path in marks.undecided:
        title, style = "?", {"style": "rounded,dashed"}
    elif isinstance(node, Leaf):
        title, colour = node.label or "null", palette.get(node.label or "", FADED)
        style = {"style": "rounded,filled", "color": colour, "fillcolor": tint(colour)}
    else:
        title = node.test.attribute.name
        style = {"style": "filled,dashed" if folded else "filled", "fillcolor": "white"}
        notes += [hidden(node)] * folded

    rows = [f"<b>{as_text(title)}</b>"]
    if dots := marks.dots.get(path):
        rows.append(tray(dots, ACROSS if path else ACROSS_ROOT))
    elif path in marks.histograms:
        rows += histogram_rows(marks.histograms[path], palette)
    else:
        rows.append(purity_bar(node.counts, palette))
    rows += map(small, filter(None, [*count_lines(node.counts) * marks.counts, *notes]))

    if path in marks.faded:
        style |= {"color": FADED, "fontcolor": FADED, "fillcolor": "white"}
    if path == marks.focus:
        style |= {"color": ACCENT, "penwidth": "4"}
    return {"label": lines(rows), "penwidth": "2"} | style


def edge_lines(test: AttributeTest, branches: Sequence[int]) -> list[str]:
    """The words on the edge that stands for these branches."""
    words = ", ".join(test.labels[branch] for branch in branches)
    if len(branches) > 1 and len(words) > 60:
        return [f"{len(branches):,} other values"]
    if len(branches) > 1 or isinstance(test, Subset):
        return textwrap.wrap(words, 24, break_long_words=False, break_on_hyphens=False)
    return [signs(words) if test.attribute.numeric else words]


def edge_style(words: list[str], note: str | None = None, faded: bool = False) -> dict[str, str]:
    rows = [f" {as_text(line)} " for line in words]
    style = {"color": FADED, "fontcolor": FADED, "style": "dashed"} if faded else {}
    if note:
        rows.append(f'<font color="{ACCENT}"><b> {as_text(note)} </b></font>')
        style |= {"color": ACCENT, "penwidth": "3"}
    return {"label": lines(rows, "white")} | style
