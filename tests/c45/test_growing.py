import numpy as np
import pytest
from attrs import evolve

import decisiontree as dt
from tests.support import GOLF, WEATHER, choice_at_root, exactly, random_table, root_name


def test_the_gain_and_ratio_of_an_attribute_with_an_unknown():
    outlook = choice_at_root(WEATHER.with_value(11, "outlook", None), dt.C45).candidates[0]
    assert dt.entropy(np.sum(outlook.known, axis=0)) == exactly(0.961237)
    assert (dt.expected_information(outlook.known), dt.gain(outlook.known)) == exactly(
        (0.746885, 0.214352)
    )
    assert (outlook.gain, outlook.gain / outlook.score, outlook.score) == exactly(
        (0.199041, 1.809200, 0.110016)
    )


def test_a_threshold_is_a_training_value():
    assert "humidity <= 75: Play (2.0)" in dt.to_text(dt.learn(GOLF))


def test_minimum_cases_block_the_row_number():
    assert root_name(dt.grow(dt.datasets.load("playtennis", keep="Day"), dt.C45)) == "Outlook"


DIFFERENCES = {
    field: {field: getattr(dt.ID3, field)}
    for field in ("numeric", "admit", "spread", "penalty", "criterion", "filters", "send", "finish")
} | {
    "the known fraction, in the ratio": {"criterion": dt.GainRatio(gain=dt.gain)},
    "unknown as an outcome": {"criterion": dt.GainRatio(split_info=dt.split_info)},
    "cutting by gain": {"cut_by": dt.ID3.cut_by},
    "leaves in proportion": {"leaf": dt.ID3.leaf},
}


@pytest.mark.parametrize("difference", DIFFERENCES)
def test_each_part_can_be_switched_off_alone_and_matters(difference):
    without = evolve(dt.C45, **DIFFERENCES[difference])
    tables = (random_table(seed, rows=80, unknown=0.2) for seed in range(30))
    assert any(dt.grow(table, without) != dt.grow(table, dt.C45) for table in tables)


def test_the_simpler_c45_of_lecture_notes_tries_every_midpoint_by_plain_gain_ratio():
    simple = evolve(dt.ID3, criterion=dt.gain_ratio)
    assert dt.grow(GOLF, simple).test == dt.Threshold(GOLF.attribute("temperature"), 84)
