"""From a graph to SVG, PNG or PDF, by the Graphviz that comes inside pygraphviz."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from decisiontree.common.errors import not_found, require, warn
from decisiontree.data.door import door
from decisiontree.data.trees import depth
from decisiontree.files.disk import Place, write
from decisiontree.id3.values import Tree
from decisiontree.show.picture import FONT, MAX_NODES, depth_that_fits, to_graphviz
from decisiontree.show.placing import Size, Spot, place

if TYPE_CHECKING:
    from graphviz import Digraph

FORMATS = ("svg", "png", "pdf", "dot")
LARGEST = {"png": (80, 40), "pdf": (200, 200)}  # inches: what memory and PDF viewers allow
SMALLEST_SCALE = 0.6  # a picture may shrink this far to fit, and its words can still be read
POINTS = 72  # in an inch
ARROW = 8  # points


@door
def draw(tree: Tree, path: Place, max_depth: int | None = None, font: str = FONT) -> None:
    """Write a tree's picture. The name ends in .svg, .png, .pdf or .dot.

    If a PNG or PDF would be too large to read, its lower levels are folded, with a warning.
    """
    kind, levels = format_of(path), max_depth
    if kind in LARGEST:
        asked = depth(tree) if max_depth is None else min(max_depth, depth(tree))
        levels = min(asked, max(1, depth_that_fits(tree, MAX_NODES)))
        while levels > 1 and not fits(lay_out(to_graphviz(tree, levels, font)), kind):
            levels -= 1
        if levels < asked:
            warn(
                f"The tree is too large to read as a {kind.upper()}, so it is folded below "
                f"depth {levels} in {path}. An SVG can hold more."
            )
    write(path, render(to_graphviz(tree, levels, font), kind))


def extent(spots: Mapping[str, Spot]) -> tuple[float, float]:
    """The width and the height of a picture, in points."""
    right = max(s.x + max(s.size.wide, s.label.wide) / 2 for s in spots.values())
    return right, max(s.y + s.size.high / 2 for s in spots.values())


def fits(spots: Mapping[str, Spot], kind: str) -> bool:
    limits = zip(extent(spots), LARGEST.get(kind, ()))
    return all(SMALLEST_SCALE * points <= POINTS * inches for points, inches in limits)


def format_of(path: Place) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def render(graph: "Digraph", kind: str, spots: Mapping[str, Spot] | None = None) -> bytes:
    """The bytes of a picture. Pictures that share their `spots` line up exactly."""
    if kind not in FORMATS:
        raise not_found("picture format", kind, FORMATS)
    if kind == "dot":
        return str(graph.source).encode()
    spots = spots or lay_out(graph)
    require(fits(spots, kind), f"the picture is too large to read as a {kind.upper()}; use .svg")
    with opened(graph) as drawing:
        for node in drawing.nodes():
            node.attr["pos"] = f"{spots[node].x},{spots[node].y}"
        for edge in drawing.edges():
            end = spots[edge[1]]
            edge.attr.update(pos=line(spots[edge[0]], end), lp=f"{end.x},{end.label_y}")
        right, top = extent(spots)
        for corner in ("-4,-4", f"{right + 4},{top + 4}"):  # the same canvas, whatever is drawn
            drawing.add_node(corner, pos=corner, shape="point", style="invis")
        largest = ",".join(map(str, LARGEST.get(kind, ())))
        drawing.graph_attr.update(size=largest, dpi=144 if kind == "png" else POINTS)
        return bytes(drawing.draw(format=kind, prog="nop2"))


def to_svg(graph: "Digraph", spots: Mapping[str, Spot] | None = None) -> str:
    """An <svg> element, ready to stand in a page."""
    document = render(graph, "svg", spots).decode()
    return document[document.index("<svg") :]


def lay_out(graph: "Digraph") -> dict[str, Spot]:
    """Have Graphviz measure every node and label of a tree-shaped graph, then place them."""
    with opened(graph) as ruler:
        names, parents = list(map(str, ruler.nodes())), {}
        for edge in ruler.edges():
            parents[str(edge[1])] = str(edge[0])
            style = {"label": f"<{edge.attr['label']}>", "fontsize": edge.attr["fontsize"]}
            ruler.add_node(f"to {edge[1]}", shape="plain", **style)
            ruler.remove_edge(edge)
        for node in ruler.nodes():
            node.attr["pos"] = "0,0"
        ruler.layout("nop")
        sizes = {
            str(node): Size(*(float(node.attr[side]) * POINTS for side in ("width", "height")))
            for node in ruler.nodes()
        }
    labels = {name: sizes[f"to {name}"] for name in parents}
    return place(parents, {name: sizes[name] for name in names}, labels)


def line(start: Spot, end: Spot) -> str:
    """From under one node to the top of a label, then down to the next, in Graphviz's notation."""
    tip = end.y + end.size.high / 2
    points = [
        *[(start.x, start.y - start.size.high / 2)] * 2,
        *[(end.x, end.label_y + end.label.high / 2 + 2)] * 3,
        *[(end.x, tip + ARROW)] * 2,
    ]
    return f"e,{end.x},{tip} " + " ".join(f"{x},{y}" for x, y in points)


@contextmanager
def opened(graph: "Digraph") -> Iterator[Any]:
    """The graph inside Graphviz, whose font libraries grumble straight to standard error."""
    from pygraphviz import AGraph

    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield AGraph(string=graph.source)
    finally:
        os.dup2(kept, 2)
        os.close(kept)
