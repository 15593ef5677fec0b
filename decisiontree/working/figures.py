"""The arithmetic behind one candidate's score."""

from collections.abc import Callable

import numpy as np
from attrs import frozen

from decisiontree.c45.fractions import (
    gain_of_known_fraction,
    known_fraction,
    split_info_with_unknowns,
)
from decisiontree.core.arrays import Array, branch_sizes, class_totals, proportions
from decisiontree.core.counts import Counts, CountTable, as_rows
from decisiontree.core.node import Node
from decisiontree.core.tally import tally
from decisiontree.core.tests import AttributeTest, ByValue
from decisiontree.id3.choose import Candidate
from decisiontree.id3.criteria import by_chi_square, by_gain, by_gain_ratio
from decisiontree.id3.information import entropy, expected_information
from decisiontree.id3.method import Method
from decisiontree.id3.noise import ChiSquareStop, chi_square, confidence, degrees_of_freedom
from decisiontree.id3.offers import Tables
from decisiontree.id3.scores import stacked
from decisiontree.id3.unknowns import with_unknown_branch
from decisiontree.scaling.gini import expected_gini, gain_by_gini, gini

SCORE_NAMES: dict[object, str] = {
    by_gain: "gain",
    by_gain_ratio: "gain ratio",
    by_chi_square: "surprise",
}


@frozen
class Figure:
    """A result, and what a reader gets by working from the rounded figures before it."""

    value: float
    by_hand: float


@frozen
class Cut:
    """One of the thresholds or subsets that an attribute offered."""

    test: AttributeTest
    gain: float
    admitted: bool


@frozen
class Figures:
    """One candidate, worked. Only the classes that are at the node appear."""

    candidate: Candidate
    table: CountTable  # as it is scored
    unknown: Counts
    spread: bool  # whether the unknowns are in the table
    totals: Counts
    sizes: tuple[float, ...]
    before: float  # the entropy, or Gini index, of the whole table
    within: tuple[float, ...]  # and of each branch
    expected: Figure
    known_fraction: float  # 1, unless the method scales the gain by it
    gain: Figure
    outcomes: tuple[float, ...]  # the sizes whose entropy is the split information
    split_info: float
    ratio: Figure | None
    chi_square: tuple[float, int, float] | None  # with its degrees of freedom and confidence
    cuts: tuple[Cut, ...]  # all, or the best few
    offered: int
    admitted: int


def figure(value: float, decimals: int, formula: Callable[..., float], *inputs: float) -> Figure:
    by_hand = float(formula(*(round(x, decimals) for x in inputs)))
    halves_up = by_hand if abs(by_hand - value) < 1e-12 else by_hand * (1 + 1e-13)
    return Figure(value, round(halves_up, decimals))


def uses_gini(method: Method) -> bool:
    return method.gain is gain_by_gini


def score_name(method: Method) -> str:
    return str(getattr(method.choose, "score_name", SCORE_NAMES.get(method.criterion, "score")))


def work(candidate: Candidate, node: Node, method: Method, decimals: int, most: int) -> Figures:
    """Call the equations again, on the table that the choice recorded."""

    test, present = candidate.test, np.flatnonzero(node.counts.weights)
    known, unknown = np.array(candidate.known)[:, present], np.array(candidate.unknown)[present]
    tables = Tables.of(known[None], unknown[None], np.ones(1), False, node.objects, method.spread)
    table, classes = tables.counts[0], tuple(node.counts.classes[c] for c in present)

    measure, remainder = (
        (gini, expected_gini) if uses_gini(method) else (entropy, expected_information)
    )
    before, within = float(measure(class_totals(table))), _plain(measure(table))
    shares = proportions(branch_sizes(table))
    expected = figure(float(remainder(table)), decimals, lambda *each: shares @ each, *within)
    fraction = (
        round(known_fraction(tables).item(), 14) if method.gain is gain_of_known_fraction else 1.0
    )
    gain = figure(
        candidate.gain,
        decimals,
        lambda i, e, cost: fraction * (i - e) - cost,
        before,
        expected.value,
        candidate.penalty,
    )

    split_info = max(0.0, method.split_info(tables).item())
    widened = unknown.any() and method.split_info is split_info_with_unknowns
    outcomes = branch_sizes(with_unknown_branch(known, unknown) if widened else table)
    ratio = None
    if method.criterion is by_gain_ratio:
        ratio = figure(
            candidate.score, decimals, lambda g, iv: g / iv if iv else 0, gain.value, split_info
        )
    statistic = None
    if method.criterion is by_chi_square or isinstance(method.relevance, ChiSquareStop):
        statistic = (
            float(chi_square(table)),
            int(degrees_of_freedom(table)),
            float(confidence(table)),
        )

    return Figures(
        candidate,
        CountTable(test.attribute.name, test.labels, classes, as_rows(table)),
        Counts(classes, _plain(unknown)),
        bool(table.sum() > known.sum()),
        Counts(classes, _plain(class_totals(table))),
        _plain(branch_sizes(table)),
        before,
        within,
        expected,
        fraction,
        gain,
        _plain(outcomes),
        split_info,
        ratio,
        statistic,
        *cuts_tried(test, node, method, most),
    )


def cuts_tried(
    test: AttributeTest, node: Node, method: Method, most: int
) -> tuple[tuple[Cut, ...], int, int]:
    """The best cuts in their own order, how many there were, and how many were admitted."""
    if isinstance(test, ByValue):
        return (), 1, 1
    offer = method.offer(tally(node, test.attribute), node.objects)
    tables = stacked([offer], node.objects, method)
    gains, admitted = method.gain(tables).clip(0), method.admit(tables)
    best = sorted(np.lexsort((-gains.round(9), ~admitted))[:most].tolist())
    cuts = tuple(Cut(offer.test(i), gains.item(i), admitted.item(i)) for i in best)
    return cuts, len(offer), int(admitted.sum())


def _plain(figures: Array) -> tuple[float, ...]:
    return tuple((figures + 0.0).tolist())
