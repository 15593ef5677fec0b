"""Reading new objects by the attributes of old ones: columns match by name, values by spelling."""

import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, TypeAlias

import numpy as np
from attrs import evolve

from decisiontree.common.errors import not_found, require
from decisiontree.data.arrays import Array
from decisiontree.data.coding import Coding
from decisiontree.data.training_set import TrainingSet
from decisiontree.id3.values import Attribute, Description

# A training set, a list of objects, or columns by name (which a pandas frame is too).
Objects: TypeAlias = TrainingSet | Sequence[Description] | Mapping[str, Any]


def recode(codes: Array, old: Attribute, new: Attribute) -> Array:
    """A column encoded for one attribute, encoded for another."""
    if old == new:
        return codes
    distinct, places = np.unique(codes, return_inverse=True)
    values = map(Coding(old).decode, distinct.tolist())
    return np.array(list(map(Coding(new).encode, values)))[places]


def encoded(values: Any, attribute: Attribute) -> Array:
    """A column of raw values, encoded."""
    dtype = getattr(values, "dtype", None)
    if attribute.numeric and isinstance(dtype, np.dtype) and dtype.kind in "fiu":
        return np.asarray(values, dtype=float)
    cells = values.tolist() if hasattr(values, "tolist") else values
    kinds, encode = set(map(type, cells)), Coding(attribute).encode
    require(not any(issubclass(k, Mapping) for k in kinds), "only classify takes masses on values")
    if bool in kinds and len(kinds) > 1:  # a dict would take True for 1
        return np.array(list(map(encode, cells)))
    codes = {cell: encode(cell) for cell in set(cells)}
    return np.fromiter(map(codes.__getitem__, cells), float, len(cells))


def column_of(data: Objects, attribute: Attribute) -> Array:
    """The column of that name, encoded for this attribute."""
    name = attribute.name
    if isinstance(data, Sequence):
        return encoded([description.get(name) for description in data], attribute)
    if isinstance(data, TrainingSet):
        return recode(data.column(name), data.attribute(name), attribute)
    keys = {str(key): key for key in data}
    if name not in keys:
        raise not_found("column", name, keys)
    return encoded(data[keys[name]], attribute)


def described(description: Description, attributes: Iterable[Attribute]) -> Description:
    """One object's values of these attributes, each spelt as its attribute spells it."""
    return {a.name: _spelt(description.get(a.name), Coding(a)) for a in attributes}


def _spelt(value: Any, coding: Coding) -> Any:
    if not isinstance(value, Mapping):
        return coding.decode(coding.encode(value))
    name, masses = coding.attribute.name, dict[frozenset[Any], float]()
    usable = math.isclose(sum(value.values()), 1) and min(value.values()) >= 0
    require(usable, f"the masses for {name!r} must add up to 1, and none may be negative")
    for values, mass in value.items():
        members = values if isinstance(values, tuple | frozenset) else (values,)
        require(members, f"a mass for {name!r} is on no value at all")
        spelt = frozenset(coding.decode(coding.code_of(member)) for member in members)
        masses[spelt] = masses.get(spelt, 0) + mass
    return masses


def length(data: Objects) -> int:
    """How many objects there are."""
    if not isinstance(data, Mapping):
        return len(data)
    sizes = {
        len(c) if isinstance(c, Sized) and not isinstance(c, str) else -1 for c in data.values()
    }
    require(
        len(sizes) == 1 and -1 not in sizes,
        "expected columns of one length; for one object, use classify",
    )
    return sizes.pop()


def matched(
    objects: TrainingSet, attributes: Iterable[Attribute], classes: Sequence[str]
) -> TrainingSet:
    """The objects as a tree with these attributes and classes sees them. New classes come last."""
    old = Coding(Attribute(objects.target.name, classes))
    new = [label for label in objects.target.domain if np.isnan(old.encode(label))]
    target = Attribute(objects.target.name, (*classes, *new))
    if target != objects.target:
        codes = recode(objects.classes, objects.target, target)
        objects = evolve(objects, target=target, classes=codes)
    for attribute in attributes:
        if attribute not in objects.attributes:
            objects = objects.with_column(attribute, column_of(objects, attribute))
    return objects
