"""A document as plain text. There is no markup, so no name can be mistaken for any."""

import textwrap

from decisiontree.show.document import (
    Aside,
    Document,
    Formula,
    Heading,
    Paragraph,
    Picture,
    Table,
    Written,
    without_drawings,
)
from decisiontree.show.formulas import plain
from decisiontree.show.text import to_text
from decisiontree.show.words import aligned, columns_wide, visible

WIDTH = 96


def to_terminal(document: Document) -> str:
    """Blocks are set apart by a blank line, except for a run of formulas."""
    text, blocks = "", without_drawings(document)
    for before, block in zip((None, *blocks), blocks):
        run = all(isinstance(b, Formula | Aside) for b in (before, block))
        text += ("\n" if run else "\n\n") + block_text(block)
    return text.lstrip("\n")


def block_text(block: Written) -> str:
    match block:
        case Heading(text, 3):
            return f"[ {visible(text)} ]"
        case Heading(text, level):
            return (
                visible(text) + "\n" + ("=" if level == 1 else "-") * min(columns_wide(text), WIDTH)
            )
        case Aside(text):
            return f"    {text}"
        case Paragraph(text):
            return textwrap.fill(
                visible(text), WIDTH, break_long_words=False, break_on_hyphens=False
            )
        case Formula(name, math):
            return "  " + f"{visible(name)} {plain(math)}".lstrip()
        case Table(header, rows):
            return aligned([header, *rows])
        case Picture(tree, max_depth, marks):
            return to_text(tree, max_depth, marks)
