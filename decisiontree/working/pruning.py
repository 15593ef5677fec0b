"""The working of pruning."""

from attrs import frozen

from decisiontree.c45.charges import Charges, Pessimistic
from decisiontree.c45.pruning import Pruner, Weighing
from decisiontree.core.counts import Counts
from decisiontree.core.display import Displayed
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import Condition, Path
from decisiontree.core.tree import Tree, graft, subtree, walk
from decisiontree.id3.leaves import proportion_leaf
from decisiontree.working.figures import Figure, figure
from decisiontree.working.paths import Where, find_path, readable_depth

C45_PRUNER = Pruner()


@frozen
class Charge:
    """N and E at a node and, if the charges are pessimistic, the bound U(E, N)."""

    cases: float
    errors: float
    rate: float | None


@frozen
class PruningStep:
    weighing: Weighing
    tree: Tree  # the whole tree just before this decision
    own: Charge
    branches: tuple[Charge, ...]
    test_cost: float
    as_subtree: Figure
    as_leaf: Figure


@frozen
class PruningWorking(Displayed):
    charges: Charges
    before: Tree
    after: Tree
    cut: frozenset[Path]  # the nodes of `before` that are gone, among those shown
    steps: tuple[PruningStep, ...]
    left_out: int
    top: Path
    levels: int
    decimals: int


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
    return pruning_working(tree, objects, pruner, top, levels, decimals)


def pruning_working(
    tree: Tree, objects: TrainingSet, pruner: Pruner, top: Path, levels: int, decimals: int
) -> PruningWorking:
    def charge(counts: Counts) -> Charge:
        if isinstance(pruner.charges, Pessimistic) and counts.total > 0:
            rate = pruner.charges.leaf(counts.total, counts.errors) / counts.total
            return Charge(counts.total, counts.errors, rate)
        return Charge(counts.total, counts.errors, None)

    def worked(step: Weighing, now: Tree) -> PruningStep:
        own, test_cost = charge(step.subtree.counts), pruner.charges.test(step.subtree.test)
        added = figure(step.as_subtree, decimals, lambda *x: sum(x), test_cost, *step.branch_costs)
        as_leaf = figure(step.as_leaf, decimals, lambda rate: own.cases * rate, own.rate or 0)
        below = tuple(charge(branch.counts) for branch in step.subtree.branches)
        return PruningStep(step, now, own, below, test_cost, added, as_leaf)

    after, _, weighings = pruner.weigh(tree, objects)
    shown = {path for path, _ in walk(tree, len(top) + levels) if path[: len(top)] == top}
    origins, now, steps = {path: path for path in shown}, tree, []
    for step in weighings:
        now, counts = graft(now, step.path, step.subtree), step.subtree.counts
        if step.path[: len(top)] == top and len(step.path) <= len(top) + levels:
            steps.append(worked(step, now))
        if step.verdict != "keep":
            raised = step.subtree.branches[step.largest]
            now = graft(
                now,
                step.path,
                raised if step.verdict == "raise" else proportion_leaf(counts, counts),
            )
            origins = survivors(origins, step)
    cut = frozenset(shown - set(origins.values()))
    left_out = len(weighings) - len(steps)
    return PruningWorking(
        pruner.charges, tree, after, cut, tuple(steps), left_out, top, levels, decimals
    )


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
