"""Saving a tree as JSON, and loading it again. Loading checks everything and runs nothing.

The classes below are the format. Nodes are listed flat, each before its branches.
"""

import json
import math
from pathlib import Path
from typing import Any, Literal

from attrs import frozen

from decisiontree.core.attributes import Attribute
from decisiontree.core.counts import Counts
from decisiontree.core.errors import InputError, require
from decisiontree.core.tests import AttributeTest, ByValue, Subset, Threshold, width
from decisiontree.core.tree import (
    MAX_DEPTH,
    UNCOUNTED,
    Leaf,
    Part,
    Tree,
    assemble,
    classes_of,
    flatten,
)
from decisiontree.files.disk import Place, blaming, read_text, write

FORMAT = 1


@frozen
class SavedTest:
    attribute: int  # its place among the file's attributes
    threshold: float | None = None
    subset: tuple[str, ...] | None = None


@frozen
class SavedNode:
    """A decision if it has a test; otherwise a leaf, which is null if it has no answer."""

    counts: tuple[float, ...]
    test: SavedTest | None = None
    label: str | None = None
    proportions: tuple[float, ...] | None = None


@frozen
class Saved:
    format: int
    kind: Literal["tree"]
    classes: tuple[str, ...]
    attributes: tuple[Attribute, ...]
    nodes: tuple[SavedNode, ...] = ()


def save(model: Tree, path: Place) -> None:
    """Write a tree to a .json file. An old file is replaced whole, or not at all."""
    require(Path(path).suffix.lower() == ".json", f"{path}: a saved model's name ends in .json")
    write(path, to_json(model))


def load(path: Place) -> Tree:
    """Read what `save` wrote."""
    with blaming(path):
        return from_json(read_text(path))


def to_json(model: Tree) -> str:
    """One attribute or node on each line."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    def lines(value: Any) -> str:
        nested = isinstance(value, list | tuple) and value and isinstance(value[0], dict)
        return "[\n  " + ",\n  ".join(map(line, value)) + "\n ]" if nested else line(value)

    plain = _converter().unstructure(_saved(model))
    return "{\n" + ",\n".join(f' "{key}": {lines(value)}' for key, value in plain.items()) + "\n}\n"


def from_json(text: str) -> Tree:
    from cattrs import BaseValidationError, transform_error

    try:
        plain = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is damaged, or is not JSON: {error}") from None
    version = plain.get("format") if isinstance(plain, dict) else None
    require(
        type(version) is int and version > 0, "it is not a saved model: it has no format number"
    )
    require(
        version == FORMAT,
        f"it has format {version}, from a newer decisiontree than this one; please upgrade",
    )
    try:
        return _model(_converter().structure(plain, Saved))
    except BaseValidationError as error:
        raise InputError(f"it is damaged: {transform_error(error)[0]}") from None
    except InputError as error:
        raise InputError(f"it is damaged: {error}") from None


def _converter() -> Any:
    """cattrs, told to convert nothing: the number 1 is not the text "1"."""
    from cattrs import Converter

    def strictly(value: Any, kind: Any) -> Any:
        if type(value) is not kind and (kind, type(value)) != (float, int):
            raise TypeError
        if kind is float and not math.isfinite(value):
            raise ValueError
        return value.encode().decode() if kind is str else kind(value)  # no half characters

    def listing(value: Any, _: Any) -> tuple[str, ...]:
        return tuple(strictly(item, str) for item in strictly(value, list))

    converter = Converter(omit_if_default=True, forbid_extra_keys=True)
    for kind in (str, int, float):
        converter.register_structure_hook(kind, strictly)
    converter.register_structure_hook_func(lambda kind: kind == tuple[str, ...], listing)
    return converter


def _saved(tree: Tree) -> Saved:
    classes, places = classes_of(tree), dict[Attribute, int]()

    def weights(counts: Counts) -> tuple[float, ...]:
        require(counts.classes in ((), classes), "the nodes disagree about the classes; recount it")
        return counts.weights

    def saved_test(test: AttributeTest) -> SavedTest:
        place = places.setdefault(test.attribute, len(places))
        return SavedTest(place, getattr(test, "threshold", None), getattr(test, "values", None))

    def saved_node(part: Part) -> SavedNode:
        if not isinstance(part, Leaf):
            return SavedNode(weights(part[1]), saved_test(part[0]))
        if isinstance(part.answer, Counts):
            return SavedNode(weights(part.counts), proportions=weights(part.answer))
        return SavedNode(weights(part.counts), label=part.answer)

    nodes = tuple(map(saved_node, flatten(tree)))
    return Saved(FORMAT, "tree", classes, tuple(places), nodes)


def _model(saved: Saved) -> Tree:
    require(len(set(saved.classes)) == len(saved.classes), "a class is listed twice")
    for attribute in saved.attributes:
        require(attribute.blank in (None, *attribute.domain), "a blank is not among the values")
    parts = [_part(node, saved) for node in saved.nodes]
    awaited: list[int] = []  # how many branches each test on the present path still lacks
    for part in parts:
        awaited.append(0 if isinstance(part, Leaf) else width(part[0]))
        require(len(awaited) <= MAX_DEPTH + 1, f"it is over the limit of {MAX_DEPTH} levels deep")
        while awaited and not awaited[-1]:
            awaited.pop()
            awaited[-1:] = [lacking - 1 for lacking in awaited[-1:]]
    return assemble(parts)


def _part(node: SavedNode, saved: Saved) -> Part:
    counts = _counts(node.counts, saved) if node.counts else UNCOUNTED
    given = sum(part is not None for part in (node.test, node.label, node.proportions))
    require(given <= 1, "a node has more than one of a test, a label and proportions")
    if node.test:
        return _test(node.test, saved), counts
    if node.proportions is not None:
        require(any(node.proportions), "a leaf's proportions are all zero")
        return Leaf(_counts(node.proportions, saved), counts)
    require(node.label in (None, *saved.classes), f"{node.label!r} is not one of the classes")
    return Leaf(node.label, counts)


def _counts(weights: tuple[float, ...], saved: Saved) -> Counts:
    usable = len(weights) == len(saved.classes) and min(weights) >= 0 and sum(weights) < math.inf
    require(usable, f"{list(weights)} is not a count for each class")
    return Counts(saved.classes, weights)


def _test(test: SavedTest, saved: Saved) -> AttributeTest:
    require(0 <= test.attribute < len(saved.attributes), f"there is no attribute {test.attribute}")
    attribute = saved.attributes[test.attribute]
    misfit = f"a test does not fit the attribute {attribute.name!r}"
    if test.threshold is not None:
        require(attribute.numeric and test.subset is None, misfit)
        return Threshold(attribute, test.threshold)
    require(attribute.domain and set(test.subset or ()) <= set(attribute.domain), misfit)
    return ByValue(attribute) if test.subset is None else Subset(attribute, test.subset)
