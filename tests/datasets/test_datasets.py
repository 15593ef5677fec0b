import pytest

import decisiontree as dt
from tests.support import DATA, needs_data


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("tic-tac-toe", (626, 332)),
        ("monks-1", (216, 216)),
        ("monks-2", (142, 290)),
        ("monks-3", (228, 204)),
        ("parity", (8, 8)),
        ("multiplexer", (32, 32)),
    ],
)
def test_the_generated_domains_have_their_class_counts(name, weights):
    assert dt.datasets.load(name).counts.weights == weights


@needs_data
def test_tic_tac_toe_is_the_published_set():
    ours, theirs = dt.datasets.load("tic-tac-toe"), dt.read(DATA / "tic-tac-toe.arff")
    assert {tuple(r.values()) for r in ours.records()} == {
        tuple(r.values()) for r in theirs.records()
    }


def test_a_clean_display_shows_each_digit_in_its_own_way():
    display = dt.datasets.led(200, noise=0)
    assert dt.adequate(display)
    assert len(dt.leaves(dt.grow(display))) == 10
    assert not dt.adequate(dt.datasets.led())


def test_the_multiplexers_address_has_no_gain():
    assert dt.gain(dt.datasets.multiplexer(), "a0") == 0 < dt.gain(dt.datasets.multiplexer(), "d0")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(dt.InputError, match="did you mean 'weather'"):
        dt.datasets.load("wether")
