"""The paper's worked numbers. Each is asserted exactly, then shown to give the printed one."""

from itertools import product

import numpy as np
import pytest
from attrs import evolve

import decisiontree as dt
from decisiontree.id3.noise import degrees_of_freedom, expected_counts
from decisiontree.id3.subsets import every_subset
from decisiontree.id3.unknowns import with_unknown_branch
from tests.support import (
    FIGURE_2,
    GOLF,
    WEATHER,
    N,
    P,
    choice_at_root,
    exactly,
    on,
    right,
    root_name,
)

NUMBERED = WEATHER.with_column(dt.Attribute("row", range(14)), range(14))
MORNINGS = [
    dict(zip(WEATHER.names, values)) for values in product(*(a.values for a in WEATHER.attributes))
]


def test_table_1_holds_0_940_bits():
    assert dt.entropy(WEATHER) == dt.entropy([9, 5]) == exactly(0.940286)


@pytest.mark.parametrize(
    ("counts", "bits"),
    [((2, 3), 0.970951), ((3, 1), 0.811278), ((4, 2), 0.918296), ((3, 4), 0.985228),
     ((6, 1), 0.591673), ((4, 0), 0), ((1, 1, 1, 1), 2), ((1, 1, 1, 3), 1.792481)],
)  # fmt: skip
def test_the_entropy_of_each_branch(counts, bits):
    assert dt.entropy(counts) == exactly(bits)


ROOT_SCORES = {  # E, gain, IV, ratio, chi-square, degrees of freedom, confidence
    "outlook": (0.693536, 0.246750, 1.577406, 0.156428, 3.546667, 2, 0.830234),
    "temperature": (0.911063, 0.029223, 1.556657, 0.018773, 0.570370, 2, 0.248125),
    "humidity": (0.788450, 0.151836, 1.000000, 0.151836, 2.800000, 1, 0.905736),
    "windy": (0.892159, 0.048127, 0.985228, 0.048849, 0.933333, 1, 0.666002),
    "row": (0, 0.940286, 3.807355, 0.246966, 14, 13, 0.626156),
}


@pytest.mark.parametrize("name", ROOT_SCORES)
def test_every_score_at_the_root(name):
    equations = (dt.expected_information, dt.gain, dt.split_info, dt.gain_ratio, dt.chi_square)
    table = dt.counts(NUMBERED, name)
    scores = [f(table) for f in (*equations, degrees_of_freedom, dt.confidence)]
    assert scores == exactly(list(ROOT_SCORES[name]))


def test_the_tables_at_the_root():
    assert [dt.counts(WEATHER, name).rows for name in WEATHER.names] == [
        ((2, 3), (4, 0), (3, 2)),
        ((3, 1), (4, 2), (2, 2)),
        ((3, 4), (6, 1)),
        ((3, 3), (6, 2)),
    ]


@pytest.mark.parametrize(
    ("name", "printed", "rounded"), [("outlook", 0.246, 0.247), ("humidity", 0.151, 0.152)]
)
def test_the_printed_gains_come_from_rounding_early(name, printed, rounded):
    table = dt.counts(WEATHER, name)
    remainder = sum(sum(row) / 14 * round(dt.entropy(row), 3) for row in table.rows)
    assert round(round(dt.entropy(WEATHER), 3) - round(remainder + 1e-9, 3), 3) == printed
    assert round(dt.gain(table), 3) == rounded


def test_the_printed_iv_adds_rounded_terms():
    terms = [round(-n / 14 * np.log2(n / 14), 3) for n in (5, 4, 5)]
    assert terms == [0.531, 0.516, 0.531]
    assert (round(sum(terms), 3), round(dt.split_info(WEATHER, "outlook"), 3)) == (1.578, 1.577)


def test_footnote_3_misnames_the_mutual_information():
    table = dt.counts(WEATHER, "outlook")
    mutual = dt.entropy(WEATHER) + dt.split_info(table) - dt.joint_entropy(table)
    assert mutual == pytest.approx(dt.gain(table))
    assert mutual != pytest.approx(dt.expected_information(table))


@pytest.mark.parametrize(
    ("outlook", "gains"),
    [("sunny", [0.570951, 0.970951, 0.019973]), ("rain", [0.019973, 0.019973, 0.970951])],
)
def test_the_gains_one_level_down(outlook, gains):
    below = WEATHER.where({"outlook": outlook})
    assert [dt.gain(below, name) for name in WEATHER.names[1:]] == exactly(gains)


@pytest.mark.parametrize("method", [dt.ID3, dt.GAIN_RATIO])
def test_id3_grows_figure_2(method):
    assert dt.grow(WEATHER, method) == dt.recount(FIGURE_2, WEATHER)
    assert dt.size(FIGURE_2) == 8


def test_figure_2_classifies_the_unseen_morning():
    morning = dict(zip(WEATHER.names, ["overcast", "cool", "normal", "false"]))
    assert dt.classify(FIGURE_2, morning) == "P"


def test_a_needlessly_complex_tree_is_correct_but_disagrees_on_new_mornings():
    windy = on("windy", N, P)
    cool = on("outlook", P, P, windy)
    mild = on("outlook", on("windy", P, N), P, on("humidity", windy, P))
    hot = on("windy", N, on("humidity", on("outlook", N, P, dt.Leaf(None)), P))
    tree = on("temperature", cool, mild, hot)
    pairs = list(zip(dt.predict(tree, MORNINGS), dt.predict(FIGURE_2, MORNINGS)))
    assert (dt.size(tree), right(tree, WEATHER), len(pairs)) == (25, 14, 36)
    assert (sum(a == b for a, b in pairs), sum(a is None for a, _ in pairs)) == (27, 1)


@pytest.mark.parametrize(
    ("row", "name", "value", "objects"),
    [(0, "outlook", "overcast", (1, 3)), (3, "windy", "true", (4, 14))],
)
def test_one_wrong_value_makes_the_attributes_inadequate(row, name, value, objects):
    assert dt.adequate(WEATHER)
    assert [c.objects for c in dt.clashes(WEATHER.with_value(row, name, value))] == [objects]


def test_one_wrong_class_doubles_id3s_tree():
    noisy = WEATHER.with_value(2, "class", "N")
    gains = [dt.gain(noisy, name) for name in noisy.names]
    assert gains == exactly([0.059898, 0.128085, 0.257831, 0.011266])
    assert (root_name(dt.grow(noisy)), dt.size(dt.grow(noisy))) == ("humidity", 16)


@pytest.mark.parametrize("level", [0.95, 0.99])
def test_the_chi_square_stop_leaves_nothing_of_so_small_a_tree(level):
    tree = dt.grow(WEATHER, evolve(dt.ID3, relevance=dt.ChiSquareStop(level)))
    assert dt.to_text(tree) == ": P (14.0/5.0)"


@pytest.mark.parametrize(
    ("level", "critical"),
    [(0.99, [6.634897, 9.210340, 11.344867]), (0.95, [3.841459, 5.991465, 7.814728])],
)
def test_the_critical_values(level, critical):
    for freedom, value in enumerate(critical, 1):
        table = np.array([[1, 0]] + [[0, 1]] * freedom)
        assert dt.confidence(table * value / dt.chi_square(table)) == exactly(level)


def test_degrees_of_freedom_are_v_minus_1_only_for_two_classes_and_full_branches():
    assert degrees_of_freedom([[1, 2], [0, 0], [2, 1]]) == 1
    assert degrees_of_freedom([[1, 2, 1], [2, 1, 1]]) == 2


def test_unknown_as_a_value_makes_an_irrelevant_attribute_look_better():
    assert dt.expected_information([[2, 2], [2, 2]]) == 1
    blanked = with_unknown_branch([[1, 2], [2, 2]], [1, 0])
    assert dt.expected_information(blanked) == exactly(0.844361)  # printed as 0.84


def test_spreading_the_unknown_outlook_of_object_12():
    blanked = WEATHER.with_value(11, "outlook", None)
    scores = [f(blanked, "outlook") for f in (dt.gain, dt.split_info, dt.gain_ratio)]
    assert scores == exactly([0.193240, 1.548581, 0.124785])


@pytest.mark.parametrize(
    ("values", "share"),
    [
        ((None, "hot", "high", "false"), 9 / 14),
        ((None, "hot", "high", "true"), 2 / 7),
        (("sunny", "hot", None, "false"), 2 / 5),
        (("rain", "hot", "high", None), 3 / 5),
        ((None, None, None, None), 9 / 14),
    ],
)
def test_tokens(values, share):
    shares = dt.classify_with_tokens(dt.grow(WEATHER), dict(zip(WEATHER.names, values)))
    assert dict(shares) == pytest.approx({"P": share, "N": 1 - share})


def objections(objects):
    return {
        c.test.attribute.name: c.objection
        for c in choice_at_root(objects, dt.GAIN_RATIO).candidates
    }


def test_only_outlook_and_humidity_have_average_gain():
    assert np.mean([dt.gain(WEATHER, name) for name in WEATHER.names]) == exactly(0.118984)
    assert [name for name, why in objections(WEATHER).items() if not why] == ["outlook", "humidity"]


def test_the_row_number_beats_gain_gain_ratio_and_subsets_alike():
    assert np.mean([dt.gain(NUMBERED, name) for name in NUMBERED.names]) == exactly(0.283244)
    assert [name for name, why in objections(NUMBERED).items() if not why] == ["row"]
    by_subsets = evolve(dt.ID3, nominal=dt.Subsets())
    assert [root_name(dt.grow(NUMBERED, m)) for m in (dt.ID3, dt.GAIN_RATIO, by_subsets)] == [
        "row"
    ] * 3
    assert choice_at_root(NUMBERED, by_subsets).candidates[-1].gain == exactly(0.940286)


@pytest.mark.parametrize(
    ("name", "gains"),
    [("outlook", [0.102244, 0.226000, 0.003185]), ("temperature", [0.014956, 0.001340, 0.025078])],
)
def test_one_value_against_the_rest(name, gains):
    table = np.array(dt.counts(WEATHER, name))
    assert [dt.gain([row, table.sum(0) - row]) for row in table] == exactly(gains)


def test_twenty_values_have_too_many_subsets():
    assert len(every_subset(20)) == 524_287


def test_harts_criterion_picks_humidity_though_no_attribute_meets_its_condition():
    assert root_name(dt.grow(WEATHER, evolve(dt.ID3, criterion=dt.significance))) == "humidity"
    least = [np.min(expected_counts(dt.counts(WEATHER, name))) for name in WEATHER.names]
    assert least == exactly([1.428571, 1.428571, 2.5, 2.142857])


def test_golfs_thresholds():
    sunny = GOLF.where({"outlook": "sunny"})
    tables = [
        dt.counts(GOLF, "temperature"),
        dt.counts(GOLF, "humidity"),
        dt.counts(sunny, "humidity"),
    ]
    assert [table.branches[0] for table in tables] == ["<= 84", "<= 82.5", "<= 77.5"]
    assert list(map(dt.gain, tables)) == exactly([0.113401, 0.102244, 0.970951])
    assert dt.gain_ratio(tables[0]) == exactly(0.305471)


def test_guessing_in_proportion_errs_more_than_the_majority():
    guess = dict(dt.classify_with_tokens(dt.proportion_leaf(WEATHER.counts, None), {}))
    assert 2 * guess["P"] * guess["N"] == exactly(0.459184)
    assert dt.majority_leaf(WEATHER.counts, None).errors / 14 == exactly(0.357143)


def test_the_g_test_statistic_of_outlook():
    assert 2 * 14 * np.log(2) * dt.gain(WEATHER, "outlook") == exactly(4.788950)
