"""Reading the tree that a student wrote, and judging each of its decisions on its own objects."""

import re
from collections.abc import Iterator, Sequence

from decisiontree.core.attributes import folded
from decisiontree.core.errors import InputError, require
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tally import cross
from decisiontree.core.tests import ByValue, Condition, Path, Threshold, width
from decisiontree.core.tree import Decision, Leaf, Tree, check_depth
from decisiontree.files.numbers import number
from decisiontree.homework.checking import RIGHT, Verdict
from decisiontree.id3.choose import Split, choose
from decisiontree.id3.information import gain
from decisiontree.id3.method import ID3
from decisiontree.id3.partition import partition, recount
from decisiontree.id3.unknowns import spread_unknowns
from decisiontree.show.growing import place_name

JOINT = re.compile(r"\s|,|;|&|and\b|then\b|if\b|:|->|=>|→")
TIED = 0.0005  # a student who works to three decimals cannot tell closer gains apart


def read_tree(text: str, objects: TrainingSet) -> Tree:
    """A line for each leaf, such as "outlook = sunny, humidity = high: N"."""
    lines = [_line(line, objects) for line in text.splitlines() if line.strip()]
    require(lines, "there is no answer")
    return recount(_assembled(lines), objects)


def _longest(text: str, names: Sequence[str]) -> int | None:
    """Which name the text begins with."""
    fits = [place for place, name in enumerate(names) if text.startswith(folded(name))]
    return max(fits, key=lambda place: len(names[place]), default=None)


def _line(line: str, objects: TrainingSet) -> tuple[Path, str]:
    rest, path = folded(line), list[Condition]()
    unreadable = InputError(f"the line {line.strip()[:80]!r} is not 'name = value, ...: class'")
    while (label := objects.target.decode(objects.target.encode(rest.rstrip(".") or rest))) is None:
        check_depth(len(path))
        if (joint := JOINT.match(rest)) and _longest(rest, objects.names) is None:
            rest = rest[joint.end() :]
            continue
        place = _longest(rest, objects.names)
        attribute = objects.attributes[place or 0]
        parts = re.fullmatch(
            r"\s*(<=|≤|<|>=|≥|>|=|is\b)\s*(.*)", rest[len(folded(attribute.name)) :]
        )
        if place is None or not parts:
            raise unreadable
        figure = re.match(r"-?\d+([.,]\d+)?(e-?\d+)?", parts[2])
        if (
            attribute.numeric
            and figure
            and (cut := number(figure[0].replace(",", "."))) is not None
        ):
            path.append(Condition(Threshold(attribute, cut), int(parts[1][0] in ">≥")))
            rest = parts[2][figure.end() :]
        elif (value := _longest(parts[2], attribute.domain)) is not None:
            path.append(Condition(ByValue(attribute), value))
            rest = parts[2][len(folded(attribute.domain[value])) :]
        else:
            raise unreadable
    return tuple(path), str(label)


def _assembled(lines: Sequence[tuple[Path, str]], depth: int = 0) -> Tree:
    """A branch that no line mentions becomes a null leaf."""
    if not lines:
        return Leaf(None)
    tests = {path[depth].test if len(path) > depth else label for path, label in lines}
    require(len(tests) == 1, f"the lines disagree about {place_name(lines[0][0][:depth])}")
    if isinstance(test := tests.pop(), str):
        return Leaf(test)
    below = ([line for line in lines if line[0][depth].branch == b] for b in range(width(test)))
    return Decision(test, tuple(_assembled(part, depth + 1) for part in below))


def faults(tree: Tree, node: Node) -> Iterator[str | None]:
    """For each node that has objects, what is wrong there, or None. Any tied choice is right."""
    if not node.counts.total:
        return
    choice, where = choose(node, ID3), f"At {place_name(node.path)}"
    if isinstance(tree, Leaf):
        if isinstance(choice, Split):
            yield f"{where}, the classes are still mixed, so a test is needed."
        else:
            commonest = node.counts[tree.label] == max(node.counts.weights)
            yield None if commonest else f"{where}, the class is missing or is not the majority."
        return
    if isinstance(choice, Split):
        shortfall = max(c.gain for c in choice.candidates) - gain(
            spread_unknowns(*cross(node, tree.test))
        )
        yield None if shortfall < TIED else f"{where}, another test gains more."
    else:
        yield f"{where}, no test is needed."
    for branch, child in zip(tree.branches, partition(node, tree.test)):
        yield from faults(branch, child)


def judge_tree(text: str, objects: TrainingSet, root_named: str) -> Verdict:
    """A root that was named in an earlier answer has been marked there already."""
    try:
        tree = read_tree(text, objects)
    except InputError as error:
        return Verdict(0, f"The tree cannot be read: {error}.")
    found = list(faults(tree, root(objects)))
    if isinstance(tree, Decision) and folded(tree.test.attribute.name) == folded(root_named):
        carried, found[0] = found[0], None
        if carried and not any(found):
            return Verdict(1, "This is the right tree for the root that you chose.")
    wrong = [fault for fault in found if fault]
    return Verdict(1 - len(wrong) / len(found), " ".join(wrong)) if wrong else RIGHT
