"""From the histograms of a level to the tables of all its tests, and so to their scores."""

from collections.abc import Callable, Iterator

import numpy as np

from decisiontree.core.arrays import Array
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally
from decisiontree.core.tests import AttributeTest, ByValue, Threshold
from decisiontree.id3.method import Method
from decisiontree.id3.offers import Offer, Tables, by_value, half_range
from decisiontree.id3.scores import Scores, assess, assess_offers
from decisiontree.scaling.class_list import ClassList
from decisiontree.scaling.value_lists import Batch, ValueLists, histograms

NARROW = 16  # tables up to this wide are padded to one width; wider ones at most double


def scan(
    lists: ValueLists, level: ClassList, objects: TrainingSet, method: Method
) -> tuple[Array, Callable[[int, int], AttributeTest]]:
    """`Scores` as [figure, node, attribute], and the best test for a node and an attribute."""
    attributes = [objects.attributes[place] for place in lists.places]
    sheet, offers = np.zeros((len(Scores._fields), lists.lengths.size)), dict[int, Offer]()
    for batch in histograms(lists, level):
        last = batch.lengths.cumsum() - 1
        blank = np.isnan(batch.values[last])
        unknown = batch.counts[:, last] * blank
        batch.counts[:, last[blank]] = 0
        if attributes[0].numeric:
            ranges = np.array([half_range(objects.distinct[place]) for place in lists.places])
            scored = _thresholds(batch, unknown, ranges, objects, method)
        elif method.nominal is by_value:
            scored = _by_value(batch, unknown, batch.lengths - blank, objects, method)
        else:
            for run in np.flatnonzero(batch.lengths - blank > 1).tolist():
                attribute = attributes[run % len(attributes)]
                bins = slice(last[run] + 1 - batch.lengths[run], last[run] + 1 - blank[run])
                known = np.zeros((len(attribute.domain), len(unknown)))
                known[batch.values[bins].astype(int)] = batch.counts[:, bins].T
                tally = Tally(attribute, np.arange(len(known)), known, unknown[:, run], batch.rows[run])
                offers[batch.first_run + run] = method.nominal(tally)
            runs = [run for run in offers if run >= batch.first_run]
            scored = iter([(np.array(runs, int) - batch.first_run, assess_offers([offers[r] for r in runs], objects, method))])
        for runs, scores in scored:
            sheet[:, batch.first_run + runs] = scores

    def best_test(node: int, at: int) -> AttributeTest:
        attribute, run = attributes[at], node * len(attributes) + at
        best = int(sheet.item(0, run))
        if not attribute.numeric:
            return offers[run].test(best) if offers else ByValue(attribute)
        between = lists.values.item(best), lists.values.item(best + 1)
        return Threshold(attribute, method.numeric.place(*between, objects.distinct[lists.places.item(at)]))

    return sheet.reshape(-1, *lists.lengths.shape), best_test


def _thresholds(
    batch: Batch, unknown: Array, ranges: Array, objects: TrainingSet, method: Method
) -> Iterator[tuple[Array, Scores]]:
    """Running totals give the counts below every cut. `Scores.best` becomes the bin below it."""
    ends = batch.lengths.cumsum()
    spans = np.resize(ranges, len(ends)).repeat(batch.lengths)
    apart = method.numeric.apart(batch.values[:-1], batch.values[1:], spans[:-1])
    apart[ends[:-1] - 1] = False
    cuts = apart.nonzero()[0]
    if not len(cuts):
        return
    per_run = np.diff(cuts.searchsorted(ends), prepend=0)
    so_far = batch.counts.cumsum(axis=1)
    at_end = so_far[:, ends - 1]
    at_start = np.zeros_like(at_end)
    at_start[:, 1:] = at_end[:, :-1]
    at_cut, known = so_far.take(cuts, axis=1), np.empty((len(so_far), 2, len(cuts)))
    np.subtract(at_cut, at_start.repeat(per_run, axis=1), out=known[:, 0])
    np.subtract(at_end.repeat(per_run, axis=1), at_cut, out=known[:, 1])

    unknown = unknown.repeat(per_run, axis=1) if unknown.any() else np.broadcast_to(0.0, at_cut.shape)
    tables = Tables.of(known.T, unknown.T, batch.rows.repeat(per_run), True, objects, method.spread)
    runs = per_run.nonzero()[0]
    scores = assess(tables, per_run[runs], method)
    yield runs, scores._replace(best=batch.first_bin + cuts[scores.best + (per_run.cumsum() - per_run)[runs]])


def _by_value(
    batch: Batch, unknown: Array, widths: Array, objects: TrainingSet, method: Method
) -> Iterator[tuple[Array, Scores]]:
    """A branch for each value at the node. Empty branches change no score, so they pad."""
    starts = batch.lengths.cumsum() - batch.lengths
    ranks = np.log2(widths.clip(NARROW) - 1).astype(int) * (widths > 1)
    for rank in set(ranks.tolist()) - {0}:
        runs = np.flatnonzero(ranks == rank)
        branches = np.arange(widths[runs].max())[:, None]
        known = batch.counts.take(starts[runs] + branches, axis=1, mode="clip") * (branches < widths[runs]).astype(float)
        tables = Tables.of(known.T, unknown[:, runs].T, batch.rows[runs], False, objects, method.spread)
        yield runs, assess(tables, np.ones(len(runs), int), method)
