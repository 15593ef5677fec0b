"""The tables of other books. Only Zhou's printed figures were checked against the book."""

import csv
import re
from pathlib import Path

import pytest
from attrs import evolve

import decisiontree as dt
from tests.support import choice_at_root, exactly, right, root_name

FIGURES = list(
    csv.DictReader(Path(__file__).with_name("books.csv").read_text("utf-8").splitlines())
)
WHERE = {"Sunny": {"Outlook": "Sunny"}, "无房": {"有自己的房子": "否"}, "清晰": {"纹理": "清晰"}}
EQUATIONS = {
    "gain": dt.gain,
    "info": dt.expected_information,
    "split info": dt.split_info,
    "IV": dt.split_info,
    "ratio": dt.gain_ratio,
    "midpoint": lambda objects, name: dt.grow(objects.only([name])).test.threshold,
}


def computed(table, quantity):
    objects = dt.datasets.load(table, keep=["编号"] * ("(ID)" in quantity))
    if quantity == "entropy":
        return dt.entropy(objects)
    equation, name, branch = re.fullmatch(r"(.*)\((.*)\)\|?(.*)", quantity).groups()
    return EQUATIONS[equation](objects.where(WHERE.get(branch, {})), name.replace("ID", "编号"))


@pytest.mark.parametrize(
    "figure",
    [f for f in FIGURES if f["table"] not in ("watermelon-unknowns", "watermelon-train")],
    ids=lambda figure: f"{figure['table']} {figure['quantity']}",
)
def test_a_books_figure(figure):
    value = computed(figure["table"], figure["quantity"])
    assert value == exactly(float(figure["exact"]))
    assert not figure["printed"] or abs(value - float(figure["printed"])) < 0.001


def test_zhou_scales_gain_by_the_known_fraction_as_c45_does():
    melons = dt.datasets.load("watermelon-unknowns")
    expected = [float(f["exact"]) for f in FIGURES if f["table"] == melons.name]
    assert [c.gain for c in choice_at_root(melons, dt.C45).candidates] == exactly(expected)


def test_zhous_pruning_example():
    training, validation = map(dt.datasets.load, ("watermelon-train", "watermelon-validation"))
    his_ties = evolve(dt.ID3, prefer=("脐部", "色泽", "根蒂", "纹理"))
    tree = dt.grow(training, his_ties)
    after = dt.reduced_error_prune(tree, validation)
    before = dt.grow(training, evolve(his_ties, choose=dt.PrePruning(validation)))
    expected = [float(f["exact"]) for f in FIGURES if f["table"] == training.name]
    assert [100 * right(t, validation) / 7 for t in (tree, after)] == exactly(expected)
    assert (root_name(before), dt.depth(before), right(before, validation)) == ("脐部", 1, 5)


def test_height_hair_and_eyes():
    people = dt.datasets.load("height-hair-eyes")
    equations = (dt.expected_information, dt.gain, dt.split_info, dt.gain_ratio)
    assert dt.entropy(people) == exactly(0.954434)
    assert [[f(people, name) for f in equations] for name in people.names] == [
        exactly([0.951205, 0.003229, 0.954434, 0.003383]),
        exactly([0.500000, 0.454434, 1.405639, 0.323294]),
        exactly([0.606844, 0.347590, 0.954434, 0.364184]),
    ]
    assert (root_name(dt.grow(people)), dt.size(dt.grow(people))) == ("hair", 6)
    assert root_name(dt.grow(people, dt.GAIN_RATIO)) == "eyes"


@pytest.mark.parametrize(
    ("table", "branch", "ways"),
    [("restaurant", {"Pat": "Full"}, 5), ("watermelon", {"纹理": "清晰"}, 3)],
)
def test_the_books_ties(table, branch, ways):
    assert 1 + len(choice_at_root(dt.datasets.load(table).where(branch), dt.ID3).tied) == ways
