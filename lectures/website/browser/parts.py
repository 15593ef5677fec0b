"""Pieces of HTML that the playground's views share."""

import json
import re

from decisiontree.common.text import text_of
from decisiontree.show.rendering import picture_svg
from decisiontree.show.web import escaped, to_html

MOST_ROWS, MOST_COLUMNS = 100, 25  # that can be changed on the page
MOST_VALUES = 30  # in a list to choose from


def data(value):
    """JSON, ready to be the value of an attribute."""
    return escaped(json.dumps(value))


def button(words, change, name):
    """Pressing it changes these parts of the state."""
    return f'<button type="button" id="{name}" data-set="{data(change)}">{escaped(words)}</button>'


def choice(values, chosen, attributes):
    """A list to choose from. Its values are JSON, so that every character of a name survives."""
    options = (
        f'<option value="{data(value)}"{" selected" * (value == chosen)}>{escaped(value)}</option>'
        for value in values
    )
    return f"<select {attributes}>{''.join(options)}</select>"


def value_field(attribute, value, attributes, may_be_unknown=True):
    text = "?" if value is None else text_of(value)
    if attribute.numeric or len(attribute.domain) > MOST_VALUES:
        return f'<input {attributes} value="{escaped(text)}" size="{max(3, len(text))}">'
    return choice([*attribute.domain, *["?"] * may_be_unknown], text, attributes)


def editable(objects, lit=()):
    """The table, with a field for each cell. The `lit` rows are those at the chosen node."""
    columns = [*objects.attributes[:MOST_COLUMNS], objects.target]
    weighted = bool((objects.weights != 1).any())
    head = "".join(
        f"<th>{escaped(name)}</th>"
        for name in ("#", *(a.name for a in columns), *["count"] * weighted)
    )
    rows = []
    for row in range(min(len(objects), MOST_ROWS)):
        record, cells = objects.record(row), [str(row + 1)]
        for place, column in enumerate(columns):
            label = f'aria-label="{escaped(column.name)} of object {row + 1}"'
            named = f'id="cell-{row}-{place}" data-cell="{data([row, column.name])}" {label}'
            cells.append(
                value_field(column, record[column.name], named, column is not objects.target)
            )
        cells += [text_of(objects.weights[row].item())] * weighted
        line = "".join(f"<td>{cell}</td>" for cell in cells)
        rows.append(f'<tr class="{"lit" * (row in lit)}">{line}</tr>')
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    cut = len(objects) > MOST_ROWS or len(objects.attributes) > MOST_COLUMNS
    note = '<p class="notice">You see only a part of the table here, but the tree uses it all.</p>'
    return f'<div class="scrolls">{table}</div>{note * cut}'


def tree_figure(picture, attributes=""):
    return figure(picture_svg(picture), attributes)


def figure(svg, attributes=""):
    """A picture may shrink or grow a little to fit. Beyond that it scrolls, so it can be read."""
    wide = re.search(r'width="([\d.]+)', svg)[1]
    untitled = re.sub("<title>[^<]*</title>", "", svg)
    return f'<figure class="picture" style="--wide: {wide}px" {attributes}>{untitled}</figure>'


def paper(blocks):
    return f'<div class="paper">{to_html(tuple(blocks))}</div>'
