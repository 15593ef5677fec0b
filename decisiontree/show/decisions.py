"""A decision analysis: its working, and its picture of squares and circles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from decisiontree.common.errors import require
from decisiontree.family.decisions import Analysis, Chance, Payoff, Rolled
from decisiontree.show.document import Block, Formula, Heading, Paragraph, Table
from decisiontree.show.picture import (
    ACCENT,
    COLOURS,
    FADED,
    FONT,
    MAX_NODES,
    as_text,
    empty_graph,
    table,
    tint,
)
from decisiontree.show.words import percent

if TYPE_CHECKING:
    from graphviz import Digraph


def money(value: float) -> str:
    return f"{round(value, 6) + 0.0:.10g}"


def rolling(rolled: Rolled, way: tuple[str, ...] = ()) -> Iterator[Block]:
    """From the payoffs back, as it is done by hand."""
    node = rolled.node
    if isinstance(node, Payoff):
        return
    for branch, below in zip(node.branches, rolled.below):
        yield from rolling(below, (*way, branch.label))
    name = node.name + f", after {', '.join(way)}" * bool(way)
    if isinstance(node, Chance):
        worths = (
            money(r.value) + f" - {money(b.cost)}" * bool(b.cost)
            for b, r in zip(node.branches, rolled.below)
        )
        terms = (
            f"{money(b.probability)} * " + (f"({w})" if "-" in w else w)
            for b, w in zip(node.branches, worths)
        )
        yield Formula(f"{name}:", f"{' + '.join(terms)} = {money(rolled.value)}")
    else:
        rows = (
            (
                b.label,
                money(r.value),
                money(b.cost),
                money(net),
                "chosen" if at == rolled.best else "",
            )
            for at, (b, r, net) in enumerate(zip(node.branches, rolled.below, rolled.nets))
        )
        yield Table((name, "value", "cost", "net", ""), tuple(rows))


def analysis_document(analysis: Analysis) -> Iterator[Block]:
    yield Heading("Rolling back")
    yield from rolling(analysis.rolled)
    yield Heading("The best policy")
    for way, name, option in analysis.policy:
        yield Paragraph(
            (f"After {', '.join(way)}, for" if way else "For") + f" {name}, choose {option}."
        )
    yield Paragraph(
        f"Its expected value is {money(analysis.value)}. "
        f"The chance that it does not lose money is {percent(analysis.no_loss)}."
    )
    if isinstance(analysis.foretold, str):
        yield Paragraph(f"Perfect information cannot be valued, because {analysis.foretold}.")
    else:
        difference = f"{money(analysis.foretold)} - {money(analysis.value)}".replace("- -", "+ ")
        yield Formula(
            "Perfect information is worth", f"{difference} = {money(analysis.information or 0)}"
        )


def analysis_graph(analysis: Analysis, font: str = FONT) -> "Digraph":
    """A square for a choice and a circle for a chance. Rejected options are struck out."""
    graph = empty_graph(font)

    def rows(*lines: str, paper: str = "transparent") -> str:
        return table("".join(f"<tr><td>{line}</td></tr>" for line in lines if line), paper)

    def add(rolled: Rolled, name: str) -> None:
        require(len(graph.body) < 2 * MAX_NODES, f"the picture is over {MAX_NODES:,} nodes")
        node, value = rolled.node, f"<b>{money(rolled.value)}</b>"
        if isinstance(node, Payoff):
            graph.node(name, rows(value), shape="plain")
            return
        shape, colour = (
            ("circle", COLOURS[1]) if isinstance(node, Chance) else ("square", COLOURS[0])
        )
        label = rows(f'<font point-size="15">{as_text(node.name)}</font>', value)
        graph.node(name, label, shape=shape, style="filled", fillcolor=tint(colour), margin="0.04")
        for at, (branch, below) in enumerate(zip(node.branches, rolled.below)):
            add(below, f"{name}-{at}")
            words, style = as_text(branch.label), {}
            if isinstance(node, Chance):
                words += f" ({money(branch.probability)})"
            elif at == rolled.best:
                style = {"color": ACCENT, "penwidth": "3"}
            else:
                words, style = f"<s>{words}</s>", {"color": FADED, "style": "dashed"}
            cost = f"cost {money(branch.cost)}" * bool(branch.cost)
            graph.edge(name, f"{name}-{at}", rows(words, cost, paper="white"), **style)

    add(analysis.rolled, "n")
    return graph
