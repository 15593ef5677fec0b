"""One seeded trial of each of the paper's experiments. Errors and accuracies are percentages."""

from collections.abc import Callable

import numpy as np
from attrs import evolve

from decisiontree.c45.pruning import Pruner
from decisiontree.classifying import errors_on
from decisiontree.data.filling import fill_in
from decisiontree.data.sampling import split
from decisiontree.data.spoiling import blank, corrupt
from decisiontree.data.training_set import TrainingSet
from decisiontree.equations import gain
from decisiontree.family.shapiro import fill_by_tree
from decisiontree.id3 import information
from decisiontree.id3.criteria import GAIN_RATIO, significance
from decisiontree.id3.grow import ID3
from decisiontree.id3.noise import ChiSquareStop, MaxDepth
from decisiontree.id3.subsets import Subsets
from decisiontree.id3.unknowns import likeliest, most_common
from decisiontree.id3.values import Attribute, Decision, Tree, nodes, size
from decisiontree.learning import learn_quietly, windowing

Figures = tuple[float, ...]

FOR_NOISE = evolve(ID3, relevance=ChiSquareStop(0.99))  # as section 5 has it
CRITERIA = {
    "gain": ID3,
    "gain ratio": GAIN_RATIO,
    "subsets": evolve(ID3, nominal=Subsets()),
    "chi-square": evolve(ID3, criterion=significance, cut_by=information.gain),
}
OVERFITTING_NOISE = 0.2


def error(tree: Tree, objects: TrainingSet) -> float:
    return 100 * errors_on(tree, objects) / objects.counts.total


def holdout(objects: TrainingSet, percent: float, seed: int) -> Figures:
    """Section 4: grow from a share of the objects, and classify the rest."""
    training, test = split(objects, 1 - percent / 100, seed)
    tree = learn_quietly(training, ID3)
    return 100 - error(tree, test), size(tree)


def effort(tree: Tree) -> float:
    """The objects examined in growing a tree, which is how section 4 counts the cost."""
    return sum(node.counts.total for node in nodes(tree) if isinstance(node, Decision))


def windowed(
    objects: TrainingSet, percent: float, seed: int, clock: Callable[[], float]
) -> Figures:
    """Section 4: windowing from a first window of this share, against growing directly."""
    start = clock()
    rounds = windowing(objects, size=max(1, round(len(objects) * percent / 100)), seed=seed)
    middle = clock()
    direct = learn_quietly(objects, ID3)
    seconds = middle - start, clock() - middle
    work = sum(effort(r.tree) for r in rounds) / max(effort(direct), 1)
    return len(rounds), len(rounds[-1].window), size(rounds[-1].tree), size(direct), work, *seconds


def noisy_error(objects: TrainingSet, level: float, names: tuple[str, ...], seed: int) -> float:
    """Section 5: grow from one corrupted copy, and classify another. Its classes stay true."""
    tree = learn_quietly(corrupt(objects, level, names, 2 * seed), FOR_NOISE)
    attributes = [name for name in names if name != objects.target.name]
    return error(tree, corrupt(objects, level, attributes, 2 * seed + 1))


def most_sensitive(objects: TrainingSet, seed: int) -> str:
    """The attribute that costs most when it is pure noise."""
    return max(objects.names, key=lambda name: noisy_error(objects, 1, (name,), seed))


def noise(
    objects: TrainingSet, percent: float, seed: int, sensitive: str, correct: Tree
) -> Figures:
    """Table 2's three columns, then the correct tree on objects whose attributes are noisy."""
    level, columns = percent / 100, ((sensitive,), objects.names, (objects.target.name,))
    errors = (noisy_error(objects, level, names, seed) for names in columns)
    return *errors, error(correct, corrupt(objects, level, objects.names, 2 * seed + 1))


def most_important(objects: TrainingSet) -> tuple[str, ...]:
    """The three nominal attributes of highest gain."""
    nominal = [attribute.name for attribute in objects.attributes if attribute.domain]
    return tuple(sorted(nominal, key=lambda name: -round(gain(objects, name), 9))[:3])


def filling(objects: TrainingSet, name: str, seed: int) -> Figures:
    """Table 3: blank a tenth of one attribute, and count the values that are put back wrong."""
    truth = objects.column(name)
    known = np.random.default_rng(seed).permutation(np.flatnonzero(~np.isnan(truth)))
    hidden, holed = known[: max(1, len(known) // 10)], truth.copy()
    holed[hidden] = np.nan
    blanked = objects.with_column(objects.attribute(name), holed)
    filled = (
        fill_in(blanked, name, likeliest),
        fill_by_tree(blanked, name),
        fill_in(blanked, name, most_common),
    )
    return tuple(100 * float(np.mean(f.column(name)[hidden] != truth[hidden])) for f in filled)


def ignorance(objects: TrainingSet, percent: float, seed: int, correct: Tree) -> Figures:
    """Figure 5: classify blanked objects, by a tree grown from others and by the correct tree."""
    training, test = (blank(objects, percent / 100, 2 * seed + copy) for copy in (0, 1))
    return error(learn_quietly(training, ID3), test), error(correct, test)


def with_redundant(objects: TrainingSet) -> TrainingSet:
    """Beside each attribute of more than two values, a coarser copy: which half is the value in?"""
    for attribute, column in zip(objects.attributes, objects.cells):
        if len(attribute.domain) > 2:
            halves = Attribute(f"{attribute.name} (coarse)", ["first half", "second half"])
            objects = objects.with_column(halves, np.sign(column // (len(attribute.domain) // 2)))
    return objects


def criteria(objects: TrainingSet, criterion: str, seed: int) -> Figures:
    """Section 7: size, and accuracy on a third held out; then the same with redundant copies."""
    figures: list[float] = []
    for described in (objects, with_redundant(objects)):
        training, test = split(described, 1 / 3, seed)
        tree = learn_quietly(training, CRITERIA[criterion])
        figures += size(tree), 100 - error(tree, test)
    return tuple(figures)


def overfitting(objects: TrainingSet, depth: int, seed: int) -> Figures:
    """Size and errors at a depth limit, before and after pruning. Training classes are noisy."""
    training, test = split(objects, 1 / 3, seed)
    training = corrupt(training, OVERFITTING_NOISE, [objects.target.name], seed)
    limited = evolve(ID3, stops=[MaxDepth(depth)])
    trees = (
        learn_quietly(training, limited),
        learn_quietly(training, evolve(limited, prune=Pruner())),
    )
    return tuple(
        x for tree in trees for x in (size(tree), error(tree, training), error(tree, test))
    )
