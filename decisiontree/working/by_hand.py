"""A student chooses the tests herself, and compares her tree with the method's."""

from collections.abc import Iterator

from attrs import frozen

from decisiontree.c45.validation import errors_on
from decisiontree.core.display import Displayed
from decisiontree.core.errors import require
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import AttributeTest, ByValue, Path, Threshold
from decisiontree.core.tree import Decision, Tree, graft
from decisiontree.id3.choose import Split
from decisiontree.id3.counting import table_of
from decisiontree.id3.grow import grow
from decisiontree.id3.information import gain
from decisiontree.id3.leaves import majority_leaf
from decisiontree.id3.method import ID3, Method
from decisiontree.id3.partition import node_at, partition
from decisiontree.id3.recounting import recount
from decisiontree.working.paths import Where, find_path


def sprout(objects: TrainingSet) -> Tree:
    """The tree before any test: one leaf."""
    return majority_leaf(objects.counts, objects.counts)


def split_at(
    tree: Tree, objects: TrainingSet, node: Where, name: str, threshold: float | None = None
) -> Tree:
    """A new tree that tests an attribute at this node, with majority leaves below.

    >>> mine = split_at(sprout(weather), weather, "", "humidity")
    >>> print(split_at(mine, weather, "normal", "windy"))
    humidity = high: N (7.0/3.0)
    humidity = normal
    |   windy = true: P (3.0/1.0)
    |   windy = false: P (4.0)
    """
    attribute, path = objects.attribute(name), find_path(tree, node)
    require(
        attribute.numeric == (threshold is not None),
        "give a threshold for a number, and only for one",
    )
    test = ByValue(attribute) if threshold is None else Threshold(attribute, threshold)
    here = node_at(root(objects), path, ID3.send)
    require(here.counts.total, "no object reaches that node, so there is nothing to divide")
    ends = tuple(majority_leaf(child.counts, here.counts) for child in partition(here, test))
    return recount(graft(tree, path, Decision(test, ends)), objects)


@frozen
class Fork:
    """One of her tests, beside the one that the method would make on the same objects."""

    path: Path
    hers: AttributeTest
    her_gain: float
    its: AttributeTest | None
    its_gain: float


@frozen
class Comparison(Displayed):
    method: str
    hers: Tree
    its: Tree
    her_errors: float
    its_errors: float
    forks: tuple[Fork, ...]


def compare(tree: Tree, objects: TrainingSet, method: Method = ID3) -> Comparison:
    """Sizes and training errors, and the information gained by each test against the method's."""

    def gained(test: AttributeTest, node: Node) -> float:
        return float(gain(table_of(node, test)))

    def forks(tree: Tree, node: Node) -> Iterator[Fork]:
        if isinstance(tree, Decision):
            choice = method.choose(node, method)
            its = choice.test if isinstance(choice, Split) else None
            yield Fork(
                node.path,
                tree.test,
                gained(tree.test, node),
                its,
                gained(its, node) if its else 0.0,
            )
            for branch, child in zip(tree.branches, partition(node, tree.test, method.send)):
                yield from forks(branch, child)

    hers, its = recount(tree, objects, method.send), grow(objects, method)
    errors = errors_on(hers, objects), errors_on(its, objects)
    return Comparison(method.name, hers, its, *errors, tuple(forks(hers, root(objects))))
