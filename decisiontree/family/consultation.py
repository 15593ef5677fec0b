"""A consultation, as in Expert-Ease: ask only what this object's path needs. The design is ours."""

from attrs import frozen

from decisiontree.c45.ruleset import RuleSet, holds
from decisiontree.core.attributes import Attribute
from decisiontree.core.objects import Description
from decisiontree.core.tests import Path
from decisiontree.core.tree import Decision, Tree, leaves
from decisiontree.id3.classify import tokens


@frozen
class Question:
    """What to ask next, and why: what holds so far, and the classes at stake."""

    attribute: Attribute
    so_far: Path
    classes: tuple[str, ...]


def next_question(model: Tree | RuleSet, answers: Description) -> Question | None:
    """None when there is enough to `classify`. An answer of None is "don't know".

    >>> next_question(figure_2, {"outlook": "rain"}).attribute.name
    'windy'
    >>> next_question(figure_2, {"outlook": "overcast"}) is None
    True
    """
    if isinstance(model, RuleSet):
        return _for_rules(model, answers)
    for path, node, _ in tokens(model, answers):
        if isinstance(node, Decision) and node.test.attribute.name not in answers:
            labels = dict.fromkeys(leaf.label for leaf in leaves(node))
            return Question(node.test.attribute, path, tuple(c for c in labels if c is not None))
    return None


def _for_rules(rule_set: RuleSet, answers: Description) -> Question | None:
    """Pursue the first rule that could still fire."""
    for rule in rule_set.rules:
        asked = tuple(c for c in rule.conditions if c.test.attribute.name in answers)
        if all(holds(condition, [answers])[0] for condition in asked):
            open_ = (c.test.attribute for c in rule.conditions if c not in asked)
            return next((Question(attribute, asked, (rule.label,)) for attribute in open_), None)
    return None
