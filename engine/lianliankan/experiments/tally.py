"""The distribution of a whole number, in memory that grows with its range and not its count."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.intervals import Estimate


@dataclass(frozen=True)
class Tally:
    """How often each value came up, by rising value. Tallies add up exactly, in any order."""

    counts: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, values: Iterable[int]) -> "Tally":
        return cls(dict(sorted(Counter(values).items())))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(dict(sorted((Counter(self.counts) + Counter(other.counts)).items())))

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def most(self) -> int:
        return max(self.counts, default=0)

    @property
    def mean(self) -> Estimate:
        """The mean, with its 95% interval. It is 0 for an empty tally."""
        return self.mean_within(0)

    def mean_within(self, least: int, most: float | None = None) -> Estimate:
        """The mean of values that lie within these bounds, with its 95% interval.

        A small sample often lacks the rare values that weigh most, and the normal interval then
        misses. So each end is worked out as if one more value had come up, at that bound. This is
        Gaffke's interval. For values of 0 and 1 it is Clopper and Pearson's.
        """
        most = self._likely_limit if most is None else most
        if not self.counts:
            return Estimate(least, least, most)
        mean = sum(value * count for value, count in self.counts.items()) / self.total
        shares = Counter({(value - least) / (most - least): n for value, n in self.counts.items()})
        low = _quantile_of_mean(shares + Counter([0.0]), 0.025)
        high = _quantile_of_mean(shares + Counter([1.0]), 0.975)
        return Estimate(mean, least + low * (most - least), least + high * (most - least))

    @property
    def _likely_limit(self) -> float:
        """A bound for values that have none: well above the most seen, and more so if few were.

        The numbers are chosen so that intervals hold on real surveys, from 20 boards up.
        """
        return (self.most + 2) * (1.5 + 10 / max(self.total, 1))

    def above(self, limit: int) -> int:
        return sum(count for value, count in self.counts.items() if value > limit)


def _quantile_of_mean(shares: Counter[float], level: float) -> float:
    """Of the mean under uniformly random weights, by the beta distribution with its two moments."""
    from scipy.special import betaincinv  # most commands never need to load it

    total = shares.total()
    mean = sum(share * count for share, count in shares.items()) / total
    spread = sum((share - mean) ** 2 * count for share, count in shares.items()) / total
    if spread == 0:
        return mean
    size = mean * (1 - mean) * (total + 1) / spread - 1
    return float(betaincinv(mean * size, (1 - mean) * size, level))
