"""Searching a maze's footprint for the hedges that give a chosen mean time, or the longest.

The tiles and the gates stay. Every maze that a search returns lets all its guests out.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import Stream, stream
from engine.maze.analysis import analyse
from engine.maze.editing import free_sides
from engine.maze.grid import Maze
from engine.maze.markov.clock import Energy
from engine.maze.optimise.advice import Change, try_changes
from engine.maze.optimise.annealing import Goal, anneal
from engine.maze.optimise.draft import WORK_A_PIECE, draft_of, solve_draft, ways_of
from engine.maze.optimise.hedging import quick_layout, slow_layout, without_traps
from engine.work import Progress, part_of, silent

MAX_EFFORT = 100
TARGET_TOLERANCE = 0.02
"""A mean time within this share of the target has reached it."""

_SLOWEST = Goal(log10_steps=10_000.0, toll=1e-6, hottest=0.08, coldest=0.02)  # out of any reach
_SLOWEST_PIECES = 200
_TARGET_ROUNDS = 10
_PIECES_A_ROUND = 6
_WORTHWHILE = 0.25  # the share of the miss that a single change must make up


@dataclass(frozen=True)
class SearchResult:
    """The best maze among those tried. A better one may exist."""

    maze: Maze
    log10_mean_steps: float
    changes: int
    """How many hedges differ from the first maze."""
    trials: int


def search_slowest(
    maze: Maze, rule: str, seed: int, effort: int = 1, progress: Progress = silent
) -> SearchResult:
    """The maze with the most mean steps that annealing finds. `effort` multiplies the budget."""
    _check(maze, seed, effort)
    start = slow_layout(without_traps(maze, rule), rule, progress)
    best, trials = anneal(start, rule, _SLOWEST, effort * _SLOWEST_PIECES, stream(seed), progress)
    return _result(maze, best, rule, trials)


def search_target(
    maze: Maze,
    rule: str,
    ticks: float,
    seed: int,
    energy: Energy = "tiring",
    effort: int = 1,
    progress: Progress = silent,
) -> SearchResult:
    """A maze with a mean time near `ticks`, and few hedges changed.

    If small changes don't get there, it starts again from a very quick or a very slow layout.
    """
    _check(maze, seed, effort)
    if not 0 < ticks < math.inf:
        raise InputError("The target time must be more than zero.")
    target = _Target(rule, energy, math.log10(ticks), effort * _TARGET_ROUNDS, stream(seed))
    start, second_half = without_traps(maze, rule), part_of(progress, 1, 2)
    best, trials = target.approach(start, part_of(progress, 0, 2))
    if not reaches(best.miss):
        too_slow = best.miss < 0
        start = quick_layout(start, rule) if too_slow else slow_layout(start, rule, second_half)
        other, more = target.approach(start, second_half)
        best, trials = _nearer(best, other), trials + more
    return _result(maze, best.maze, rule, trials)


def reaches(log10_miss: float) -> bool:
    """Whether a mean time that is off by this factor counts as on target."""
    return abs(log10_miss) <= math.log10(1 + TARGET_TOLERANCE)


@dataclass(frozen=True)
class _Attempt:
    maze: Maze
    miss: float
    """log10 of the target over the maze's mean time."""
    goal: float
    """log10 of the mean steps that would meet the target, if steps took as long as here."""


@dataclass(frozen=True)
class _Target:
    rule: str
    energy: Energy
    log10_ticks: float
    rounds: int
    random: Stream

    def approach(self, maze: Maze, progress: Progress) -> tuple[_Attempt, int]:
        """Each round makes the single change that comes nearest or, if that gains little, anneals.

        Returns the trials too.
        """
        best, trials = self.measure(maze), 0
        for done in range(self.rounds):
            if reaches(best.miss):
                break
            progress(done / self.rounds)
            budget = _PIECES_A_ROUND * WORK_A_PIECE
            tried, _ = try_changes(best.maze, self.rule, budget, to_slow=best.miss > 0)
            nearest, trials = self.nearest(best, tried), trials + len(tried)
            if abs(nearest.miss) > (1 - _WORTHWHILE) * abs(best.miss):
                toll, watch = abs(nearest.miss) / 200, part_of(progress, done, self.rounds)
                goal = Goal(nearest.goal, toll, hottest=toll / 3, coldest=toll / 10)
                maze, more = anneal(
                    nearest.maze, self.rule, goal, _PIECES_A_ROUND, self.random, watch
                )
                nearest, trials = _nearer(nearest, self.measure(maze)), trials + more
            best = nearest
        return best, trials

    def measure(self, maze: Maze) -> _Attempt:
        analysis = analyse(maze, self.rule, self.energy)
        miss = self.log10_ticks - (analysis.log10_mean_ticks or 0.0)
        return _Attempt(maze, miss, analysis.log10_steps_inside + miss)

    def nearest(self, start: _Attempt, changes: list[Change]) -> _Attempt:
        """The best of the changes, or `start`. Guests tire, so the goal is corrected as we go."""
        safe = [change for change in changes if not change.outcome.traps]
        best = start
        while safe:
            change = min(safe, key=lambda change: abs(change.outcome.log10_steps - best.goal))
            nearer = _nearer(best, self.measure(change.apply(start.maze)))
            if nearer is best:
                break
            best = nearer
        return best


def _nearer(first: _Attempt, second: _Attempt) -> _Attempt:
    return second if abs(second.miss) < abs(first.miss) else first


def _check(maze: Maze, seed: int, effort: int) -> None:
    if len(free_sides(maze)) == 0:
        raise InputError("This maze has no hedge that could be changed. Add a tile first.")
    check_seed(seed)
    check_range("The effort", effort, 1, MAX_EFFORT)


def _result(first: Maze, best: Maze, rule: str, trials: int) -> SearchResult:
    before, after = draft_of(first, rule), draft_of(best, rule)
    changes = int(np.count_nonzero(ways_of(before) != ways_of(after)))
    return SearchResult(best, solve_draft(after, False).log10_steps, changes, trials)
