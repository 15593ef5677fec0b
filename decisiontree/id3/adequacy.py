"""Section 3: no tree can be correct if two objects look the same and differ in class."""

import numpy as np
from attrs import frozen
from toolz import groupby

from decisiontree.core.objects import TrainingSet


@frozen
class Clash:
    """Objects with one description and more than one class. They count from 1, as in Table 1."""

    objects: tuple[int, ...]
    classes: tuple[str, ...]

    def __str__(self) -> str:
        members = ", ".join(f"{n} ({label})" for n, label in zip(self.objects, self.classes))
        return f"objects {members} have the same description"


def clashes(objects: TrainingSet) -> tuple[Clash, ...]:
    """The groups of objects that make the attributes inadequate (section 3).

    >>> print(*clashes(weather.with_value(0, "outlook", "overcast")))
    objects 1 (N), 3 (P) have the same description
    """
    labels = objects.labels
    alike = groupby(
        lambda row: repr((objects.cells[:, row] + 0.0).tolist()),
        np.flatnonzero(objects.weights).tolist(),
    )
    return tuple(
        Clash(tuple(row + 1 for row in rows), tuple(labels[row] for row in rows))
        for rows in alike.values()
        if len({labels[row] for row in rows}) > 1
    )


def adequate(objects: TrainingSet) -> bool:
    """Whether no objects clash. If all values are known, some tree is then correct (section 3)."""
    return not clashes(objects)
