import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.maze import analyse, comb, sample_guests
from engine.maze.guests import histogram
from engine.maze.markov.chain import build_chain
from engine.maze.markov.walker import walk
from engine.maze.rules import GAMES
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
    assert sample.margin == pytest.approx(1.96 * error, rel=6 / guests**0.5)
    assert_follows_the_distribution(analysis, sample)


@given(oracle.small_mazes(), st.sampled_from(GAMES))
def test_guests_in_any_small_maze(maze, rule):
    analysis = analyse(maze, rule)
    sample = sample_guests(analysis, 5_000, seed=1)
    assert_follows_the_distribution(analysis, sample)
    assert np.array_equal(np.isinf(sample.log10_steps), np.isinf(sample.log10_ticks))


def test_a_seed_gives_the_same_guests_on_any_number_of_cores():
    chain = build_chain(comb(5), "rct2")
    alone = walk(chain, 10_000, 5_000, seed=7, workers=1)
    assert np.array_equal(alone, walk(chain, 10_000, 5_000, seed=7, workers=3))
    assert not np.array_equal(alone, walk(chain, 10_000, 5_000, seed=8, workers=1))


@pytest.mark.parametrize("length", [1, 5, 100])
def test_the_histogram_holds_every_guest_and_follows_its_curve(length):
    analysis = analyse(comb(length), "rct2")
    bins = histogram(analysis, sample_guests(analysis, 15_000, seed=1))
    assert bins.counts.sum() == 15_000 == round(bins.expected.sum())
    assert (np.abs(bins.counts - bins.expected) < 5 * np.sqrt(bins.expected + 1)).all()


@pytest.mark.parametrize(("guests", "seed"), [(0, 1), (1_000_001, 1), (1, -1)])
def test_bad_settings_are_refused(guests, seed):
    with pytest.raises(InputError, match="must be a whole number"):
        sample_guests(analyse(comb(1), "rct2"), guests, seed)
