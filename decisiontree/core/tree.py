"""A decision tree is a leaf, or a test with a tree for each outcome (section 3)."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import Counts
from decisiontree.core.display import Displayed
from decisiontree.core.errors import InputError, require
from decisiontree.core.tests import AttributeTest, Condition, Path, width

MAX_DEPTH = 250  # so that plain recursion stays within Python's own limit
UNCOUNTED = Counts()  # for a tree written by hand; `recount` fills the counts in


@frozen
class Leaf(Displayed):
    """An answer, and the training objects that came here.

    The answer is a class; or counts, to answer in those proportions; or None, the paper's
    null leaf, which fails to classify.
    """

    answer: str | Counts | None
    counts: Counts = UNCOUNTED

    @property
    def label(self) -> str | None:
        """The class that this leaf favours."""
        return self.answer.majority if isinstance(self.answer, Counts) else self.answer

    @property
    def shares(self) -> tuple[tuple[str | None, float], ...]:
        """The answer as a share for each class."""
        if not isinstance(self.answer, Counts):
            return ((self.answer, 1.0),)
        whole = self.answer.total
        return tuple((c, n / whole) for c, n in zip(self.answer.classes, self.answer.weights) if n)

    @property
    def errors(self) -> float:
        """The training objects here that belong to some other class."""
        return self.counts.total - self.counts[self.label]


def _branches(trees: Iterable["Tree"]) -> tuple["Tree", ...]:
    return tuple(trees)


@frozen(eq=False, repr=False, getstate_setstate=False)
class Decision(Displayed):
    """A test, a tree for each of its outcomes, and the training objects that came here."""

    test: AttributeTest
    branches: tuple["Tree", ...] = field(converter=_branches)
    counts: Counts = UNCOUNTED

    def __attrs_post_init__(self) -> None:
        if len(self.branches) != width(self.test) or {*map(type, self.branches)} - {Leaf, Decision}:
            name = self.test.attribute.name
            raise InputError(f"a test of {name!r} needs a Leaf or a Decision for each outcome")

    # These go through the flat list of nodes, because the built-in ones fail on a deep tree.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and flatten(self) == flatten(other)

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (flatten(self),)

    def __repr__(self) -> str:
        return f"<Decision on {self.test.attribute.name!r}, {size(self)} nodes>"


Tree: TypeAlias = Leaf | Decision
Part: TypeAlias = Leaf | tuple[AttributeTest, Counts]  # a node without its branches


def nodes(tree: Tree) -> Iterator[Tree]:
    """The tree and all its subtrees, each before its branches."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Decision):
            waiting.extend(reversed(node.branches))


def walk(tree: Tree, max_depth: int | None = None) -> Iterator[tuple[Path, Tree]]:
    """The same nodes, each with the path that leads to it."""
    waiting: list[tuple[Path, Tree]] = [((), tree)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Decision) and len(path) != max_depth:
            steps = reversed(list(enumerate(node.branches)))
            waiting.extend(((*path, Condition(node.test, i)), branch) for i, branch in steps)


def leaves(tree: Tree) -> tuple[Leaf, ...]:
    return tuple(node for node in nodes(tree) if isinstance(node, Leaf))


def size(tree: Tree) -> int:
    """Tests plus leaves: the paper's measure of complexity."""
    return sum(1 for _ in nodes(tree))


def depth(tree: Tree) -> int:
    """The most tests on any path."""
    return max(len(path) for path, _ in walk(tree))


def tested(tree: Tree) -> tuple[Attribute, ...]:
    """The attributes that the tree tests."""
    tests = (node.test for node in nodes(tree) if isinstance(node, Decision))
    return tuple({test.attribute.name: test.attribute for test in tests}.values())


def classes_of(tree: Tree) -> tuple[str, ...]:
    """The classes in declared order; for a tree without counts, in the order of its leaves."""
    return tree.counts.classes or tuple(
        dict.fromkeys(c for leaf in leaves(tree) for c, _ in leaf.shares if c is not None)
    )


def subtree(tree: Tree, path: Path) -> Tree:
    """The node at the end of a path or, if pruning has cut the path, where it now stops."""
    for step in path:
        if isinstance(tree, Leaf) or tree.test != step.test:
            break
        tree = tree.branches[step.branch]
    return tree


def graft(tree: Tree, path: Path, new: Tree) -> Tree:
    """The tree with the node at the end of a path replaced."""
    if not path:
        return new
    assert isinstance(tree, Decision)
    branches = list(tree.branches)
    branches[path[0].branch] = graft(branches[path[0].branch], path[1:], new)
    return evolve(tree, branches=tuple(branches))


def flatten(tree: Tree) -> tuple[Part, ...]:
    """The nodes in order, each without its branches."""
    return tuple(n if isinstance(n, Leaf) else (n.test, n.counts) for n in nodes(tree))


def assemble(parts: Iterable[Part]) -> Tree:
    """The tree that `flatten` took apart."""
    built: list[Tree] = []
    for part in reversed(list(parts)):
        if isinstance(part, Leaf):
            built.append(part)
        else:
            test, counts = part
            require(len(built) >= width(test), "a test lacks some of its branches")
            built.append(Decision(test, tuple(built.pop() for _ in range(width(test))), counts))
    require(len(built) == 1, "the nodes do not make one tree")
    return built[0]


def same_tree(one: Tree, other: Tree) -> bool:
    """Equal tests and classes, and counts within 1e-9: fractions add up by their order."""

    def essence(node: Tree) -> object:
        return node.counts.classes, node.label if isinstance(node, Leaf) else node.test

    return all(
        essence(a) == essence(b)
        and all(
            math.isclose(x, y, rel_tol=1e-9, abs_tol=1e-9)
            for x, y in zip(a.counts.weights, b.counts.weights)
        )
        for a, b in zip(nodes(one), nodes(other))
    )


def check_depth(levels: int) -> None:
    if levels > MAX_DEPTH:
        raise InputError(
            f"the tree is deeper than the limit of {MAX_DEPTH} levels; "
            "stop it sooner with --max-depth (in Python, MaxDepth)"
        )
