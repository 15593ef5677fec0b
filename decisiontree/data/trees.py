"""Walking through a tree, and changing a part of it."""

import math
from collections.abc import Iterator

from attrs import evolve

from decisiontree.id3.values import Attribute, Condition, Decision, Leaf, Path, Tree, leaves, nodes


def walk(tree: Tree, max_depth: int | None = None) -> Iterator[tuple[Path, Tree]]:
    """Every node with the path that leads to it. Each comes before its own branches."""
    waiting: list[tuple[Path, Tree]] = [((), tree)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Decision) and len(path) != max_depth:
            steps = reversed(list(enumerate(node.branches)))
            waiting.extend(((*path, Condition(node.test, i)), branch) for i, branch in steps)


def depth(tree: Tree) -> int:
    """The most tests on any path."""
    levels, below = -1, [tree]
    while below:
        levels += 1
        below = [branch for node in below if isinstance(node, Decision) for branch in node.branches]
    return levels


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


def unshared(tree: Tree) -> Tree:
    """An equal tree, in which no two branches are the very same Python object."""
    if isinstance(tree, Leaf):
        return Leaf(tree.answer, tree.counts)
    return Decision(tree.test, list(map(unshared, tree.branches)), tree.counts)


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
