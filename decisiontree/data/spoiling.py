"""Sections 5 and 6: spoiling a training set on purpose, to see what noise and ignorance cost."""

from collections.abc import Iterable

import numpy as np
from attrs import evolve

from decisiontree.common.errors import require
from decisiontree.common.text import as_names
from decisiontree.data.arrays import Array
from decisiontree.data.door import door
from decisiontree.data.training_set import TrainingSet


@door
def corrupt(
    objects: TrainingSet, level: float, names: Iterable[str] | None = None, seed: int = 0
) -> TrainingSet:
    """Replace each value, with probability `level`, by a random one (section 5).

    The new value may be the old one (footnote 5). A number is drawn from those that the
    attribute takes. `names` may include the class; the default is every attribute.

    >>> corrupt(weather, 0) == weather, corrupt(weather, 0.5).labels == weather.labels
    (True, True)
    """
    require(0 <= level <= 1, "a noise level lies between 0 and 1")
    random = np.random.default_rng(seed)

    def spoil(column: Array, domain: Array) -> None:
        struck = ((random.random(len(column)) < level) & ~np.isnan(column)).nonzero()[0]
        if len(struck):
            column[struck] = domain[random.integers(len(domain), size=len(column))[struck]]

    cells, classes = objects.cells.copy(), objects.classes.copy()
    for name in objects.names if names is None else as_names(names):
        if name == objects.target.name:
            spoil(classes, np.arange(len(objects.target.domain)))
        else:
            at = objects.place(name)
            attribute = objects.attributes[at]
            codes = objects.numbers(attribute) or range(len(attribute.domain))
            spoil(cells[at], np.array(codes))
    return evolve(objects, cells=cells, classes=classes)


@door
def blank(objects: TrainingSet, level: float, seed: int = 0) -> TrainingSet:
    """Make each value unknown with probability `level`, the ignorance level (section 6).

    >>> blank(weather, 1).record(0)
    {'outlook': None, 'temperature': None, 'humidity': None, 'windy': None, 'class': 'N'}
    """
    require(0 <= level <= 1, "an ignorance level lies between 0 and 1")
    struck = np.random.default_rng(seed).random(objects.cells.shape) < level
    return evolve(objects, cells=np.where(struck, np.nan, objects.cells))
