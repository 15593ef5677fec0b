"""The working of classifying, of simplifying rules, and of windowing."""

from typing import Any

import numpy as np
from attrs import frozen

from decisiontree.c45.bounds import CONFIDENCE
from decisiontree.c45.generalising import Generalised
from decisiontree.c45.method import C45
from decisiontree.c45.ordering import Ordering
from decisiontree.c45.rules import rule_steps
from decisiontree.c45.selection import Selection
from decisiontree.core.attributes import is_unknown, text_of
from decisiontree.core.display import Displayed
from decisiontree.core.objects import Description, TrainingSet
from decisiontree.core.tests import Path
from decisiontree.core.tree import Leaf, Tree
from decisiontree.id3.classify import branch_shares, classify, classify_with_tokens, tokens
from decisiontree.id3.method import ID3, Method, ready
from decisiontree.id3.windowing import Round, windowing
from decisiontree.learning import grow_fast


@frozen
class Visit:
    """Some of the token at one node."""

    path: Path
    node: Tree
    token: float
    onward: tuple[tuple[int, float, float], ...]  # each branch taken, its share, and its token
    given: tuple[tuple[str | None, float], ...]  # at a leaf, what each class receives


@frozen
class TokenWorking(Displayed):
    tree: Tree
    description: tuple[tuple[str, str], ...]
    visits: tuple[Visit, ...]
    sums: tuple[tuple[str | None, float], ...]
    answer: str | None
    decimals: int


def explain_classifying(tree: Tree, description: Description, decimals: int = 3) -> TokenWorking:
    """The way that one object takes, or how its token divides (section 6)."""

    def visit(path: Path, node: Tree, token: float) -> Visit:
        if isinstance(node, Leaf):
            return Visit(path, node, token, (), tuple((c, token * s) for c, s in node.shares))
        shares = branch_shares(node, description.get(node.test.attribute.name))
        taken = np.flatnonzero(shares).tolist()
        return Visit(
            path, node, token, tuple((b, shares.item(b), token * shares.item(b)) for b in taken), ()
        )

    return TokenWorking(
        tree,
        tuple(
            (name, text_of(value)) for name, value in description.items() if not is_unknown(value)
        ),
        tuple(visit(*stop) for stop in tokens(tree, description)),
        tuple(classify_with_tokens(tree, description).items()),
        classify(tree, description),
        decimals,
    )


@frozen
class RulesWorking(Displayed):
    generalised: tuple[Generalised, ...]
    left_out: int
    selections: tuple[Selection, ...]
    ordering: Ordering
    decimals: int


def explain_rules(
    objects: TrainingSet,
    method: Method = C45,
    confidence: float = CONFIDENCE,
    seed: int = 0,
    decimals: int = 3,
    most: int | None = 20,
) -> RulesWorking:
    """The four steps of `rules`, with the generalising of the first `most` paths."""
    objects, method = ready(objects, method)
    *steps, ordering = rule_steps(grow_fast(objects, method), objects, confidence, seed)
    assert isinstance(ordering, Ordering)
    paths = tuple(step for step in steps if isinstance(step, Generalised))
    selections = tuple(step for step in steps if isinstance(step, Selection))
    return RulesWorking(
        paths[:most], len(paths) - len(paths[:most]), selections, ordering, decimals
    )


@frozen
class WindowingWorking(Displayed):
    objects: int
    rounds: tuple[Round, ...]


def explain_windowing(
    objects: TrainingSet, method: Method = ID3, **options: Any
) -> WindowingWorking:
    """Each round of `windowing`, whose options this takes."""
    return WindowingWorking(len(objects), windowing(objects, method, **options))
