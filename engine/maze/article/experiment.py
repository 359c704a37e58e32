"""The article's experiment: leave RCT2 mazes running for ages, and count who gets out."""

from dataclasses import dataclass

import numpy as np

from engine.inputs import check_range, check_seed
from engine.intervals import count_range
from engine.maze.analysis import Analysis, analyse
from engine.maze.article.quoted import EXPERIMENT_GAME_YEARS, EXPERIMENT_LENGTHS
from engine.maze.layouts import comb
from engine.maze.markov.clock import TICKS_A_GAME_YEAR, Energy
from engine.work import Progress, silent

MAX_GUESTS_INSIDE = 100

_TICKS_RUN = EXPERIMENT_GAME_YEARS * TICKS_A_GAME_YEAR
_BATCHES = 4  # guests' times are drawn in about this many, so that few are drawn in vain
_QUANTILES = 500  # enough to find the spread of the times to within a percent


@dataclass(frozen=True)
class Trial:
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
    """A renewal process's count has variance mean × (the times' deviation / their mean)²."""
    steps = analysis.steps.log10_steps_at((np.arange(_QUANTILES) + 0.5) / _QUANTILES)
    ticks = 10 ** analysis.clock.log10_ticks(steps)
    dispersion = max(1.0, float(ticks.var() / ticks.mean() ** 2))
    return count_range(expected_escapes(analysis, inside), dispersion)
