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
from typing import NamedTuple

import numpy as np

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.records import Record, array
from engine.maze.analysis import Analysis
from engine.maze.grid import EXIT, MAX_EDITOR_TILES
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
_MOST_LEGS = _FIRST_WALK + 16 * MAX_EDITOR_TILES
_CHOICES = 3  # at most: nobody turns back at a crossing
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


class _Legs(Record):
    """The legs of a maze, and the table of odds in which each has a column or two."""

    number = array(np.int32, _MOST_LEGS)
    """Of the leg that begins at 4 × cell + direction, or 0."""
    begins = array(np.int32, _MOST_LEGS)
    beats = array(np.int64, _MOST_LEGS)
    is_odd = array(np.int8, _MOST_LEGS)
    following = array(np.int32, _CHOICES * _MOST_LEGS)
    odds = array(np.float64, _CHOICES * _MOST_LEGS)
    """These two at 3 × leg + choice: the legs that can come next, and their odds."""
    column = array(np.int32, _MOST_LEGS)
    one = array(np.uint32, 2 * _MOST_LEGS)
    other = array(np.uint32, 2 * _MOST_LEGS)
    weight = array(np.float64, 2 * _MOST_LEGS)
    """For each column, the places of the two entries that it mixes, and the weight of the one."""
    junctions = array(np.int32, _MOST_LEGS)
    """How many have each detour."""


class Scratch(NamedTuple):
    """The memory in which one thread scores mazes. Only what is used of it is ever touched."""

    legs: _Legs
    table: Floats
    found: Exploration
    factors: Factors


def mean_steps_objective(log10_steps: float) -> Objective:
    """The objective of this many mean steps. With 0, of as few as can be."""
    return Objective(np.zeros(0), LN_10 * log10_steps, False)


def want_out_objective(analysis: Analysis, share: float, least_route: int) -> Objective:
    """The objective that at most this share wants out, by the clock of the analysed maze.

    Where nobody could walk even `least_route` in time, fewer steps are all there is to gain.
    """
    steps = 10 ** analysis.clock.log10_steps(math.log10(WANT_OUT_TICKS))
    if least_route >= steps.max():
        return mean_steps_objective(0)
    last_beats = (steps.astype(np.int64) - 1) // 2
    return Objective(np.bincount(last_beats) / len(last_beats), log_odds(share), True)


def log_odds(share: float) -> float:
    """The score of a share. It is finite even for 0 and 1."""
    return math.log(max(share, SMALLEST_SHARE) / max(1 - share, SMALLEST_SHARE))


def scratch_for(graph: MazeGraph, objective: Objective) -> Scratch:
    """The memory for scoring this maze, with any hedges, against this objective."""
    beats = len(objective.deadlines)
    # No leg is longer than the latest deadline, and each has two columns at most.
    table = np.empty(2 * (beats + 1) * 2 * (_FIRST_WALK + len(graph.order)) if beats else 0)
    states = 0 if beats else len(graph.order)
    factors = blank_factors(np.empty(states, np.int32), _ENTRIES_A_STATE * states)
    return Scratch(_Legs.uninitialised(), table, blank_exploration(states), factors)


@kernel
def evaluate(
    graph: MazeGraph,
    routes: Routes,
    steps: int,
    objective: Objective,
    legs: _Legs,
    table: Floats,
    found: Exploration,
    factors: Factors,
) -> tuple[float, int]:
    """The loss of a graph with these routes, of which the shortest has `steps`, and the work.

    It takes a `Scratch` unpacked, since numba is slow to find the type of a tuple with a record.
    """
    if len(objective.deadlines):
        in_time, work = _share_in_time(graph, routes, objective.deadlines, legs, table)
        if in_time > 0:
            score = math.log(max(1 - in_time, SMALLEST_SHARE)) - math.log(in_time)
        else:
            score = _NOBODY_IN_TIME + steps  # a shorter route is a start
    else:
        score, work = _log_mean_steps(graph, found, factors)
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
def _share_in_time(
    graph: MazeGraph, routes: Routes, deadlines: Floats, legs: _Legs, table: Floats
) -> tuple[float, int]:
    """The share of guests who are out by their deadline, and the work."""
    count = _find_legs(graph, routes, 2 * len(deadlines), legs)
    beats, following, odds, column = legs.beats, legs.following, legs.odds, legs.column
    one, other, weight = legs.one, legs.other, legs.weight

    # The table has a row for each beat and a column for each leg. An odd leg of one step reads
    # its own row, so even legs come first. A choice of three takes two columns, each of two.
    column[_OUT], column[_LATE] = _OUT, _LATE
    width, blank_rows = _FIRST_START, 0
    for parity in range(2):
        for leg in range(count - 1, _LATE, -1):
            if legs.is_odd[leg] == parity:
                width += 1 + (odds[_CHOICES * leg + 2] > 0)
                column[leg], blank_rows = width - 1, max(blank_rows, beats[leg])
    for leg in range(_FIRST_START, count):
        own, earlier, first = column[leg], (blank_rows - beats[leg]) * width, _CHOICES * leg
        one[own], weight[own] = earlier + column[following[first]], odds[first]
        other[own] = earlier + column[following[first + 1]]
        if odds[first + 2] > 0:
            one[own - 1], weight[own - 1] = other[own], odds[first + 1] / (1 - odds[first])
            other[own - 1] = earlier + column[following[first + 2]]
            other[own] = blank_rows * width + own - 1
    share = _fill_table(legs, width, blank_rows, deadlines, table)
    return share, (blank_rows + len(deadlines)) * width


@kernel
def _fill_table(
    legs: _Legs, width: int, blank_rows: int, deadlines: Floats, table: Floats
) -> float:
    """Fill in the table, and read the share in time from the columns of the two starts.

    Each entry is a mix of two before it, whose places are counted from `blank_rows` above.
    """
    share = 0.0
    for place in range(blank_rows * width):
        table[place] = 0.0
    for beat in range(len(deadlines)):
        above, row = np.uint64(beat * width), np.uint64((blank_rows + beat) * width)
        table[row], table[row + np.uint64(_LATE)] = 1.0, 0.0
        for own in range(np.uint64(_FIRST_START), np.uint64(width)):
            one, other = table[above + legs.one[own]], table[above + legs.other[own]]
            table[row + np.uint64(own)] = other + legs.weight[own] * (one - other)
        for start in range(_FIRST_START, _FIRST_WALK):
            share += deadlines[beat] * table[row + np.uint64(legs.column[start])] / 2
    return share


@kernel
def _find_legs(graph: MazeGraph, routes: Routes, most_steps: int, legs: _Legs) -> int:
    """Find the legs that guests can come to, breadth first. Returns how many.

    One of over `most_steps` ends in `_LATE`.
    """
    sides, nowhere, beside = graph.open_sides, graph.nowhere_sides, graph.beside
    number, begins, widest = legs.number, legs.begins, _widest_detour(graph, routes, legs)
    for begin in range(beside.size):
        number[begin] = 0
    begins[_FIRST_START], begins[_FIRST_START + 1] = graph.starts[0], graph.starts[1]
    leg, count = _FIRST_START, _FIRST_WALK
    while leg < count:
        cell, heading, steps = begins[leg] >> 2, begins[leg] & 3, 0
        legs.is_odd[leg] = leg < _FIRST_WALK or cell & 1 == 1
        onward = heading if leg >= _FIRST_WALK else NO_WAY
        while onward != NO_WAY and steps <= most_steps:
            cell, heading, steps = beside[cell, onward], onward, steps + 1
            onward = NO_WAY if cell == EXIT else graph.only_way[sides[cell], nowhere[cell], heading]
        legs.beats[leg] = (steps + 1 - legs.is_odd[leg]) >> 1

        choice = _CHOICES * leg
        for unused in range(choice, choice + _CHOICES):
            legs.following[unused], legs.odds[unused] = _OUT if cell == EXIT else _LATE, 0.0
        if cell != EXIT and steps <= most_steps and routes.detour[cell] <= widest:
            for direction in range(4):
                chance = graph.step_odds[sides[cell], nowhere[cell], heading, direction]
                if chance > 0:
                    if number[4 * cell + direction] == 0:
                        number[4 * cell + direction], begins[count] = count, 4 * cell + direction
                        count += 1
                    legs.following[choice], legs.odds[choice] = number[4 * cell + direction], chance
                    choice += 1
        leg += 1
    return count


@inline_kernel
def _widest_detour(graph: MazeGraph, routes: Routes, legs: _Legs) -> int:
    """The least that takes in `_MOST_JUNCTIONS`, or any if the maze has fewer."""
    size, total = len(graph.beside), 0
    if size > _MOST_JUNCTIONS:
        for width in range(size):
            legs.junctions[width] = 0
        for cell in range(size):
            is_passed = routes.from_entrance[cell] + routes.to_exit[cell] < FAR
            if is_passed and DEGREE[graph.open_sides[cell]] > 2:
                legs.junctions[routes.detour[cell]] += 1
        for width in range(size):
            total += legs.junctions[width]
            if total > _MOST_JUNCTIONS:
                return width + 1
    return size
