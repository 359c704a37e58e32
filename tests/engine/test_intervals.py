import pytest
from scipy import stats

from engine.intervals import estimate_mean, estimate_share


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 500), (3, 10), (47, 50), (900, 900)])
def test_shares_match_scipy(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    share = estimate_share(hits, trials)
    assert share.value == hits / trials
    assert (share.low, share.high) == pytest.approx(expected, abs=1e-12)


def test_no_trials_rule_nothing_out():
    share = estimate_share(0, 0)
    assert (share.low, share.high) == (0, 1)


def test_means_match_scipy():
    mean = estimate_mean(7, variance=9, count=100)
    assert (mean.low, mean.high) == pytest.approx(stats.norm.interval(0.95, 7, 0.3))
