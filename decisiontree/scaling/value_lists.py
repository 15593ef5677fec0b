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
from decisiontree.id3.offers import half_range
from decisiontree.scaling.class_list import ClassList, Step

BLOCK_CELLS = 1 << 21  # attributes share their arrays up to this size, which bounds the memory
BATCH_CELLS = 1 << 16  # counts are scored in batches that fit the processor's cache
WELL_FILLED = 16  # with this many entries to a bin, empty nominal bins are cheaper to keep
WORTH_A_BATCH = 1 << 13  # fewer spare cells than this cost less than one more call


@frozen(eq=False)
class Block:
    """Several attributes of one kind, which share their arrays."""

    numeric: bool
    places: Array  # in the training set
    values: tuple[Array, ...]  # each one's known values, in order
    half_ranges: Array


@frozen(eq=False)
class ValueLists:
    """The bins of a block, for every node of a level."""

    block: Block
    bins: Array  # [entry, attribute]: the bin that each entry is in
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
    widths: Array  # [run]: its length without the bin for unknown, which is emptied
    unknown: Array  # [class, run]
    rows: Array  # [run]: the entries whose value is known
    half_ranges: Array  # [run]


def presort(objects: TrainingSet, rows: Array) -> Iterator[ValueLists]:
    """The lists at the root. This is the only sort."""
    for numeric in (True, False):
        kind = [p for p, attribute in enumerate(objects.attributes) if attribute.numeric == numeric]
        step = max(1, BLOCK_CELLS // len(rows))
        for places in (kind[start : start + step] for start in range(0, len(kind), step)):
            runs, ranks = zip(*(_ranked(objects, place) for place in places))
            lengths = np.array([list(map(len, runs))])
            bins = np.stack(ranks).take(rows, axis=1).T + (lengths.cumsum() - lengths)
            kept, bins, lengths = _compacted(np.ascontiguousarray(bins), lengths)
            known = tuple(run[~np.isnan(run)] for run in runs)
            block = Block(numeric, np.array(places), known, np.array(list(map(half_range, known))))
            yield ValueLists(block, bins, np.concatenate(runs)[kept], lengths)


def _ranked(objects: TrainingSet, place: int) -> tuple[Array, Array]:
    """An attribute's values in order, and each row's place among them."""
    attribute, column = objects.attributes[place], objects.cells[place]
    if attribute.numeric:
        return np.unique(column, return_inverse=True)
    values = np.arange(len(attribute.domain) + 1.0)
    values[-1] = np.nan
    return values, np.fmin(column, len(attribute.domain)).astype(np.intp)


def _compacted(bins: Array, lengths: Array) -> tuple[Array, Array, Array]:
    """Leave out the bins that no entry is in: those kept, each entry's new bin, the new lengths."""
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
    copies = lists.bins.take(step.sources, axis=0)
    copies += step.level.by_entry(shifts)[:, None]
    kept, bins, lengths = np.arange(sizes.sum()), copies, lists.lengths[step.parents]
    if lists.block.numeric or len(kept) * WELL_FILLED > copies.size:
        kept, bins, lengths = _compacted(copies, lengths)
    values = lists.values[kept - shifts.repeat(total(lengths))]
    return ValueLists(lists.block, bins, values, lengths)


def histograms(lists: ValueLists, level: ClassList) -> Iterator[Batch]:
    """One scan of the lists counts the classes in every bin of every node.

    Each node numbers only the classes that it has, since deep nodes have few.
    """
    present = level.counts > 0
    depths, attributes = total(present), len(lists.block.places)
    own = (present.cumsum(axis=1) - 1).take(
        level.by_entry(np.arange(0, present.size, present.shape[1])) + level.classes
    )
    bin_at = np.concatenate([[0], total(lists.lengths).cumsum()]).tolist()
    entry_at = np.concatenate([[0], level.sizes.cumsum()]).tolist()
    whole = (level.weights == 1).all()
    for start, end in pairwise(_batch_edges(depths.tolist(), bin_at)):
        entries, low = slice(entry_at[start], entry_at[end]), bin_at[start]
        deep, wide = int(depths[start:end].max()), bin_at[end] - low
        cells = (lists.bins[entries] + (own[entries] * wide - low)[:, None]).ravel()
        weights = None if whole else level.weights[entries].repeat(attributes)
        counts = np.bincount(cells, weights, deep * wide).reshape(deep, wide)
        values, lengths = lists.values[low : low + wide], lists.lengths[start:end].ravel()
        last = lengths.cumsum() - 1
        rows = level.sizes[start:end].repeat(attributes)
        if (blank := np.isnan(values[last])).any():
            entered = counts if whole else np.bincount(cells, None, deep * wide).reshape(deep, wide)
            rows = rows - blank * entered[:, last].sum(axis=0)
        unknown = counts.take(last, axis=1) * blank
        counts[:, last[blank]] = 0
        spans = lists.block.half_ranges[None].repeat(end - start, axis=0).ravel()
        yield Batch(
            start * attributes, low, counts, values, lengths, lengths - blank, unknown, rows, spans
        )


def _batch_edges(depths: list[int], bin_at: list[int]) -> list[int]:
    """Start a new batch when one is full, or when the nodes left have far fewer classes."""
    edges = [0]
    for node, depth in enumerate(depths):
        deep = depths[edges[-1]]
        full = deep * (bin_at[node] - bin_at[edges[-1]]) > BATCH_CELLS
        if full or (
            3 * depth <= 2 * deep and (deep - depth) * (bin_at[-1] - bin_at[node]) > WORTH_A_BATCH
        ):
            edges.append(node)
    return [*edges, len(depths)]
