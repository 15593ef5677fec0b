"""Pictures of the objects: in the branches of a test, and along an axis under their gain curve."""

from collections.abc import Iterator

from toolz import partition_all

from decisiontree.common.errors import several
from decisiontree.id3.values import Counts
from decisiontree.show.colours import ACCENT, FADED, GREY, INK, Palette, palette_of
from decisiontree.show.svg import (
    FONT,
    axis_below,
    axis_beside,
    dot,
    key,
    line,
    room_beside,
    share,
    svg,
    tag,
    text,
    width_of,
)
from decisiontree.show.words import amount, count_parts, fixed, signs
from decisiontree.working.sorting import GainCurve, Group, Sorting

WIDE = 600  # pixels
PITCH = 33  # from one dot to the next
INDENT = 56
MOST_GROUPS = 12
MOST_STACKED = 6  # dots; above this, a histogram is drawn


def sorting_svg(shown: Sorting, font: str = FONT) -> str:
    """The attribute, with a branch to each group of objects."""
    palette = palette_of(shown.groups[0].counts.classes)
    groups = [group for group in shown.groups if group.counts.total or len(shown.groups) <= 6]
    largest = max(group.counts.total for group in groups) or 1
    name_wide = 1.1 * width_of(shown.attribute, 22) + 24
    parts = [
        tag("rect", x=4, y=4, width=name_wide, height=38, fill="none", stroke=INK, stroke_width=2),
        text(shown.attribute, 4 + name_wide / 2, 31, font_size=22, font_weight="bold"),
    ]
    wide, y, gap = max(WIDE, name_wide + 8), 44.0, 18 if len(groups) <= 5 else 2
    for group in groups[:MOST_GROUPS]:
        y += gap + 22
        caption = group_caption(group)
        parts.append(
            tag("path", d=f"M20 42V{y - 7}H{INDENT - 8}", fill="none", stroke=GREY, stroke_width=2)
        )
        parts.append(text(caption, INDENT, y, "start"))
        wide = max(wide, INDENT + width_of(caption))
        for row in partition_all((WIDE - INDENT) // PITCH, group.dots):
            parts += (dot(d, INDENT + 15 + PITCH * i, y + 24, palette) for i, d in enumerate(row))
            y += PITCH
        if not group.dots:
            parts += bar(group.counts, y + 7, (WIDE - INDENT - 8) / largest, palette)
        y += 8 if group.dots else 20
    if others := len(shown.groups) - len(groups[:MOST_GROUPS]):
        empty = ", with no objects" * (len(groups) <= MOST_GROUPS)
        y += 28
        parts.append(
            text(f"and {several(others, 'more value')}{empty}", INDENT, y - 4, "start", fill=GREY)
        )
    legend, foot = key(palette, INDENT, y + 12, WIDE)
    return svg([*parts, legend], wide, foot + 4, font)


def group_caption(group: Group) -> str:
    """The branch and its class counts or, if those would not fit on the line, its size."""
    caption = f"{signs(group.name)}:  {', '.join(count_parts(group.counts, most=3))}"
    fits = INDENT + width_of(caption) <= WIDE
    return caption if fits else f"{signs(group.name)}:  {amount(group.counts.total)}"


def bar(counts: Counts, top: float, scale: float, palette: Palette) -> Iterator[str]:
    x = float(INDENT)
    for label, count in zip(counts.classes, counts.weights):
        if count:
            yield tag("rect", x=x, y=top, width=scale * count, height=13, fill=palette[label])
            x += scale * count


def curve_svg(curve: GainCurve, font: str = FONT, decimals: int = 3) -> str:
    """The figure of each cut, drawn above the objects that it separates."""
    bins, palette = curve.histogram, palette_of(curve.classes)
    low = bins.cut - bins.width * (len(bins.below) + 0.4)
    high = bins.cut + bins.width * (len(bins.above) + 0.4)
    least = min(0.0, *(point.figure for point in curve.points))
    most = 1.08 * max(0.01, *(point.figure for point in curve.points))
    left, right, top, foot = room_beside(least, most) + 8, WIDE - 24, 70, 250

    def across(value: float) -> float:
        return left + (right - left) * share(value, low, high)

    spots = [
        (across(p.place), foot - (foot - top) * share(p.figure, least, most)) for p in curve.points
    ]
    parts = [*axis_beside(least, most, left, top, foot), line(left, foot, right, foot)]
    parts.append(
        tag(
            "polyline",
            points=" ".join(f"{x:.1f},{y:.1f}" for x, y in spots),
            fill="none",
            stroke=FADED,
        )
    )
    for point, (x, y) in zip(curve.points, spots):
        r, colour = (7, ACCENT) if point == curve.best else (4 if len(spots) <= 60 else 2, INK)
        fill = colour if point.admitted else "white"
        parts.append(tag("circle", class_="cut", cx=x, cy=y, r=r, fill=fill, stroke=colour))

    heights = stacked([across(value) for value, _ in curve.dots])
    if curve.dots and max(heights) < MOST_STACKED:
        floor = foot + 24 + PITCH * (max(heights) + 1)
        for (value, each), height in zip(curve.dots, heights):
            parts.append(dot(each, across(value), floor - 19 - PITCH * height, palette))
    else:
        floor, every = foot + 140, (*bins.below, *bins.above)
        scale, x = 120 / max(counts.total for counts in every), across(bins.cut)
        step = (right - left) / (len(every) + 0.8)
        for place, counts in enumerate(every, -len(bins.below)):
            parts += column(counts, x + place * step, step - 1, floor, scale, palette)

    name, cut = curve.best.test.attribute.name, across(bins.cut)
    best = f"{signs(curve.best.test.labels[0])}:  {fixed(curve.best.figure, decimals)}"
    middle = min(max(cut, 4 + width_of(best) / 1.8), WIDE - 4 - width_of(best) / 1.8)
    parts = [
        text(f"The {curve.name} of each cut", 4, 22, "start", font_weight="bold"),
        text(best, middle, top - 16, fill=ACCENT, font_weight="bold"),
        line(cut, top - 8, cut, floor, stroke=ACCENT, stroke_width=2, stroke_dasharray="6 4"),
        *parts,
        *axis_below(low, high, left, right, floor),
        text(name, max(WIDE, width_of(name)) / 2, floor + 54),
    ]
    legend, end = key(palette, left, floor + 64, WIDE)
    return svg([*parts, legend], max(WIDE, width_of(name)), end + 4, font)


def stacked(places: list[float]) -> list[int]:
    """The row for each dot, from 0: the lowest in which it touches no other dot."""
    rows: dict[int, int] = {}
    for i in sorted(range(len(places)), key=places.__getitem__):
        taken = {row for other, row in rows.items() if places[i] - places[other] < PITCH - 2}
        rows[i] = min(set(range(len(places))) - taken)
    return [rows[i] for i in range(len(places))]


def column(
    counts: Counts, x: float, wide: float, floor: float, scale: float, palette: Palette
) -> Iterator[str]:
    for label, count in zip(counts.classes, counts.weights):
        if count:
            floor -= scale * count
            yield tag("rect", x=x, y=floor, width=wide, height=scale * count, fill=palette[label])
