"""From a training set to the counts that a student writes down."""

from typing import overload

from decisiontree.core.arrays import Array
from decisiontree.core.counts import Counts, CountTable, as_rows
from decisiontree.core.errors import require
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import cross, tally
from decisiontree.core.tests import AttributeTest, ByValue, Threshold
from decisiontree.id3.method import ID3
from decisiontree.id3.scores import score_offers
from decisiontree.id3.unknowns import spread_unknowns


@overload
def counts(objects: TrainingSet, name: str, threshold: float | None = None) -> CountTable: ...
@overload
def counts(objects: TrainingSet, name: None = None) -> Counts: ...
def counts(
    objects: TrainingSet, name: str | None = None, threshold: float | None = None
) -> Counts | CountTable:
    """The class counts, or the table that ID3 scores for an attribute.

    A numeric attribute is cut at `threshold`, or else where its gain is highest (section 7).
    Unknown values are spread in proportion (section 6).

    >>> print(counts(weather, "outlook"))
    outlook   P  N
    sunny     2  3
    overcast  4  0
    rain      3  2
    """
    if name is None:
        return objects.counts
    node, attribute = root(objects), objects.attribute(name)
    test: AttributeTest
    if threshold is not None:
        require(attribute.numeric, f"{name!r} is nominal, so it takes no threshold")
        test = Threshold(attribute, threshold)
    elif attribute.numeric:
        offer = ID3.offer(tally(node, attribute), objects)
        require(offer, f"{name!r} has fewer than two different values, so there is no threshold")
        test = offer.test(int(score_offers([offer], objects, ID3).best[objects.place(name)]))
    else:
        test = ByValue(attribute)
    return CountTable(name, test.labels, objects.target.domain, as_rows(table_of(node, test)))


def table_of(node: Node, test: AttributeTest) -> Array:
    """The table that ID3 scores for one test at a node."""
    return spread_unknowns(*cross(node, test))
