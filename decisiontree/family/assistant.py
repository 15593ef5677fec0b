"""ASSISTANT (Kononenko, Bratko and Roskar, 1984), from what sections 2, 5, 6 and 7 say of it."""

import numpy as np
from attrs import evolve, frozen

from decisiontree.core.arrays import Array, log2, proportions, table_size
from decisiontree.core.discretising import discretise
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import tally
from decisiontree.core.ties import first_best_of_rows
from decisiontree.id3.information import gain
from decisiontree.id3.leaves import proportion_leaf
from decisiontree.id3.method import ID3
from decisiontree.id3.offers import Tables
from decisiontree.id3.subsets import Subsets
from decisiontree.id3.unknowns import bayesian


@frozen
class InformationStop:
    """Make a test only if, over all the objects at the node, it gains this many bits.

    Footnote 4 says only that the stop is based on information. This rule is ours.
    """

    bits: float = 2.0

    @property
    def reason(self) -> str:
        return f"it gains less than {self.bits:g} bits over all the objects here"

    def __call__(self, tables: Tables) -> Array:
        return np.asarray(table_size(tables.counts) * gain(tables.counts) >= self.bits)


ASSISTANT = evolve(
    ID3,
    name="ASSISTANT",
    nominal=Subsets(),
    spread=bayesian,
    send=bayesian,
    relevance=InformationStop(),
    leaf=proportion_leaf,
)


def good_examples(objects: TrainingSet) -> TrainingSet:
    """Choose a training set, in place of windowing. It suits `Method.prepare`.

    The paper does not say how. We keep the objects that a naive Bayes classifier, trained on
    them all, gets right.

    >>> len(good_examples(weather))
    13
    """
    coarse = discretise(objects)
    top = root(coarse)
    evidence = np.tile(log2(np.array(objects.counts)), (len(objects), 1))  # [object, class]
    for attribute, column in zip(coarse.attributes, coarse.cells):
        likelihoods = proportions(tally(top, attribute).known.T + 1).T  # Laplace's rule
        known = ~np.isnan(column)
        evidence[known] += log2(likelihoods[column[known].astype(int)])
    return objects.take(first_best_of_rows(evidence) == objects.classes)
