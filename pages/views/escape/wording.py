"""A comb's figures as the page words them. It traps nobody, so its times always exist."""

import math

from engine.maze import Analysis
from engine.reports import words
from engine.reports.times import comparison, game_time
from pages.shared.style import rule_colour

_LOG10_SAME = math.log10(1.15)  # times nearer than this are "about the same"


def typical(analysis: Analysis) -> float:
    """The time by which half of the guests are out."""
    assert analysis.log10_median_ticks is not None
    return analysis.log10_median_ticks


def mean_time(analysis: Analysis) -> float:
    """The mean time. Like the typical one, it is log10 of ticks."""
    assert analysis.log10_mean_ticks is not None
    return analysis.log10_mean_ticks


def times_apart(first: Analysis, second: Analysis) -> str | None:
    """The ratio of two typical times, such as "14 times". None if they are about the same."""
    ratio = abs(typical(first) - typical(second))
    return f"{words.number(ratio, digits=2)} times" if ratio > _LOG10_SAME else None


def in_perspective(log10_ticks: float) -> str:
    """A time in the game's calendar or, if it passes a human life, against a familiar span."""
    return comparison(log10_ticks) or game_time(log10_ticks)


def exact_percent(share: float) -> str:
    """An exact share at a junction, such as 25% or 37.5%."""
    return words.percent(share, decimals=3)


def in_colour(rule: str, text: str) -> str:
    """HTML for `text` in the colour of a rule. It stays on one line."""
    return f'<b class="rule" style="--rule: {rule_colour(rule)}">{text}</b>'
