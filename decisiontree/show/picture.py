"""A tree as a Graphviz graph, drawn for a projector."""

import html
import textwrap
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from attrs import field, frozen

from decisiontree.common.errors import InputError, require, several
from decisiontree.data.door import door
from decisiontree.data.trees import classes_of, count_nodes, depth, walk
from decisiontree.id3.values import Condition, Counts, Decision, Leaf, Path, Subset, Tree
from decisiontree.show.words import count_parts, visible

if TYPE_CHECKING:
    from graphviz import Digraph

FONT = "Helvetica"
MAX_NODES = 3000  # nobody could read more
# Okabe and Ito's colours, then four of Paul Tol's. All stay distinct to colour-blind eyes.
COLOURS = (
    *("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00", "#999999"),
    *("#332288", "#999933", "#882255", "#44AA99"),
)
INK, GREY, FADED, ACCENT = "#1a1a1a", "#555555", "#a8a8a8", "#b3261e"
BAR = 72  # points


@frozen
class Marks:
    """What an explanation adds to a picture."""

    edges: Mapping[Path, str] = field(factory=dict)  # a note on the edge into a node
    faded: frozenset[Path] = frozenset()
    folded: frozenset[Path] = frozenset()  # drawn without their branches
    unborn: frozenset[Path] = frozenset()  # not drawn yet
    undecided: frozenset[Path] = frozenset()  # drawn as a question mark
    focus: Path | None = None


@door
def to_graphviz(
    tree: Tree, max_depth: int | None = None, font: str = FONT, marks: Marks | None = None
) -> "Digraph":
    """The picture of a tree. Subtrees below `max_depth` become boxes that say what they hide."""
    marks = marks or Marks()
    shown = list(islice(shown_nodes(tree, max_depth, marks), MAX_NODES + 1))
    if len(shown) > MAX_NODES:
        whole = max_depth is None or max_depth >= depth(tree)
        nodes = f"{count_nodes(tree):,} nodes" if whole else "this depth"
        raise InputError(
            f"a picture of {nodes} is over the limit of {MAX_NODES:,} nodes; draw the top "
            f"with --draw-depth {depth_that_fits(tree, MAX_NODES)} or less (in Python, max_depth)"
        )
    palette = colours(tree)
    graph = empty_graph(font)
    graph.attr(label=legend(palette))
    for path, node, folded in shown:
        if path in marks.unborn:
            continue
        name, faded = node_name(path), path in marks.faded
        style = node_style(node, palette, folded, faded)
        if path in marks.undecided:
            style = {"label": box("?", node.counts, palette), "style": "rounded,dashed"}
        if path == marks.focus:
            style |= {"color": ACCENT, "penwidth": "4"}
        graph.node(name, id=name, **style)
        if path:
            style = edge_style(edge_lines(path[-1]), marks.edges.get(path), faded)
            graph.edge(node_name(path[:-1]), name, id=f"to-{name}", **style)
    return graph


def node_name(path: Path) -> str:
    return "n" + "".join(f"-{step.branch}" for step in path)


def shown_nodes(
    tree: Tree, max_depth: int | None, marks: Marks, empty: bool = True
) -> Iterator[tuple[Path, Tree, bool]]:
    """Each node in the picture, and whether its branches are hidden."""
    require(max_depth is None or max_depth >= 0, "a depth cannot be negative")
    require(isinstance(tree, Leaf | Decision), "expected a tree; other models have `print`")
    fold: Path | None = None
    for path, node in walk(tree, max_depth, empty):
        if fold is None or len(path) <= len(fold):
            fold = path if marks.folded and path in marks.folded else None
            yield path, node, fold is not None or len(path) == max_depth


def depth_that_fits(tree: Tree, most_nodes: int) -> int:
    """The greatest depth at which the picture has no more than this many nodes."""
    levels, shown, tests = 0, 1, [tree] if isinstance(tree, Decision) else []
    while tests and (shown := shown + sum(len(test.branches) for test in tests)) <= most_nodes:
        levels += 1
        tests = [b for test in tests for b in test.branches if isinstance(b, Decision)]
    return levels


def empty_graph(font: str) -> "Digraph":
    from graphviz import escape

    from decisiontree.show.graph import Graph

    face = {"fontname": escape(font), "fontcolor": INK}
    return Graph(
        graph_attr=face | {"ordering": "out", "fontsize": "16", "pad": "0.15"},
        node_attr=face | {"shape": "box", "fontsize": "20", "margin": "0.12,0.06", "color": INK},
        edge_attr=face | {"fontsize": "18", "arrowsize": "0.7", "penwidth": "1.4", "color": GREY},
    )


def colours(tree: Tree) -> dict[str, str]:
    return {label: COLOURS[i % len(COLOURS)] for i, label in enumerate(classes_of(tree))}


def as_text(text: str) -> str:
    """A user's words inside a label. Graphviz gives meaning to a backslash too."""
    return html.escape(visible(text).replace("\\", "\\\\")) or " "


def box(title: str, counts: Counts, palette: Mapping[str, str], note: str = "") -> str:
    """A label: a name, a bar of the class proportions, and the counts."""
    rows = [f"<b>{as_text(title)}</b>"]
    if counts.total:
        rows.append(purity_bar(counts, palette))
    small = [*count_lines(counts), note]
    rows += [f'<font point-size="15">{as_text(text)}</font>' for text in small if text]
    return table("".join(f"<tr><td>{row}</td></tr>" for row in rows))


def count_lines(counts: Counts) -> list[str]:
    """The class counts on one line or, if that would make the box wide, on a line each."""
    parts = count_parts(counts, most=3) if counts.classes else []
    return [", ".join(parts)] if len(", ".join(parts)) <= 16 else parts


def table(rows: str, paper: str = "transparent") -> str:
    return f'<<table border="0" cellspacing="0" cellpadding="1" bgcolor="{paper}">{rows}</table>>'


def purity_bar(counts: Counts, palette: Mapping[str, str]) -> str:
    widths = [
        (max(1, round(BAR * n / counts.total)), palette.get(label, FADED))
        for label, n in zip(counts.classes, counts.weights)
        if n > 0
    ]
    cells = "".join(
        f'<td bgcolor="{colour}" fixedsize="true" width="{wide}" height="8"></td>'
        for wide, colour in widths
    )
    return (
        f'<table border="0" cellspacing="0" cellpadding="0" fixedsize="true" height="8" '
        f'width="{sum(wide for wide, _ in widths)}"><tr>{cells}</tr></table>'
    )


def legend(palette: Mapping[str, str]) -> str:
    keys = [
        f'<td><font color="{colour}">■</font></td><td align="left"> {as_text(label)}   </td>'
        for label, colour in palette.items()
    ]
    rows = "".join(f"<tr>{''.join(keys[i : i + 6])}</tr>" for i in range(0, len(keys), 6))
    return table('<tr><td height="12"></td></tr>' + rows) if 0 < len(keys) <= 36 else ""


def node_style(
    node: Tree, palette: Mapping[str, str], folded: bool = False, faded: bool = False
) -> dict[str, str]:
    """Tests are white with square corners. Leaves are rounded, in the colour of their class."""
    palette = {} if faded else palette
    if isinstance(node, Leaf):
        label = box("null" if node.label is None else node.label, node.counts, palette)
        colour = palette.get(node.label or "", FADED)
        style = {"style": "rounded,filled", "color": colour, "fillcolor": tint(colour)}
    else:
        note = hidden(node) if folded else ""
        label = box(node.test.attribute.name, node.counts, palette, note)
        style = {"style": "filled,dashed" if folded else "filled", "fillcolor": "white"}
    ghost = {"color": FADED, "fontcolor": FADED, "fillcolor": "white"} if faded else {}
    return {"label": label, "penwidth": "2"} | style | ghost


def hidden(node: Tree) -> str:
    return f"{several(count_nodes(node) - 1, 'node')} hidden"


def tint(colour: str) -> str:
    """A quarter-strength colour, on which black text is easy to read."""
    return "#" + "".join(f"{255 - (255 - part) // 4:02x}" for part in bytes.fromhex(colour[1:]))


def edge_lines(step: Condition) -> list[str]:
    words = step.test.labels[step.branch]
    if isinstance(step.test, Subset):
        return textwrap.wrap(words, 28, break_long_words=False, break_on_hyphens=False)
    return [words.replace("<=", "≤") if step.test.attribute.numeric else words]


def edge_style(lines: list[str], note: str | None = None, faded: bool = False) -> dict[str, str]:
    rows = [f" {as_text(line)} " for line in lines]
    style = {"color": FADED, "fontcolor": FADED, "style": "dashed"} if faded else {}
    if note:
        rows.append(f'<font color="{ACCENT}"><b> {as_text(note)} </b></font>')
        style |= {"color": ACCENT, "penwidth": "3"}
    return {"label": table("".join(f"<tr><td>{row}</td></tr>" for row in rows), "white")} | style
