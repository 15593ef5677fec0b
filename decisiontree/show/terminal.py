"""A document as plain text. There is no markup, so no name can be mistaken for any."""

import textwrap

from decisiontree.show.document import Block, Document, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.formulas import plain
from decisiontree.show.text import to_text
from decisiontree.show.words import aligned, visible

WIDTH = 96


def to_terminal(document: Document) -> str:
    """Blocks are set apart by a blank line, except for a run of formulas."""
    text = ""
    for before, block in zip((None, *document), document):
        run = isinstance(before, Formula) and isinstance(block, Formula)
        text += ("\n" if run else "\n\n") + block_text(block)
    return text.lstrip("\n")


def block_text(block: Block) -> str:
    match block:
        case Heading(text, level):
            return visible(text) + "\n" + ("=" if level == 1 else "-") * min(len(text), WIDTH)
        case Paragraph(text):
            return textwrap.fill(
                visible(text), WIDTH, break_long_words=False, break_on_hyphens=False
            )
        case Formula(name, math):
            return f"  {visible(name)} {plain(math)}"
        case Table(header, rows):
            return aligned([header, *rows])
        case Picture(tree, max_depth, marks):
            return to_text(tree, max_depth, marks)
