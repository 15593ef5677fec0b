"""A document as HTML that needs no script, font or network."""

import html

from decisiontree.show.document import Block, Document, Formula, Heading, Paragraph, Picture, Table
from decisiontree.show.formulas import mathml
from decisiontree.show.picture import to_graphviz
from decisiontree.show.rendering import to_svg
from decisiontree.show.words import is_figures, visible


def escaped(text: str) -> str:
    return html.escape(visible(text))


def to_html(document: Document) -> str:
    """A fragment. Its classes tell a notebook that a $ in a name starts no formula."""
    body = "\n".join(map(block_html, document))
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{body}\n</div>'


def block_html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escaped(text)}</h{level}>"
        case Paragraph(text):
            return f"<p>{escaped(text)}</p>"
        case Formula(name, math):
            return f'<p class="formula">{escaped(name)} {mathml(math)}</p>'
        case Table(header, rows):
            sides = ["right" if is_figures(column[1:]) else "left" for column in zip(header, *rows)]

            def row(tag: str, cells: tuple[str, ...]) -> str:
                return (
                    "<tr>"
                    + "".join(
                        f'<{tag} style="text-align:{side}">{escaped(cell)}</{tag}>'
                        for cell, side in zip(cells, sides)
                    )
                    + "</tr>"
                )

            body = "".join(row("td", cells) for cells in rows)
            return f"<table><thead>{row('th', header)}</thead><tbody>{body}</tbody></table>"
        case Picture(tree, max_depth, marks):
            svg = to_svg(to_graphviz(tree, max_depth, marks=marks))
            return svg.replace("<svg", '<svg style="max-width:100%;height:auto;zoom:.7"', 1)
