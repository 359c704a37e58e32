"""A comb's times, as log10 of ticks. It traps nobody, so they always exist."""

import math

from engine.maze import Analysis
from engine.reports import words
from engine.reports.times import comparison, game_time

_LOG10_SAME = math.log10(1.15)  # times nearer than this are "about the same"


def typical(analysis: Analysis) -> float:
    """The time by which half of the guests are out."""
    assert analysis.log10_median_ticks is not None
    return analysis.log10_median_ticks


def mean_time(analysis: Analysis) -> float:
    assert analysis.log10_mean_ticks is not None
    return analysis.log10_mean_ticks


def times_apart(first: Analysis, second: Analysis) -> str | None:
    """Such as "14 times", for the two typical times. None if they are about the same."""
    ratio = abs(typical(first) - typical(second))
    return f"{words.number(ratio, digits=2)} times" if ratio > _LOG10_SAME else None


def in_perspective(log10_ticks: float) -> str:
    """A time in the game's calendar or, if it passes a human life, against a familiar span."""
    return comparison(log10_ticks) or game_time(log10_ticks)
