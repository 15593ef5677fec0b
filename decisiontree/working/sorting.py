"""What a test does to the objects: the branch that each takes, and why a cut lies where it does."""

from bisect import bisect_right
from collections.abc import Iterable
from math import ceil

import numpy as np
from attrs import frozen

from decisiontree.common.display import Displayed
from decisiontree.engine.one_node import Tried
from decisiontree.id3.collection import Candidate, Collection, Frequencies, partition
from decisiontree.id3.information import branch_sizes
from decisiontree.id3.thresholds import half_range, midpoint
from decisiontree.id3.unknowns import Shares
from decisiontree.id3.values import AttributeTest, Counts, Object, Threshold

MOST_DOTS = 24  # a larger table is drawn as bars
MOST_POINTS = 300  # on a curve; more could not be told apart
BINS = 20


@frozen
class Dot:
    """One object, or the share of it that has come here."""

    row: int
    label: str
    share: float = 1.0


@frozen
class Group:
    name: str
    counts: Counts
    dots: tuple[Dot, ...]  # none, if the table is large


@frozen
class Sorting(Displayed):
    """The objects in each branch of a test, and then any that the test leaves out."""

    attribute: str
    groups: tuple[Group, ...]


@frozen
class Histogram:
    """Class counts in bins of one width. The cut lies between two bins, so no bin straddles it."""

    low: float  # the lowest value
    high: float
    cut: float
    width: float
    below: tuple[Counts, ...]  # from the lowest bin up to the cut
    above: tuple[Counts, ...]


@frozen
class Point:
    place: float  # halfway between the two values that the cut separates
    test: AttributeTest
    figure: float
    admitted: bool


@frozen
class GainCurve(Displayed):
    """The objects along a numeric attribute, and the figure of each place to cut them."""

    name: str  # of the figure
    points: tuple[Point, ...]
    best: Point
    tried: int
    histogram: Histogram
    dots: tuple[tuple[float, Dot], ...]  # each with its value; none, if the table is large
    classes: tuple[str, ...]


def dots_of(C: Collection, objects: Iterable[Object] | None = None) -> tuple[Dot, ...]:
    if len(C.data) > MOST_DOTS:
        return ()
    whole = {o.row: o.weight for o in C.data.objects}
    in_order = sorted(C.objects if objects is None else objects, key=lambda o: o.row)
    return tuple(Dot(o.row, o.label, o.weight / whole[o.row]) for o in in_order)


def sorting(candidate: Candidate, C: Collection, spread: Shares) -> Sorting:
    """The objects behind a candidate's table of counts."""
    test, classes, small = candidate.test, C.counts.classes, len(C.data) <= MOST_DOTS
    dots = map(dots_of, partition(C, test, spread)) if small else [()] * len(candidate)
    groups = list(map(Group, test.labels, (Counts(classes, row) for row in candidate), dots))
    if any(candidate.unknown) and not holds_unknowns(candidate):
        unknown = (o for o in C.objects if o.description[test.attribute.name] is None)
        groups.append(Group("unknown", Counts(classes, candidate.unknown), dots_of(C, unknown)))
    return Sorting(test.attribute.name, tuple(groups))


def holds_unknowns(candidate: Candidate) -> bool:
    """Whether the objects whose value is unknown have been spread over the table."""
    return sum(branch_sizes(candidate)) > sum(branch_sizes(candidate.known))


def place_of(test: AttributeTest, frequencies: Frequencies) -> float:
    """C4.5's threshold is an object's own value. A picture is clearer if the cut misses it."""
    assert isinstance(test, Threshold)
    upper = bisect_right(frequencies.values, test.threshold)
    if 0 < upper < len(frequencies.values):
        return midpoint(*frequencies.values[upper - 1 : upper + 1])
    return test.threshold


def histogram(test: AttributeTest, frequencies: Frequencies, bins: int = BINS) -> Histogram:
    cut, classes = place_of(test, frequencies), frequencies.data.target.domain
    values = np.array(frequencies.values)
    low, high = min(cut, values[0]), max(cut, values[-1])
    width = half_range([low, high]) / (bins / 2) or 1.0
    numbers = np.ceil((values / 2 - cut / 2) / (width / 2)).astype(int)  # bin 0 ends at the cut
    rows = np.array(frequencies.known)

    def counted(bins: range) -> tuple[Counts, ...]:
        return tuple(Counts(classes, rows[numbers == n].sum(axis=0).tolist()) for n in bins)

    below, above = range(min(0, numbers[0]), 1), range(1, max(1, numbers[-1]) + 1)
    return Histogram(float(low), float(high), cut, float(width), counted(below), counted(above))


def curve_of(
    name: str, test: AttributeTest, tried: Tried, frequencies: Frequencies, C: Collection
) -> GainCurve:
    """The figure of every cut. `test` is the one that the method takes as the best."""

    def point(cut: int) -> Point:
        test = tried.candidate(cut).test
        figure, admitted = tried.figures.item(cut), tried.admitted.item(cut)
        return Point(place_of(test, frequencies), test, figure, admitted)

    cuts = range(len(tried.figures))
    chosen = bisect_right(cuts, place_of(test, frequencies), key=lambda cut: point(cut).place) - 1
    shown = sorted({*cuts[:: ceil(len(cuts) / MOST_POINTS)], chosen})
    values = {o.row: o.description[test.attribute.name] for o in C.objects} if dots_of(C) else {}
    dots = tuple((values[dot.row], dot) for dot in dots_of(C) if values[dot.row] is not None)
    points, bins = tuple(map(point, shown)), histogram(test, frequencies)
    return GainCurve(name, points, point(chosen), len(cuts), bins, dots, C.counts.classes)
