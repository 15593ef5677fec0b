"""For members that choose a test by searching ahead, where ID3 looks only at its gain."""

from collections.abc import Sequence

import numpy as np
from toolz import groupby

from decisiontree.core.counts import as_rows
from decisiontree.core.node import Node
from decisiontree.core.tally import cross, tally
from decisiontree.core.tests import AttributeTest
from decisiontree.id3.choose import Candidate, untested
from decisiontree.id3.information import gain
from decisiontree.id3.method import Method
from decisiontree.id3.offers import Offer
from decisiontree.id3.scores import stacked
from decisiontree.id3.unknowns import filled


def offers_at(node: Node, method: Method) -> list[Offer]:
    offers = (method.offer(tally(node, attribute), node.objects) for attribute in untested(node))
    return [offer for offer in offers if offer]


def admitted_tests(offers: Sequence[Offer], node: Node, method: Method) -> list[AttributeTest]:
    return [
        offer.test(place)
        for offer in offers
        for place in np.flatnonzero(method.admit(stacked([offer], node.objects, method))).tolist()
    ]


def candidates(
    tests: Sequence[AttributeTest],
    scores: Sequence[float],
    best_first: Sequence[int],
    node: Node,
    method: Method,
) -> tuple[Candidate, ...]:
    """Each attribute's best test as the working shows it, in declared order."""

    def candidate(place: int) -> Candidate:
        known, unknown = cross(node, tests[place])
        gained = float(gain(filled(known, unknown, method.spread)))
        return Candidate(
            tests[place], as_rows(known), tuple(unknown.tolist()), gained, 0.0, scores[place], None
        )

    by_attribute = groupby(lambda place: tests[place].attribute.name, best_first)
    return tuple(map(candidate, sorted(places[0] for places in by_attribute.values())))
