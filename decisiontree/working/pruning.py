"""The working of pruning."""

from math import inf

from attrs import evolve, frozen

from decisiontree.c45.method import C45
from decisiontree.c45.pruning import (
    Estimate,
    Pessimistic,
    Pruner,
    Verdict,
    largest_branch,
    refilled,
)
from decisiontree.common.display import Summarised
from decisiontree.data.counting import everything
from decisiontree.data.door import door
from decisiontree.data.training_set import TrainingSet
from decisiontree.data.trees import graft, subtree, walk
from decisiontree.equations import bare
from decisiontree.id3.collection import Collection, partition
from decisiontree.id3.noise import proportion_leaf
from decisiontree.id3.unknowns import in_proportion
from decisiontree.id3.values import Condition, Counts, Decision, Leaf, Path, Tree, nodes
from decisiontree.learning import fitted, pruned, quickly_refilled
from decisiontree.working.figures import Figure, figure
from decisiontree.working.paths import Where, find_path, readable_depth

C45_PRUNER = Pruner()
MANY_CASES = 100  # a subtree that is not shown, and has more cases than this, goes to the engine


@frozen
class Weighing:
    """The three choices at one node, whose branches have been pruned already."""

    path: Path
    subtree: Decision
    branch_costs: tuple[float, ...]
    as_subtree: float
    as_leaf: float
    largest: int
    as_branch: float  # the largest branch, given all the node's cases; infinite if not tried
    verdict: Verdict


@frozen
class LeafFigures:
    """N and E at a node and, if the estimate is the pessimistic one, the bound U(E, N)."""

    cases: float
    errors: float
    rate: float | None


@frozen
class PruningStep:
    weighing: Weighing
    tree: Tree  # the whole tree just before this decision
    own: LeafFigures
    branches: tuple[LeafFigures, ...]
    test_cost: float
    as_subtree: Figure
    as_leaf: Figure


@frozen(repr=False)
class PruningWorking(Summarised):
    estimate: Estimate
    before: Tree
    after: Tree
    cut: frozenset[Path]  # the nodes of `before` that are gone, among those shown
    steps: tuple[PruningStep, ...]
    left_out: int  # the tests of `before` that are not shown
    top: Path
    levels: int
    decimals: int


@door
def explain_pruning(
    tree: Tree,
    objects: TrainingSet,
    pruner: Pruner = C45_PRUNER,
    node: Where = (),
    depth: int | None = None,
    decimals: int = 3,
) -> PruningWorking:
    """Each decision that `prune` takes at `node` and up to `depth` levels below it."""
    top = find_path(tree, node)
    levels = readable_depth(subtree(tree, top)) if depth is None else depth
    C = everything(fitted(objects, tree))
    return pruning_working(tree, C, bare(pruner), top, levels, decimals)


def weighings(
    tree: Tree, C: Collection, parent: Counts, pruner: Pruner, top: Path, deepest: int
) -> tuple[Tree, list[Weighing]]:
    """`Pruner.pruned`, keeping the figures at each node that is shown or is on the way to one."""
    if isinstance(tree, Leaf) or len(C.path) > deepest or C.path[: len(top)] != top[: len(C.path)]:
        return unexplained(tree, C, parent, pruner), []
    branches, steps = [], []
    for branch, Ci in zip(tree.branches, partition(C, tree.test, in_proportion)):
        done, below = weighings(branch, Ci, C.counts, pruner, top, deepest)
        branches.append(done)
        steps += below
    kept, leaf = Decision(tree.test, branches, C.counts), proportion_leaf(C.counts, parent)
    largest, cost = largest_branch(kept), pruner.predicted_errors
    as_subtree, as_leaf = cost(kept), cost(leaf)
    as_branch = cost(if_raised(branches[largest], C)) if pruner.raising else inf
    verdict = pruner.verdict(as_subtree, as_leaf, as_branch)
    each = tuple(map(cost, branches))
    steps.append(Weighing(C.path, kept, each, as_subtree, as_leaf, largest, as_branch, verdict))
    if verdict == "raise":
        raised, later = weighings(branches[largest], C, parent, pruner, top, deepest)
        return raised, steps + later
    return kept if verdict == "keep" else leaf, steps


def unexplained(tree: Tree, C: Collection, parent: Counts, pruner: Pruner) -> Tree:
    if isinstance(tree, Leaf) or len(C.objects) <= MANY_CASES:
        return pruner.pruned(tree, C, parent)
    return pruned(tree, as_table(C), evolve(C45, prune=pruner))


def if_raised(branch: Tree, C: Collection) -> Tree:
    few = isinstance(branch, Leaf) or len(C.objects) <= MANY_CASES
    return refilled(branch, C) if few else quickly_refilled(branch, as_table(C))


def as_table(C: Collection) -> TrainingSet:
    assert isinstance(C.data, TrainingSet)
    return evolve(C.data.take([o.row for o in C.objects]), weights=[o.weight for o in C.objects])


def pruning_working(
    tree: Tree, C: Collection, pruner: Pruner, top: Path, levels: int, decimals: int
) -> PruningWorking:
    estimate = pruner.estimate

    def at_leaf(counts: Counts) -> LeafFigures:
        if isinstance(estimate, Pessimistic) and counts.total > 0:
            rate = estimate.leaf(counts.total, counts.errors) / counts.total
            return LeafFigures(counts.total, counts.errors, rate)
        return LeafFigures(counts.total, counts.errors, None)

    def worked(step: Weighing, now: Tree) -> PruningStep:
        own, test_cost = at_leaf(step.subtree.counts), estimate.test(step.subtree.test)
        added = figure(step.as_subtree, decimals, lambda *x: sum(x), test_cost, *step.branch_costs)
        as_leaf = figure(step.as_leaf, decimals, lambda rate: own.cases * rate, own.rate or 0)
        below = tuple(at_leaf(branch.counts) for branch in step.subtree.branches)
        return PruningStep(step, now, own, below, test_cost, added, as_leaf)

    after, weighed = weighings(tree, C, C.counts, pruner, top, len(top) + levels)
    shown = {path: n for path, n in walk(tree, len(top) + levels) if path[: len(top)] == top}
    origins, now, steps = {path: path for path in shown}, tree, []
    for step in weighed:
        now, counts = graft(now, step.path, step.subtree), step.subtree.counts
        if len(step.path) >= len(top):
            steps.append(worked(step, now))
        if step.verdict != "keep":
            raised, leaf = step.subtree.branches[step.largest], proportion_leaf(counts, counts)
            now = graft(now, step.path, raised if step.verdict == "raise" else leaf)
            origins = survivors(origins, step)
    cut = frozenset(shown.keys() - origins.values())
    tests, explained = (
        sum(isinstance(n, Decision) for n in ns) for ns in (nodes(tree), shown.values())
    )
    left_out = tests - explained
    return PruningWorking(estimate, tree, after, cut, tuple(steps), left_out, top, levels, decimals)


def survivors(origins: dict[Path, Path], step: Weighing) -> dict[Path, Path]:
    """Where each node that outlives a decision now is, and where it began."""
    here, raised = step.path, (*step.path, Condition(step.subtree.test, step.largest))
    kept = {}
    for path, origin in origins.items():
        if (
            path[: len(here)] != here
            or step.verdict == "keep"
            or (path == here and step.verdict == "leaf")
        ):
            kept[path] = origin
        elif step.verdict == "raise" and path[: len(raised)] == raised:
            kept[here + path[len(raised) :]] = origin
    return kept
