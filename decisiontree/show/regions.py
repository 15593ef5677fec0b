"""The objects, the regions and the tree, side by side in one SVG picture."""

import html
import math
import re
from collections.abc import Iterator

import numpy as np

from decisiontree.common.errors import several
from decisiontree.show.picture import (
    FADED,
    FONT,
    GREY,
    INK,
    colours,
    depth_that_fits,
    tint,
    to_graphviz,
)
from decisiontree.show.rendering import to_svg
from decisiontree.show.words import visible
from decisiontree.working.regions import Regions, Span

LEFT, TOP, SIDE, BELOW = 84, 52, 520, 96  # the plot's margins and size, in pixels
MOST_DOTS = 3000
MOST_NODES = 21  # a larger tree is folded
WIDEST_TREE = 760


def regions_svg(shown: Regions, font: str = FONT) -> str:
    picture, tree_width = _tree(shown, font)
    width, height = LEFT + SIDE + 40 + tree_width, TOP + SIDE + BELOW
    parts = [*_regions(shown), *_axes(shown), *_dots(shown), *_captions(shown), picture]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" font-family="{html.escape(font)}, sans-serif" '
        f'font-size="16" fill="{INK}">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def ticks(low: float, high: float) -> list[float]:
    """A few round numbers for an axis.

    >>> ticks(0.7, 7.2), ticks(-0.02, 2.62)
    ([2.0, 4.0, 6.0], [0.0, 0.5, 1.0, 1.5, 2.0, 2.5])
    """
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) <= 6)
    numbers = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [float(f"{number * step:.12g}") for number in numbers]


def _share(value: float, span: Span) -> float:
    return (value - span[0]) / (span[1] - span[0])


def _at(shown: Regions, x: float, y: float) -> tuple[float, float]:
    """Where a point of the plane is in the picture."""
    return LEFT + SIDE * _share(x, shown.x), TOP + SIDE * (1 - _share(y, shown.y))


def _text(words: str, x: float, y: float, anchor: str = "middle", more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f"<text {place} {more}>{html.escape(visible(words))}</text>"


def _regions(shown: Regions) -> Iterator[str]:
    palette = colours(shown.tree)
    for region in shown.regions:
        left, top = _at(shown, region.x[0], region.y[1])
        right, bottom = _at(shown, region.x[1], region.y[0])
        colour = tint(palette.get(region.leaf.label or "", FADED))
        yield (
            f'<rect class="region" x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" '
            f'height="{bottom - top:.1f}" fill="{colour}" stroke="{GREY}"/>'
        )


def _axes(shown: Regions) -> Iterator[str]:
    bottom, middle = TOP + SIDE, TOP + SIDE / 2
    for value in ticks(*shown.x):
        x, _ = _at(shown, value, 0)
        yield f'<path d="M{x:.1f} {bottom}v6" stroke="{GREY}"/>'
        yield _text(f"{value:g}", x, bottom + 24)
    for value in ticks(*shown.y):
        _, y = _at(shown, 0, value)
        yield f'<path d="M{LEFT} {y:.1f}h-6" stroke="{GREY}"/>'
        yield _text(f"{value:g}", LEFT - 9, y + 5, "end")
    across, up = shown.objects.names
    yield _text(across, LEFT + SIDE / 2, bottom + 52, more='font-size="19"')
    yield _text(up, 20, middle, more=f'font-size="19" transform="rotate(-90 20 {middle})"')


def _rows_drawn(shown: Regions) -> list[int]:
    """The objects that have both values; an even sample of them, if there are very many."""
    known = np.flatnonzero(~np.isnan(shown.objects.cells).any(axis=0))
    return list(known[:: max(1, math.ceil(len(known) / MOST_DOTS))])


def _dots(shown: Regions) -> Iterator[str]:
    objects, palette, rows = shown.objects, colours(shown.tree), _rows_drawn(shown)
    radius = 6 if len(rows) <= 200 else 4 if len(rows) <= 1000 else 2.5
    for row in rows:
        x, y = _at(shown, *objects.cells[:, row])
        colour = palette[objects.target.domain[objects.classes[row]]]
        yield (
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}" stroke="{INK}" '
            'stroke-width="0.6"/>'
        )


def _captions(shown: Regions) -> Iterator[str]:
    title = f"{shown.method}: {several(len(shown.regions), 'region')}"
    yield _text(title, LEFT, TOP - 18, "start", 'font-size="22" font-weight="bold"')
    if (drawn := len(_rows_drawn(shown))) < len(shown.objects):
        note = f"{drawn:,} of the {len(shown.objects):,} objects are drawn."
        yield _text(note, LEFT, TOP + SIDE + 82, "start", f'fill="{GREY}"')


def _tree(shown: Regions, font: str) -> tuple[str, float]:
    """The tree's own picture, placed to the right of the plot; and its width."""
    svg = to_svg(to_graphviz(shown.tree, depth_that_fits(shown.tree, MOST_NODES), font))
    size = re.match(r'<svg width="([\d.]+)pt" height="([\d.]+)pt"', svg)
    assert size
    wide, high = map(float, size.groups())
    scale = min(1, WIDEST_TREE / wide, (SIDE + BELOW - 10) / high)
    place = (
        f'x="{LEFT + SIDE + 24}" y="{TOP}" width="{wide * scale:.0f}" height="{high * scale:.0f}"'
    )
    return f"<svg {place}{svg[size.end() :]}", wide * scale
