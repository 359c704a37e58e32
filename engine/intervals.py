"""95% intervals for sampled figures."""

import math
from dataclasses import dataclass
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A sampled figure with its 95% interval."""

    value: float
    low: float
    high: float


def estimate_share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%.

    SciPy has it too, but importing `scipy.stats` would add a second to every start.
    """
    if trials == 0:
        return Estimate(0.0, 0.0, 1.0)
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    reach = Z95 * math.sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    low = 0.0 if hits == 0 else centre - reach
    high = 1.0 if hits == trials else centre + reach
    return Estimate(hits / trials, low, high)


def estimate_mean(mean: float, variance: float, count: int) -> Estimate:
    """The normal interval for the mean of `count` values with this sample variance."""
    reach = Z95 * math.sqrt(variance / count)
    return Estimate(mean, mean - reach, mean + reach)
