"""CLS, ACLS, ASSISTANT and the smallest tree."""

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given

import decisiontree as dt
from decisiontree.data.counting import everything
from decisiontree.data.trees import tested
from decisiontree.family.members import METHODS
from decisiontree.id3.subsets import value_against_rest
from decisiontree.id3.values import nodes
from tests.support import DATA, WEATHER, exactly, needs_data, right, root_name, training_sets


@pytest.mark.parametrize(
    ("cost", "values"), [(0, [5, 4, 2, 0]), (0.1, [5, 5, 3.9, 3.2]), (0.5, [5, 5, 5, 5])]
)
def test_the_cost_of_cls_best_plan_at_each_depth(cost, values):
    methods = [dt.cls(depth, cost) for depth in range(4)]
    assert [m.choose.value(everything(WEATHER), m) for m in methods] == pytest.approx(values)


def test_cls_solves_a_parity_problem_that_misleads_gain():
    objects = dt.datasets.parity(2, irrelevant=3).only(["x1", "x2", "x3", "b1", "b2"])
    tree = dt.grow(objects, dt.CLS)
    assert (dt.size(tree), right(tree, objects), dt.size(dt.grow(objects))) == (7, 32, 63)


def test_cls_avoids_a_dear_attribute_and_a_dear_mistake():
    assert "outlook" not in {a.name for a in tested(dt.grow(WEATHER, dt.cls(2, {"outlook": 9})))}
    assert dt.grow(WEATHER, dt.cls(2, 9, {("N", "P"): 5})).label == "N"


@pytest.mark.parametrize("method", [dt.cls(9), dt.SMALLEST], ids=["cls", "smallest"])
def test_a_search_too_large_is_refused(method):
    with pytest.raises(dt.InputError, match="too long"):
        dt.grow(dt.datasets.parity(13), method)


@given(training_sets())
def test_acls_is_id3_and_ignores_any_increasing_recoding(objects):
    numeric = np.array([[attribute.numeric] for attribute in objects.attributes])
    recoded = evolve(objects, cells=np.where(numeric, objects.cells**3 + 7, objects.cells))
    tree = dt.grow(objects, dt.ACLS)
    assert tree == dt.grow(objects, dt.ID3)
    assert [n.counts for n in nodes(tree)] == [n.counts for n in nodes(dt.grow(recoded, dt.ACLS))]


def test_assistant_starts_with_overcast_against_the_rest():
    choice = dt.explain(WEATHER, dt.ASSISTANT).nodes[0].choice
    assert choice.test == dt.Subset(WEATHER.attribute("outlook"), ("overcast",))
    assert choice.candidates[0].gain == exactly(0.226000)


def test_assistants_selection_is_a_subset():
    assert dt.good_examples(WEATHER) == WEATHER.take([row for row in range(14) if row != 5])


def test_figure_2_is_the_only_smallest_tree():
    whole = dt.explain(WEATHER, dt.SMALLEST)
    assert whole.tree == dt.grow(WEATHER)
    assert not any(getattr(node.choice, "tied", ()) for node in whole.nodes)


def flipped(row):
    return WEATHER.with_value(row, "class", "N" if WEATHER.labels[row] == "P" else "P")


def test_the_smallest_tree_after_each_flip_and_false_that_id3_finds_it():
    trees = [dt.grow(flipped(row), dt.SMALLEST) for row in range(14)]
    assert list(map(dt.size, trees)) == [13, 10, 12, 10, 11, 8, 11, 9, 10, 13, 9, 11, 12, 10]
    assert all(right(tree, flipped(row)) == 14 for row, tree in enumerate(trees))
    assert (root_name(trees[2]), dt.size(dt.grow(flipped(2)))) == ("outlook", 16)


def test_a_search_through_hundreds_of_thresholds_is_refused():
    stripes = dt.from_records({"x": n / 2, "class": "PN"[n % 2]} for n in range(600))
    with pytest.raises(dt.InputError, match="at most 100 thresholds"):
        dt.grow(stripes, dt.SMALLEST)


def test_the_smallest_binary_trees():
    binary = evolve(dt.SMALLEST, nominal=value_against_rest)
    assert [dt.size(dt.grow(objects, binary)) for objects in (WEATHER, flipped(2))] == [9, 11]


@pytest.mark.parametrize("name", METHODS)
def test_each_member_works_with_every_command(run, name):
    grown = run(
        "grow", "golf", "--method", name, "-o", "t.json", "-o", "t.svg", "-o", "t.py"
    ).stdout
    assert grown.startswith(dt.to_text(dt.load("t.json")))
    assert METHODS[name].name in run("explain", "golf", "--method", name).stdout
    assert "Accuracy" in run("evaluate", "golf", "--method", name, "--folds", 2).stdout
    assert "Wrote" in run("explain", "golf", "--method", name, "-o", "w.html").stderr


@needs_data
@pytest.mark.parametrize("name", METHODS)
def test_each_member_beats_the_majority_on_real_data(name):
    result = dt.holdout(
        dt.read(DATA / ("car.arff" if name == "smallest" else "vote.arff")), METHODS[name]
    )
    assert result.accuracy > result.baseline + 0.1
