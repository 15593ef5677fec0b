"""'Unknowns never increase gain' is a theorem in two forms, and false in the obvious third."""

import pytest
from hypothesis import assume, given

import decisiontree as dt
from decisiontree.id3.collection import Candidate
from decisiontree.id3.unknowns import with_unknown_branch
from tests.laws.strategies import SLACK, with_unknowns
from tests.support import WEATHER, choice_at_root, exactly


def spread(known, unknown):
    """The 1986 gain."""
    return dt.gain(dt.spread_unknowns(known, unknown))


def scaled(known, unknown):
    """C4.5's gain."""
    return dt.c45_gain(Candidate(None, known, known, unknown, 0, None))


def as_value(known, unknown):
    return dt.gain(with_unknown_branch(known, unknown))


@given(with_unknowns())
def test_unknowns_never_increase_gain_above_that_of_the_known_objects(counts):
    known, unknown = counts
    assert 0 <= spread(known, unknown) <= scaled(known, unknown) + SLACK
    assert scaled(known, unknown) <= dt.gain(known) + SLACK


@given(with_unknowns(batches=2))
def test_adding_objects_with_unknown_values_never_increases_gain(counts):
    known, unknown, more = counts
    dilution = (known.sum() + unknown.sum()) / (known.sum() + unknown.sum() + more.sum())
    assert spread(known, unknown + more) <= dilution * spread(known, unknown) + SLACK
    assert scaled(known, unknown + more) == pytest.approx(
        dilution * scaled(known, unknown), abs=SLACK
    )


@given(with_unknowns())
def test_unknown_as_a_value_adds_what_being_unknown_says_about_the_class(counts):
    known, unknown = counts
    extra = dt.gain([known.sum(0), unknown])
    assert as_value(known, unknown) == pytest.approx(scaled(known, unknown) + extra, abs=SLACK)


@given(with_unknowns())
def test_unknowns_never_increase_gain_ratio(counts):
    known, unknown = counts
    assume(dt.split_info(known) > 0)
    c45_ratio = scaled(known, unknown) / dt.split_info(with_unknown_branch(known, unknown))
    assert (
        max(dt.gain_ratio(dt.spread_unknowns(known, unknown)), c45_ratio)
        <= dt.gain_ratio(known) + SLACK
    )


@pytest.mark.parametrize(
    ("before", "after", "gains"),
    [
        (
            ([[0, 1], [1, 1]], [0, 0]),
            ([[0, 1], [1, 0]], [0, 1]),
            [0.251629, 0.251629, 0.459148, 0.666667],
        ),
        (([[2, 2], [2, 2]], [0, 0]), ([[1, 2], [2, 2]], [1, 0]), [0, 0, 0.015085, 0.017714]),
        (
            ([[3, 4], [6, 1]], [0, 0]),
            ([[3, 4], [6, 0]], [0, 1]),
            [0.151836, 0.151836, 0.246778, 0.334271],
        ),
        (
            ([[0, 1], [1, 1]], [0, 1]),
            ([[0, 1], [1, 0]], [0, 2]),
            [0.174989, 0.188722, 0.311278, 0.5],
        ),
        (([[1, 1], [1, 1]], [0, 0]), ([[0, 1], [1, 1]], [1, 0]), [0, 0, 0.093285, 0.188722]),
    ],
    ids=["three objects", "the paper's example", "Table 1", "a further cell", "on average"],
)
def test_false_that_blanking_a_cell_never_increases_gain(before, after, gains):
    assert [gain(*counts) for counts in (before, after) for gain in (spread, scaled)] == exactly(
        gains
    )


@pytest.mark.parametrize(("method", "raised"), [(dt.ID3, 19), (dt.C45, 21)])
def test_a_third_of_the_56_blankings_of_table_1_increase_gain(method, raised):
    def gain(objects, place):
        return choice_at_root(objects, method).candidates[place].gain

    assert raised == sum(
        gain(WEATHER.with_value(row, name, None), place) > gain(WEATHER, place) + SLACK
        for row in range(14)
        for place, name in enumerate(WEATHER.names)
    )


def test_false_that_the_rejected_methods_obey_the_theorem():
    assert (dt.gain([[0, 1]]), as_value([[0, 1]], [1, 0])) == (0, 1)
    known = [[1, 0], [0, 2]]
    assert dt.gain(known) == exactly(0.918296)
    assert dt.gain(dt.spread_unknowns(known, [1, 0], dt.bayesian)) == 1
    known = [[0, 2], [0, 1]]
    assert dt.gain(known) == 0
    assert dt.gain(dt.spread_unknowns(known, [1, 0], dt.most_common)) == exactly(0.122556)


def test_false_that_the_theorem_survives_taking_the_entropy_of_all_objects():
    mistaken = 1 / 2 * (dt.entropy([1, 1]) - dt.expected_information([[1, 0]]))
    assert (mistaken, scaled([[1, 0]], [0, 1])) == (0.5, 0)
