"""The maze article's figures beside ours."""

import math
from dataclasses import dataclass

import numpy as np

from engine.maze import article
from engine.maze.analysis import analyse
from engine.maze.article import Mean, expected_escapes, junction
from engine.maze.layouts import PARK_DEAD_ENDS, comb, dead_end_count
from engine.maze.rules import rule_name
from engine.reports import times, words


@dataclass(frozen=True)
class Claim:
    """One figure, as quoted and as we find it."""

    subject: str
    quoted: str
    ours: str
    log10_ratio: float
    """Of the quoted figure to ours."""

    @property
    def verdict(self) -> str:
        """Right is within 1% of ours, and close is within a factor of 1.5."""
        off = abs(self.log10_ratio)
        if off < math.log10(1.01):
            return "Right"
        if off < math.log10(1.5):
            return f"Close: {words.percent(abs(10**self.log10_ratio - 1), decimals=0)} off"
        return f"Wrong, by {off:,.0f} orders of magnitude" if off > 2 else "Wrong"


def claims(means: dict[str, list[Mean]]) -> list[Claim]:
    """Each figure of the article, given `means_up_to_the_park` for each game."""
    odds = junction("rct2")
    ticks = {(rule, mean.length): mean.log10_ticks for rule in means for mean in means[rule]}
    straight_through = (1 - odds.turns_back) ** dead_end_count(10)
    return [
        _percentage("Turn into a dead end", "75", odds.turns_in),
        _percentage("Leave it toward the entrance", "50", odds.comes_out_backwards),
        _percentage("Turn back at a junction", "37.5", odds.turns_back),
        _percentage("Pass 38 junctions without turning back", "0.00000175", straight_through),
        *map(_escapes, article.QUOTED_ESCAPES),
        _amount("Mean time, 10 tiles", "1,540", " game years", ticks["rct2", 10] - times.GAME_YEAR),
        _amount("The same in real time", "1,382.99", " hours", ticks["rct2", 10] - times.HOUR),
        _amount("OpenRCT2, 20 tiles", "53.24", " minutes", ticks["openrct2", 20] - times.MINUTE),
        *[_whole_park(rule, points[-1]) for rule, points in means.items()],
    ]


def why_wrong(rule: str, means: list[Mean]) -> str:
    """How the article came to its figure for the whole park, given `means_up_to_the_park`."""
    implied = 10 ** (article.QUOTED_LOG10_WHOLE_PARK[rule] / PARK_DEAD_ENDS)
    steps = {mean.length: mean.log10_steps for mean in means}

    def factor(short: int, long: int) -> float:
        return 10 ** ((steps[long] - steps[short]) / (dead_end_count(long) - dead_end_count(short)))

    opening = f"Its figure is what a factor of {implied:.3f} for each dead end would give. "
    if rule == "rct2":
        return (
            f"{opening}The true factor is {factor(100, 1_000):.3f}, and a small error in it "
            f"compounds over {PARK_DEAD_ENDS:,} dead ends."
        )
    power = (steps[1_000] - steps[100]) / math.log10(1_000 / 100)
    return (
        f"{opening}Small mazes do grow like that ({factor(7, 14):.3f} near 10 tiles), but the "
        f"growth is not exponential: the time goes with the length to the power {power:.1f}."
    )


def _escapes(length: int) -> Claim:
    ours = expected_escapes(analyse(comb(length), "rct2"), article.GUESTS_INSIDE)
    subject = f"Guests who got out of {length} tiles"
    return _amount(subject, f"{article.QUOTED_ESCAPES[length]:,}", "", math.log10(ours))


def _whole_park(rule: str, ours: Mean) -> Claim:
    log10_years = article.QUOTED_LOG10_WHOLE_PARK[rule]
    return Claim(
        f"Whole park, {rule_name(rule)}",
        words.number(log10_years),
        times.real_time(ours.log10_ticks),
        log10_years + times.YEAR - ours.log10_ticks,
    )


def _percentage(subject: str, theirs: str, ours: float) -> Claim:
    digits = np.format_float_positional(100 * ours, 3, fractional=False, trim="-")
    return Claim(subject, f"{theirs}%", f"{digits}%", math.log10(float(theirs) / 100 / ours))


def _amount(subject: str, theirs: str, unit: str, log10_ours: float) -> Claim:
    log10_ratio = math.log10(float(theirs.replace(",", ""))) - log10_ours
    return Claim(subject, theirs + unit, words.number(log10_ours) + unit, log10_ratio)
