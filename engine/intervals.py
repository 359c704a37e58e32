"""95% intervals for sampled figures."""

import math
from dataclasses import dataclass
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)

_LEAST_SHAPE = 0.01  # below this, a gamma distribution's lower quantile is too small for a float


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


def mean_factors(spread: float, count: int) -> tuple[float, float]:
    """What to multiply the mean of `count` positive values by, for the ends of its interval.

    `spread` is their true standard deviation over their true mean. The sample's mean is taken to
    have a gamma distribution. That is exact for exponential waits, where the normal interval
    misses a third of the time with two values.
    """
    from scipy.special import gammaincinv  # most commands never need to load it

    if spread == 0:
        return 1.0, 1.0
    shape = max(count / spread**2, _LEAST_SHAPE)
    low, high = gammaincinv(shape, [0.025, 0.975]) / shape
    return float(1 / high), float(1 / low)


def count_range(expected: float, dispersion: float = 1) -> tuple[int, int]:
    """The range that holds 95% of counts or more, if their variance is `dispersion` × `expected`.

    These are Poisson's quantiles, scaled. So an expected 1 gives 0 to 3, and never a count below 0.
    """
    from scipy.special import pdtr

    mean = expected / dispersion
    counts = range(math.ceil(2 * mean) + 10)  # far enough for the upper quantile of any mean
    low, high = pdtr(counts, mean).searchsorted([0.025, 0.975]) * dispersion
    return round(low), round(high)
