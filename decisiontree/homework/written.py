"""Reading a tree as a student wrote it: a line for each leaf, or indented as we print it."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from decisiontree.core.attributes import Attribute, folded
from decisiontree.core.errors import InputError, require
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tests import ByValue, Condition, Path, Threshold, width
from decisiontree.core.tree import Decision, Leaf, Tree, check_depth
from decisiontree.id3.recounting import recount
from decisiontree.show.growing import place_name

FILLER = re.compile(r"[\s,;&:.|=>→-]|(?:and|then|if|is|class)\b|\d+[.)]\s|\([\d./]+\)")
COMPARISON = re.compile(r"\s*(<=|≤|<|>=|≥|>)\s*(-?\d+(?:[.,]\d+)?(?:e-?\d+)?)")
Line = tuple[Path, str]


def read_tree(text: str, objects: TrainingSet) -> tuple[Tree, list[str]]:
    """The tree of the lines that can be read, and the lines that cannot."""
    lines: list[Line] = []
    unread: list[str] = []
    above: Path = ()
    separator = "\n" if any(";" in name for name in _vocabulary(objects)) else "[\n;]"
    for line in filter(str.strip, re.split(separator, text)[:200]):
        try:
            path, label = _line(line[:1000], objects)
        except InputError:
            unread.append(line.strip())
            continue
        indent = re.match(r"[|\s]*", line)[0].count("|")  # type: ignore[index]
        above = above[:indent] + path
        lines += [] if label is None else [(above, label)]
    require(lines, "no line gives a leaf")
    return recount(_assembled(lines, ()), objects), unread


def _vocabulary(objects: TrainingSet) -> list[str]:
    attributes = (*objects.attributes, objects.target)
    return [word for attribute in attributes for word in (attribute.name, *attribute.domain)]


def _plain(text: str) -> str:
    return folded(text).replace("’", "'")


def _take(text: str, names: Sequence[str], roughly: bool = False) -> tuple[int | None, str]:
    """Which name the text begins with, and the rest. A rough match forgives a typing slip."""
    plain = list(map(_plain, names))
    if fits := [name for name in plain if text.startswith(name)]:
        return plain.index(longest := max(fits, key=len)), text[len(longest) :]
    first = re.match(r"[^\W\d]*", text)[0]  # type: ignore[index]
    close = get_close_matches(first, plain, cutoff=0.75) if roughly else []
    return (plain.index(close[0]), text[len(first) :]) if len(close) == 1 else (None, text)


def _line(line: str, objects: TrainingSet) -> tuple[Path, str | None]:
    rest, path, label = _plain(line), list[Condition](), None
    names, classes = objects.names, objects.target.domain
    while rest:
        place, after = _take(rest, (*names, *classes, objects.target.name))
        if place is None and (filler := FILLER.match(rest)):
            rest = rest[filler.end() :]
            continue
        if place is None:
            place, after = _take(rest, (*names, *classes), roughly=True)
        if place is None:
            raise InputError(f"{rest!r} names no attribute or class")
        if place < len(names):
            step, after = _condition(objects.attributes[place], after)
            path.append(step)
        elif place < len(names) + len(classes):
            label = classes[place - len(names)]
        rest = after
    return tuple(path), label


def _condition(attribute: Attribute, text: str) -> tuple[Condition, str]:
    if attribute.numeric and (parts := COMPARISON.match(text)):
        test = Threshold(attribute, float(parts[2].replace(",", ".")))
        return Condition(test, int(parts[1][0] in ">≥")), text[parts.end() :]
    for start in (text.lstrip(), re.sub(r"^\s*(=+|:|is\b)\s*", "", text)):
        value, rest = _take(start, attribute.domain, roughly=True)
        if value is not None:
            return Condition(ByValue(attribute), value), rest
    raise InputError(f"no value of {attribute.name} is given")


def _assembled(lines: Sequence[Line], path: Path) -> Tree:
    """The next test is one that every line makes. A branch with no line is a null leaf."""
    check_depth(len(path))
    if not any(steps for steps, _ in lines):
        labels = {label for _, label in lines}
        return Leaf(labels.pop() if len(labels) == 1 else None)
    firsts = Counter(steps[0].test for steps, _ in lines if steps).most_common()
    shared = [t for t, _ in firsts if all(any(c.test == t for c in steps) for steps, _ in lines)]
    require(shared, f"its lines disagree about the test at {place_name(path)}")

    def below(step: Condition) -> Tree:
        rest = [(tuple(c for c in steps if c != step), k) for steps, k in lines if step in steps]
        return _assembled(rest, (*path, step))

    return Decision(
        shared[0], tuple(below(Condition(shared[0], b)) for b in range(width(shared[0])))
    )
