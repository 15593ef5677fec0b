"""However the counts are gathered, the tree is the same."""

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import decisiontree as dt
from decisiontree.scaling import value_lists
from decisiontree.scaling.gini import expected_gini
from decisiontree.scaling.sprint import attribute_lists, divide_lists
from tests.support import WEATHER, random_table, training_sets

METHODS = st.sampled_from(
    [
        dt.ID3,
        dt.C45,
        dt.SLIQ,
        dt.GAIN_RATIO,
        dt.tuned(dt.C45, min_cases=5),
        evolve(dt.ID3, relevance=dt.ChiSquareStop(0.9), criterion=dt.by_chi_square),
        evolve(dt.ID3, spread=dt.bayesian, send=dt.bayesian, leaf=dt.majority_or_null_leaf),
        evolve(
            dt.ID3,
            spread=dt.most_common,
            send=dt.most_common,
            stops=(dt.MaxDepth(2), *dt.ID3.stops),
        ),
        evolve(dt.ID3, cut_by=dt.by_gain_ratio, criterion=dt.by_gain_ratio),
    ]
)


@given(training_sets(), METHODS)
@settings(max_examples=400)
def test_a_level_at_a_time_grows_the_same_tree(objects, method):
    assert dt.same_tree(dt.grow_by_levels(objects, method), tree := dt.grow(objects, method))
    assert dt.same_tree(dt.learn(objects, method), method.prune(tree, objects))


@pytest.mark.parametrize("method", [dt.ID3, dt.C45, dt.SLIQ], ids=lambda method: method.name)
@pytest.mark.parametrize("seed", range(6))
def test_blocks_and_batches_change_nothing(method, seed, monkeypatch):
    objects = random_table(seed, rows=300)
    objects = evolve(objects, weights=objects.weights * (np.arange(300) % 7 > 0))
    for name in ("BLOCK_CELLS", "BATCH_CELLS", "WORTH_A_BATCH", "WELL_FILLED"):
        monkeypatch.setattr(value_lists, name, 1)
    assert dt.same_tree(dt.grow_by_levels(objects, method), dt.grow(objects, method))


def test_a_column_with_a_value_for_every_few_objects():
    random = np.random.default_rng(0)
    groups = np.arange(1500) // 3
    rows = zip(groups, random.random(1500), groups % 5 + (random.random(1500) < 0.3))
    objects = dt.from_records({"g": f"g{g}", "x": x, "c": f"k{c}"} for g, x, c in rows)
    assert dt.grow_by_levels(objects) == dt.grow(objects)


@given(training_sets(), METHODS, st.integers(1, 5))
def test_sprint_grows_the_same_tree_for_any_number_of_shards(objects, method, shards):
    assert dt.same_tree(dt.grow_by_lists(objects, method, shards), dt.grow(objects, method))


@given(training_sets(), st.integers(1, 4))
def test_sprints_lists_are_still_sorted_at_every_node(objects, shards):
    waiting = [(dt.grow(objects, dt.SLIQ), attribute_lists(objects, shards))]
    while waiting:
        tree, lists = waiting.pop()
        for parts in lists:
            values = np.concatenate([shard.values for shard in parts])
            assert np.array_equal(values, np.sort(values), equal_nan=True)
        if isinstance(tree, dt.Decision):
            waiting += zip(tree.branches, divide_lists(lists, tree.test, objects, dt.SLIQ))


def test_gini_on_table_1():
    root = dt.explain(WEATHER, dt.SLIQ).nodes[0]
    assert dt.gini(WEATHER) == pytest.approx(45 / 98)
    assert root.choice.test == dt.Subset(WEATHER.attribute("outlook"), ("overcast",))
    ranked = sorted((expected_gini(c.known), c.test.attribute.name) for c in root.choice.candidates)
    assert ranked[:2] == [(pytest.approx(5 / 14), "outlook"), (pytest.approx(18 / 49), "humidity")]


def test_description_length_keeps_the_concept_and_prunes_the_noise():
    noisy = dt.corrupt(clean := dt.datasets.monks(3), 0.1, ["class"])
    assert dt.predict(dt.learn(noisy, dt.SLIQ), clean) == clean.labels
    assert dt.predict(dt.grow(noisy, dt.SLIQ), clean) != clean.labels
    assert dt.learn(noisy, dt.SPRINT) == dt.learn(noisy, dt.SLIQ)
