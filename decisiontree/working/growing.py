"""The working of one node as a tree grows, and of a subtree that collapses."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from decisiontree.c45.growing import collapse
from decisiontree.data.trees import dropped
from decisiontree.id3.collection import Collection, partition
from decisiontree.id3.grow import Method
from decisiontree.id3.values import Condition, Counts, Decision, Leaf, Path, Tree, leaves
from decisiontree.working.choices import Choice, choice_at
from decisiontree.working.figures import Figures, work
from decisiontree.working.formulas import formula_for
from decisiontree.working.plans import plans_for
from decisiontree.working.sorting import Dot, dots_of


@frozen
class Limits:
    """How much of a big table is written out. A textbook's table is within all of these."""

    rows: int = 24
    candidates: int = 10  # with more, only the leaders are worked in full
    leaders: int = 4
    cuts: int = 16


@frozen
class NodeWorking:
    path: Path
    objects: int  # how many are here, whole or in part
    sample: tuple[tuple[int, float], ...]  # some or all of their rows, each with its weight
    dots: tuple[Dot, ...]
    counts: Counts
    impurity: float | None  # the entropy or the Gini index, if the criterion uses one
    choice: Choice
    worked: tuple[Figures, ...]
    result: Tree
    lost: float  # the weight that the test drops, because its value is unknown


@frozen
class Collapse:
    path: Path
    subtree: Decision
    errors: float | None  # of its leaves together; None if the rule is the user's own
    leaf: Leaf


def node_workings(
    tree: Tree, C: Collection, method: Method, levels: int, decimals: int, limits: Limits
) -> Iterator[NodeWorking]:
    """The working of a node and of those up to `levels` below it, in the order that they grow."""
    test = tree.test if isinstance(tree, Decision) else None
    choice, rivals = choice_at(C, method, test)
    if len(rivals) > limits.candidates:
        ranked = sorted(
            choice.candidates, key=lambda c: (c.test != test, bool(c.objection), -c.score)
        )
        rivals = [rival for rival in rivals if rival[0] in ranked[: limits.leaders]]
    here = sorted((o.row, o.weight) for o in C.objects)
    places = np.linspace(0, len(here) - 1, min(len(here), limits.rows)).round().astype(int)
    impurity, lost = formula_for(method).impurity, 0.0
    if isinstance(tree, Decision):
        lost = dropped(Decision(tree.test, [Leaf(None, b.counts) for b in tree.branches], C.counts))
    worked = [work(*rival, C, method, decimals, limits.cuts) for rival in rivals]
    plans = plans_for([figures.candidate.test for figures in worked], C, method)
    yield NodeWorking(
        C.path,
        len(here),
        tuple(here[place] for place in places),
        dots_of(C),
        C.counts,
        impurity.of_counts(C.counts) if impurity else None,
        choice,
        tuple(evolve(figures, plan=plans.get(figures.candidate.test)) for figures in worked),
        tree,
        lost,
    )
    if isinstance(tree, Decision) and levels:
        for branch, Ci in zip(tree.branches, partition(C, tree.test, method.send)):
            yield from node_workings(branch, Ci, method, levels - 1, decimals, limits)


def collapses_in(
    tree: Tree, method: Method, levels: int, path: Path
) -> tuple[Tree, list[Collapse]]:
    """A subtree after the method's `finish`, and its collapses within so many levels."""
    if isinstance(tree, Leaf) or not method.finish:
        return tree, []
    branches, collapses = [], []
    for place, branch in enumerate(tree.branches):
        done, below = collapses_in(branch, method, levels - 1, (*path, Condition(tree.test, place)))
        branches.append(done)
        collapses += below
    whole = Decision(tree.test, branches, tree.counts)
    result = method.finish(whole, method.leaf(tree.counts, tree.counts))
    if isinstance(result, Leaf) and levels >= 0:
        errors = sum(leaf.counts.errors for leaf in leaves(whole))
        collapses.append(
            Collapse(path, whole, errors if method.finish is collapse else None, result)
        )
    return result, collapses
