import numpy as np
import pytest
from scipy import stats

from engine.lianliankan.experiments.survey import Tally
from tests.engine.lianliankan.sampling import allowance

SAMPLES = 600

# How often each value came up in a survey at 8×12, and its bounds. With 20 boards, the normal
# interval holds the mean of the first three only two times in three.
POPULATIONS = {
    "swaps of repair": ({0: 1426, 1: 26, 2: 20, 3: 7, 4: 7, 5: 6, 6: 3, 8: 3, 14: 1, 17: 1}, [0]),
    "attempts of retry": ({1: 1426, 2: 70, 3: 4}, [1]),
    "wins on grown boards": ({2: 1, 8: 3, 11: 7, 14: 15, 17: 47, 19: 87, 20: 1340}, [0, 20]),
    "attempts of grow": ({1: 602, 2: 396, 3: 201, 4: 116, 5: 79, 6: 40, 8: 51, 11: 15}, [1]),
}


def test_tallies_add_up_to_the_tally_of_all_their_values():
    values = [3, 0, 3, 10, 4, 4, 4, 9]
    tally = Tally.of(values[:3]) + Tally() + Tally.of(values[3:])
    assert list(tally.counts.items()) == [(0, 1), (3, 2), (4, 3), (9, 1), (10, 1)]
    assert (tally.total, tally.most, tally.above(4), tally.mean.value) == (8, 10, 2, 37 / 8)


@pytest.mark.parametrize("boards", [2, 20, 60, 200])
@pytest.mark.parametrize("name", POPULATIONS)
def test_the_interval_holds_the_true_mean(name, boards):
    counts, bounds = POPULATIONS[name]
    population = np.repeat(list(counts), list(counts.values()))
    samples = np.random.default_rng(1).choice(population, (SAMPLES, boards)).tolist()
    means = [Tally.of(sample).mean_within(*bounds) for sample in samples]
    held = sum(mean.low <= population.mean() <= mean.high for mean in means)
    assert held / SAMPLES >= 0.95 - allowance(0.95, SAMPLES)


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 20), (3, 10), (50, 50)])
def test_values_of_0_and_1_get_the_exact_binomial_interval(hits, trials):
    mean = Tally.of([1] * hits + [0] * (trials - hits)).mean_within(0, 1)
    assert (mean.low, mean.high) == pytest.approx(stats.binomtest(hits, trials).proportion_ci())


def test_a_large_sample_gets_the_normal_interval():
    mean = Tally({4: 50_000, 6: 50_000}).mean
    reach = 1.96 / 100_000**0.5
    assert (5 - mean.low, mean.high - 5) == pytest.approx((reach, reach), rel=0.02)
