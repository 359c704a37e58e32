"""How escape depends on the length of the comb: mean times, and the odds of meeting a deadline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.maze.analysis import analyse
from engine.maze.grid import Maze
from engine.maze.layouts import comb, whole_park
from engine.maze.markov import Floats
from engine.maze.markov.chain import build_chain
from engine.maze.markov.clock import Energy, build_clock, mean_effort
from engine.maze.markov.exact import solve_exactly
from engine.work import Progress, part_of, silent

_UP_TO_THE_PARK = (1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 100, 200, 500, 1_000, 5_000)
_LOG10_MANY_STEPS = 7  # in a longer walk, the steps before a guest has tired change under 0.1%


@dataclass(frozen=True)
class Mean:
    """The mean escape from a maze of 2 × `length` tiles."""

    length: int
    log10_steps: float
    log10_ticks: float


def means_by_length(
    lengths: Sequence[int],
    rule: str,
    mirror: bool = False,
    energy: Energy = "tiring",
    progress: Progress = silent,
) -> list[Mean]:
    """The mean escape from the comb at each of these lengths."""
    return _means([comb(length, mirror) for length in lengths], rule, energy, progress)


def means_up_to_the_park(rule: str, progress: Progress = silent) -> list[Mean]:
    """For tiring guests in ever longer combs, and last in the whole park."""
    return _means([*map(comb, _UP_TO_THE_PARK), whole_park()], rule, "tiring", progress)


def _means(mazes: list[Maze], rule: str, energy: Energy, progress: Progress) -> list[Mean]:
    means = []
    for done, maze in enumerate(mazes):
        progress(done / len(mazes))
        means.append(_mean(maze, rule, energy, part_of(progress, done, len(mazes))))
    return means


def _mean(maze: Maze, rule: str, energy: Energy, progress: Progress) -> Mean:
    exact = solve_exactly(build_chain(maze, rule), progress)
    if exact.log10_steps > _LOG10_MANY_STEPS:
        pace = build_clock(rule, energy, *mean_effort(exact)).final_pace
        log10_ticks = exact.log10_steps + math.log10(pace)
    else:
        mean = analyse(maze, rule, energy).log10_mean_ticks
        assert mean is not None, "a comb has no traps"
        log10_ticks = mean
    return Mean(maze.tile_count // 2, exact.log10_steps, log10_ticks)


@dataclass(frozen=True, eq=False)
class EscapeOdds:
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
