"""Our few lines of `math` against SciPy."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import decisiontree as dt
from decisiontree.common.distributions import log_p_value


@given(st.floats(1e-9, 1300), st.integers(1, 400))
def test_the_chi_square_tail(statistic, degrees):
    expected = stats.chi2.logsf(statistic, degrees)
    assert log_p_value(statistic, degrees) == pytest.approx(expected, rel=1e-9, abs=1e-11)


@pytest.mark.parametrize("statistic", [1399, 1401, 1e4, 1e9])
def test_the_tail_where_the_chance_is_too_small_for_a_float(statistic):
    of_one = math.log(2) + special.log_ndtr(-math.sqrt(statistic))
    assert log_p_value(statistic, 1) == pytest.approx(of_one, rel=1e-10)
    assert log_p_value(statistic, 2) == pytest.approx(-statistic / 2)


@given(st.floats(0.01, 1e5), st.floats(0, 0.999), st.floats(0.001, 0.5))
def test_the_exact_binomial_bound(cases, share, confidence):
    errors = cases * share
    expected = special.betaincinv(errors + 1, cases - errors, 1 - confidence)
    assert dt.binomial_bound(errors, cases, confidence) == pytest.approx(expected, rel=1e-7)
