"""Tables, strategies and helpers that several tests use."""

import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import strategies as st

import decisiontree as dt

ROOT = Path(__file__).parents[1]
INPUTS = ROOT / "tests/files/inputs"
WEATHER = dt.datasets.load("weather")
GOLF = dt.datasets.load("golf")
P, N = dt.Leaf("P"), dt.Leaf("N")
AWKWARD = ["<b>", "&lt;", "$$$", "a_b", "[red]", "C:\\new\\N", 'it\'s "x"', "a|b", "50%", "#{~^}"]

# A folder of public data sets, which are not ours to ship: see lectures/reference/results.md.
DATA = Path(os.environ.get("DECISIONTREE_DATA", "/nowhere"))
PUBLIC = sorted(DATA.glob("*.arff"))
needs_data = pytest.mark.skipif(not PUBLIC, reason="DECISIONTREE_DATA names no folder of data sets")


def need(found, what):
    """Skip without an outside program, except where every test is meant to run."""
    if not found:
        (pytest.fail if os.environ.get("DECISIONTREE_ALL_TOOLS") else pytest.skip)(f"needs {what}")
    return found


def program(name):
    return need(shutil.which(name), f"{name} on the PATH")


def exactly(value):
    """Equal to six decimals."""
    return pytest.approx(value, abs=5.1e-7)


def on(name, *branches):
    """A test of the weather, written by hand."""
    return dt.Decision(dt.ByValue(WEATHER.attribute(name)), branches)


FIGURE_2 = on("outlook", on("humidity", N, P), P, on("windy", N, P))


def choice_at_root(objects, method):
    return dt.explain(objects, method, depth=0).nodes[0].choice


def root_name(tree):
    return tree.test.attribute.name


def right(tree, objects):
    """How many objects the tree gets right."""
    return sum(a == b for a, b in zip(dt.predict(tree, objects), objects.labels, strict=True))


def awkward_table():
    rows = [{"<i>a_$b$\\": word, "n": i % 3, "[c]|": word + "!"} for i, word in enumerate(AWKWARD)]
    return dt.from_records(rows * 2)


def svg_texts(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text.strip() for text in texts]


def random_table(seed, rows=None, unknown=None, weights=None):
    """A table with ties, unknowns, unused values and up to ten classes. The class is learnable."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.choice([8, 15, 30, 60, 150, 400]))
    classes = int(random.choice([2, 2, 3, 4, 10]))
    unknown = random.choice([0, 0, 0.05, 0.3]) if unknown is None else unknown
    attributes, columns, signal = [], [], np.zeros(rows)
    for i in range(random.integers(1, 7)):
        values = int(random.choice([2, 2, 3, 5, 12, 60]))
        column = random.integers(values, size=rows)
        signal += random.integers(classes, size=values)[column] * (random.random() < 0.3)
        signal += column * classes // values * (random.random() < 0.4)
        if random.random() < 0.5:
            attributes.append(dt.Attribute(f"x{i}"))
            column = (column - 3) / random.choice([1, 4, 10])
        else:
            names = [f"v{v}" for v in range(values + random.integers(2))]
            attributes.append(dt.Attribute(f"a{i}", names))
        if columns and random.random() < 0.15:  # a copy, which ties
            attributes[-1], column = dt.Attribute(f"c{i}", attributes[0].values), columns[0]
        columns.append(column)
    cells = np.where(random.random((len(columns), rows)) < unknown, np.nan, columns)
    noisy = random.random(rows) < random.choice([0, 0.1, 0.3])
    labels = np.where(noisy, random.integers(classes, size=rows), signal % classes)
    weighted = random.random() < 0.2 if weights is None else weights
    heft = random.choice([0.5, 1, 2, 3.25], rows) if weighted else np.ones(rows)
    target = dt.Attribute("class", [f"k{k}" for k in range(classes + random.integers(2))])
    return dt.TrainingSet(tuple(attributes), target, cells, labels, heft, f"random-{seed}")


def training_sets(**fixed):
    sizes = st.integers(1, 60)
    return st.builds(lambda s, n: random_table(s, n, **fixed), st.integers(0, 10**6), sizes)
