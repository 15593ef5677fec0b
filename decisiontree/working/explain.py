"""`explain`: the whole working of growing a tree, and of pruning it."""

import sys

from attrs import evolve, frozen

from decisiontree.c45.pruning import Pruner
from decisiontree.core.display import Displayed
from decisiontree.core.errors import require
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import Path
from decisiontree.core.tree import Tree, size, subtree
from decisiontree.id3.method import ID3, Method, as_grown, ready
from decisiontree.id3.partition import node_at
from decisiontree.learning import grow_fast
from decisiontree.working.figures import score_name, uses_gini
from decisiontree.working.growing import Collapse, Limits, NodeWorking, finished, node_workings
from decisiontree.working.paths import Where, find_path, readable_depth
from decisiontree.working.pruning import PruningWorking, pruning_working


@frozen
class Explanation(Displayed):
    """Print it, show it in a notebook, or give it to `write_working`."""

    objects: TrainingSet
    method: str
    impurity: str  # the symbol: I or Gini
    score: str  # what the winner has most of
    top: Path  # the first node explained
    levels: int
    nodes: tuple[NodeWorking, ...]
    left_out: int  # the nodes below `top` that are not explained
    unfinished: Tree  # before any subtree collapsed
    collapses: tuple[Collapse, ...]
    grown: Tree
    pruning: PruningWorking | None
    tree: Tree
    decimals: int


def explain(
    objects: TrainingSet,
    method: Method = ID3,
    node: Where = (),
    depth: int | None = None,
    decimals: int = 3,
    everything: bool = False,
) -> Explanation:
    """The working at `node` and up to `depth` levels below it.

    By default that is as much of the tree as fits on a slide, with a sample of a big table's
    rows and the leading attributes. `everything` leaves out no row, attribute or cut.

    >>> explain(weather).nodes[0].worked[0].gain.by_hand  # the paper's 0.940 - 0.694
    0.246
    """
    require(0 <= decimals <= 12, "the decimals must number from 0 to 12")
    require(depth is None or depth >= 0, "a depth cannot be negative")
    objects, method = ready(objects, method)
    unfinished = grow_fast(objects, evolve(method, finish=as_grown))
    top = find_path(unfinished, node)
    start = subtree(unfinished, top)
    levels = readable_depth(start) if depth is None else depth
    limits = Limits(*[sys.maxsize] * 4) if everything else Limits()
    first = node_at(root(objects), top, method.send)
    nodes = tuple(node_workings(start, first, method, levels, decimals, limits))

    grown, collapses = finished(unfinished, method)
    pruning = None
    if isinstance(method.prune, Pruner):
        pruning = pruning_working(grown, objects, method.prune, top, levels, decimals)
    explained = {working.path for working in nodes}
    return Explanation(
        objects,
        method.name,
        "Gini" if uses_gini(method) else "I",
        score_name(method),
        top,
        levels,
        nodes,
        size(start) - len(nodes),
        unfinished,
        tuple(collapse for collapse in collapses if collapse.path in explained),
        grown,
        pruning,
        pruning.after if pruning else method.prune(grown, objects),
        decimals,
    )
