"""A maze whose hedges kernels change in place, for trying thousands of changes quickly.

Only the *free* sides change: those between two cells, away from the gates. Each has a number.
The chain and the solve are the ones that every other figure comes from.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.jit.kernels import inline_kernel, kernel
from engine.maze.editing import free_sides
from engine.maze.grid import MAX_EDITOR_TILES, Maze, neighbours, open_sides
from engine.maze.markov.chain import (
    ESCAPED,
    TRAPPED,
    Moves,
    explore,
    find_doomed,
    nowhere_sides,
    start_states,
)
from engine.maze.markov.elimination import (
    Factors,
    blank_factors,
    dissection_order,
    eliminate,
    visits_from,
)
from engine.maze.markov.wide import ZERO, plus, times, to_log10
from engine.maze.rules import step_table

WORK_A_PIECE = 15_000_000
"""How much `Outcome.work` to do between two reports of progress."""

GROWN, OPEN = 0b00, 0b11
"""The *ways* through a side: bit 0 is set if guests cross it forwards, and bit 1 if backwards."""


class Draft(NamedTuple):
    open_sides: NDArray[np.uint8]
    free: NDArray[np.int64]
    """(cell, direction) of each free side."""
    beside: NDArray[np.int32]
    nowhere_sides: NDArray[np.uint8]
    starts: NDArray[np.int32]
    step_odds: NDArray[np.float64]
    order: NDArray[np.int32]
    """Every state that any hedges could allow, in the order of elimination."""


class Outcome(NamedTuple):
    traps: bool
    escape_probability: float
    log10_steps: float
    """The mean steps until a guest is out or trapped."""
    work: int
    """About how many operations the solve took."""


def draft_of(maze: Maze, rule: str) -> Draft:
    if maze.tile_count > MAX_EDITOR_TILES:
        raise InputError(f"Advice and search take mazes of up to {MAX_EDITOR_TILES:,} tiles.")
    beside, every_state = neighbours(maze), np.arange(16 * maze.tile_count, dtype=np.int32)
    return Draft(
        open_sides(maze),
        np.ascontiguousarray(free_sides(maze)),
        beside,
        nowhere_sides(beside),
        start_states(maze),
        step_table(rule).odds,
        dissection_order(maze.cells, every_state),
    )


def cells_of_sides(draft: Draft) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The cell before each free side, and the cell beyond it."""
    cell, direction = draft.free.T
    return cell.astype(np.int32), draft.beside[cell, direction]


@inline_kernel
def ways_through(draft: Draft, side: int) -> int:
    cell, direction = draft.free[side, 0], draft.free[side, 1]
    forwards = draft.open_sides[cell] >> direction & 1
    backwards = draft.open_sides[draft.beside[cell, direction]] >> (direction ^ 2) & 1
    return int(forwards | backwards << 1)


@kernel
def ways_of(draft: Draft) -> NDArray[np.int64]:
    ways = np.empty(len(draft.free), np.int64)
    for side in range(len(ways)):
        ways[side] = ways_through(draft, side)
    return ways


@inline_kernel
def set_ways(draft: Draft, side: int, ways: int) -> None:
    cell, direction = draft.free[side, 0], draft.free[side, 1]
    changed = ways ^ ways_through(draft, side)
    draft.open_sides[cell] ^= (changed & 1) << direction
    draft.open_sides[draft.beside[cell, direction]] ^= (changed >> 1) << (direction ^ 2)


def with_ways(draft: Draft, ways: NDArray[np.int64]) -> Draft:
    """A copy with these ways through its free sides."""
    copy = draft._replace(open_sides=draft.open_sides.copy())
    _set_all_ways(copy, ways)
    return copy


@kernel
def _set_all_ways(draft: Draft, ways: NDArray[np.int64]) -> None:
    for side in range(len(ways)):
        set_ways(draft, side, ways[side])


@kernel
def solve_draft(draft: Draft, through_traps: bool | np.bool_) -> Outcome:
    """Unless `through_traps`, a maze that traps guests is only reported as such, which is quick."""
    states, moves = explore(
        draft.starts, draft.open_sides, draft.nowhere_sides, draft.beside, draft.step_odds
    )
    doomed, traps, work = find_doomed(moves), False, len(draft.order) + 10 * len(states)
    for state in range(len(states)):
        if doomed[state]:
            traps = True
            for move in range(moves.first[state], moves.first[state + 1]):
                moves.target[move] = TRAPPED
    if traps and not through_traps:
        return Outcome(True, 0.0, 0.0, work)

    factors = _factorise(draft.order, states, moves)
    start = np.zeros(len(states), np.float64)
    start[: len(draft.starts)] = 1 / len(draft.starts)
    visits, steps, escapes = visits_from(factors, start), ZERO, ZERO
    for state in range(len(states)):
        steps = plus(steps, visits[state])
        for move in range(moves.first[state], moves.first[state + 1]):
            if moves.target[move] == ESCAPED:
                escapes = plus(escapes, times(visits[state], complex(moves.odds[move])))
        entries = factors.bounds[2 * state + 2] - factors.bounds[2 * state]
        work += 30 + 10 * entries + entries**2 // 4
    return Outcome(traps, 10 ** to_log10(escapes) if traps else 1.0, to_log10(steps), work)


@kernel
def _factorise(full_order: NDArray[np.int32], states: NDArray[np.int32], moves: Moves) -> Factors:
    number = np.full(len(full_order), -1, np.int32)
    for index, state in enumerate(states):
        number[state] = index
    order, count = np.empty(len(states), np.int32), 0
    for state in full_order:
        if number[state] >= 0:
            order[count] = number[state]
            count += 1
    room = 32 * count
    while True:
        factors = blank_factors(order, room)
        # Plain literals would have numba compile `eliminate` once more.
        if eliminate(moves, ZERO, factors, np.int64(0), np.int64(2**62)) == count:  # type: ignore[arg-type]
            return factors
        room *= 4
