"""Reading a threshold. All the ways to write one division of the objects mean the same."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from decisiontree.common.text import folded
from decisiontree.files.numbers import number
from decisiontree.homework.checking import MINUS

FIGURE = r"(?:(?<!\d)(?<!\d )-)?(?:\d+(?:[.,]\d+)*|\.\d+)(?:e-?\d+)?"  # the - of 4-5 is no minus
# With these words before or after it, a figure is the first value of the upper branch.
BEFORE = r"(<|>=|=>|≥|\b(less than|lower than|below|under)|at least|from)\s*$"
AFTER = r"\s*(<=|≤|>(?!=)|(or|and) (more|above|over|higher|greater)|\+\s*$)"


def figure_among(text: str, values: Sequence[float]) -> float | None:
    """The range of the values shows whether 2,050 is two or two thousand."""
    readings = [x for mark in ".," if (x := number(text, mark)) is not None]
    fitting = (x for x in readings if values[0] <= x <= values[-1])
    return next(fitting, readings[0] if readings else None)


def divisions(text: str, values: Sequence[float]) -> list[int]:
    """How many of the values lie below the cut. The likeliest reading comes first.

    >>> [divisions(text, [3, 4, 5, 6]) for text in ("4.5", "x < 5", "4-5", "5")]
    [[2], [2], [2], [3, 2]]
    """
    said = folded(text.strip().partition("\n")[0][:500]).translate(MINUS)
    said = re.sub(r"(\d.*?)\b(because|since|gains?|ig|with)\b.*", r"\1", said)  # a remark
    said = re.sub(r"\) ?/ ?2\b", ")", re.split(r"(?<![<>=])=(?![<>])(?=.*\d)", said)[-1])
    found = [
        (x, figure)
        for figure in re.finditer(rf"(?<![^\W\d])(?<!\d){FIGURE}", said)
        if (x := figure_among(figure[0], values)) is not None
    ]
    if len(figures := {x for x, _ in found}) != 1:
        ranges = [{bisect_left(values, x), bisect_right(values, x)} for x in figures]
        return sorted(set.intersection(*ranges)) if len(ranges) == 2 else []
    x, figure = found[0]
    before, after = said[: figure.start()], said[figure.end() :]
    if re.search(BEFORE, before) or re.match(AFTER, after):
        return [bisect_left(values, x)]
    has_a_sign = re.search(r"[<>≤]|than|above|over|most|up to|or less|or below", said)
    return list(
        dict.fromkeys([bisect_right(values, x), *[bisect_left(values, x)] * (not has_a_sign)])
    )
