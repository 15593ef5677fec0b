"""Section 4: which test to make at a node, or why to make none.

The answer is a record of the whole contest. `grow` keeps the winner; `explain` keeps it all.
At the root of Table 1, outlook goes through four stages:

    tally   count its values by class           [[2, 3], [4, 0], [3, 2]]
    offer   list its tests, with their tables   one test, with those three branches
    score   put each table through `gain`       0.247, where the others get 0.029, 0.152, 0.048
    judge   take the best that is not ruled out
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from attrs import frozen

from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import as_rows
from decisiontree.core.node import Node
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally, tally
from decisiontree.core.tests import AttributeTest, ByValue
from decisiontree.core.ties import TOLERANCE
from decisiontree.id3.offers import Offer
from decisiontree.id3.scores import NOBODY, judge, score_offers

if TYPE_CHECKING:
    from decisiontree.id3.method import Method


@frozen
class Candidate:
    """The best test of one attribute, with its table and its figures."""

    test: AttributeTest
    known: tuple[tuple[float, ...], ...]  # the class counts in each branch
    unknown: tuple[float, ...]  # and those of the objects whose value is unknown
    gain: float  # after any penalty
    penalty: float
    score: float  # by the method's criterion
    objection: str | None  # why it may not be chosen


@frozen
class Split:
    """Make this test."""

    test: AttributeTest
    candidates: tuple[Candidate, ...] = ()
    tied: tuple[str, ...] = ()  # the other attributes that scored as well


@frozen
class Stop:
    """Make a leaf."""

    reason: str
    candidates: tuple[Candidate, ...] = ()


Choice: TypeAlias = Split | Stop

NOTHING_TO_TEST = Stop("no attribute is left that divides the objects")


def choose(node: Node, method: "Method") -> Choice:
    """Stop if the method says so; otherwise test the attribute with the best score."""
    tallies = (tally(node, attribute) for attribute in untested(node))
    return early_stop(node, method) or best_test(tuple(tallies), node.objects, method)


def early_stop(node: Node, method: "Method") -> Stop | None:
    """The first reason to stop that needs no test to be scored."""
    counts, depth = np.array(node.counts.weights), len(node.path)
    return next((Stop(rule.reason) for rule in method.all_stops if rule(counts, depth)), None)


def untested(node: Node) -> tuple[Attribute, ...]:
    """The attributes left. One that had a branch for each value has nothing more to say."""
    spent = {step.test.attribute.name for step in node.path if isinstance(step.test, ByValue)}
    return tuple(a for a in node.objects.attributes if a.name not in spent)


def best_test(tallies: Sequence[Tally], objects: TrainingSet, method: "Method") -> Choice:
    """Hold the contest. A gain of zero can win, or ID3 could not learn exclusive or."""
    offers = [offer for counts in tallies if (offer := method.offer(counts, objects))]
    if not offers:
        return NOTHING_TO_TEST
    scores = score_offers(offers, objects, method)  # for ID3, the gain of each table
    winner, hurdles_cleared = judge(scores, objects, method)  # the highest; on a tie, the first

    def candidate(offer: Offer) -> Candidate:
        at = objects.place(offer.attribute.name)
        best = int(scores.best[at])
        return Candidate(
            offer.test(best),
            known=as_rows(offer.known[best]),
            unknown=tuple(offer.unknown.tolist()),
            gain=scores.gain.item(at),
            penalty=scores.penalty.item(at),
            score=scores.score.item(at),
            objection=method.objections[hurdles_cleared[at]],
        )

    field = tuple(map(candidate, offers))
    if winner == NOBODY:
        return Stop("every test is ruled out", field)
    chosen = next(c for c in field if c.test.attribute == objects.attributes[winner])
    tied = tuple(
        rival.test.attribute.name
        for rival in field
        if rival is not chosen and not rival.objection and rival.score >= chosen.score - TOLERANCE
    )
    return Split(chosen.test, field, tied)
