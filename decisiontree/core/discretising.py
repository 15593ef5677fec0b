"""Cutting numeric attributes into ranges before growing, as the 1979 ID3 needed."""

from itertools import pairwise

import numpy as np

from decisiontree.core.attributes import Attribute, text_of
from decisiontree.core.errors import require
from decisiontree.core.objects import TrainingSet


def discretise(objects: TrainingSet, bins: int = 5, like: TrainingSet | None = None) -> TrainingSet:
    """Each numeric attribute in ranges of about equal frequency. A test set is cut `like` another.

    >>> from decisiontree import datasets
    >>> discretise(datasets.load("golf"), 3).attribute("humidity").values
    ('up to 75', '75 to 85', 'over 85')
    """
    require(bins >= 2, "there must be at least two ranges")
    for attribute, column in zip(objects.attributes, objects.cells):
        if attribute.numeric:
            seen = (objects if like is None else like).column(attribute.name)
            seen = np.sort(seen[~np.isnan(seen)])
            cuts = np.unique(seen[np.arange(1, bins) * len(seen) // bins]) if len(seen) else seen
            edges = [text_of(cut) for cut in cuts.tolist()] or ["0"]
            ranges = [f"up to {edges[0]}", *map(" to ".join, pairwise(edges)), f"over {edges[-1]}"]
            codes = np.where(np.isnan(column), np.nan, cuts.searchsorted(column))
            objects = objects.with_column(Attribute(attribute.name, ranges), codes)
    return objects
