"""The distribution of a whole number, in memory that grows with its range and not its count."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.intervals import Estimate, estimate_mean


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
        """0 for an empty tally. No value is negative, so neither is the interval."""
        total = self.total
        if total == 0:
            return Estimate(0.0, 0.0, 0.0)
        ones = sum(value * count for value, count in self.counts.items())
        squares = sum(value**2 * count for value, count in self.counts.items())
        variance = (total * squares - ones**2) / (total * max(total - 1, 1))
        mean = estimate_mean(ones / total, variance, total)
        return Estimate(mean.value, max(mean.low, 0.0), mean.high)

    def above(self, limit: int) -> int:
        return sum(count for value, count in self.counts.items() if value > limit)
