"""Section 4: grow from a small window of the objects, and widen it with the exceptions."""

import math
from collections.abc import Iterator

import numpy as np
from attrs import frozen

from decisiontree.core.errors import require
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Tree
from decisiontree.id3.grow import grow
from decisiontree.id3.method import ID3, Method
from decisiontree.id3.predict import misclassified


@frozen
class Round:
    """One tree, the rows it grew from, and the other rows that it gets wrong. Rows count from 0."""

    window: tuple[int, ...]
    tree: Tree
    exceptions: tuple[int, ...]
    added: tuple[int, ...]  # the exceptions that join the next window


def windowing(
    objects: TrainingSet,
    method: Method = ID3,
    size: int | None = None,
    step: int | None = None,
    seed: int = 0,
) -> tuple[Round, ...]:
    """The rounds of ID3's outer loop (section 4). The last one holds the final tree.

    The paper gives no sizes. Ours: the first window has 2 sqrt(N) objects (`size`), and a round
    adds at most 2 sqrt(N) (`step`). Only objects outside the window are exceptions, so the
    window always grows, and the loop ends even when objects contradict each other.

    >>> from decisiontree import predict
    >>> last = windowing(weather, size=4, seed=1)[-1]
    >>> predict(last.tree, weather) == weather.labels
    True
    """
    usual = math.ceil(2 * math.sqrt(len(objects)))
    size, step = (usual if given is None else given for given in (size, step))
    require(size >= 1 and step >= 1, "a window starts with, and grows by, at least one object")
    random = np.random.default_rng(seed)
    everyone = np.flatnonzero(objects.weights)

    def rounds() -> Iterator[Round]:
        window = np.sort(random.permutation(everyone)[:size])
        while True:
            tree = grow(objects.take(window), method)
            wrong = np.flatnonzero(misclassified(tree, objects))
            exceptions = np.setdiff1d(np.intersect1d(wrong, everyone), window)
            added = np.sort(random.permutation(exceptions)[:step])
            yield Round(
                tuple(window.tolist()), tree, tuple(exceptions.tolist()), tuple(added.tolist())
            )
            if not len(exceptions):
                return
            window = np.union1d(window, added)

    return tuple(rounds())
