"""Subtree raising: what would a node's largest branch cost, if it took all the node's cases?"""

from collections.abc import Iterator
from operator import add

from decisiontree.c45.charges import Charges
from decisiontree.c45.fractions import fractional_cases
from decisiontree.core.arrays import Array
from decisiontree.core.node import Node
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Decision, Leaf
from decisiontree.id3.partition import share_out


def cost_if_raised(
    tree: Decision, branch: int, cost_now: float, node: Node, charges: Charges, hopeless: float
) -> float:
    """The charge for a branch, unchanged, with every case sent through it.

    The sum stops once it is `hopeless`. If no value here is unknown, the branch's own cases
    stay where they are, so only the newcomers need be sent. Otherwise the fractions change.
    """
    raised, rows, weights = tree.branches[branch], node.rows, node.weights
    if isinstance(raised, Leaf):
        return charges.leaf(tree.counts.total, tree.counts.errors)
    if settled := not node.objects.incomplete[rows].any():
        newcomers = tree.test.outcomes(node.column(tree.test.attribute)) != branch
        rows, weights = rows[newcomers], weights[newcomers]
    cost = cost_now if settled else 0.0
    for part, arriving in _arrivals(raised, node.objects, rows, weights, everywhere=not settled):
        if isinstance(part, Decision):
            cost += 0 if settled else charges.test(part.test)
            continue
        if settled:
            cost -= charges.leaf(part.counts.total, part.counts.errors)
            arriving = list(map(add, part.counts.weights, arriving))
        cost += charges.leaf(cases := sum(arriving), cases - max(arriving))
        if cost > hopeless:
            break
    return cost


def _arrivals(
    tree: Decision, objects: TrainingSet, rows: Array, weights: Array, everywhere: bool
) -> Iterator[tuple[Decision | Leaf, list[float]]]:
    """The tests that these cases pass, and the leaves that they reach with their class counts."""
    waiting = [(tree, rows, weights)]
    while waiting:
        tree, rows, weights = waiting.pop()
        yield tree, []
        table, route = share_out(objects, rows, weights, tree.test, fractional_cases)
        reached = [pair for pair in enumerate(table) if everywhere or any(pair[1])]
        for place, counts in reached:
            if isinstance(branch := tree.branches[place], Leaf):
                yield branch, counts
            else:
                members, parts = route(place)
                waiting.append((branch, rows[members], parts))
