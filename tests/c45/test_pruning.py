import pytest

import decisiontree as dt
from decisiontree.c45.bounds import release_8_z
from decisiontree.c45.pruning import Pruner
from tests.support import FIGURE_2, WEATHER, N, P, exactly, on, right

BOUNDS = {  # (errors, cases): Wilson's, the binomial, and Release 8's
    (0, 1): (0.312685, 0.750000, 0.750000),
    (0, 2): (0.185315, 0.500000, 0.500000),
    (0, 3): (0.131677, 0.370039, 0.370039),
    (0, 4): (0.102120, 0.292893, 0.292893),
    (0, 6): (0.070479, 0.206299, 0.206299),
    (0, 9): (0.048116, 0.142756, 0.142756),
    (1, 2): (0.715241, 0.866025, 0.898121),
    (1, 16): (0.116623, 0.159611, 0.156681),
    (2, 6): (0.470778, 0.553198, 0.557098),
    (5, 14): (0.446763, 0.483513, 0.485357),
}


def release_8(errors, cases, confidence=0.25):
    return dt.c45_bound(errors, cases, confidence, release_8_z(confidence))


@pytest.mark.parametrize("leaf", BOUNDS)
def test_the_three_bounds(leaf):
    assert [f(*leaf) for f in (dt.wilson_bound, dt.binomial_bound, release_8)] == exactly(
        list(BOUNDS[leaf])
    )


def top_step(tree, objects):
    return (
        dt.explain_pruning(tree, objects, Pruner(dt.Pessimistic(bound=release_8)))
        .steps[-1]
        .weighing
    )


def test_figure_2_is_kept():
    step = top_step(FIGURE_2, WEATHER)
    assert (step.as_subtree, step.as_leaf) == exactly((5.391810, 6.794993))
    assert step.verdict == "keep"


def test_pure_leaves_of_6_9_and_1_are_pruned():
    votes = dt.from_records(
        {"a": a, "c": "r" if a == "z" else "d"} for a in "x" * 6 + "y" * 9 + "z"
    )
    step = top_step(dt.grow(votes), votes)
    assert (step.as_subtree, step.as_leaf) == exactly((3.272601, 2.506894))
    assert dt.to_text(dt.prune(dt.grow(votes), votes)) == ": d (16.0/1.0)"


def test_validation_undoes_the_fitting_of_noise():
    clean = dt.datasets.monks(3)
    training, validation = (dt.corrupt(clean, 0.2, ["class"], seed) for seed in (1, 2))
    tree = dt.grow(training)
    trees = list(dt.smaller_trees(tree))
    sizes = list(map(dt.size, trees))
    assert (trees[0], sizes[-1], sizes) == (tree, 1, sorted(set(sizes), reverse=True))
    for pruned in (dt.best_on(trees, validation), dt.reduced_error_prune(tree, validation)):
        assert right(pruned, clean) > right(tree, clean)
        assert dt.size(pruned) < dt.size(tree) / 3


def test_a_confidence_above_a_half_is_refused():
    with pytest.raises(dt.InputError, match="confidence"):
        dt.prune(FIGURE_2, WEATHER, confidence=25)


def test_a_test_that_no_case_reaches_becomes_a_leaf_that_answers_as_its_parent():
    tree = on("windy", on("outlook", N, on("humidity", N, P), P), P)
    # Windy days: 30 sunny N and 10 rainy P, but none overcast. Calm days: 60 P.
    objects = WEATHER.with_value(5, "class", "P").take([1] * 30 + [5] * 10 + [8] * 60)
    overcast = dt.prune(tree, objects).branches[0].branches[1]
    assert (overcast.label, overcast.counts.total) == ("N", 0)
