"""Cost-complexity pruning, in words and tables."""

from collections.abc import Iterator

from decisiontree.common.errors import several
from decisiontree.family.alpha import AlphaChoice, PruningPath
from decisiontree.family.cart import Link
from decisiontree.id3.values import size
from decisiontree.show.document import Block, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.marks import depth_that_fits
from decisiontree.show.words import amount, place_name
from decisiontree.working.alpha import AlphaWorking

MOST_ROWS = 14  # of a sequence, in the working
PRINCIPLE = Paragraph(
    "The cost R of a tree is the impurity of its leaves, each weighted by its share of the "
    "objects. Each leaf also has a price, alpha. We cut the test that saves the least cost for "
    "each extra leaf, and repeat until every test saves more than alpha."
)


def small(value: float) -> str:
    """Costs and alphas are often tiny, so they get four significant figures."""
    return f"{round(value, 12) + 0.0:.4g}"


def path_table(path: PruningPath, most: int | None = None) -> Iterator[Block]:
    names = "", *(f"cut at {short(cut)}" for cut in path.cuts)
    rows = tuple(zip(map(small, path.alphas), map(str, path.leaves), map(small, path.costs), names))
    yield from last_rows(Table(("alpha", "leaves", "R", ""), rows), most)


def short(cut: Link) -> str:
    return "…, " * (len(cut.path) > 2) + place_name(cut.path[-2:])


def choice_table(choice: AlphaChoice, most: int | None = None) -> Iterator[Block]:
    rows = tuple(
        (small(alpha), str(leaves), amount(errors), "chosen" * (alpha == choice.alpha))
        for alpha, leaves, errors in zip(choice.alphas, choice.leaves, choice.errors)
    )
    chosen = choice.alphas.index(choice.alpha)
    near = rows if most is None else rows[: max(most, chosen + most // 2)]
    yield from last_rows(Table(("alpha", "leaves", "held-out errors", ""), near), most)


def last_rows(table: Table, most: int | None) -> Iterator[Block]:
    yield Table(table.header, table.rows[-(most or 0) :])
    if most and len(table.rows) > most:
        yield Paragraph("Larger trees are left out of this table; grow --alphas lists them.")


def cutting(cut: Link, alpha: float) -> Iterator[Block]:
    yield Paragraph(
        f"This subtree has {cut.leaves:,} leaves, which together cost {small(cut.as_subtree)}. "
        f"One leaf in its place would cost {small(cut.as_leaf)}."
    )
    saved = f"{{{cut.as_leaf:.6g} - {round(cut.as_subtree, 12) + 0.0:.6g}}}/{{{cut.leaves} - 1}}"
    yield Formula("saved for each extra leaf", f"= {saved} = {small(cut.alpha)}")
    yield Paragraph(
        f"That is the least of any test, and not more than {small(alpha)}, so we cut it."
    )


def outcome(working: AlphaWorking) -> Paragraph:
    return Paragraph(
        f"With alpha = {small(working.alpha)}, pruning makes {several(working.made, 'cut')}, "
        f"and leaves a tree of {several(size(working.after), 'node')}."
    )


def alpha_document(working: AlphaWorking) -> Iterator[Block]:
    yield Heading("Cost-complexity pruning")
    yield PRINCIPLE
    yield from path_table(working.path, MOST_ROWS)
    if working.choice:
        yield Heading("Choosing alpha by cross-validation", 3)
        yield from choice_table(working.choice, MOST_ROWS)
    for cut, _ in working.cuts:
        yield Heading(f"Pruning at {place_name(cut.path)}", 3)
        yield from cutting(cut, working.alpha)
    yield Heading("The pruned tree", 3)
    yield outcome(working)
    yield Picture(working.after, depth_that_fits(working.after, 60))
