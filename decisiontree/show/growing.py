"""The working of growing, in the words and order of a teacher at the board."""

from collections.abc import Iterator, Sequence

from decisiontree.common.errors import listed, several
from decisiontree.data.trees import subtree, walk
from decisiontree.id3.values import AttributeTest, ByValue, Condition, Counts, Leaf, Path
from decisiontree.show.document import Aside, Block, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.tables import objects_table, summary
from decisiontree.show.words import amount, class_counts, fixed
from decisiontree.working.choices import Split
from decisiontree.working.explain import Explanation
from decisiontree.working.figures import Figure, Figures, GainFigures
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
    if node.choice.candidates and node.impurity is not None:
        yield Formula(
            "", impurity_math(whole.impurity, present(node.counts), node.impurity, whole.decimals)
        )


def cuts(figures: Figures, decimals: int) -> Iterator[Block]:
    """The thresholds or subsets that were tried."""
    if not figures.cuts or figures.cuts.tried < 2:
        return
    rows = []
    for cut in figures.cuts.shown:
        note = "best" if cut.test == figures.candidate.test else ""
        rows.append(
            (
                test_name(cut.test),
                fixed(cut.figure, decimals),
                note if cut.admitted else "too few cases",
            )
        )
    if figures.cuts.tried > len(rows):
        yield Paragraph(f"The best {len(rows)} of {figures.cuts.tried:,} cuts:")
    yield Table(("cut", figures.cuts.name, ""), tuple(rows))


def arithmetic(figures: Figures, whole: Explanation, brief: bool = False) -> Iterator[Block]:
    """One candidate, from its table to its score. `brief` leaves out each branch's formula."""
    d, table, gain = whole.decimals, figures.table, figures.gain
    if figures.unknown.total:
        fate = "shared among the branches" if figures.spread else "left out of the table"
        yield Paragraph(f"The value is unknown for {class_counts(figures.unknown)}: {fate}.")
    header = [table.attribute, *table.classes]
    rows = [(label, *(amount(n, d) for n in row)) for label, row in zip(table.branches, table.rows)]
    if gain:
        header.append(gain.symbol)
        rows = [(*row, fixed(bits, d)) for row, bits in zip(rows, gain.within)]
    yield Table(tuple(header), tuple(rows[:MOST_TERMS]))
    if len(rows) > MOST_TERMS:
        yield Paragraph(f"{several(len(rows) - MOST_TERMS, 'more value')} not shown.")

    if gain:
        yield from gain_lines(figures, gain, d, brief)
    if figures.chi_square:
        value, freedom, confidence = figures.chi_square
        yield Paragraph(
            f"Chi-square is {fixed(value, d)} with {several(freedom, 'degree')} of freedom: "
            f"confidence {fixed(confidence, d)}."
        )
    if gain and (ratio := figures.ratio):
        outcomes = [n for n in ratio.outcomes if n]
        parts = impurity_math("I", outcomes, ratio.split_info, d).split(" = ")
        yield Formula(f"IV({table.attribute})", "= " + " = ".join(parts[::2] if brief else parts))
        quotient = f"{fixed(gain.gain.value, d)}/{fixed(ratio.split_info, d)}"
        yield from worked_line("gain ratio", quotient, ratio.ratio, d)
    elif whole.score != "gain":
        yield Formula(f"{whole.score}({table.attribute})", f"= {fixed(figures.candidate.score, d)}")


def gain_lines(figures: Figures, gain: GainFigures, d: int, brief: bool) -> Iterator[Block]:
    name, symbol = figures.table.attribute, gain.symbol
    branches = list(zip(figures.table.rows, figures.sizes, gain.within))
    if not brief:
        mixed = {row: bits for row, _, bits in branches[:MOST_TERMS] if bits > 0}
        yield from (Formula("", impurity_math(symbol, row, bits, d)) for row, bits in mixed.items())
    if figures.unknown.total and not figures.spread:
        yield Formula("known:", impurity_math(symbol, present(figures.totals), gain.before, d))
    everyone = amount(figures.totals.total, d)
    terms = [f"{amount(n, d)}/{everyone} * {fixed(bits, d)}" for _, n, bits in branches if n]
    yield from worked_line(f"E({name})", cut_short(terms, " + "), gain.expected, d)

    difference = f"{fixed(gain.before, d)} - {fixed(gain.expected.value, d)}"
    cases = amount(figures.totals.total + figures.unknown.total * (not figures.spread), d)
    if gain.known_fraction < 1:
        difference = f"{everyone}/{cases} * ({difference})"
    if gain.penalty:
        formula = f"= {{log2 {gain.cuts}}}/{cases} " * bool(gain.cuts)
        yield Formula("penalty", f"{formula}= {fixed(gain.penalty, d)}")
        difference += f" - {fixed(gain.penalty, d)}"
    yield from worked_line(f"gain({name})", difference, gain.gain, d)


def scores(node: NodeWorking, whole: Explanation) -> Iterator[Block]:
    """The candidates side by side."""
    columns = (whole.gain, whole.score) if whole.gain else (whole.score,)
    rows = []
    for candidate in node.choice.candidates:
        both = (candidate.gain or 0, candidate.score)
        figures = (fixed(x, whole.decimals) for x in both[-len(columns) :])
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
    if node.choice.average == float("inf"):
        yield Paragraph("Only many-valued attributes have a test, so there is no average to reach.")
    elif node.choice.average is not None:
        yield Paragraph(f"The average gain is {fixed(node.choice.average, whole.decimals)}.")
    if not isinstance(node.choice, Split):
        assert isinstance(node.result, Leaf)
        label = "null" if node.result.label is None else node.result.label
        whose = ", the majority" if node.counts.errors and label == node.counts.majority else ""
        if not node.counts.total and node.result.label is not None:
            whose = ", as for its parent"
        yield Paragraph(
            f"This is a leaf, because {node.choice.reason}. Its class is {label}{whose}."
        )
        return
    text = f"Test {test_name(node.choice.test)}: it has the highest {whole.score}"
    text += " of those left." if any(c.objection for c in node.choice.candidates) else "."
    if not node.choice.by_score:
        text = f"Test {test_name(node.choice.test)}: the method's own way of choosing prefers it."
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
    test = f"The test of {collapse.subtree.test.attribute.name} at {place_name(collapse.path)}"
    if collapse.errors is None:
        return Paragraph(
            f"{test} becomes the leaf {collapse.leaf.label}, by the method's own rule."
        )
    return Paragraph(
        f"{test} leaves {several(collapse.errors, 'error')}, "
        f"and one leaf makes {amount(collapse.leaf.counts.errors)}. "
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
