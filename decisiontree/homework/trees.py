"""Judging each decision in a student's tree, on the objects that reach it."""

from collections.abc import Iterator

from decisiontree.core.attributes import folded
from decisiontree.core.errors import InputError
from decisiontree.core.node import Node, root
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Decision, Leaf, Tree, nodes
from decisiontree.homework.checking import BLANK, RIGHT, Verdict
from decisiontree.homework.written import read_tree
from decisiontree.id3.choose import Split, choose
from decisiontree.id3.counting import table_of
from decisiontree.id3.grow import grow
from decisiontree.id3.information import gain
from decisiontree.id3.method import ID3
from decisiontree.id3.partition import partition
from decisiontree.show.growing import place_name

TIED = 0.0005  # a student who works to three decimals cannot tell closer gains apart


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
        shortfall = max(c.gain for c in choice.candidates) - gain(table_of(node, tree.test))
        yield None if shortfall < TIED else f"{where}, another test gains more."
    else:
        yield f"{where}, no test is needed."
    for branch, child in zip(tree.branches, partition(node, tree.test)):
        yield from faults(branch, child)


def judge_tree(text: str, objects: TrainingSet, root_named: str) -> Verdict:
    """A root that was named in an earlier answer has been marked there already."""
    if not text:
        return BLANK
    try:
        tree, unread = read_tree(text, objects)
    except InputError as error:
        return Verdict(0, f"The tree could not be read: {error}.", doubtful=True)
    found, remarks = list(faults(tree, root(objects))), []
    named = isinstance(tree, Decision) and folded(tree.test.attribute.name) in folded(root_named)
    if named and found[0]:
        found[0], remarks = None, ["This is judged for the root that you chose."]
    wrong = [fault for fault in found if fault]
    if not wrong:
        return Verdict(1, remarks[0]) if remarks else RIGHT
    due = max(len(found), sum(node.counts.total > 0 for node in nodes(grow(objects))))
    remarks += [*wrong, *(f"This line could not be read: {line[:80]}" for line in unread[:3])]
    return Verdict((len(found) - len(wrong)) / due, " ".join(remarks), doubtful=bool(unread))
