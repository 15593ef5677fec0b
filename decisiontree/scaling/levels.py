"""SLIQ's way of growing (Mehta, Agrawal and Rissanen, 1996): a whole level at a time.

Only the gathering of counts differs from `grow`. The equations and the rules for choosing are
the same functions, so the tree is the same.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice

import numpy as np

from decisiontree.core.arrays import Array, total
from decisiontree.core.counts import Counts
from decisiontree.core.errors import require
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import AttributeTest, width
from decisiontree.core.tree import Decision, Leaf, Tree, check_depth
from decisiontree.id3.choose import choose
from decisiontree.id3.method import ID3, Method, ready
from decisiontree.id3.scores import NOBODY, Scores, judge
from decisiontree.scaling.class_list import ClassList, descend
from decisiontree.scaling.scanning import scan
from decisiontree.scaling.value_lists import ValueLists, inherit, presort

Tests = list[AttributeTest | None]
Layer = tuple[Array, Array, Tests]  # every node's counts; which were open; the tests of those


def grow_by_levels(objects: TrainingSet, method: Method = ID3) -> Tree:
    """The tree that `grow` gives, without sorting or counting at each node.

    >>> grow_by_levels(weather) == figure_2
    True
    """
    require(method.choose is choose, "this method chooses its tests one node at a time")
    # After freeing one large block, glibc keeps memory between batches, which saves page faults.
    np.empty(30_000_000, np.uint8)
    objects, method = ready(objects, method)
    top = root(objects)
    counts = np.array([top.counts.weights])
    level = ClassList(top.rows, top.classes, top.weights, np.array([len(top.rows)]), counts)
    opened, lists = still_open(counts, 0, method), list(presort(objects, top.rows))
    layers: list[Layer] = []
    while True:
        tests = choose_all(level, lists, objects, method) if len(opened) and lists else []
        layers.append((counts, opened, tests))
        if not any(tests):
            return built(layers, top.counts.classes, method)
        check_depth(len(layers))
        open_below = partial(still_open, depth=len(layers), method=method)
        step = descend(level, tests, objects, method.send, open_below)
        counts, opened, level = step.counts, step.opened, step.level
        for at in range(len(lists) if len(opened) else 0):
            lists[at] = inherit(lists[at], step)  # in place, so that only one is ever held twice


def still_open(counts: Array, depth: int, method: Method) -> Array:
    """The nodes that no rule stops, those with the most classes first."""
    counts = np.asfortranarray(counts)
    going = total(counts) > 0
    for rule in method.all_stops:
        going &= ~rule(counts, depth)
    nodes = going.nonzero()[0]
    return np.asarray(nodes[np.argsort(-total(counts > 0)[nodes], kind="stable")])


def choose_all(
    level: ClassList, lists: Sequence[ValueLists], objects: TrainingSet, method: Method
) -> Tests:
    """The test for each node of a level, or None for a leaf."""
    sheet = np.empty((len(Scores._fields), len(level.sizes), len(objects.attributes)))
    makers: dict[int, tuple[Callable[[int, int], AttributeTest], int]] = {}
    for each in lists:
        sheet[:, :, each.block.places], best_test = scan(each, level, objects, method)
        makers |= {place: (best_test, at) for at, place in enumerate(each.block.places.tolist())}
    winners, _ = judge(Scores(*sheet), objects, method)
    return [
        None if winner == NOBODY else makers[winner][0](node, makers[winner][1])
        for node, winner in enumerate(winners.tolist())
    ]


def built(layers: Sequence[Layer], classes: tuple[str, ...], method: Method) -> Tree:
    """Make the tree's values once, from the bottom up. Leaves with equal counts are one value."""
    nothing = Counts(classes, (0.0,) * len(classes))

    @cache
    def leaf(row: bytes) -> Leaf | None:
        counts = Counts(classes, tuple(memoryview(row).cast("d")))
        return method.leaf(counts, counts) if counts.total else None  # that needs its parent

    below: list[Tree | None] = []
    for counts, opened, tests in reversed(layers):
        rows = counts.view(f"V{counts.shape[1] * counts.itemsize}").ravel().tolist()
        branches, below = iter(below), list(map(leaf, rows))
        for node, test in zip(opened.tolist(), tests):
            if test and (stump := below[node]):
                empty = method.leaf(nothing, stump.counts)
                trees = tuple([tree or empty for tree in islice(branches, width(test))])
                below[node] = method.finish(Decision(test, trees, stump.counts), method)
    assert below[0]
    return below[0]
