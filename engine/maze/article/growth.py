"""How the mean escape time grows with the length of the comb, up to the whole park."""

import math
from dataclasses import dataclass

from engine.maze.analysis import analyse
from engine.maze.grid import Maze
from engine.maze.layouts import comb, whole_park
from engine.maze.markov.chain import build_chain
from engine.maze.markov.clock import Energy, build_clock, mean_effort
from engine.maze.markov.exact import solve_exactly
from engine.work import Progress, part_of, silent

LENGTHS = (1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 100, 200, 500, 1_000, 5_000)

_LONGEST_FULL_ANALYSIS = 200


@dataclass(frozen=True)
class Mean:
    length: int
    """Half the tiles, as for a comb."""
    log10_steps: float
    log10_ticks: float


def growth(rule: str, energy: Energy = "tiring", progress: Progress = silent) -> list[Mean]:
    """The comb at each of `LENGTHS`, and last the whole park."""
    mazes = [*map(comb, LENGTHS), whole_park()]
    means = []
    for index, maze in enumerate(mazes):
        progress(index / len(mazes))
        means.append(_mean(maze, rule, energy, part_of(progress, index, len(mazes))))
    return means


def _mean(maze: Maze, rule: str, energy: Energy, progress: Progress) -> Mean:
    length = maze.tile_count // 2
    if length <= _LONGEST_FULL_ANALYSIS:
        analysis = analyse(maze, rule, energy, progress=progress)
        assert analysis.log10_mean_ticks is not None, "a comb has no traps"
        return Mean(length, analysis.log10_steps_inside, analysis.log10_mean_ticks)
    # These take millions of steps, so the few before a guest has tired change under 0.1%.
    exact = solve_exactly(build_chain(maze, rule), progress)
    pace = build_clock(rule, energy, *mean_effort(exact)).final_pace
    return Mean(length, exact.log10_steps, exact.log10_steps + math.log10(pace))
