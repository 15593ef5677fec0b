"""The questions that each topic asks about a table."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from decisiontree.c45.bounds import c45_bound
from decisiontree.c45.pruning import Pruner
from decisiontree.common.errors import InputError
from decisiontree.common.frozen import FrozenDict
from decisiontree.common.text import text_of
from decisiontree.data.training_set import TrainingSet
from decisiontree.equations import counts, entropy, gain
from decisiontree.family.rules.generalising import path_rules
from decisiontree.homework import slips
from decisiontree.homework.checking import BLANK, RIGHT, UNREAD, Verdict
from decisiontree.homework.question import Answers, Question, numeric, theirs, word
from decisiontree.homework.slips import Quantity, remembered
from decisiontree.homework.trees import TIED, mark_tree
from decisiontree.homework.written import read_tree, typed_cut
from decisiontree.id3.classify import classify_with_tokens
from decisiontree.id3.values import Decision, Threshold
from decisiontree.learning import grow
from decisiontree.show.document import Paragraph, Table
from decisiontree.show.tables import objects_table
from decisiontree.show.words import amount, fixed
from decisiontree.working.by_hand import split_at, sprout
from decisiontree.working.pruning import PruningWorking, explain_pruning

tree_of = remembered(grow)


@remembered
def testable(table: TrainingSet) -> tuple[str, ...]:
    columns = zip(table.names, table.cells)
    return tuple(name for name, column in columns if len(set(column[~np.isnan(column)])) > 1)


def nominal(table: TrainingSet) -> list[str]:
    return [name for name in testable(table) if table.attribute(name).domain]


def widest(table: TrainingSet) -> str:
    """A choice of attribute that does not give away the root."""
    return max(nominal(table), key=lambda name: len(table.attribute(name).domain))


def on_gain(table: TrainingSet) -> Iterator[Question]:
    bits = entropy(table)
    yield numeric("gain", "entropy", "The entropy of the class, in bits.", slips.of_entropy(table))
    gains = {name: slips.of_gain(table, name) for name in testable(table)}

    def of(name: str) -> Question:
        prompt = f"The gain of {name}{', at its best threshold' * table.attribute(name).numeric}."
        return numeric(
            "gain",
            f"gain {name}",
            prompt,
            gains[name],
            lambda a: gains[name].value - bits + theirs(a, "entropy", bits),
        )

    def leaders(answers: Answers) -> list[str]:
        own = {name: theirs(answers, f"gain {name}", q.value) for name, q in gains.items()}
        return [name for name in own if own[name] > max(own.values()) - TIED]

    yield from map(of, gains)
    prompt = "The attribute that ID3 tests at the root."
    yield Question(
        "gain",
        "root",
        prompt,
        " or ".join(leaders({})),
        lambda text, a: word(text, table.names, leaders({}), leaders(a)),
    )


@remembered
def one_branch(table: TrainingSet) -> tuple[str, str, str] | None:
    """An attribute and a value whose objects are mixed, and another attribute to score there.

    We take the first whose slips would show, trying each branch's best attribute first.
    """
    first = None
    for name, value in ((n, v) for n in nominal(table) for v in table.attribute(n).domain):
        here = table.where({name: value})
        if len(here) > 3 and here.counts.errors:
            gains = {other: slips.of_gain(here, other, table) for other in testable(here)}
            for other in sorted(gains, key=lambda other: -round(gains[other].value, 6)):
                if gains[other].clear:
                    return name, value, other
                first = first or (name, value, other)
    return first


def on_tree(table: TrainingSet) -> Iterator[Question]:
    if branch := one_branch(table):
        name, value, other = branch
        prompt = f"Among the objects with {name} = {value} alone, the gain of {other}."
        yield numeric(
            "tree", "below", prompt, slips.of_gain(table.where({name: value}), other, table)
        )
    lines = "\n".join(
        f"{', '.join(map(str, r.conditions))}: {r.label}" for r in path_rules(tree_of(table))
    )
    prompt = "ID3's whole tree. Write a line for each leaf, as: name = value, name = value: class"
    yield Question(
        "tree",
        "tree",
        prompt,
        lines,
        lambda text, a: mark_tree(text, table, a.get("root", "")),
        points=4,
    )


def on_ratio(table: TrainingSet) -> Iterator[Question]:
    if not nominal(table):
        return
    iv = slips.of_split_info(table, name := widest(table))

    def carry(answers: Answers) -> float:
        return theirs(answers, f"gain {name}", gain(table, name)) / (
            theirs(answers, "iv", iv.value) or 1
        )

    yield numeric("ratio", "iv", f"The split information IV of {name}.", iv)
    yield numeric(
        "ratio", "ratio", f"The gain ratio of {name}.", slips.of_gain_ratio(table, name), carry
    )


def on_gini(table: TrainingSet) -> Iterator[Question]:
    index = slips.of_gini(table)
    yield numeric("gini", "gini", "The Gini index of the class.", index)
    if not nominal(table):
        return
    left = slips.of_weighted_gini(table, name := widest(table))
    prompt = f"The weighted Gini index of {name}, with a branch for each value."
    yield numeric("gini", "weighted gini", prompt, left)
    yield numeric(
        "gini",
        "gini gain",
        f"The Gini gain of {name}.",
        slips.of_gini_gain(table, name),
        lambda a: theirs(a, "gini", index.value) - theirs(a, "weighted gini", left.value),
    )


def on_threshold(measured: TrainingSet) -> Iterator[Question]:
    name, tree = measured.names[0], tree_of(measured)
    if not (isinstance(tree, Decision) and isinstance(tree.test, Threshold)):
        return

    def gain_at(text: str) -> float | None:
        cut = typed_cut(text, measured.numbers(measured.attributes[0]))
        return None if cut is None else gain(counts(measured, name, cut))

    def marked(text: str, answers: Answers) -> Verdict:
        if (gained := gain_at(text)) is None:
            return UNREAD if text else BLANK
        return (
            RIGHT if gained > gain(measured, name) - TIED else Verdict(0, "Another cut gains more.")
        )

    given = (
        Paragraph(f"These objects are described by {name} alone."),
        objects_table(measured, range(len(measured))),
    )
    yield Question(
        "threshold",
        "cut",
        f"The threshold on {name} with the highest gain.",
        text_of(tree.test.threshold),
        marked,
        given=given,
    )
    yield numeric(
        "threshold",
        "cut gain",
        "Its gain.",
        slips.of_gain(measured, name),
        lambda a: gain_at(a.get("cut", "")),
    )


def with_a_blank(table: TrainingSet) -> tuple[TrainingSet, str]:
    """The table with the last object's value of one attribute unknown."""
    name = widest(table)
    return table.with_value(len(table) - 1, name, None), name


@remembered
def stranger(table: TrainingSet) -> Mapping[str, str]:
    """An object of which one value is known, chosen so that its token must divide."""
    tree, first = tree_of(table), table.target.domain[0]
    options = [{name: value} for name in nominal(table) for value in table.attribute(name).domain]
    prior = table.counts[first] / table.counts.total

    def interest(description: dict[str, str]) -> float:
        share = classify_with_tokens(tree, description)[first]
        return round(min(share, 1 - share, abs(share - prior)), 6)

    return FrozenDict(max(options, key=interest))


def on_unknown(table: TrainingSet) -> Iterator[Question]:
    if not nominal(table):
        return
    (blanked, name), known, first = with_a_blank(table), stranger(table), table.target.domain[0]
    prompt = (
        f"If {name} of object {len(table)} were unknown, the gain of {name} as C4.5 computes it."
    )
    yield numeric("unknown", "c45 gain", prompt, slips.of_c45_gain(blanked, name))

    def by_their_tree(answers: Answers) -> float | None:
        with suppress(InputError):
            return classify_with_tokens(read_tree(answers.get("tree", ""), table)[0], known)[first]
        return None

    facts = ", ".join(f"{k} = {v}" for k, v in known.items())
    prompt = (
        f"A new object has {facts}, and nothing else is known. "
        f"The share of its token that ID3's tree gives to {first}."
    )
    yield numeric(
        "unknown",
        "token",
        prompt,
        Quantity(classify_with_tokens(tree_of(table), known)[first]),
        by_their_tree,
    )


@remembered
def pruning_of(table: TrainingSet) -> PruningWorking:
    """The working for a tree that has only one test."""
    return explain_pruning(split_at(sprout(table), table, "", nominal(table)[-1]), table)


def on_pruning(table: TrainingSet) -> Iterator[Question]:
    if not nominal(table):
        return
    pruner = Pruner()
    step = pruning_of(table).steps[-1].weighing
    ends = [branch.counts for branch in step.subtree.branches if branch.counts.total]
    bounds = {(c.errors, c.total): c45_bound(c.errors, c.total) for c in (*ends, table.counts)}
    given = (
        Paragraph(
            f"Take the tree that tests {nominal(table)[-1]} and nothing else. "
            "For a leaf with E errors in N objects, C4.5 predicts N × U(E, N) errors. "
            "It prunes unless the one leaf has over 0.1 more predicted errors."
        ),
        Table(
            ("E", "N", "U(E, N)"),
            tuple((amount(e), amount(n), fixed(u, 3)) for (e, n), u in sorted(bounds.items())),
        ),
    )
    slack, why = (
        table.counts.total / 2000 + slips.ROUNDING,
        "This leaves out N. A leaf has N × U predicted errors.",
    )
    rates = sum(bounds[c.errors, c.total] for c in ends)
    kept, cut = (
        Quantity(step.as_subtree, ((why, rates),), slack),
        Quantity(step.as_leaf, ((why, step.as_leaf / table.counts.total),), slack),
    )
    yield numeric(
        "pruning", "subtree", "The predicted errors of its leaves together.", kept, given=given
    )
    yield numeric("pruning", "leaf", "The predicted errors of one leaf in its place.", cut)

    def decision(answers: Answers) -> list[str]:
        costs = theirs(answers, "subtree", kept.value), theirs(answers, "leaf", cut.value)
        return ["keep"] if pruner.verdict(*costs, np.inf) == "keep" else ["prune"]

    def marked(text: str, answers: Answers) -> Verdict:
        text = re.sub(r"(?i)^\s*(do not|don['’]t) prune|\bkept", "keep", text)
        text = re.sub(r"(?i)\bpruned", "prune", text)
        return word(text, ("prune", "keep"), decision({}), decision(answers))

    clear = abs(cut.value - kept.value - 0.05) > 0.15
    yield Question(
        "pruning",
        "verdict",
        "Prune, or keep?",
        decision({})[0],
        marked,
        clear=clear,
    )
