"""From a tree to rules, in the four steps of C4.5rules (Quinlan, 1993, chapter 5)."""

from collections.abc import Iterator

from decisiontree.c45.bounds import CONFIDENCE
from decisiontree.c45.generalising import Generalised, drop_conditions, path_rules
from decisiontree.c45.ordering import Ordering, order_rules
from decisiontree.c45.ruleset import Rule
from decisiontree.c45.selection import Selection, choose_subset
from decisiontree.core.matching import matched
from decisiontree.core.objects import TrainingSet
from decisiontree.core.tree import Tree, tested


def rule_steps(
    tree: Tree, objects: TrainingSet, confidence: float = CONFIDENCE, seed: int = 0
) -> Iterator[Generalised | Selection | Ordering]:
    """A record for each path, then for each class, then the ordering, which has the rule set."""
    objects = matched(objects, tested(tree), objects.target.domain)
    rules: list[Rule] = []
    kept: list[Rule] = []
    for generalised in drop_conditions(path_rules(tree, least=1), objects, confidence):
        rules += [] if generalised.objection else [generalised.rule]
        yield generalised
    for label in objects.target.domain:
        selection = choose_subset([r for r in rules if r.label == label], label, objects, seed)
        kept += selection.kept
        yield selection
    yield order_rules(kept, objects)
