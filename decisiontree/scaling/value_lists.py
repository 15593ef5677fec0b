"""SLIQ's attribute lists: each attribute is sorted once, and stays sorted all the way down.

A *bin* is one value of one attribute at one node, and a *run* is an attribute's bins at a node,
in order of value, with unknown last. A child inherits its parent's bins and loses those that
it has no object for, which needs no sorting.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from attrs import frozen

from decisiontree.core.arrays import Array, total
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import ByValue
from decisiontree.scaling.class_list import ClassList, Step

BLOCK_CELLS = 1 << 21  # attributes share their arrays up to this size, which bounds the memory
BATCH_CELLS = 1 << 16  # counts are scored in batches that fit the processor's cache
WORTH_A_BATCH = 1 << 13  # fewer spare cells than this cost less than one more call


@frozen(eq=False)
class ValueLists:
    """The bins of several attributes of one kind, for every node of a level."""

    places: Array  # the attributes, by their places in the training set
    bins: Array  # [attribute, entry]: the bin that each entry is in
    values: Array  # [bin]: its encoded value, or NaN
    lengths: Array  # [node, attribute]: the number of bins in each run


@frozen(eq=False)
class Batch:
    """The class counts in the bins of some neighbouring nodes."""

    first_run: int
    first_bin: int
    counts: Array  # [class, bin], with only as many classes as a node here has
    values: Array  # [bin]
    lengths: Array  # [run]
    rows: Array  # [run]: the entries whose value is known


def presort(objects: TrainingSet, rows: Array) -> Iterator[ValueLists]:
    """The lists at the root. This is the only sort."""
    for numeric in (True, False):
        kind = [p for p, attribute in enumerate(objects.attributes) if attribute.numeric == numeric]
        step = max(1, BLOCK_CELLS // len(rows))
        for places in (kind[start : start + step] for start in range(0, len(kind), step)):
            bins, values, start = np.empty((len(places), len(rows)), np.intp), [], 0
            for line, place in zip(bins, places):
                run, ranks = _ranked(objects, place, rows)
                np.add(ranks, start, out=line)
                values.append(run)
                start += len(run)
            kept, bins, lengths = _compacted(bins, np.array([list(map(len, values))]))
            yield ValueLists(np.array(places), bins, np.concatenate(values)[kept], lengths)


def _ranked(objects: TrainingSet, place: int, rows: Array) -> tuple[Array, Array]:
    """An attribute's values in order, and each row's place among them."""
    attribute, column = objects.attributes[place], objects.cells[place]
    column = column if len(rows) == len(column) else column[rows]
    if attribute.numeric:
        return np.unique(column, return_inverse=True)
    values = np.append(np.arange(len(attribute.domain)), np.nan)
    return values, np.fmin(column, len(attribute.domain)).astype(np.intp)


def _compacted(bins: Array, lengths: Array) -> tuple[Array, Array, Array]:
    """Leave out the bins that no entry is in: those kept, the entries' new bins, the new lengths."""
    ends = lengths.cumsum()
    if ends[-1] > 8 * bins.size:  # after a test with very many branches, most bins are empty
        kept, renumbered = np.unique(bins, return_inverse=True)
    else:
        used, numbers = np.zeros(ends[-1], bool), np.empty(ends[-1], np.intp)
        used[bins] = True
        kept = used.nonzero()[0]
        numbers[kept] = np.arange(len(kept))
        renumbered = numbers.take(bins)
    remaining = kept.searchsorted(ends) - kept.searchsorted(ends - lengths.ravel())
    return kept, renumbered.reshape(bins.shape), remaining.reshape(lengths.shape)


def inherit(lists: ValueLists, step: Step) -> ValueLists:
    """The lists one level down."""
    per_node = total(lists.lengths)
    sizes = per_node[step.parents]
    shifts = (sizes.cumsum() - sizes) - (per_node.cumsum() - per_node)[step.parents]
    copies = lists.bins.take(step.sources, axis=1)
    copies += step.level.by_entry(shifts)
    kept, bins, lengths = _compacted(copies, lists.lengths[step.parents])
    values = lists.values[kept - shifts.repeat(total(lengths))]
    return ValueLists(lists.places, bins, values, lengths)


def histograms(lists: ValueLists, level: ClassList) -> Iterator[Batch]:
    """One scan of the lists counts the classes in every bin of every node.

    Each node numbers only the classes that it has, since deep nodes have few.
    """
    present = level.counts > 0
    depths, attributes = total(present), len(lists.places)
    own = (present.cumsum(axis=1) - 1).take(level.by_entry(np.arange(0, present.size, present.shape[1])) + level.classes)
    bin_at = np.concatenate([[0], total(lists.lengths).cumsum()]).tolist()
    entry_at = np.concatenate([[0], level.sizes.cumsum()]).tolist()
    whole = (level.weights == 1).all()
    for start, end in pairwise(_batch_edges(depths.tolist(), bin_at)):
        entries, low = slice(entry_at[start], entry_at[end]), bin_at[start]
        deep, wide = int(depths[start:end].max()), bin_at[end] - low
        cells = (lists.bins[:, entries] + (own[entries] * wide - low)).ravel()
        weights = None if whole else np.tile(level.weights[entries], attributes)
        counts = np.bincount(cells, weights, deep * wide).reshape(deep, wide)
        values, lengths = lists.values[low : low + wide], lists.lengths[start:end].ravel()
        last = lengths.cumsum() - 1
        rows = level.sizes[start:end].repeat(attributes)
        if (blank := np.isnan(values[last])).any():
            entered = counts if whole else np.bincount(cells, None, deep * wide).reshape(deep, wide)
            rows = rows - blank * entered[:, last].sum(axis=0)
        yield Batch(start * attributes, low, counts, values, lengths, rows)


def _batch_edges(depths: list[int], bin_at: list[int]) -> list[int]:
    """Start a new batch when one is full, or when the nodes left have far fewer classes."""
    edges = [0]
    for node, depth in enumerate(depths):
        deep = depths[edges[-1]]
        full = deep * (bin_at[node] - bin_at[edges[-1]]) > BATCH_CELLS
        if full or (3 * depth <= 2 * deep and (deep - depth) * (bin_at[-1] - bin_at[node]) > WORTH_A_BATCH):
            edges.append(node)
    return [*edges, len(depths)]
