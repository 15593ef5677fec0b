"""A member of the family is a value: one answer to each question that the paper raises."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from attrs import evolve, field, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import as_names
from decisiontree.core.checks import Check
from decisiontree.core.counts import Counts
from decisiontree.core.errors import require
from decisiontree.core.node import Node
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import Tally
from decisiontree.core.tree import Decision, Leaf, Tree
from decisiontree.id3.choose import Choice, choose
from decisiontree.id3.criteria import (
    AverageGain,
    by_gain,
    by_gain_ratio,
    plain_gain,
    plain_split_info,
)
from decisiontree.id3.leaves import majority_leaf
from decisiontree.id3.noise import always_relevant
from decisiontree.id3.offers import Offer, Tables, Thresholds, by_value, divides
from decisiontree.id3.scores import Scores
from decisiontree.id3.stopping import empty, one_class
from decisiontree.id3.unknowns import Shares, discard, in_proportion

Criterion: TypeAlias = Callable[[Tables, Array, "Method"], Array]


def as_given(objects: TrainingSet) -> TrainingSet:
    return objects


def no_penalty(tables: Tables, choices: Array) -> Array:
    return np.zeros(len(choices))


def as_grown(tree: Decision, method: "Method") -> Tree:
    return tree


def no_pruning(tree: Tree, objects: TrainingSet) -> Tree:
    return tree


@frozen(kw_only=True)
class Method:
    """The choices that make a learner. The defaults are ID3's; `attrs.evolve` makes a variant.

    >>> from decisiontree import ChiSquareStop, grow
    >>> print(grow(weather, evolve(ID3, relevance=ChiSquareStop(0.99))))
    : P (14.0/5.0)
    """

    name: str = field(eq=False)
    prepare: Callable[[TrainingSet], TrainingSet] = as_given
    choose: Callable[[Node, "Method"], Choice] = choose
    stops: tuple[Check[[Array, int]], ...] = ()  # besides an empty or a one-class node

    # Which tests there are.
    nominal: Callable[[Tally], Offer] = by_value
    numeric: Thresholds = field(factory=Thresholds)
    admit: Check[[Tables]] = divides

    # How they are scored.
    spread: Shares = in_proportion
    gain: Callable[[Tables], Array] = plain_gain
    split_info: Callable[[Tables], Array] = plain_split_info
    cut_by: Criterion = by_gain  # among the thresholds or subsets of one attribute
    penalty: Callable[[Tables, Array], Array] = no_penalty
    criterion: Criterion = by_gain  # among the attributes

    # Who may win.
    relevance: Check[[Tables]] = always_relevant
    filters: tuple[Check[[Scores, Array, TrainingSet]], ...] = ()
    prefer: tuple[str, ...] = ()  # among tied attributes; then the first declared

    # What follows the choice.
    send: Shares = discard
    leaf: Callable[[Counts, Counts], Leaf] = majority_leaf
    finish: Callable[[Decision, "Method"], Tree] = as_grown
    prune: Callable[[Tree, TrainingSet], Tree] = no_pruning  # `learn` calls this; `grow` never does

    # How `learn` gathers the counts. It never changes the tree; None is the fastest way.
    grower: Callable[[TrainingSet, "Method"], Tree] | None = field(default=None, eq=False)

    def offer(self, tally: Tally, objects: TrainingSet) -> Offer:
        return self.numeric(tally, objects) if tally.attribute.numeric else self.nominal(tally)

    @cached_property
    def all_stops(self) -> tuple[Check[[Array, int]], ...]:
        """`admit` may know of nodes where it would admit nothing, which saves scoring them."""
        return empty, one_class, *self.stops, *getattr(self.admit, "stops", ())

    @cached_property
    def objections(self) -> tuple[str | None, ...]:
        """Why a test fell at each hurdle in turn, and None for clearing them all."""
        return (self.admit.reason, self.relevance.reason, *(f.reason for f in self.filters), None)


def ready(objects: TrainingSet, method: Method) -> tuple[TrainingSet, Method]:
    """The objects after the method's `prepare`, and the method that goes on from there."""
    require(isinstance(objects, TrainingSet), "expected a training set: see read and from_frame")
    require(isinstance(method, Method), "expected a method such as decisiontree.C45")
    preferred = [objects.attribute(name).name for name in as_names(method.prefer)]
    prepared = method.prepare(objects)
    prefer = tuple(name for name in preferred if name in prepared.names)
    return prepared, evolve(method, prepare=as_given, prefer=prefer)


ID3 = Method(name="ID3")

GAIN_RATIO = evolve(
    ID3, name="ID3 with gain ratio", criterion=by_gain_ratio, filters=(AverageGain(),)
)
