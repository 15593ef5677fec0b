"""Gini, the error rate, counts, and cost-complexity pruning, as a teacher meets them."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import decisiontree as dt
from tests.support import WEATHER, exactly, right, training_sets

IRIS, EMPLOYEES = dt.datasets.load("iris"), dt.datasets.load("employees")


def prunings(tree):
    yield dt.Leaf(tree.counts, tree.counts)
    if isinstance(tree, dt.Decision):
        for branches in product(*map(prunings, tree.branches)):
            yield dt.Decision(tree.test, branches, tree.counts)


@given(training_sets(), st.floats(0, 0.2))
@settings(max_examples=60)
def test_no_pruning_has_a_lower_cost(objects, alpha):
    tree = dt.learn(objects.take(range(min(len(objects), 9))), dt.CART)

    def cost(pruned):
        share = [
            (leaf.counts.total / tree.counts.total, dt.gini(leaf.counts))
            for leaf in dt.leaves(pruned)
        ]
        return sum(weight * gini + alpha for weight, gini in share)

    if dt.size(tree) < 20:
        assert cost(dt.CostComplexity(alpha)(tree)) == pytest.approx(min(map(cost, prunings(tree))))
    path = dt.pruning_path(tree)
    for place in np.flatnonzero(np.diff([*path.alphas, 9]) > 1e-9):
        assert (
            len(dt.leaves(dt.CostComplexity(path.alphas[place] + 1e-13)(tree)))
            == path.leaves[place]
        )


def test_cross_validation_counts_the_errors_of_each_alpha():
    choice = dt.choose_alpha(IRIS)
    for alpha, errors in zip(choice.alphas, choice.errors, strict=True):
        assert errors == 150 - dt.cross_validate(IRIS, dt.cart(alpha)).right
    assert choice.errors[choice.alphas.index(choice.alpha)] == min(choice.errors)
    assert dt.learn(IRIS, dt.cart("cv")) == dt.learn(IRIS, dt.cart(choice.alpha))


def test_cross_validation_prunes_noise_away():
    robots = dt.datasets.load("monks-3")
    noisy = dt.corrupt(robots, 0.2, ["class"])
    assert (
        right(dt.learn(noisy, dt.cart("cv")), robots) > right(dt.learn(noisy, dt.CART), robots) + 25
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            "--criterion gini",
            "weighted Gini(outlook) = 5/14 × 0.480 + 4/14 × 0.000 + 5/14 × 0.480 = 0.343",
        ),
        ("--criterion gini --subsets", "Gini gain(outlook) = 0.459 - 0.357 = 0.102"),
        ("--criterion error", "Error(9, 5) = 1 - 9/14 = 0.357"),
        ("--criterion error --subsets", "error gain(outlook) = 0.357 - 0.286 = 0.071"),
        ("--method cart --alpha 0.1", "saved for each extra leaf = "),
    ],
)
def test_each_criterion_is_worked_under_its_own_names(run, options, words):
    text = run("explain", "weather", *options.split()).stdout
    assert words in text
    assert "log2" not in text
    assert "E(" not in text


def test_the_criterion_picks_the_threshold_too(run):
    numbers = dt.from_records({"x": x, "class": c} for x, c in enumerate("PNPPPNNPNNNNPPPPNPNPNN"))
    Path("t.csv").write_text(
        "x,class\n" + "".join(f"{r['x']},{r['class']}\n" for r in numbers.records())
    )
    for name, gain in ("gain", dt.gain), ("gini", dt.gini_gain), ("error", dt.error_gain):
        best = max(range(21), key=lambda x: round(gain(dt.counts(numbers, "x", x + 0.5)), 9))
        for method in "id3", "cart":
            assert run("grow", "t.csv", "--method", method, "--criterion", name).stdout.startswith(
                f"x <= {best + 0.5}"
            )
        assert gain(numbers, "x") == gain(dt.counts(numbers, "x", best + 0.5))


def test_the_command_prints_the_sequence_the_choice_and_the_importances(run):
    rows = run("grow", "iris", "--method", "cart", "--alphas", "--importance").stdout
    assert "0.2598 2 0.3333 cut at petallength > 2.45" in " ".join(rows.split())
    assert "importance" in rows
    chosen = run("grow", "iris", "--method", "cart", "--alpha", "cv", "--alphas")
    assert "chose alpha" in chosen.stderr
    assert "chosen" in chosen.stdout
    for bad in (["-1"], ["nan"], ["many"], ["0.1", "-U"]):
        assert "alpha" in run("grow", "iris", "--alpha", *bad, status=2).stderr


def test_the_employees_have_the_books_figures():
    assert (EMPLOYEES.counts.total, dt.entropy(EMPLOYEES)) == (165, exactly(0.899031))
    assert [dt.gain(EMPLOYEES, name) for name in EMPLOYEES.names] == exactly(
        [0.048607, 0.424735, 0.537518]
    )


@pytest.mark.parametrize("method", [dt.ID3, dt.C45, dt.CART], ids=lambda method: method.name)
def test_a_count_is_the_same_as_so_many_rows(method):
    rows = [
        row for row, count in zip(EMPLOYEES.records(), EMPLOYEES.weights) for _ in range(int(count))
    ]
    assert dt.learn(EMPLOYEES, method) == dt.learn(dt.from_records(rows, "status"), method)


def test_a_column_of_counts_is_read_written_and_tested_on(run):
    Path("e.csv").write_text(run("datasets", "employees").stdout)
    assert "--weight" in run("grow", "e.csv").stderr
    assert run("grow", "e.csv", "--weight", "count").stdout == run("grow", "employees").stdout
    assert "of 165" in run("evaluate", "e.csv", "--weight", "count", "--test", "e.csv").stdout


@pytest.mark.parametrize("cell", ["", "?", "-2", "many", "inf"])
def test_a_bad_count_is_refused_with_its_line(run, cell):
    Path("t.csv").write_text(f"a,class,n\nx,P,2\ny,N,{cell}\nx,N,1\n")
    assert "line 3" in run("grow", "t.csv", "--weight", "n", status=2).stderr


@pytest.mark.parametrize(
    ("spellings", "value"),
    [
        ("entropy; H(S); Entropy(S); H; Info(D); Ent(D); H(class)", 0.940),
        ("IG(outlook); Gain(S, outlook); gain(Outlook); g(D,outlook); InfoGain(outlook)", 0.247),
        ("E(outlook); H(S|outlook); Remainder(outlook); Info_outlook(D)", 0.694),
        ("SplitInformation(S, outlook); SplitInfo_outlook(D); IV(outlook)", 1.577),
        ("GainRatio(S, outlook); gain_ratio(outlook)", 0.156),
        ("Gini(S); gini; Gini(D)", 0.459),
        ("Gini(outlook); Gini_outlook(D); Gini_index(D, outlook)", 0.343),
        ("Gini(outlook); Gini_{outlook}(D)", 0.357),
        ("Gini gain(outlook); ΔGini(outlook)", 0.116),
    ],
)
def test_check_reads_the_books_notations(spellings, value):
    for what in spellings.split("; "):
        assert (
            dt.check(WEATHER, what, value).credit,
            dt.check(WEATHER, what, value + 0.03).credit,
        ) == (1, 0)


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ("H(outlook)", "could mean"),
        ("Entropy(S_sunny)", "where="),
        ("Gain(S, outlok)", "did you mean"),
    ],
)
def test_check_does_not_guess(what, words):
    with pytest.raises(dt.InputError, match=words):
        dt.check(WEATHER, what, 0.5)
