"""SLIQ's class list: for every object, its class and the open node that it has reached.

An object that an unknown value has divided has an entry at each node that it reaches.
"""

from collections.abc import Callable, Sequence

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import UNKNOWN, AttributeTest, width
from decisiontree.id3.partition import sent
from decisiontree.id3.unknowns import Shares, discard


@frozen(eq=False)
class ClassList:
    """The entries of one level, in the order of their nodes."""

    rows: Array
    classes: Array
    weights: Array
    sizes: Array  # [node]: how many entries it has
    counts: Array  # [node, class]

    def by_entry(self, figures: Array) -> Array:
        """A figure for each entry, given one for each node."""
        return figures.repeat(self.sizes)


@frozen(eq=False)
class Step:
    """From one level to the next. Children are numbered across the whole level."""

    counts: Array  # [child, class]
    opened: Array  # the children that are not leaves: the next level's nodes
    parents: Array  # for each of those, its node in the last level
    sources: Array  # for each new entry, its entry in the last level
    level: ClassList


def descend(
    level: ClassList,
    tests: Sequence[AttributeTest | None],
    objects: TrainingSet,
    send: Shares,
    still_open: Callable[[Array], Array],
) -> Step:
    """Move every entry down its node's test. Those that reach a leaf drop out of the list."""
    widths = np.array([width(test) if test else 0 for test in tests])
    firsts, classes = widths.cumsum() - widths, level.counts.shape[1]
    sources = np.flatnonzero(level.by_entry(widths))
    outcomes = _outcomes(level, tests, objects)
    children = level.by_entry(firsts)[sources] + outcomes

    def count(children: Array, sources: Array, weights: Array) -> Array:
        cells = children * classes + level.classes[sources]
        return np.bincount(cells, weights, widths.sum() * classes).reshape(-1, classes)

    known = outcomes != UNKNOWN
    unknown = sources[~known]
    if len(unknown):
        children, sources = children[known], sources[known]
    weights = level.weights[sources]
    counts = count(children, sources, weights)
    if len(unknown) and send is not discard:
        parts = []
        ends = unknown.searchsorted(level.sizes.cumsum()).tolist()
        for first, wide, start, end in zip(firsts.tolist(), widths.tolist(), [0, *ends], ends):
            if start < end:
                here = unknown[start:end]
                shares = sent(counts[first : first + wide], send)[:, level.classes[here]]
                fractions = shares * level.weights[here]
                branch, entry = fractions.nonzero()
                parts.append((first + branch, here[entry], fractions[branch, entry]))
        children, sources, weights = map(np.concatenate, zip((children, sources, weights), *parts))
        counts = count(children, sources, weights)

    opened = still_open(counts)
    numbers = np.full(len(counts), len(opened), np.min_scalar_type(len(opened)))
    numbers[opened] = np.arange(len(opened))
    sizes = np.bincount(children, minlength=len(counts))[opened]
    order = numbers[children].argsort(kind="stable")[: sizes.sum()]
    sources = sources[order]
    below = ClassList(
        level.rows[sources], level.classes[sources], weights[order], sizes, counts[opened]
    )
    return Step(counts, opened, np.arange(len(tests)).repeat(widths)[opened], sources, below)


def _outcomes(
    level: ClassList, tests: Sequence[AttributeTest | None], objects: TrainingSet
) -> Array:
    """The branch of each entry whose node has a test."""
    places = np.array([objects.place(test.attribute.name) if test else 0 for test in tests])
    codes = objects.cells.take(level.by_entry(places * len(objects)) + level.rows)
    ends = level.sizes.cumsum().tolist()
    runs = zip(tests, [0, *ends], ends)
    return np.concatenate([test.outcomes(codes[start:end]) for test, start, end in runs if test])
