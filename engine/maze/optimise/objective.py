"""What a change of hedges is for, as one number to bring down, and the kernels that score it.

A maze's *score* is the natural logarithm of either the odds that a guest is late (a share of 20%
is odds of 1 to 4, so -1.39) or the mean steps. Its *loss* is how far that lies from the target.
So a loss that falls by 0.01 is a gain of about 1%, whichever the score is.

The mean steps come from the solve that `analyse` uses. The odds of being late come far quicker.
Guests choose only at junctions, so a maze is reduced to its *legs*. A leg is the walk from a cell
in one direction up to the next choice; into a dead end and back is one leg. The odds of being out
within t steps of setting off on a leg follow from those of the legs after it, for fewer steps.

Cells alternate like the squares of a chessboard, so guests set off on any one leg only at every
second step. Time is therefore counted in *beats* of two steps, which halves the work: beat b means
2b steps for a leg from an even cell, and 2b + 1 from an odd one.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.analysis import Analysis
from engine.maze.grid import EXIT
from engine.maze.markov import Floats
from engine.maze.markov.chain import Exploration, Moves, blank_exploration, explore
from engine.maze.markov.clock import WANT_OUT_TICKS
from engine.maze.markov.exact import Factors, blank_factors, eliminate, solve_left
from engine.maze.markov.extended import LOG10_UNIT, ZERO, plus
from engine.maze.optimise.graph import DEGREE, FAR, NO_WAY, MazeGraph, Routes

LN_10 = math.log(10)

SMALLEST_SHARE = 1e-9
"""Any less is rounding, and counts as nobody."""
_NOBODY_IN_TIME = 1_000.0  # above the score of any share that a float can hold

# The first legs are not walks: being out, being late for certain, and coming in by each start.
_OUT, _LATE, _FIRST_START, _FIRST_WALK = 0, 1, 2, 4
_LEG = np.dtype(
    [
        ("begin", "i8"),  # 4 × cell + direction
        ("beats", "i8"),
        ("parity", "i8"),  # of its first cell
        ("column", "i8"),  # in the table of odds
        ("following", "i8", 3),  # the legs that can come next: nobody turns back at a crossing
        ("odds", "f8", 3),
    ]
)
_MIX = np.dtype([("one", "u4"), ("other", "u4"), ("weight", "f8")])
"""A column's entry is a mix of two before it: their places, and the weight of the one."""
_MOST_JUNCTIONS = 300
"""Past that many, guests who stray to the farthest count as late. An 8 × 8 lawn has 252."""

_WORK_A_STATE, _WORK_AN_ENTRY = 60, 15  # found by timing them against the legs
_ENTRIES_A_STATE = 256  # the largest lawn needs the most, at about half of this


class Objective(NamedTuple):
    """A score, and the value that it should have."""

    deadlines: Floats
    """The share of guests who have until each beat. With none, the score is of the mean steps."""
    target: float
    is_ceiling: bool
    """Whether a score below the target is welcome, and so a loss below zero."""
    found: Exploration
    factors: Factors
    """Room to solve for the mean steps. So an objective serves only one thread."""


def mean_steps_objective(graph: MazeGraph, log10_steps: float) -> Objective:
    """The objective of this many mean steps. With 0, of as few as can be."""
    return Objective(np.zeros(0), LN_10 * log10_steps, False, *_room_for(len(graph.order)))


def want_out_objective(graph: MazeGraph, analysis: Analysis, share: float) -> Objective:
    """The objective that at most this share wants out, by the clock of the analysed maze.

    Where nobody could walk even the route to keep in time, fewer steps are all there is to gain.
    """
    steps = 10 ** analysis.clock.log10_steps(math.log10(WANT_OUT_TICKS))
    if graph.route_steps >= steps.max():
        return mean_steps_objective(graph, 0)
    last_beats = (steps.astype(np.int64) - 1) // 2
    return Objective(np.bincount(last_beats) / len(steps), log_odds(share), True, *_room_for(0))


def _room_for(states: int) -> tuple[Exploration, Factors]:
    order = np.empty(states, np.int32)
    return blank_exploration(states), blank_factors(order, _ENTRIES_A_STATE * states)


def log_odds(share: float) -> float:
    """The score of a share. It is finite even for 0 and 1."""
    return math.log(max(share, SMALLEST_SHARE) / max(1 - share, SMALLEST_SHARE))


@kernel
def evaluate(
    graph: MazeGraph, routes: Routes, objective: Objective, may_trap: bool
) -> tuple[float, int]:
    """The loss of a graph with these routes, and the work. A broken constraint costs no work."""
    is_broken = routes.steps < graph.route_steps
    for cell in range(len(graph.beside)):
        is_reached, is_shut = routes.from_entrance[cell] < FAR, routes.to_exit[cell] == FAR
        is_broken |= graph.in_reach[cell] & ~is_reached | graph.leads_out[cell] & is_shut
        is_broken |= is_reached & is_shut & (not may_trap)
    if is_broken:
        return math.inf, 0
    if len(objective.deadlines):
        in_time, work = _share_in_time(graph, routes, objective.deadlines)
        if in_time > 0:
            score = math.log(max(1 - in_time, SMALLEST_SHARE)) - math.log(in_time)
        else:
            score = _NOBODY_IN_TIME + routes.steps  # a shorter route is a start
    else:
        score, work = _log_mean_steps(graph, objective.found, objective.factors)
    return score - objective.target if objective.is_ceiling else abs(score - objective.target), work


@kernel
def _log_mean_steps(graph: MazeGraph, found: Exploration, factors: Factors) -> tuple[float, int]:
    """The score of the mean steps, which is infinite if guests get trapped, and the work."""
    size = explore(
        graph.starts, graph.open_sides, graph.nowhere_sides, graph.beside, graph.step_odds, found
    )
    work, row = len(graph.order) + _WORK_A_STATE * size, 0
    for state in graph.order:  # those in reach keep the order that they have among all states
        if found.number[state] >= 0:
            factors.order[row] = found.number[state]
            row += 1
    moves = Moves(found.moves.first[: size + 1], found.moves.target, found.moves.odds)
    if eliminate(moves, ZERO, factors, 0, 2**62) != size:
        return math.inf, work

    visits, steps = factors.odds[:size], ZERO  # `eliminate` leaves zeros there
    visits[factors.row_of[0]] = visits[factors.row_of[1]] = 0.5  # the two starts
    solve_left(factors, visits)
    for row in range(size):
        steps = plus(steps, visits[row])
        # Each lower entry of a row passes over the upper entries of another.
        entries = factors.bounds[2 * row + 2] - factors.bounds[2 * row]
        work += _WORK_AN_ENTRY * entries + entries * entries // 2
    return math.log(steps.real) + steps.imag * LOG10_UNIT * LN_10, work


@kernel
def _share_in_time(graph: MazeGraph, routes: Routes, deadlines: Floats) -> tuple[float, int]:
    """The share of guests who are out by their deadline, and the work."""
    legs = _find_legs(graph, routes, 2 * len(deadlines))

    # The table has a row for each beat and a column for each leg. An odd leg of one step reads
    # its own row, so even legs come first. A choice of three takes two columns, each of two.
    legs[_OUT].column, legs[_LATE].column = _OUT, _LATE
    width, blank_rows = _FIRST_START, 0
    for parity in range(2):
        for leg in legs[:_LATE:-1]:
            if leg.parity == parity:
                width += 1 + (leg.odds[2] > 0)
                leg.column, blank_rows = width - 1, max(blank_rows, leg.beats)
    mixes: NDArray[Any] = np.empty(width, _MIX)
    for leg in legs[_FIRST_START:]:
        own, earlier = mixes[leg.column], (blank_rows - leg.beats) * width  # from the top row
        own.one, own.weight = earlier + legs[leg.following[0]].column, leg.odds[0]
        own.other = earlier + legs[leg.following[1]].column
        if leg.odds[2] > 0:
            second = mixes[leg.column - 1]
            second.one, second.weight = own.other, leg.odds[1] / (1 - leg.odds[0])
            second.other = earlier + legs[leg.following[2]].column
            own.other = blank_rows * width + leg.column - 1

    table, share = np.empty((blank_rows + len(deadlines)) * width, np.float64), 0.0
    for place in range(blank_rows * width):
        table[place] = 0.0
    for beat in range(len(deadlines)):
        above, row = table[beat * width :], table[(blank_rows + beat) * width :]
        row[_OUT], row[_LATE] = 1.0, 0.0
        for column in range(np.uint64(_FIRST_START), np.uint64(width)):
            one, other = above[mixes[column].one], above[mixes[column].other]
            row[column] = other + mixes[column].weight * (one - other)
        for start in range(_FIRST_START, _FIRST_WALK):
            share += deadlines[beat] * row[legs[start].column] / 2
    return share, len(table)


@kernel
def _find_legs(graph: MazeGraph, routes: Routes, most_steps: int) -> NDArray[Any]:
    """The legs that guests can come to, breadth first. One of over `most_steps` ends in `_LATE`."""
    sides, nowhere, beside = graph.open_sides, graph.nowhere_sides, graph.beside
    legs: NDArray[Any] = np.empty(_FIRST_WALK + beside.size, _LEG)
    number = np.zeros(beside.size, np.int32)  # of the leg with each beginning
    widest = _widest_detour(graph, routes)
    legs[_FIRST_START].begin, legs[_FIRST_START + 1].begin = graph.starts[0], graph.starts[1]
    done, count = _FIRST_START, _FIRST_WALK
    while done < count:
        leg, is_walk = legs[done], done >= _FIRST_WALK
        cell, heading, steps = leg.begin >> 2, leg.begin & 3, 0
        leg.parity, onward = (cell & 1, heading) if is_walk else (1, NO_WAY)
        while onward != NO_WAY and steps <= most_steps:
            cell, heading, steps = beside[cell, onward], onward, steps + 1
            onward = NO_WAY if cell == EXIT else graph.only_way[sides[cell], nowhere[cell], heading]
        leg.beats = (steps + 1 - leg.parity) >> 1

        for choice in range(3):
            leg.following[choice], leg.odds[choice] = _OUT if cell == EXIT else _LATE, 0.0
        if cell != EXIT and steps <= most_steps and routes.detour[cell] <= widest:
            choice = 0
            for direction in range(4):
                chance = graph.step_odds[sides[cell], nowhere[cell], heading, direction]
                if chance > 0:
                    begin = 4 * cell + direction
                    if number[begin] == 0:
                        number[begin], legs[count].begin = count, begin
                        count += 1
                    leg.following[choice], leg.odds[choice] = number[begin], chance
                    choice += 1
        done += 1
    return legs[:count]


@kernel
def _widest_detour(graph: MazeGraph, routes: Routes) -> int:
    """The least detour that takes in `_MOST_JUNCTIONS`, or any if the maze has fewer."""
    junctions, total = np.zeros(len(graph.beside), np.int32), 0
    for cell in routes.reached:
        if DEGREE[graph.open_sides[cell]] > 2 and routes.to_exit[cell] < FAR:
            junctions[routes.detour[cell]] += 1
    for width in range(len(junctions)):
        total += junctions[width]
        if total > _MOST_JUNCTIONS:
            return width + 1
    return len(junctions)
