"""Advice: the single hedge changes that help guests most.

A *change* cuts or grows one hedge on both its sides, and is *tried* by solving the changed maze
exactly. Where the budget doesn't cover them all, the most promising are tried first.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.editing import Side, set_hedge
from engine.maze.grid import Maze
from engine.maze.optimise.draft import (
    GROWN,
    OPEN,
    WORK_A_PIECE,
    Draft,
    Outcome,
    cells_of_sides,
    draft_of,
    set_ways,
    solve_draft,
    ways_of,
    ways_through,
)
from engine.maze.optimise.promise import promise, prospects_of
from engine.work import Progress, silent

BUDGET = 300_000_000

_DIGITS = 10  # results that agree this far are equal but for rounding


@dataclass(frozen=True)
class Change:
    side: Side
    grows: bool
    outcome: Outcome
    """The exact figures of the changed maze."""

    def apply(self, maze: Maze) -> Maze:
        return set_hedge(maze, self.side, self.grows)


@dataclass(frozen=True)
class Advice:
    changes: tuple[Change, ...]
    """The best first. They are alternatives: each was tried alone."""
    tried: int
    possible: int
    """The changes beside a cell that guests reach. No other can make a difference."""


def advise(
    maze: Maze, rule: str, count: int = 3, budget: int = BUDGET, progress: Progress = silent
) -> Advice:
    """Up to `count` changes that cut the mean steps most, or that free most trapped guests."""
    now = _rank(solve_draft(draft_of(maze, rule), True))
    tried, possible = try_changes(maze, rule, budget, progress=progress)
    better = [change for change in tried if _rank(change.outcome) < now]
    better.sort(
        key=lambda change: (_rank(change.outcome), _rounded_steps(change.outcome), change.side)
    )
    return Advice(tuple(better[:count]), len(tried), possible)


def try_changes(
    maze: Maze, rule: str, budget: int, to_slow: bool = False, progress: Progress = silent
) -> tuple[list[Change], int]:
    """The changes that the budget covers, and how many there are in all."""
    draft, cells = draft_of(maze, rule), maze.cells.tolist()
    through_traps = solve_draft(draft, False).traps
    candidates = _candidates(maze, rule, draft).tolist()
    tried, work, reported = [], 0, 0
    for side, ways in reversed(candidates) if to_slow else candidates:
        outcome = _try(draft, side, ways, through_traps)
        cell, direction = draft.free[side].tolist()
        x, y = cells[cell]
        tried.append(Change(Side(x, y, direction), ways == GROWN, outcome))
        if (work := work + outcome.work) > budget:
            break
        if work > reported + WORK_A_PIECE:
            progress(max(work / budget, len(tried) / len(candidates)))
            reported = work
    return tried, len(candidates)


def _rank(outcome: Outcome) -> tuple[bool, float]:
    """Lower is better."""
    if outcome.traps:
        return True, round(-outcome.escape_probability, _DIGITS)
    return False, _rounded_steps(outcome)


def _rounded_steps(outcome: Outcome) -> float:
    return round(outcome.log10_steps, _DIGITS)


def _candidates(maze: Maze, rule: str, draft: Draft) -> NDArray[np.int64]:
    """Rows of (free side, its new ways), the most promising first."""
    ways, prospects = ways_of(draft), prospects_of(maze, rule)
    near, far = cells_of_sides(draft)
    is_reached = prospects.is_reached[near] | prospects.is_reached[far]
    side, kind = np.nonzero((ways[:, None] != (OPEN, GROWN)) & is_reached[:, None])
    grows = kind == 1
    order = np.argsort(-promise(prospects, draft, side, grows), kind="stable")
    return np.column_stack([side, np.where(grows, GROWN, OPEN)])[order]


@kernel
def _try(draft: Draft, side: int, ways: int, through_traps: bool) -> Outcome:
    before = ways_through(draft, side)
    set_ways(draft, side, ways)
    outcome = solve_draft(draft, through_traps)
    set_ways(draft, side, before)
    return outcome
