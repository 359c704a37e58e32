import math

import pytest
from scipy import stats

from engine.intervals import count_range, estimate_share, mean_factors


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 500), (3, 10), (47, 50), (900, 900)])
def test_shares_match_scipy(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    share = estimate_share(hits, trials)
    assert share.value == hits / trials
    assert (share.low, share.high) == pytest.approx(expected, abs=1e-12)


def test_no_trials_rule_nothing_out():
    share = estimate_share(0, 0)
    assert (share.low, share.high) == (0, 1)


@pytest.mark.parametrize("count", [1, 2, 10, 1_000])
def test_the_mean_of_exponential_waits_has_the_chi_squared_interval(count):
    low, high = stats.chi2.interval(0.95, 2 * count)
    assert mean_factors(1, count) == pytest.approx((2 * count / high, 2 * count / low))


def test_a_mean_has_a_finite_interval_whatever_the_spread():
    assert mean_factors(0, 5) == (1, 1)
    assert 1 < mean_factors(1e9, 2)[1] < math.inf


@pytest.mark.parametrize("expected", [0.01, 1, 10.3, 11_200])
def test_counts_match_scipy(expected):
    assert count_range(expected) == stats.poisson.interval(0.95, expected)
