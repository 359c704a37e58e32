from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.maze import analyse, biased, comb, sample_guests
from engine.maze.guests import bin_counts, bin_shares
from engine.maze.markov.chain import build_chain
from engine.maze.markov.walker import walk
from engine.maze.rules import RULES
from tests.engine.maze import oracle


def assert_follows_the_distribution(analysis, sample):
    """By the DKW inequality, a true sample fails this once in a million seeds."""
    steps = np.sort(sample.log10_steps)
    points = np.unique([0, *steps[steps < np.inf]])
    sampled = np.searchsorted(steps, points, side="right") / len(steps)
    distance = np.abs(sampled - analysis.steps.share_by(points)).max()
    assert distance < np.sqrt(np.log(2e6) / 2 / len(steps))


@pytest.mark.parametrize(
    ("length", "rule", "guests", "method"),
    [
        (1, "rct2", 1_000_000, "walked"),
        (5, "rct2", 19_000, "walked"),
        (5, "rct2", 20_000, "drawn"),
        (20, "openrct2", 20_000, "walked"),
        (100, "openrct2", 900, "walked"),
        (100, "openrct2", 100_000, "drawn"),
        (1_000, "rct2", 100_000, "drawn"),
    ],
)
def test_guests_agree_with_the_exact_figures(length, rule, guests, method):
    analysis = analyse(comb(length), rule)
    sample = sample_guests(analysis, guests, seed=3)
    assert sample.method == method
    quantiles = analysis.steps.log10_steps_at((np.arange(100_000) + 0.5) / 100_000)
    error = (10 ** (quantiles - analysis.log10_mean_steps)).std() / guests**0.5
    assert abs(10 ** (sample.log10_mean_steps - analysis.log10_mean_steps) - 1) < 4 * error
    assert sample.margin == pytest.approx(1.96 * error, rel=0.01 + 2 / guests**0.5)
    assert_follows_the_distribution(analysis, sample)


@given(oracle.small_mazes(), st.sampled_from(list(RULES)))
def test_guests_in_any_small_maze(maze, rule):
    analysis = analyse(maze, rule)
    sample = sample_guests(analysis, 5_000, seed=1)
    assert_follows_the_distribution(analysis, sample)
    assert np.array_equal(np.isinf(sample.log10_steps), np.isinf(sample.log10_ticks))


@pytest.mark.parametrize(
    ("length", "rule"), [(1, "rct2"), (4, "rct2"), (30, "rct2"), (10, "openrct2"), (5, biased(-1))]
)
def test_the_interval_holds_the_true_mean_95_times_in_100(length, rule):
    analysis, runs = analyse(comb(length), rule), 1_500
    crowd, truth = sample_guests(analysis, 100 * runs, seed=1), analysis.log10_mean_steps
    least = 0.95 - 4 * (0.95 * 0.05 / runs) ** 0.5
    for guests in 1, 2, 5, 10, 100:
        parts = crowd.log10_steps[: guests * runs].reshape(runs, guests)
        samples = [replace(crowd, log10_steps=part) for part in parts]
        low, high = np.transpose([sample.log10_mean_steps_interval for sample in samples])
        assert least < ((low <= truth) & (truth <= high)).mean() < 0.99, guests
        if guests > 1:
            misses = [abs(10 ** (truth - s.log10_mean_steps) - 1) > s.margin for s in samples]
            assert 1 - np.mean(misses) > least, guests


def test_the_spread_is_exact():
    # A left-hand guest's steps depend only on which of the two cells it starts in.
    analysis = analyse(comb(5), "left-hand")
    both = np.flatnonzero(np.diff(analysis.steps.head)) + 1
    assert len(both) == 2
    assert analysis.steps.spread == pytest.approx(both.std() / both.mean())
    assert analyse(comb(500), "rct2").steps.spread == pytest.approx(1)  # a steady leak


def test_a_seed_gives_the_same_guests_on_any_number_of_cores():
    chain = build_chain(comb(5), "rct2")
    alone = walk(chain, 10_000, 5_000, seed=7, workers=1)
    assert np.array_equal(alone, walk(chain, 10_000, 5_000, seed=7, workers=3))
    assert not np.array_equal(alone, walk(chain, 10_000, 5_000, seed=8, workers=1))


@pytest.mark.parametrize("length", [1, 5, 100])
def test_the_histogram_holds_every_guest_and_follows_its_curve(length):
    analysis = analyse(comb(length), "rct2")
    edges, shares = bin_shares(analysis, width=0.05)
    counts, expected = bin_counts(sample_guests(analysis, 15_000, seed=1), edges), 15_000 * shares
    assert counts.sum() == 15_000 == pytest.approx(expected.sum(), rel=0.0025)
    assert (np.abs(counts - expected) < 5 * np.sqrt(expected + 1))[1:-1].all()


@pytest.mark.parametrize(("guests", "seed"), [(0, 1), (1_000_001, 1), (1, -1)])
def test_bad_settings_are_refused(guests, seed):
    with pytest.raises(InputError, match="must be a whole number"):
        sample_guests(analyse(comb(1), "rct2"), guests, seed)
