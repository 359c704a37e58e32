"""The exact mean steps of a draft, by the chain and the solve that `analyse` uses."""

import math

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.markov.chain import Moves, explore, find_doomed
from engine.maze.markov.elimination import Factors, blank_factors, eliminate, visits_from
from engine.maze.markov.wide import ZERO, plus, to_log10
from engine.maze.optimise.draft import Draft

_WORK_A_STATE, _WORK_AN_ENTRY = 60, 15  # found by timing them against `in_time`
_ENTRIES_A_STATE = 32  # room for the factors at the first try; only a large lawn needs more


@kernel
def log10_mean_steps(draft: Draft) -> tuple[float, int]:
    """The mean, which is infinite if guests get trapped, and the work."""
    states, moves = explore(
        draft.starts, draft.open_sides, draft.nowhere_sides, draft.beside, draft.step_odds
    )
    work = len(draft.order) + _WORK_A_STATE * len(states)
    for is_doomed in find_doomed(moves):
        if is_doomed:
            return math.inf, work

    factors = _factorise(draft.order, states, moves)
    start = np.zeros(len(states), np.float64)
    start[: len(draft.starts)] = 1 / len(draft.starts)
    visits, steps = visits_from(factors, start), ZERO
    for state in range(len(states)):
        steps = plus(steps, visits[state])
        # Each lower entry of a row passes over the upper entries of another.
        entries = factors.bounds[2 * state + 2] - factors.bounds[2 * state]
        work += _WORK_AN_ENTRY * entries + entries**2 // 2
    return to_log10(steps), work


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
    room = _ENTRIES_A_STATE * count
    while True:
        factors = blank_factors(order, room)
        # Plain literals would have numba compile `eliminate` once more.
        first_row, no_budget = np.int64(0), np.int64(2**62)
        if eliminate(moves, ZERO, factors, first_row, no_budget) == count:  # type: ignore[arg-type]
            return factors
        room *= 4
