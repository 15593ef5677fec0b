"""Section 4: top-down induction. Choose a test, divide the objects, and do the same again."""

from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Decision, Tree
from decisiontree.id3.choose import Split, Stop
from decisiontree.id3.method import ID3, Method, ready
from decisiontree.id3.partition import partition


def grow(objects: TrainingSet, method: Method = ID3) -> Tree:
    """Grow a tree from a training set (section 4). It is not pruned.

    >>> print(grow(weather))
    outlook = sunny
    |   humidity = high: N (3.0)
    |   humidity = normal: P (2.0)
    outlook = overcast: P (4.0)
    outlook = rain
    |   windy = true: N (2.0)
    |   windy = false: P (3.0)
    """

    def tree_at(node: Node) -> Tree:
        match method.choose(node, method):
            case Stop():
                return method.leaf(node.counts, node.parent)
            case Split(test):
                branches = tuple(map(tree_at, partition(node, test, method.send)))
                return method.finish(Decision(test, branches, node.counts), method)

    objects, method = ready(objects, method)
    return tree_at(root(objects))
