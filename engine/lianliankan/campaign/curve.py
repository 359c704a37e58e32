"""Whether a campaign grows harder smoothly.

From each ten levels to the next ten, mean par should not fall, and the mean clear rate should
neither rise nor drop by more than 0.3.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.generation.grading import GradedLevel

STRETCH = 10
STEEPEST_DROP = 0.3


class Point(NamedTuple):
    """One level's targets, or what was measured on its board."""

    par_seconds: float
    clear_rate: float


class Stretch(NamedTuple):
    """The means of the levels from `first` to `last`, counted from 1. The last may be short."""

    first: int
    last: int
    par_seconds: float
    clear_rate: float


class Bump(NamedTuple):
    """Two stretches between which the curve is not smooth: "shorter", "safer" or a "cliff"."""

    before: Stretch
    after: Stretch
    fault: str

    def culprit(self, points: Sequence[Point], aims: Sequence[Point]) -> int:
        """The index of the level whose miss adds most to the bump."""

        def blame(index: int) -> float:
            safer = points[index].clear_rate - aims[index].clear_rate
            shorter = aims[index].par_seconds - points[index].par_seconds
            miss = {"shorter": shorter, "safer": safer, "cliff": -safer}[self.fault]
            return -miss if index < self.before.last else miss

        return max(range(self.before.first - 1, self.after.last), key=blame)


def measured(levels: Sequence[GradedLevel]) -> list[Point]:
    figures = (graded.difficulty for graded in levels)
    return [Point(each.par_seconds or 0.0, each.random_clear.value) for each in figures]


def targets(plan: Sequence[PlannedLevel]) -> list[Point] | None:
    """None unless every level has both."""
    points = [
        Point(planned.par_seconds, planned.clear_rate)
        for planned in plan
        if planned.par_seconds is not None and planned.clear_rate is not None
    ]
    return points if len(points) == len(plan) else None


def bumps(points: Sequence[Point], margin: float = 0.0) -> list[Bump]:
    """With a `margin`, it is a bump too if par and risk rise by less than that."""
    found = []
    for before, after in pairwise(_stretches(points)):
        faults = {
            "shorter": after.par_seconds < before.par_seconds + margin,
            "safer": after.clear_rate > before.clear_rate - margin,
            "cliff": after.clear_rate < before.clear_rate - STEEPEST_DROP,
        }
        found += [Bump(before, after, fault) for fault, holds in faults.items() if holds]
    return found


def _stretches(points: Sequence[Point]) -> Iterator[Stretch]:
    for start in range(0, len(points), STRETCH):
        pars, rates = zip(*points[start : start + STRETCH], strict=True)
        yield Stretch(start + 1, start + len(pars), fmean(pars), fmean(rates))
