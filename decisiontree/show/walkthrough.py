"""The classroom walkthrough: one page that holds every slide, and a script that shows one."""

from collections.abc import Iterator

from toolz import groupby

from decisiontree.common.errors import listed
from decisiontree.show.document import Aside, Picture
from decisiontree.show.growing import test_name, title
from decisiontree.show.picture import FONT, node_name, to_graphviz
from decisiontree.show.placing import Spot
from decisiontree.show.rendering import lay_out, render
from decisiontree.show.slides import Slide, slides
from decisiontree.show.tables import objects_table
from decisiontree.show.web import block_html, escaped, page
from decisiontree.show.words import fixed
from decisiontree.working.choices import Scored, Split
from decisiontree.working.explain import Explanation
from decisiontree.working.growing import NodeWorking

MOST_BARS = 10
MOST_COLUMNS = 4  # of a wide table
MOST_ROWS = 17  # what a slide holds; a longer table shows only rows that are at the node


def frames(whole: Explanation, kind: str, font: str = FONT) -> Iterator[tuple[Slide, bytes]]:
    """Each slide with its picture. Pictures of one tree share a layout, so no node moves."""
    layouts: dict[int, dict[str, Spot]] = {}
    last: tuple[Picture, bytes] | None = None
    for slide in list(slides(whole)):
        tree, levels = slide.picture.tree, slide.picture.max_depth
        if id(tree) not in layouts:
            layouts[id(tree)] = lay_out(to_graphviz(tree, levels, font))
        if last is None or last[0] is not slide.picture:
            graph = to_graphviz(tree, levels, font, slide.picture.marks)
            last = slide.picture, render(graph, kind, layouts[id(tree)])
        yield slide, last[1]


def walkthrough(whole: Explanation, font: str = FONT) -> str:
    pictures: dict[bytes, int] = {}
    sections = [
        section(slide, pictures.setdefault(svg, len(pictures)), whole)
        for slide, svg in frames(whole, "svg", font)
    ]
    templates = "".join(
        f"<template>{svg[svg.index(b'<svg') :].decode()}</template>" for svg in pictures
    )
    body = f"""<h1 id="title" aria-live="polite"></h1>
<main><div id="tree"></div><div id="board">{"".join(sections)}</div></main>
<nav><button id="back">← Back</button><button id="next">Next →</button><span id="count"></span>
<span id="name">{escaped(title(whole))}</span>
<label><input type="checkbox" id="ask" autocomplete="off"> Ask the class</label></nav>
{templates}"""
    return page(title(whole), body, "walkthrough.css", "walkthrough.js")


def section(slide: Slide, picture: int, whole: Explanation) -> str:
    parts, node = list(map(block_html, slide.blocks)), slide.node
    if node and slide.kind in ("objects", "leaf"):
        parts.append(rows_here(node, whole))
    if node and slide.kind == "objects":
        parts.insert(0, question(node, whole))
    if node and slide.bars:
        parts.insert(len(parts) if slide.kind == "candidate" else 0, bars(slide, node, whole))
    focus = slide.picture.marks.focus
    return (
        f'<section hidden class="{slide.kind}" data-picture="{picture}" '
        f'data-focus="{"" if focus is None else node_name(focus)}" '
        f'data-title="{escaped(slide.title)}">{"".join(parts)}</section>\n'
    )


def rows_here(node: NodeWorking, whole: Explanation) -> str:
    """The table with the node's rows lit; from a big table, a sample of the node's rows."""
    weights, fits = dict(node.sample), len(whole.objects) <= MOST_ROWS
    rows = list(range(len(whole.objects))) if fits else list(weights)[:: -(-len(weights) // 8) or 1]
    wide = len(whole.objects.attributes) > 10
    names = whole.objects.names[:MOST_COLUMNS]  # the best ones would give the answer away
    table = objects_table(whole.objects.only(names) if wide else whole.objects, rows)

    def line(tag: str, cells: tuple[str, ...], style: str = "") -> str:
        return (
            f'<tr class="{style}">'
            + "".join(f"<{tag}>{escaped(c)}</{tag}>" for c in cells)
            + "</tr>"
        )

    body = "".join(
        line(
            "td",
            (cells[0] + share_here(row, weights, whole), *cells[1:]),
            "here" if row in weights else "away",
        )
        for row, cells in zip(rows, table.rows)
    )
    note = (
        ""
        if fits
        else f"{len(rows)} of the {node.objects:,} rows here{', and the first columns' * wide}."
    )
    return (
        f'<table class="rows">{line("th", table.header)}{body}</table><small>{note}</small>'
        * bool(rows)
    )


def share_here(row: int, weights: dict[int, float], whole: Explanation) -> str:
    part = weights.get(row, whole.objects.weights[row])
    return "" if part == whole.objects.weights[row] else f" (×{fixed(part, 2)})"


def leaders(node: NodeWorking) -> list[Scored]:
    """The candidates that get a bar and a button, in their declared order."""
    everyone, worked = node.choice.candidates, [figures.candidate for figures in node.worked]
    ranked = sorted(everyone, key=lambda c: (c not in worked, -c.score))[:MOST_BARS]
    return [candidate for candidate in everyone if candidate in ranked]


def question(node: NodeWorking, whole: Explanation) -> str:
    """A button for each guess, holding what will be said to it."""
    winner = node.choice.test if isinstance(node.choice, Split) else None
    buttons = []
    for candidate in leaders(node):
        name = candidate.test.attribute.name
        reply = f"Not {name}: {candidate.objection or f'its {whole.score} is not the highest'}."
        if candidate.test == winner:
            reply = f"Yes, {name}!"
        elif name in getattr(node.choice, "tied", ()):
            reply = f"Yes, {name} is just as good: it is a tie."
        mark = " data-right" * reply.startswith("Yes")
        buttons.append(f'<button{mark} data-reply="{escaped(reply)}">{escaped(name)}</button>')
    return f'<div class="question"><b>Which attribute?</b> {"".join(buttons)}</div>'


def bars(slide: Slide, node: NodeWorking, whole: Explanation) -> str:
    longest = max(1e-9, *(candidate.score for candidate in node.choice.candidates))
    decided, rows = slide.kind == "choice", []
    for candidate in (c for c in leaders(node) if c in slide.bars):
        won = decided and candidate.test == getattr(node.choice, "test", None)
        out = decided and candidate.objection
        rows.append(
            f"<span>{escaped(test_name(candidate.test))}</span>"
            f'<span><i class="{"won" if won else "out" if out else ""}" '
            f'style="width:{max(0, 100 * candidate.score / longest):.1f}%"></i></span>'
            f"<span>{fixed(candidate.score, whole.decimals)}</span>"
        )
    shown = leaders(node) if decided else []
    reasons = groupby(lambda c: c.objection, [c for c in shown if c.objection])
    notes = [
        f"Ruled out, as {why}: {listed(c.test.attribute.name for c in out)}."
        for why, out in reasons.items()
    ]
    if decided and len(slide.bars) > len(shown):
        notes.append(f"These are the leading {len(shown)} of {len(slide.bars)}.")
    return (
        f'<p class="reply"></p><div class="bars"><b>{escaped(whole.score)}</b>{"".join(rows)}</div>'
        + "".join(block_html(Aside(note)) for note in notes)
    )
