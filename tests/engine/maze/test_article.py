import math

import numpy as np
import pytest

from engine.maze import analyse, biased, comb
from engine.maze.article import (
    count_escapes,
    escape_odds,
    junction,
    likely_escapes,
    means_by_length,
    run_experiment,
)


@pytest.mark.parametrize(
    ("rule", "mirror", "turns_in", "turns_back"),
    [("rct2", False, 0.75, 0.375), ("rct2", True, 0.25, 0.125), ("openrct2", False, 0.5, 0.25)],
)
def test_junction_odds(rule, mirror, turns_in, turns_back):
    odds = junction(rule, mirror)
    assert (odds.turns_in, odds.turns_back) == (turns_in, turns_back)


def test_the_experiment_counts_what_the_mean_time_predicts():
    trials = run_experiment(10, seed=1)
    assert [trial.length for trial in trials] == [5, 6, 7, 8, 9, 10]
    for trial in trials:
        assert abs(trial.escapes - trial.expected) < 5 * math.sqrt(trial.expected)
    # The game's own run of the 5-tile maze took a mean of 231,781 ticks.
    assert trials[0].expected == pytest.approx(10 * 2_000 * 131_072 / 231_781, rel=0.08)
    assert trials == run_experiment(10, seed=1) != run_experiment(10, seed=2)


@pytest.mark.parametrize(("length", "inside"), [(5, 1), (8, 2), (10, 1), (10, 10)])
def test_the_likely_range_holds_95_runs_in_100(length, inside):
    analysis, random, runs = analyse(comb(length), "rct2"), np.random.default_rng(1), 500
    low, high = likely_escapes(analysis, inside)
    counts = np.array([count_escapes(analysis, inside, random) for _ in range(runs)])
    assert 0 <= low <= np.quantile(counts, 0.1) <= np.quantile(counts, 0.9) <= high <= counts.max()
    assert ((low <= counts) & (counts <= high)).mean() > 0.95 - 3 * (0.95 * 0.05 / runs) ** 0.5


@pytest.mark.parametrize(("bias", "power"), [(-1, 1), (-0.25, 1), (0, 2)])
def test_time_grows_as_a_power_of_the_length_unless_guests_turn_clockwise(bias, power):
    short, long = means_by_length([50, 100], biased(bias), False, 128)
    assert (long.log10_ticks - short.log10_ticks) / math.log10(2) == pytest.approx(power, abs=0.1)


def test_the_odds_of_a_steady_leak_are_exponential():
    (mean,) = means_by_length([20], "rct2", False, "tiring")
    odds = escape_odds([1, 20], mean.log10_ticks + np.array([-3, 0, 1]), "rct2")
    assert odds.shares[0] == pytest.approx(1)
    assert odds.shares[1] == pytest.approx(1 - np.exp([-0.001, -1, -10]), rel=1e-3)
