"""The maze article: its experiment, and its figures beside ours."""

import math
from dataclasses import dataclass

import numpy as np

from engine.inputs import check_range, check_seed
from engine.intervals import Z95
from engine.maze.analysis import analyse
from engine.maze.article.growth import Mean
from engine.maze.article.junction import junction
from engine.maze.layouts import comb, dead_end_count
from engine.maze.markov.clock import TICKS_A_GAME_YEAR, Energy
from engine.reports import words
from engine.work import Progress, silent

LENGTHS = range(5, 11)
GAME_YEARS = 2_000
GUESTS_INSIDE = 10
"""Our inference. The article gives 13 breakthroughs and a mean of 1,540 years: 2,000 × 10 / 13."""
MAX_GUESTS_INSIDE = 100

QUOTED_BREAKTHROUGHS = {5: 14_178, 10: 13}
QUOTED_WHOLE_PARK = {"rct2": 19_758 + math.log10(6.6), "openrct2": 2_833 + math.log10(8.1)}
"""As logarithms. The article gives no unit, so we read them as years."""


@dataclass(frozen=True)
class Trial:
    length: int
    breakthroughs: int
    expected: float
    """The long-run count: guests inside × the time run / the mean time."""

    @property
    def margin(self) -> float:
        """Half the 95% range of a run's count. The times are close to exponential."""
        return Z95 * math.sqrt(self.expected)


@dataclass(frozen=True)
class Claim:
    subject: str
    quoted: str
    ours: str
    log10_ratio: float
    """Of the quoted figure to ours."""

    @property
    def verdict(self) -> str:
        off = abs(self.log10_ratio)
        if off < math.log10(1.01):
            return "Right"
        if off < math.log10(1.5):
            return f"Close: {abs(10**self.log10_ratio - 1):.0%} off"
        return f"Wrong, by {off:,.0f} orders of magnitude" if off > 2 else "Wrong"


def run_experiment(
    inside: int, seed: int, energy: Energy = "tiring", progress: Progress = silent
) -> list[Trial]:
    """Keep `inside` guests in each RCT2 maze, a new one for each who leaves, and count those."""
    check_range("The number of guests inside", inside, 1, MAX_GUESTS_INSIDE)
    check_seed(seed)
    random, run = np.random.default_rng(seed), GAME_YEARS * TICKS_A_GAME_YEAR
    trials = []
    for done, length in enumerate(LENGTHS):
        progress(done / len(LENGTHS))
        analysis = analyse(comb(length), "rct2", energy)
        expected = _expected_breakthroughs(analysis.log10_mean_ticks, inside)
        clocks, count = np.zeros(inside), 0  # when each place in the maze was last given up
        while clocks.min() <= run:
            batch = (inside, 1 + int(expected / inside / 4))
            kinds = random.integers(len(analysis.clock.first_energies), size=batch)
            steps = analysis.steps.log10_steps_at(1 - random.random(batch))
            exits = clocks[:, None] + (10 ** analysis.clock.log10_ticks(steps, kinds)).cumsum(1)
            clocks, count = exits[:, -1], count + int((exits <= run).sum())
        trials.append(Trial(length, count, expected))
    return trials


def _expected_breakthroughs(log10_mean_ticks: float | None, inside: int) -> float:
    assert log10_mean_ticks is not None, "a comb has no traps"
    return inside * GAME_YEARS * TICKS_A_GAME_YEAR / 10**log10_mean_ticks


def claims(rct2: list[Mean], openrct2: list[Mean]) -> list[Claim]:
    """Each figure of the article, given the `growth` of both rules."""
    odds = junction("rct2")
    ticks = {mean.length: mean.log10_ticks for mean in rct2}
    counts = {n: _expected_breakthroughs(ticks[n], GUESTS_INSIDE) for n in QUOTED_BREAKTHROUGHS}
    open_ticks = next(mean.log10_ticks for mean in openrct2 if mean.length == 20)
    straight_through = odds.never_turns_back(dead_end_count(10))
    parks = {"RCT2": ("rct2", rct2[-1]), "OpenRCT2": ("openrct2", openrct2[-1])}
    return [
        _percentage("Turn into a dead end", "75", odds.turns_in),
        _percentage("Leave it toward the entrance", "50", odds.comes_out_backwards),
        _percentage("Turn back at a junction", "37.5", odds.turns_back),
        _percentage("Pass 38 junctions without turning back", "0.00000175", straight_through),
        *[
            _amount(f"Breakthroughs, {n} tiles", f"{count:,}", "", math.log10(counts[n]))
            for n, count in QUOTED_BREAKTHROUGHS.items()
        ],
        _amount("Mean time, 10 tiles", "1,540", " game years", ticks[10] - words.GAME_YEAR),
        _amount("The same in real time", "1,382.99", " hours", ticks[10] - words.HOUR),
        _amount("OpenRCT2, 20 tiles", "53.24", " minutes", open_ticks - words.MINUTE),
        *[
            Claim(
                f"Whole park, {name}",
                words.number(QUOTED_WHOLE_PARK[rule]),
                words.real_time(park.log10_ticks),
                QUOTED_WHOLE_PARK[rule] + words.YEAR - park.log10_ticks,
            )
            for name, (rule, park) in parks.items()
        ],
    ]


def _percentage(subject: str, quoted: str, ours: float) -> Claim:
    digits = np.format_float_positional(100 * ours, 3, fractional=False, trim="-")
    return Claim(subject, f"{quoted}%", f"{digits}%", math.log10(float(quoted) / 100 / ours))


def _amount(subject: str, quoted: str, unit: str, log10_ours: float) -> Claim:
    log10_ratio = math.log10(float(quoted.replace(",", ""))) - log10_ours
    return Claim(subject, quoted + unit, words.number(log10_ours) + unit, log10_ratio)
