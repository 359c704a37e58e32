"""Simulated annealing of a maze's hedges toward a number of mean steps.

A *trial* cuts or grows a few hedges close together and solves the maze exactly. It is dropped if
it traps guests, kept if it lowers the *cost*, and otherwise kept with odds that fall as the search
cools. The cost is the distance from the goal, in log10 of the mean steps, plus a *toll* for each
side that differs from the first maze.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.maze.editing import with_open_sides
from engine.maze.grid import Maze
from engine.maze.optimise.draft import (
    GROWN,
    OPEN,
    WORK_A_PIECE,
    Draft,
    draft_of,
    set_ways,
    solve_draft,
    ways_of,
    ways_through,
)
from engine.work import Progress

_MOST_SIDES_A_TRIAL = 4
_TRIALS_A_LAYOUT = 50
_SWEEPS_TO_SETTLE = 300  # trials for each side; with fewer, a hot search never finds its way back


class Goal(NamedTuple):
    log10_steps: float
    toll: float
    hottest: float
    coldest: float


def anneal(
    maze: Maze, rule: str, goal: Goal, pieces: int, random: Stream, progress: Progress
) -> tuple[Maze, int]:
    """The maze of lowest cost that was met, and the trials. The first maze must trap nobody."""
    draft = draft_of(maze, rule)
    first_ways, (cell, direction) = ways_of(draft), draft.free.T
    side_at = np.full(draft.beside.shape, -1)
    side_at[cell, direction] = np.arange(len(cell))
    side_at[draft.beside[cell, direction], direction ^ 2] = np.arange(len(cell))
    trials_a_piece = WORK_A_PIECE / solve_draft(draft, False).work
    layouts = 2 ** min(len(cell), 60)  # a tiny maze has too few to fill the budget
    pieces = min(pieces, math.ceil(_TRIALS_A_LAYOUT * layouts / trials_a_piece))
    sweeps = pieces * trials_a_piece / len(cell)
    caution = min(1, sweeps / _SWEEPS_TO_SETTLE) ** 0.5
    best_sides, best_cost, trials = draft.open_sides.copy(), math.inf, 0
    for done, temperature in enumerate(caution * np.geomspace(goal.hottest, goal.coldest, pieces)):
        progress(done / pieces)
        more, best_cost = _anneal_a_piece(
            draft, side_at, first_ways, goal, temperature, random, best_sides, best_cost
        )
        trials += more
    return with_open_sides(maze, best_sides), trials


@kernel
def _anneal_a_piece(
    draft: Draft,
    side_at: NDArray[np.int64],
    first_ways: NDArray[np.int64],
    goal: Goal,
    temperature: float,
    random: Stream,
    best_sides: NDArray[np.uint8],
    best_cost: float,
) -> tuple[int, float]:
    """One piece of work at one temperature. Returns its trials and the lowest cost so far."""
    kept_sides, kept_cost = draft.open_sides.copy(), math.inf
    trials = work = 0
    while trials < 2 or work < WORK_A_PIECE:
        if trials:
            _change_a_few(draft, side_at, random)
        outcome = solve_draft(draft, np.bool_(False))
        trials, work = trials + 1, work + outcome.work
        cost = abs(outcome.log10_steps - goal.log10_steps)
        for side in range(len(first_ways)):
            cost += goal.toll * (ways_through(draft, side) != first_ways[side])
        leeway = -temperature * math.log((1 + random_below(random, 2**30)) / 2**30)
        if outcome.traps or cost > kept_cost + leeway:
            _copy(kept_sides, draft.open_sides)
            continue
        kept_cost = cost
        _copy(draft.open_sides, kept_sides)
        if cost < best_cost:
            best_cost = cost
            _copy(kept_sides, best_sides)
    return trials, best_cost


@kernel
def _change_a_few(draft: Draft, side_at: NDArray[np.int64], random: Stream) -> None:
    """Change a random side, and up to three more along a random walk from it."""
    side = random_below(random, len(draft.free))
    cell = draft.free[side, 0]
    for _ in range(1 + random_below(random, _MOST_SIDES_A_TRIAL)):
        if side >= 0:
            set_ways(draft, side, OPEN if ways_through(draft, side) == GROWN else GROWN)
        onward = draft.beside[cell, random_below(random, 4)]
        cell = onward if onward >= 0 else cell
        side = side_at[cell, random_below(random, 4)]


@inline_kernel
def _copy(source: NDArray[np.uint8], target: NDArray[np.uint8]) -> None:
    """A slice assignment would take seconds to compile."""
    for index in range(len(source)):
        target[index] = source[index]
