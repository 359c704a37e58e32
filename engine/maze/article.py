"""The maze article: the figures that it gives, and the studies of its comb that check them.

The constants at the top are quoted from it. Everything below them is computed: the odds at one
junction, how escape depends on the length, and its experiment of counting who gets out.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.inputs import check_range, check_seed
from engine.intervals import count_range
from engine.maze.analysis import Analysis, analyse
from engine.maze.grid import EAST, NORTH, SOUTH, WEST, Maze
from engine.maze.layouts import comb, whole_park
from engine.maze.markov import Floats
from engine.maze.markov.chain import build_chain
from engine.maze.markov.clock import TICKS_A_GAME_YEAR, Energy, build_clock, mean_effort
from engine.maze.markov.exact import solve_exactly
from engine.maze.rules import decision_odds
from engine.work import Progress, part_of, silent

TITLE = (
    "How to trap customers who visited in the 'maze that can not escape' created in a fictitious "
    "amusement park for more than 1500 years"
)
"""In English translation."""

EXPERIMENT_LENGTHS = range(5, 11)
EXPERIMENT_GAME_YEARS = 2_000
QUOTED_ESCAPES = {5: 14_178, 10: 13}
"""How many guests got out during the experiment, by the maze's length."""
GUESTS_INSIDE = 10
"""Our inference. The article gives 13 escapes and a mean of 1,540 years: 2,000 × 10 / 13."""

QUOTED_LOG10_WHOLE_PARK = {"rct2": 19_758 + math.log10(6.6), "openrct2": 2_833 + math.log10(8.1)}
"""The time that a maze filling the park takes. The article gives no unit; we read it as years."""

_UP_TO_THE_PARK = (1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 100, 200, 500, 1_000, 5_000)
_LOG10_MANY_STEPS = 7  # in a longer walk, the steps before a guest has tired change under 0.1%

MAX_GUESTS_INSIDE = 100

_TICKS_RUN = EXPERIMENT_GAME_YEARS * TICKS_A_GAME_YEAR
_BATCHES = 4  # guests' times are drawn in about this many, so that few are drawn in vain
_QUANTILES = 500  # enough to find the spread of the times to within a percent


class Junction(NamedTuple):
    """What guests do where a dead end opens off the corridor."""

    turns_in: float
    """The odds that a guest on the way to the exit turns into the dead end."""
    comes_out_backwards: float
    """The odds that it then heads for the entrance."""

    @property
    def turns_back(self) -> float:
        """The odds that a guest leaves the junction the way it came."""
        return self.turns_in * self.comes_out_backwards


def junction(rule: str, mirror: bool = False) -> Junction:
    """The odds on a corridor to the north with a dead end on the left, or mirrored the right."""
    inward, outward = (EAST, WEST) if mirror else (WEST, EAST)
    odds = decision_odds(rule)[1 << NORTH | 1 << SOUTH | 1 << inward]
    return Junction(float(odds[NORTH, inward]), float(odds[outward, SOUTH]))


def slowdown(rule: str, mirror: bool = False) -> float:
    """The odds of getting past a dead end on the way back, over those on the way out.

    Above 1, the mean steps of a long comb grow by this factor for each dead end: 1.4 in RCT2.
    At 1 they grow as the square of the length, unless nobody turns back, and below 1 linearly.
    """
    return (1 - junction(rule, not mirror).turns_back) / (1 - junction(rule, mirror).turns_back)


class Mean(NamedTuple):
    """The mean escape from a maze of 2 × `length` tiles."""

    length: int
    log10_steps: float
    log10_ticks: float


def means_by_length(
    lengths: Sequence[int], rule: str, mirror: bool, energy: Energy, progress: Progress = silent
) -> list[Mean]:
    """The mean escape from the comb at each of these lengths."""
    return _means([comb(length, mirror) for length in lengths], rule, energy, progress)


def means_up_to_the_park(rule: str, progress: Progress = silent) -> list[Mean]:
    """The mean escape of tiring guests from ever longer combs, and last from the whole park."""
    return _means([*map(comb, _UP_TO_THE_PARK), whole_park()], rule, "tiring", progress)


def _means(mazes: list[Maze], rule: str, energy: Energy, progress: Progress) -> list[Mean]:
    means = []
    for done, maze in enumerate(mazes):
        progress(done / len(mazes))
        exact = solve_exactly(build_chain(maze, rule), part_of(progress, done, len(mazes)))
        pace = build_clock(rule, energy, *mean_effort(exact)).final_pace
        log10_ticks = exact.log10_steps + math.log10(pace)
        if exact.log10_steps <= _LOG10_MANY_STEPS:
            log10_ticks = analyse(maze, rule, energy).log10_mean_ticks or math.inf
        means.append(Mean(maze.tile_count // 2, exact.log10_steps, log10_ticks))
    return means


class EscapeOdds(NamedTuple):
    """The share of guests who are out in time."""

    shares: Floats
    """By [length, deadline]."""
    smallest: Floats
    """For each length, the least share whose leading digits are right."""


def escape_odds(
    lengths: Sequence[int],
    log10_deadlines: Sequence[float],
    rule: str,
    mirror: bool = False,
    energy: Energy = "tiring",
    progress: Progress = silent,
) -> EscapeOdds:
    """The odds of leaving the comb of each length by each deadline, which is in ticks."""
    odds = EscapeOdds(np.empty((len(lengths), len(log10_deadlines))), np.empty(len(lengths)))
    for row, length in enumerate(lengths):
        progress(row / len(lengths))
        analysis = analyse(comb(length, mirror), rule, energy)
        odds.shares[row] = analysis.share_out_by(log10_deadlines)
        odds.smallest[row] = analysis.steps.smallest_share
    return odds


class Trial(NamedTuple):
    """One maze's run."""

    length: int
    escapes: int
    expected: float
    likely: tuple[int, int]
    """At least 95% of runs count from the first of these to the second."""


def run_experiment(
    inside: int, seed: int, energy: Energy = "tiring", progress: Progress = silent
) -> list[Trial]:
    """Keep `inside` guests in each maze, a new one for each who leaves, and count those."""
    check_range("The number of guests inside", inside, 1, MAX_GUESTS_INSIDE)
    check_seed(seed)
    random, trials = np.random.default_rng(seed), []
    for done, length in enumerate(EXPERIMENT_LENGTHS):
        progress(done / len(EXPERIMENT_LENGTHS))
        analysis = analyse(comb(length), "rct2", energy)
        escapes = count_escapes(analysis, inside, random)
        expected = expected_escapes(analysis, inside)
        trials.append(Trial(length, escapes, expected, likely_escapes(analysis, inside)))
    return trials


def count_escapes(analysis: Analysis, inside: int, random: np.random.Generator) -> int:
    """One run, with each guest's time drawn from the exact distribution."""
    batch = (inside, 1 + int(expected_escapes(analysis, 1) / _BATCHES))
    vacated, count = np.zeros(inside), 0  # when each place in the maze was last given up
    while vacated.min() <= _TICKS_RUN:
        kinds = random.integers(len(analysis.clock.first_energies), size=batch)
        steps = analysis.steps.log10_steps_at(1 - random.random(batch))
        exits = vacated[:, None] + (10 ** analysis.clock.log10_ticks(steps, kinds)).cumsum(axis=1)
        vacated, count = exits[:, -1], count + int((exits <= _TICKS_RUN).sum())
    return count


def expected_escapes(analysis: Analysis, inside: int) -> float:
    """The long-run count: guests inside × the time run / the mean time."""
    assert analysis.log10_mean_ticks is not None, "a comb has no traps"
    return inside * _TICKS_RUN / 10**analysis.log10_mean_ticks


def likely_escapes(analysis: Analysis, inside: int) -> tuple[int, int]:
    """The range of 95% of counts, whose variance is mean × (the times' deviation / their mean)²."""
    steps = analysis.steps.log10_steps_at((np.arange(_QUANTILES) + 0.5) / _QUANTILES)
    ticks = 10 ** analysis.clock.log10_ticks(steps)
    dispersion = max(1.0, float(ticks.var() / ticks.mean() ** 2))
    return count_range(expected_escapes(analysis, inside), dispersion)
