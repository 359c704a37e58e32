"""The exact mean steps of a maze graph, by the chain and the solve that `analyse` uses."""

import math

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.markov.chain import Moves, explore, find_doomed
from engine.maze.markov.elimination import Factors, blank_factors, eliminate, visits_from
from engine.maze.markov.wide import ZERO, plus, to_log10
from engine.maze.optimise.graph import MazeGraph

_WORK_A_STATE, _WORK_AN_ENTRY = 60, 15  # found by timing them against `in_time`
_ENTRIES_A_STATE = 32  # room for the factors at the first try; only a large lawn needs more


@kernel
def log10_mean_steps(graph: MazeGraph) -> tuple[float, int]:
    """The mean, which is infinite if guests get trapped, and the work."""
    states, moves = explore(
        graph.starts, graph.open_sides, graph.nowhere_sides, graph.beside, graph.step_odds
    )
    work = len(graph.order) + _WORK_A_STATE * len(states)
    for is_doomed in find_doomed(moves):
        if is_doomed:
            return math.inf, work

    factors = _factorise(graph.order, states, moves)
    start = np.zeros(len(states), np.float64)
    start[: len(graph.starts)] = 1 / len(graph.starts)
    visits, steps = visits_from(factors, start), ZERO
    for state in range(len(states)):
        steps = plus(steps, visits[state])
        # Each lower entry of a row passes over the upper entries of another.
        entries = factors.bounds[2 * state + 2] - factors.bounds[2 * state]
        work += _WORK_AN_ENTRY * entries + entries**2 // 2
    return to_log10(steps), work


@kernel
def _factorise(full_order: NDArray[np.int32], states: NDArray[np.int32], moves: Moves) -> Factors:
    """Eliminate the states that guests reach, in the order that they have among all states."""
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
