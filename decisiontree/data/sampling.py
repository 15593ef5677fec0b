"""Dividing a training set at random, with each class in its proportion."""

import numpy as np

from decisiontree.common.errors import require
from decisiontree.data.arrays import Array
from decisiontree.data.door import door
from decisiontree.data.training_set import TrainingSet


def stratified_order(objects: TrainingSet, seed: int) -> Array:
    """The rows by class, and at random within each class."""
    shuffled = np.random.default_rng(seed).permutation(len(objects))
    return np.asarray(shuffled[np.argsort(objects.classes[shuffled], kind="stable")])


def stratified_folds(objects: TrainingSet, folds: int = 10, seed: int = 0) -> Array:
    """A fold for each object, dealt like cards so that every fold has its share of each class."""
    require(2 <= folds <= len(objects), f"the folds must number from 2 to {len(objects)}")
    return np.argsort(stratified_order(objects, seed)) % folds


@door
def split(
    objects: TrainingSet, test_share: float = 1 / 3, seed: int = 0
) -> tuple[TrainingSet, TrainingSet]:
    """A training set and a test set, each with its share of every class."""
    require(0 < test_share < 1, "the share to hold out lies between 0 and 1")
    due = np.floor(np.arange(len(objects) + 1) * test_share + 0.5)
    held = (np.diff(due) > 0)[np.argsort(stratified_order(objects, seed))]
    return objects.take(~held), objects.take(held)
