"""Subtree raising: what would a node's largest branch cost, if it took all the node's cases?"""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import add

from decisiontree.c45.charges import Charges
from decisiontree.c45.fractions import fractional_cases
from decisiontree.core.arrays import Array
from decisiontree.core.counts import Counts
from decisiontree.core.node import Node
from decisiontree.core.tree import Decision, Leaf, nodes
from decisiontree.id3.partition import share_out


def cost_if_raised(
    tree: Decision, branch: int, cost_now: float, node: Node, charges: Charges, hopeless: float
) -> float:
    """The charge for a branch, unchanged, with every case sent through it.

    The sum is cut short once it is `hopeless`.
    """

    def charge(counts: Sequence[float]) -> float:
        return charges.leaf(cases := sum(counts), cases - max(counts))

    raised = tree.branches[branch]
    if isinstance(raised, Leaf):
        return charges.leaf(tree.counts.total, tree.counts.errors)
    if node.objects.incomplete[node.rows].any():
        # The fractions at each test will change, so every case must be sent again.
        cost = sum(charges.test(n.test) for n in nodes(raised) if isinstance(n, Decision))
        parts = (charge(counts) for _, counts in arrivals(raised, node, slice(None)))
    else:
        # The branch's own cases stay where they are, so only the newcomers need be sent.
        newcomers = tree.test.outcomes(node.column(tree.test.attribute)) != branch
        cost = cost_now
        parts = (
            charge(list(map(add, held.weights, counts))) - charges.leaf(held.total, held.errors)
            for held, counts in arrivals(raised, node, newcomers)
        )
    for part in parts:
        if (cost := cost + part) > hopeless:
            break
    return cost


def arrivals(
    tree: Decision, node: Node, sent: Array | slice
) -> Iterator[tuple[Counts, list[float]]]:
    """For each leaf that some of a node's cases reach, the counts that it holds, and theirs."""
    waiting = [(tree, node.rows[sent], node.weights[sent])]
    while waiting:
        tree, rows, weights = waiting.pop()
        table, route = share_out(node.objects, rows, weights, tree.test, fractional_cases)
        for place in compress(count(), map(any, table)):
            if isinstance(branch := tree.branches[place], Leaf):
                yield branch.counts, table[place]
            else:
                members, parts = route(place)
                waiting.append((branch, rows[members], parts))
