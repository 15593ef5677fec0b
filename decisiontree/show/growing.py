"""The working of growing, in the words and order of a teacher at the board."""

from collections.abc import Iterator, Sequence

from decisiontree.core.counts import Counts
from decisiontree.core.errors import listed, several
from decisiontree.core.tests import AttributeTest, ByValue, Condition, Path
from decisiontree.core.tree import Leaf, subtree, walk
from decisiontree.id3.choose import Split
from decisiontree.show.document import Aside, Block, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.tables import objects_table, summary
from decisiontree.show.words import amount, class_counts, fixed
from decisiontree.working.explain import Explanation
from decisiontree.working.figures import Figure, Figures
from decisiontree.working.growing import Collapse, NodeWorking

MOST_TERMS = 12  # in a formula, and rows in a table of counts


def place_name(path: Path) -> str:
    return ", ".join(map(str, path)) or "the root"


def test_name(test: AttributeTest) -> str:
    return test.attribute.name if isinstance(test, ByValue) else str(Condition(test, 0))


def cut_short(terms: Sequence[str], joint: str) -> str:
    return joint.join([*terms[:MOST_TERMS], *["…"] * (len(terms) > MOST_TERMS)])


def impurity_math(symbol: str, counts: Sequence[float], value: float, decimals: int) -> str:
    """I(9, 5) = -9/14 log2 9/14 - 5/14 log2 5/14 = 0.940"""
    whole = amount(sum(counts), decimals)
    shares = [f"{amount(n, decimals)}/{whole}" for n in counts if n > 0]
    terms = "-" + cut_short([f"{p} log2 {p}" for p in shares], " - ")
    if symbol == "Gini":
        terms = "1 - " + cut_short([f"{p} * {p}" for p in shares], " - ")
    arguments = cut_short([amount(n, decimals) for n in counts], ", ")
    return f"{symbol}({arguments}) = {terms} = {fixed(value, decimals)}"


def worked_line(name: str, math: str, figure: Figure, decimals: int) -> Iterator[Block]:
    """A formula and its result, with a note if the rounded figures give another."""
    result, by_hand = fixed(figure.value, decimals), fixed(figure.by_hand, decimals)
    yield Formula(name, f"= {math} = {result}")
    if by_hand != result:
        exact = fixed(figure.value, decimals + 2)
        yield Aside(f"(The rounded figures give {by_hand}; unrounded, it is {exact}.)")


def present(counts: Counts) -> list[float]:
    return [n for n in counts.weights if n > 0]


def opening(node: NodeWorking, whole: Explanation) -> Iterator[Block]:
    """Who is here, and how mixed they are."""
    if node.objects:
        names = (
            f"{row + 1}" + f" (weight {amount(weight, whole.decimals)})" * (weight != 1)
            for row, weight in node.sample
        )
        which = "among them " * (node.objects > len(node.sample)) + ", ".join(names)
        yield Paragraph(
            f"{several(node.objects, 'object')} ({which}): {class_counts(node.counts)}."
        )
    yield from impurity_line(node, whole)


def impurity_line(node: NodeWorking, whole: Explanation) -> Iterator[Block]:
    if node.choice.candidates:
        yield Formula(
            "", impurity_math(whole.impurity, present(node.counts), node.impurity, whole.decimals)
        )


def cuts(figures: Figures, decimals: int) -> Iterator[Block]:
    """The thresholds or subsets that were tried."""
    if figures.offered > 1:
        rows = tuple(
            (
                test_name(cut.test),
                fixed(cut.gain, decimals),
                "best"
                if cut.test == figures.candidate.test and cut.admitted
                else ""
                if cut.admitted
                else "too few cases",
            )
            for cut in figures.cuts
        )
        if figures.offered > len(rows):
            yield Paragraph(f"The best {len(rows)} of {figures.offered:,} cuts:")
        yield Table(("cut", "gain", ""), rows)


def arithmetic(figures: Figures, whole: Explanation, brief: bool = False) -> Iterator[Block]:
    """One candidate, from its table to its score. `brief` leaves out each branch's formula."""
    d, symbol, table, name = whole.decimals, whole.impurity, figures.table, figures.table.attribute
    branches = list(zip(table.branches, table.rows, figures.sizes, figures.within))
    if figures.unknown.total:
        fate = "shared among the branches" if figures.spread else "left out of the table"
        yield Paragraph(f"The value is unknown for {class_counts(figures.unknown)}: {fate}.")
    rows = [
        (label, *(amount(n, d) for n in row), fixed(bits, d)) for label, row, _, bits in branches
    ]
    yield Table((name, *table.classes, symbol), tuple(rows[:MOST_TERMS]))
    if len(rows) > MOST_TERMS:
        yield Paragraph(f"{several(len(rows) - MOST_TERMS, 'more value')} not shown.")

    if not brief:
        mixed = {row: bits for _, row, _, bits in branches[:MOST_TERMS] if bits > 0}
        yield from (Formula("", impurity_math(symbol, row, bits, d)) for row, bits in mixed.items())
    if figures.unknown.total and not figures.spread:
        yield Formula("known:", impurity_math(symbol, present(figures.totals), figures.before, d))
    everyone = amount(figures.totals.total, d)
    terms = [f"{amount(n, d)}/{everyone} * {fixed(bits, d)}" for _, _, n, bits in branches if n]
    yield from worked_line(f"E({name})", cut_short(terms, " + "), figures.expected, d)

    difference = f"{fixed(figures.before, d)} - {fixed(figures.expected.value, d)}"
    node_weight = amount(figures.totals.total + figures.unknown.total, d)
    if figures.known_fraction < 1:
        difference = f"{everyone}/{node_weight} * ({difference})"
    if penalty := figures.candidate.penalty:
        yield Formula(
            "penalty", f"= {{log2 {figures.admitted}}}/{node_weight} = {fixed(penalty, d)}"
        )
        difference += f" - {fixed(penalty, d)}"
    yield from worked_line(f"gain({name})", difference, figures.gain, d)
    yield from ranking(figures, d, brief)


def ranking(figures: Figures, d: int, brief: bool) -> Iterator[Block]:
    """What the method makes of the gain."""
    name = figures.table.attribute
    if figures.ratio:
        parts = impurity_math("I", [n for n in figures.outcomes if n], figures.split_info, d).split(
            " = "
        )
        yield Formula(f"IV({name})", "= " + " = ".join(parts[::2] if brief else parts))
        quotient = f"{fixed(figures.gain.value, d)}/{fixed(figures.split_info, d)}"
        yield from worked_line("gain ratio", quotient, figures.ratio, d)
    if figures.chi_square:
        value, freedom, confidence = figures.chi_square
        yield Paragraph(
            f"Chi-square is {fixed(value, d)} with {several(freedom, 'degree')} of freedom: "
            f"confidence {fixed(confidence, d)}."
        )


def scores(node: NodeWorking, whole: Explanation) -> Iterator[Block]:
    """The candidates side by side."""
    columns = dict.fromkeys(("gain", whole.score))
    rows = []
    for candidate in node.choice.candidates:
        figures = (
            fixed(x, whole.decimals) for x in (candidate.gain, candidate.score)[: len(columns)]
        )
        won = isinstance(node.choice, Split) and candidate.test == node.choice.test
        note = (
            "chosen" if won else f"ruled out: {candidate.objection}" if candidate.objection else ""
        )
        rows.append((test_name(candidate.test), *figures, note))
    if len(rows) > len(node.worked):
        yield Paragraph(f"Only the leading {len(node.worked)} of {len(rows)} are worked above.")
    if rows:
        yield Table(("test", *columns, ""), tuple(rows))


def verdict(node: NodeWorking, whole: Explanation) -> Iterator[Block]:
    if node.average == float("inf"):
        yield Paragraph("Only many-valued attributes have a test, so there is no average to reach.")
    elif node.average is not None:
        yield Paragraph(f"The average gain is {fixed(node.average, whole.decimals)}.")
    if not isinstance(node.choice, Split):
        assert isinstance(node.result, Leaf)
        label = "null" if node.result.label is None else node.result.label
        whose = "" if node.counts.errors == 0 else ", the majority"
        if not node.counts.total and node.result.label is not None:
            whose = ", its parent's majority"
        yield Paragraph(
            f"This is a leaf, because {node.choice.reason}. Its class is {label}{whose}."
        )
        return
    text = f"Test {test_name(node.choice.test)}: it has the highest {whole.score}"
    text += " of those left." if any(c.objection for c in node.choice.candidates) else "."
    if node.choice.tied:
        text += f" It ties with {listed(node.choice.tied)}; the preferred or the first one wins."
    chosen = next((c for c in node.choice.candidates if c.test == node.choice.test), None)
    if node.lost:
        text += f" Unknown values drop {several(node.lost, 'object')} here."
    elif chosen and any(chosen.unknown):
        sizes = (
            amount(b.counts.total, whole.decimals) for b in getattr(node.result, "branches", ())
        )
        text += f" With the unknowns shared out, its branches weigh {listed(sizes)}."
    yield Paragraph(text)


def collapsing(collapse: Collapse) -> Paragraph:
    return Paragraph(
        f"The test of {collapse.subtree.test.attribute.name} at {place_name(collapse.path)} leaves "
        f"{several(collapse.errors, 'error')}, and one leaf makes {amount(collapse.leaf.errors)}. "
        f"It saves nothing, so it collapses to the leaf {collapse.leaf.label}."
    )


def title(whole: Explanation) -> str:
    return f"{whole.method} on {whole.objects.name or 'your table'}"


def omissions(whole: Explanation) -> Iterator[Block]:
    if whole.left_out:
        below = walk(subtree(whole.unfinished, whole.top), whole.levels + 1)
        example = place_name(
            next(whole.top + path for path, _ in below if len(path) > whole.levels)
        )
        yield Paragraph(
            f"This leaves out {several(whole.left_out, 'deeper node')}. Ask for more with --depth, "
            f'or for any node by its path, such as --node "{example}".'
        )


def growing_document(whole: Explanation) -> Iterator[Block]:
    yield Heading(title(whole), 1)
    yield Paragraph(summary(whole.objects))
    first = whole.nodes[0]
    if first.objects > len(first.sample):
        yield Paragraph(f"A sample of {len(first.sample)} rows:")
    yield objects_table(whole.objects, [row for row, _ in first.sample])
    for node in whole.nodes:
        yield Heading(f"At {place_name(node.path)}")
        yield from opening(node, whole)
        for figures in node.worked:
            yield Heading(figures.table.attribute, 3)
            yield from cuts(figures, whole.decimals)
            yield from arithmetic(figures, whole)
        if node.worked:
            yield Heading("The choice", 3)
        yield from scores(node, whole)
        yield from verdict(node, whole)
    if whole.collapses:
        yield Heading("Collapsing")
        yield from map(collapsing, whole.collapses)
    yield Heading(
        "The grown tree" if not whole.top else f"The tree grown at {place_name(whole.top)}"
    )
    yield Picture(subtree(whole.grown, whole.top), whole.levels)
    yield from omissions(whole)
