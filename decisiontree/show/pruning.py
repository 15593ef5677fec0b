"""The working of pruning, in words."""

import math
from collections.abc import Iterator

from decisiontree.c45.bounds import c45_bound, normal_z
from decisiontree.c45.pruning import Pessimistic
from decisiontree.common.errors import several
from decisiontree.data.trees import subtree
from decisiontree.family.sliq import DescriptionLength
from decisiontree.id3.information import TOLERANCE
from decisiontree.id3.values import Condition, Leaf, size
from decisiontree.show.document import Block, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.growing import MOST_TERMS, cut_short, place_name, worked_line
from decisiontree.show.picture import Marks
from decisiontree.show.words import amount, fixed
from decisiontree.working.pruning import PruningStep, PruningWorking


def principle(working: PruningWorking) -> Iterator[Block]:
    estimate = working.estimate
    if isinstance(estimate, DescriptionLength):
        yield Paragraph("Each part of the tree costs the bits that it takes to describe.")
    if not isinstance(estimate, Pessimistic):
        return
    yield Paragraph(
        "A leaf with E errors in N cases has N × U(E, N) predicted errors, where U is a "
        f"pessimistic bound on its error rate, at confidence {estimate.confidence:g}. From the "
        f"leaves up, the simpler choice wins unless it has over {estimate.margin:g} more of them."
    )


def bound_formulas(working: PruningWorking) -> Iterator[Block]:
    """Each case of C4.5's U. The rare ones are given only if a leaf in the working needs them."""
    estimate = working.estimate
    if not isinstance(estimate, Pessimistic) or estimate.bound is not c45_bound:
        return
    leaves = [each for step in working.steps for each in (step.own, *step.branches) if each.cases]
    z = fixed(normal_z(estimate.confidence), working.decimals)
    yield Formula("No errors:", f"U = 1 - {estimate.confidence:g}^{{1/N}}")
    yield Formula("One error or more:", "U = {h + z^2/2 + z sqrt{h (1 - h/N) + z^2/4}}/{N + z^2}")
    yield Formula("where", f"h = E + 0.5, z = {z}")
    fractions = [leaf for leaf in leaves if TOLERANCE < leaf.errors < 1]
    if any(max(leaf.errors, 1) + 0.5 >= leaf.cases for leaf in leaves if leaf.errors > TOLERANCE):
        yield Paragraph("But U is 1 if h is N or more.")
    if fractions:
        yield Formula("A fraction of an error:", "U = U(0, N) + E * (U(1, N) - U(0, N))")
    if any(leaf.cases <= 1 for leaf in fractions):
        yield Paragraph(
            "If N is 1 or less, C4.5 takes U(1, N) to be 1/N. So for a fraction of a case, U can "
            "be above 1."
        )


def weighing(step: PruningStep, d: int) -> Iterator[Block]:
    w, test = step.weighing, step.weighing.subtree.test
    rows = []
    for label, branch, leaf, cost in zip(
        test.labels, w.subtree.branches, step.branches, w.branch_costs
    ):
        rate = "-" if leaf.rate is None else fixed(leaf.rate, d)
        figures = (amount(leaf.errors), rate) if isinstance(branch, Leaf) else ("-", "-")
        kind = "leaf" if isinstance(branch, Leaf) else "subtree"
        rows.append((label, kind, amount(leaf.cases), *figures, fixed(cost, d)))
    if step.own.rate is None:  # this estimate has no U
        header = test.attribute.name, "", "N", "E", "cost"
        yield Table(header, tuple((*row[:4], row[5]) for row in rows[:MOST_TERMS]))
    else:
        columns = "N", "E", "U", "predicted errors"
        yield Table((test.attribute.name, "", *columns), tuple(rows[:MOST_TERMS]))

    parts = [fixed(cost, d) for cost in (step.test_cost, *w.branch_costs) if cost]
    yield from worked_line("as a subtree", cut_short(parts, " + ") or "0", step.as_subtree, d)
    n, e = amount(step.own.cases), amount(step.own.errors)
    if step.own.rate is None:
        yield Formula(f"as a leaf, with {e} of {n} wrong", f"= {fixed(w.as_leaf, d)}")
    else:
        math_ = f"{n} * U({e}, {n}) = {n} * {fixed(step.own.rate, d)}"
        yield from worked_line("as a leaf", math_, step.as_leaf, d)
    largest = Condition(test, w.largest)
    if math.isfinite(w.as_branch) and not isinstance(w.subtree.branches[w.largest], Leaf):
        yield Formula(
            f"as its largest branch ({largest}), given all {n}", f"= {fixed(w.as_branch, d)}"
        )
    yield Paragraph(
        {
            "keep": "Keep the subtree.",
            "leaf": f"Prune it to the leaf {w.subtree.counts.majority}.",
            "raise": f"Raise the branch {largest} to take its place, and prune that afresh.",
        }[w.verdict]
    )


def before_picture(working: PruningWorking) -> Picture:
    cut = frozenset(path[len(working.top) :] for path in working.cut)
    return Picture(subtree(working.before, working.top), working.levels, Marks(faded=cut))


def after_picture(working: PruningWorking) -> Picture:
    return Picture(subtree(working.after, working.top), working.levels)


def outcome(working: PruningWorking) -> Paragraph:
    before, after = several(size(working.before), "node"), size(working.after)
    text = f"Pruning takes the tree from {before} to {after:,}."
    if size(working.before) == after:
        text = f"Nothing is pruned: the tree keeps its {before}."
    if working.left_out:
        text += f" The working for {several(working.left_out, 'other test')} is not shown."
    return Paragraph(text)


def pruning_document(working: PruningWorking) -> Iterator[Block]:
    yield Heading("Pruning")
    yield from principle(working)
    yield from bound_formulas(working)
    for step in working.steps:
        yield Heading(f"Pruning at {place_name(step.weighing.path)}", 3)
        yield from weighing(step, working.decimals)
    yield Heading("Before and after", 3)
    yield outcome(working)
    if size(working.before) != size(working.after):
        yield Paragraph("Before, with the cut parts marked:")
        yield before_picture(working)
        yield Paragraph("After:")
        yield after_picture(working)
