"""Section 6: filling unknown values in before growing. The paper tries these and rejects them."""

from functools import reduce

import numpy as np
from attrs import evolve

from decisiontree.core.attributes import Attribute
from decisiontree.core.errors import require
from decisiontree.core.matching import encoded
from decisiontree.core.node import root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import tally
from decisiontree.id3.grow import grow
from decisiontree.id3.partition import sent
from decisiontree.id3.predict import predict
from decisiontree.id3.unknowns import Shares


def _nominal(objects: TrainingSet, name: str) -> Attribute:
    attribute = objects.attribute(name)
    require(attribute.domain, f"only a nominal attribute can be filled in, and {name!r} is not")
    return attribute


def fill_in(objects: TrainingSet, name: str, shares: Shares) -> TrainingSet:
    """Fill an attribute by `most_common` or `likeliest`; `bayesian` makes fractional objects.

    >>> from decisiontree.id3.unknowns import bayesian
    >>> filled = fill_in(weather.with_value(11, "outlook", None), "outlook", bayesian)
    >>> filled.weights[11:14].tolist()
    [0.25, 0.375, 0.375]
    """
    attribute, column = _nominal(objects, name), objects.column(name)
    guessed = sent(tally(root(objects), attribute).known, shares).T[objects.classes]
    stated = column[:, None] == np.arange(len(attribute.domain))
    parts = np.where(np.isnan(column)[:, None], guessed, stated)
    rows, values = parts.nonzero()
    pieces = objects.take(rows).with_column(attribute, values)
    return evolve(pieces, weights=pieces.weights * parts[rows, values])


def fill_by_tree(objects: TrainingSet, name: str) -> TrainingSet:
    """Shapiro's method: grow a tree for the attribute, from the others and the class.

    >>> fill_by_tree(weather.with_value(0, "humidity", None), "humidity").record(0)["humidity"]
    'high'
    """
    attribute, column = _nominal(objects, name), objects.column(name).copy()
    unknown = np.isnan(column)
    if unknown.all() or not unknown.any():
        return objects
    task = objects.predicting(name).with_column(objects.target, objects.classes[~unknown])
    guesses = predict(grow(task), objects.take(unknown).records())
    column[unknown] = encoded(guesses, attribute)
    return objects.with_column(attribute, column)


def fill_by_trees(objects: TrainingSet) -> TrainingSet:
    """Shapiro's method for each nominal attribute in turn."""
    return reduce(fill_by_tree, [a.name for a in objects.attributes if a.domain], objects)


def unknown_as_value(objects: TrainingSet) -> TrainingSet:
    """Give each nominal attribute that has unknowns one more value, to stand for them.

    >>> unknown_as_value(weather.with_value(0, "windy", None)).attribute("windy").values
    ('true', 'false', 'unknown')
    """
    for attribute, column in zip(objects.attributes, objects.cells):
        if attribute.domain and np.isnan(column).any():
            word = "unknown"
            while word in attribute.domain:
                word = f"({word})"
            wider = Attribute(attribute.name, (*attribute.domain, word), blank=word)
            objects = objects.with_column(wider, np.nan_to_num(column, nan=len(attribute.domain)))
    return objects
