"""A tree in the layout that users of C4.5 and Weka know."""

import math

from decisiontree.id3.information import TOLERANCE
from decisiontree.id3.values import Leaf, Tree
from decisiontree.show.picture import Marks, hidden, shown_nodes
from decisiontree.show.words import visible


def to_text(tree: Tree, max_depth: int | None = None, marks: Marks | None = None) -> str:
    """A line for each branch. A leaf shows its weight and, after a slash, its errors.

    >>> print(to_text(figure_2, max_depth=1))
    outlook = sunny: [2 nodes hidden]
    outlook = overcast: P (4.0)
    outlook = rain: [2 nodes hidden]
    """
    marks = marks or Marks()
    lines = []
    for path, node, folded in shown_nodes(tree, max_depth, marks):
        line = "|   " * (len(path) - 1) + (str(path[-1]) if path else "")
        if isinstance(node, Leaf):
            line += leaf_text(node)
        elif folded:
            line += f": [{hidden(node)}]"
        cut = path in marks.faded and path not in marks.folded
        if note := marks.edges.get(path) or "cut" * (cut and bool(line)):
            line += f"   <- {note}"
        lines.append(visible(line))
    return "\n".join(filter(None, lines))


def leaf_text(leaf: Leaf) -> str:
    label = "null" if leaf.label is None else leaf.label
    if not leaf.counts.classes:
        return f": {label}"
    errors = f"/{_two_decimals(leaf.errors)}" if leaf.errors > TOLERANCE else ""
    return f": {label} ({_two_decimals(leaf.counts.total)}{errors})"


def _two_decimals(weight: float) -> float:
    """A half rounds up, as it does in Weka."""
    return math.floor(weight * 100 + 0.5) / 100
