"""Shapiro's way to fill in unknown values (section 6): let a decision tree guess them."""

from functools import reduce

import numpy as np

from decisiontree.classifying import predict
from decisiontree.data.door import door
from decisiontree.data.filling import nominal_attribute
from decisiontree.data.matching import encoded
from decisiontree.data.training_set import TrainingSet
from decisiontree.id3.grow import ID3
from decisiontree.learning import learn_quietly


@door
def fill_by_tree(objects: TrainingSet, name: str) -> TrainingSet:
    """Shapiro's method: grow a tree for the attribute, from the others and the class.

    >>> fill_by_tree(weather.with_value(0, "humidity", None), "humidity").record(0)["humidity"]
    'high'
    """
    attribute, column = nominal_attribute(objects, name), objects.column(name).copy()
    unknown = np.isnan(column)
    if unknown.all() or not unknown.any():
        return objects
    task = objects.predicting(name).with_column(objects.target, objects.classes[~unknown])
    guesses = predict(learn_quietly(task, ID3), objects.take(unknown).records())
    column[unknown] = encoded(guesses, attribute)
    return objects.with_column(attribute, column)


@door
def fill_by_trees(objects: TrainingSet) -> TrainingSet:
    """Shapiro's method for each nominal attribute in turn."""
    return reduce(fill_by_tree, [a.name for a in objects.attributes if a.domain], objects)
