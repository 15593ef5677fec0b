"""A rule set: an ordered list of rules, and a class for the objects that none of them covers."""

import re

import numpy as np
from attrs import evolve, field, frozen

from decisiontree.core.arrays import Array
from decisiontree.core.attributes import Attribute
from decisiontree.core.display import Displayed
from decisiontree.core.errors import InputError, not_found, require
from decisiontree.core.matching import Objects, column_of, length
from decisiontree.core.objects import Description, TrainingSet
from decisiontree.core.tests import ByValue, Condition, Threshold


@frozen
class Rule(Displayed):
    """If every condition holds, the class is `label`. A condition on an unknown value is false.

    >>> print(Rule.of(weather, {"outlook": "rain", "windy": True}, "N"))
    if outlook = rain and windy = true then N
    """

    conditions: tuple[Condition, ...] = field(converter=tuple[Condition, ...])
    label: str
    error: float | None = None  # the pessimistic rate; a rule made or edited by hand has none

    @staticmethod
    def of(objects: TrainingSet, conditions: Description, label: str) -> "Rule":
        """A rule by hand. For a numeric attribute write "<= 75" or "> 75"."""
        if label not in objects.target.domain:
            raise not_found("class", label, objects.target.domain)
        made = (_condition(objects.attribute(name), value) for name, value in conditions.items())
        return Rule(tuple(made), label)

    def without(self, name: str) -> "Rule":
        """The rule with no condition on this attribute."""
        names = [condition.test.attribute.name for condition in self.conditions]
        if name not in names:
            raise not_found("condition on", name, names)
        return Rule(tuple(c for c, on in zip(self.conditions, names) if on != name), self.label)

    def covers(self, data: Objects) -> Array:
        """For each object, whether the rule fires."""
        covered = np.ones(length(data), bool)
        for condition in self.conditions:
            covered &= holds(condition, data)
        return covered


@frozen
class RuleSet(Displayed):
    """The first rule that fires gives the class. Rules are numbered from 1, as they print."""

    rules: tuple[Rule, ...] = field(converter=tuple[Rule, ...])
    default: str
    classes: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        for label in {self.default, *(rule.label for rule in self.rules)} - set(self.classes):
            raise not_found("class", label, self.classes)

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """Those that some rule tests."""
        return tuple(dict.fromkeys(c.test.attribute for r in self.rules for c in r.conditions))

    def rule(self, number: int) -> Rule:
        require(1 <= number <= len(self), f"the rules are numbered from 1 to {len(self)}")
        return self.rules[number - 1]

    def replacing(self, number: int, *new: Rule) -> "RuleSet":
        """A new rule set with these rules, or none, in the place of one."""
        self.rule(number)
        return evolve(self, rules=(*self.rules[: number - 1], *new, *self.rules[number:]))

    def first_to_fire(self, data: Objects) -> Array:
        """For each object, the place of the rule that decides it; past the end for the default."""
        first = np.full(length(data), len(self))
        for place, rule in reversed(list(enumerate(self.rules))):
            first[rule.covers(data)] = place
        return first

    def predict(self, data: Objects) -> tuple[str | None, ...]:
        labels = np.array([*(rule.label for rule in self.rules), self.default], dtype=object)
        return tuple(labels[self.first_to_fire(data)].tolist())


def holds(condition: Condition, data: Objects) -> Array:
    column = column_of(data, condition.test.attribute)
    return np.asarray(condition.test.outcomes(column) == condition.branch)


def _condition(attribute: Attribute, value: object) -> Condition:
    if not attribute.numeric:
        return Condition(ByValue(attribute), int(attribute.code_of(value)))
    if not (parts := re.fullmatch(r"\s*(<=|>)\s*([-+.\d]\S*)\s*", str(value))):
        raise InputError(f"a condition on {attribute.name!r} is like '<= 75' or '> 75'")
    return Condition(Threshold(attribute, attribute.encode(parts[2])), int(parts[1] == ">"))
