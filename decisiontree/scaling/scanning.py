"""From the histograms of a level to the tables of all its tests, and so to their scores."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally
from decisiontree.core.tests import AttributeTest, ByValue, Threshold
from decisiontree.id3.method import Method
from decisiontree.id3.offers import Offer, Tables, by_value
from decisiontree.id3.scores import Scores, assess, assess_offers
from decisiontree.scaling.class_list import ClassList
from decisiontree.scaling.value_lists import Batch, ValueLists, histograms

NARROW = 16  # tables up to this wide are padded to one width; wider ones at most double


def scan(
    lists: ValueLists, level: ClassList, objects: TrainingSet, method: Method
) -> tuple[Array, Callable[[int, int], AttributeTest]]:
    """`Scores` as [figure, node, attribute], and the best test for a node and an attribute."""
    block = lists.block
    attributes = [objects.attributes[place] for place in block.places.tolist()]
    sheet, offers = np.zeros((len(Scores._fields), lists.lengths.size)), dict[int, Offer]()
    for batch in histograms(lists, level):
        if block.numeric or method.nominal is by_value:
            score = _thresholds if block.numeric else _by_value
            for runs, scores in score(batch, objects, method):
                sheet[:, batch.first_run + runs] = scores
        else:  # subsets and the like are offered one attribute at a time, but scored together
            new = {run: method.nominal(tally) for run, tally in _tallies(batch, attributes)}
            sheet[:, list(new)] = assess_offers(list(new.values()), objects, method)
            offers |= new

    def best_test(node: int, at: int) -> AttributeTest:
        attribute, run = attributes[at], node * len(attributes) + at
        best = int(sheet.item(0, run))
        if not block.numeric:
            return offers[run].test(best) if offers else ByValue(attribute)
        between = lists.values.item(best), lists.values.item(best + 1)
        return Threshold(attribute, method.numeric.place(*between, block.values[at]))

    return sheet.reshape(-1, *lists.lengths.shape), best_test


def _tallies(batch: Batch, attributes: Sequence[Attribute]) -> Iterator[tuple[int, Tally]]:
    """The runs that have at least two values, as `grow` would have counted them."""
    starts = batch.lengths.cumsum() - batch.lengths
    for run in np.flatnonzero(batch.widths > 1).tolist():
        attribute = attributes[run % len(attributes)]
        bins = slice(starts[run], starts[run] + batch.widths[run])
        known = np.zeros((len(attribute.domain), len(batch.counts)))
        known[batch.values[bins].astype(int)] = batch.counts[:, bins].T
        codes, unknown = np.arange(len(known)), batch.unknown[:, run]
        yield batch.first_run + run, Tally(attribute, codes, known, unknown, batch.rows[run])


def _thresholds(
    batch: Batch, objects: TrainingSet, method: Method
) -> Iterator[tuple[Array, Scores]]:
    """Running totals give the counts below every cut. `Scores.best` becomes the bin below it."""
    ends = batch.lengths.cumsum()
    spans = batch.half_ranges.repeat(batch.lengths)
    apart = method.numeric.apart(batch.values[:-1], batch.values[1:], spans[:-1])
    apart[ends[:-1] - 1] = False
    cuts = apart.nonzero()[0]
    if not len(cuts):
        return
    firsts = cuts.searchsorted(ends - batch.lengths)
    per_run = np.append(firsts[1:], len(cuts)) - firsts
    so_far = batch.counts.cumsum(axis=1)
    at_end = so_far[:, ends - 1]
    at_start = np.zeros_like(at_end)
    at_start[:, 1:] = at_end[:, :-1]
    at_cut, known = so_far.take(cuts, axis=1), np.empty((len(so_far), 2, len(cuts)))
    np.subtract(at_cut, at_start.repeat(per_run, axis=1), out=known[:, 0])
    np.subtract(at_end.repeat(per_run, axis=1), at_cut, out=known[:, 1])

    unknown = batch.unknown.repeat(per_run, axis=1)
    tables = Tables.of(known.T, unknown.T, batch.rows.repeat(per_run), True, objects, method.spread)
    runs = per_run.nonzero()[0]
    scores = assess(tables, per_run[runs], method)
    yield runs, scores._replace(best=batch.first_bin + cuts[scores.best + firsts[runs]])


def _by_value(batch: Batch, objects: TrainingSet, method: Method) -> Iterator[tuple[Array, Scores]]:
    """A branch for each value at the node. Empty branches change no score, so they pad."""
    starts, widths = batch.lengths.cumsum() - batch.lengths, batch.widths
    ranks = np.log2(widths.clip(NARROW) - 1).astype(int) * (widths > 1)
    for rank in set(ranks.tolist()) - {0}:
        runs = np.flatnonzero(ranks == rank)
        branches = np.arange(widths[runs].max())[:, None]
        known = batch.counts.take(starts[runs] + branches, axis=1, mode="clip").astype(float)
        known *= branches < widths[runs]
        tables = Tables.of(
            known.T, batch.unknown[:, runs].T, batch.rows[runs], False, objects, method.spread
        )
        yield runs, assess(tables, np.ones(len(runs), int), method)
