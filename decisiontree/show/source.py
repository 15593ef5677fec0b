"""A tree or rule set as a Python program that needs nothing else, as EX-TRAN wrote Fortran.

Names and values enter the program only through `repr`, so they stay text whatever they hold.
"""

import re
from collections.abc import Iterator
from inspect import getsource
from pprint import pformat

from decisiontree.common import names, text
from decisiontree.data.door import door
from decisiontree.data.trees import require_savable
from decisiontree.family.rules.ruleset import RuleSet, vocabulary
from decisiontree.id3.classify import training_sizes
from decisiontree.id3.unknowns import ratios
from decisiontree.id3.values import ByValue, Condition, Leaf, Threshold, Tree
from decisiontree.show.web import asset

MOST_NESTING = 40  # Python allows 100 levels of indentation

IMPORTS = """
from __future__ import annotations

import unicodedata
from array import array
from difflib import SequenceMatcher
from functools import lru_cache
from warnings import warn

InputError = ValueError
"""
COPIED = (  # so that the program reads names and values by the very rules that we do
    *(names.match_names, names.same_names, names.is_misspelt, names.is_alike, names.compared),
    *(text.is_unknown, text.text_of, text.tidy, text.folded),
)


@door
def to_python(model: Tree | RuleSet) -> str:
    """Source code whose `classify(description)` agrees with ours, unknown values included."""
    attributes, classes = vocabulary(model)
    domains = {a.name: (a.values, a.blank, a.edges, a.marks, a.float32) for a in attributes}
    lines = _rules(model) if isinstance(model, RuleSet) else _tree(model)
    return "\n".join(
        [
            '"""A classifier written by decisiontree. Call classify({name: value, ...})."""',
            IMPORTS,
            "# For each class: its name, and the answer to give for it.",
            f"CLASSES = {dict(zip(classes, map(text.as_literal, classes)))!r}",
            "# For each attribute: its values (None if it is numeric), any value that means",
            "# unknown, the edges between its ranges, any numbers that mean unknown, and",
            "# whether its numbers were float32.",
            f"ATTRIBUTES = {pformat(domains, sort_dicts=False)}\n\n",
            *lines,
            "\n",
            asset("reading.py.txt"),
            *("\n" + _without_examples(getsource(function)) for function in COPIED),
        ]
    )


def _without_examples(source: str) -> str:
    return re.sub(r'\n\n +>>>.*?(?=\n +""")', "", source, flags=re.DOTALL)


def _holds(step: Condition) -> str:
    test, value = step.test, f"x[{step.test.attribute.name!r}]"
    if isinstance(test, ByValue):
        return f"{value} == {test.labels[step.branch]!r}"
    if isinstance(test, Threshold):
        return f"{value} {('<=', '>')[step.branch]} {test.threshold!r}"
    return f"{value} {('in', 'not in')[step.branch]} {test.values!r}"


def _rules(rule_set: RuleSet) -> Iterator[str]:
    yield "def classify(description):\n    x = read(description)"
    for rule in rule_set.rules:
        known = (f"x[{c.test.attribute.name!r}] is not None and " for c in rule.conditions)
        checks = (
            k * (not isinstance(c.test, ByValue)) + _holds(c)
            for k, c in zip(known, rule.conditions)
        )
        yield f"    if {' and '.join(checks) or True}:\n        return CLASSES[{rule.label!r}]"
    yield f"    return CLASSES[{rule_set.default!r}]"


def _tree(tree: Tree) -> Iterator[str]:
    require_savable(tree)
    yield asset("tokens.py.txt")
    parts = [tree]

    def body(tree: Tree, depth: int) -> Iterator[str]:
        indent, token = "    " * (depth + 1), f"t{depth}"
        if isinstance(tree, Leaf):
            for label, share in tree.shares:
                yield f"{indent}sums[{label!r}] += {token}" + f" * {share!r}" * (share != 1)
        elif depth == MOST_NESTING:
            yield f"{indent}part_{len(parts)}(x, sums, {token})"
            parts.append(tree)
        else:
            unknown = f"x[{tree.test.attribute.name!r}] is None"
            for branch, ratio in enumerate(ratios(training_sizes(tree))):
                taken = f"{ratio!r} if {unknown} else {_holds(Condition(tree.test, branch))}"
                yield f"{indent}if t{depth + 1} := {token} * ({taken}):"
                yield from body(tree.branches[branch], depth + 1)

    for number, part in enumerate(parts):
        yield "\n" * (1 + bool(number)) + f"def part_{number}(x, sums, t0):"
        yield from body(part, 0)
