"""Scoring many tests in one call, and finding the winner.

Nothing here knows how the counts were gathered, so the same code judges one node for `grow`
and a whole level for the growers in `decisiontree.scaling`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from toolz import groupby

from decisiontree.core.arrays import Array
from decisiontree.core.objects import TrainingSet
from decisiontree.core.ties import first_best_of_rows, first_best_of_runs
from decisiontree.id3.offers import Offer, Tables

if TYPE_CHECKING:
    from decisiontree.id3.method import Method

NOBODY = -1


class Scores(NamedTuple):
    """Figures for the best test of each attribute. All are 0 for one that offers no test."""

    best: Array  # which of its tests that is
    admitted: Array  # how many of its tests the method admits
    relevant: Array  # whether the best one passes the method's screen against noise
    gain: Array
    penalty: Array  # already taken off the gain
    score: Array


def assess(tables: Tables, lengths: Array, method: "Method") -> Scores:
    """Score runs of tests, each run being all that one attribute offers at one node."""
    starts = lengths.cumsum() - lengths
    admitted = method.admit(tables)
    gains = method.gain(tables)
    merits = np.where(admitted, method.cut_by(tables, gains, method), -np.inf)
    best = first_best_of_runs(merits, lengths)

    chosen = tables.take(best)
    choices = np.add.reduceat(admitted, starts, dtype=float)
    penalty = method.penalty(chosen, choices)
    gain = np.maximum(gains[best], 0) - penalty  # rounding can leave a zero gain just below 0
    score = method.criterion(chosen, gain, method)
    return Scores(best - starts, choices, method.relevance(chosen), gain, penalty, score)


def stacked(offers: Sequence[Offer], objects: TrainingSet, method: "Method") -> Tables:
    """The tables of several offers of one kind and width, in one array."""
    lengths = [len(offer) for offer in offers]
    known = np.asfortranarray(np.concatenate([offer.known for offer in offers]))
    unknown = np.asfortranarray(np.array([offer.unknown for offer in offers]).repeat(lengths, 0))
    rows = np.array([offer.rows for offer in offers]).repeat(lengths)
    return Tables.of(known, unknown, rows, offers[0].attribute.numeric, objects, method.spread)


def assess_offers(offers: Sequence[Offer], objects: TrainingSet, method: "Method") -> Array:
    """A column of `Scores` for each offer. Tables of the same shape are scored together."""
    sheet = np.zeros((len(Scores._fields), len(offers)))
    shapes = [(offer.attribute.numeric, offer.known.shape[1]) for offer in offers]
    for places in groupby(shapes.__getitem__, range(len(offers))).values():
        alike = [offers[place] for place in places]
        lengths = np.array([len(offer) for offer in alike])
        sheet[:, places] = assess(stacked(alike, objects, method), lengths, method)
    return sheet


def score_offers(offers: Sequence[Offer], objects: TrainingSet, method: "Method") -> Scores:
    """Scores for every attribute at one node."""
    sheet = np.zeros((len(Scores._fields), len(objects.attributes)))
    places = [objects.place(offer.attribute.name) for offer in offers]
    sheet[:, places] = assess_offers(offers, objects, method)
    return Scores(*sheet)


def judge(scores: Scores, objects: TrainingSet, method: "Method") -> tuple[Array, Array]:
    """The attribute with the best score, or NOBODY; and how many hurdles each one cleared.

    Each filter sees only those still standing.
    """
    admitted = scores.admitted > 0
    hurdles = [admitted, admitted & (scores.relevant > 0)]  # who is still standing after each
    for passes in method.filters:
        hurdles.append(hurdles[-1] & passes(scores, hurdles[-1], objects))
    standing, order = hurdles[-1], tie_order(objects, method)
    winner = order[first_best_of_rows(np.where(standing, scores.score, -np.inf)[..., order])]
    return np.where(standing.any(axis=-1), winner, NOBODY), np.sum(hurdles, axis=0)


def tie_order(objects: TrainingSet, method: "Method") -> Array:
    """The attributes' places: those preferred, and then the rest as declared."""
    places = [*map(objects.place, method.prefer), *range(len(objects.attributes))]
    return np.array(list(dict.fromkeys(places)))
