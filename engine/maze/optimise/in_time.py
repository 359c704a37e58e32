"""The share of a maze's guests who are out by a deadline, far quicker than `analyse` finds it.

Guests choose only at junctions, so a maze is reduced to its *legs*. A leg is the walk from a cell
in one direction up to the next choice; into a dead end and back is one leg. The odds of being out
within t steps of setting off on a leg follow from those of the legs after it, for fewer steps.

Cells alternate like the squares of a chessboard, so guests set off on any one leg only at every
second step. Time is therefore counted in *beats* of two steps, which halves the work: beat b means
2b steps for a leg from an even cell, and 2b + 1 from an odd one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel, lean_kernel
from engine.maze.grid import EXIT
from engine.maze.optimise.graph import NO_WAY, MazeGraph, degree
from engine.maze.optimise.routes import FAR, Routes, detour

_MOST_JUNCTIONS = 300
"""Past that many, guests who stray to the farthest count as late. An 8 × 8 lawn has 252."""

# The first legs are not walks: being out, being late for certain, and coming in by each start.
_OUT, _LATE, _FIRST_START, _FIRST_WALK = 0, 1, 2, 4
_MOST_CHOICES = 3  # nobody turns back at a crossing


class _Legs(NamedTuple):
    beats: NDArray[np.int32]
    is_odd: NDArray[np.bool_]
    following: NDArray[np.int32]
    odds: NDArray[np.float64]
    """The last two by [leg, choice]: the legs that can come next, and their odds."""


@kernel
def share_in_time(
    graph: MazeGraph, routes: Routes, deadlines: NDArray[np.float64]
) -> tuple[float, int]:
    """The share, and the work. `deadlines[b]` of all guests have until beat b."""
    beats, is_odd, following, odds = _find_legs(graph, routes, 2 * len(deadlines))

    # The table has a row for each beat and a column for each leg. An odd leg of one step reads
    # its own row, so even legs come first. A choice of three takes two columns, each of two.
    column = np.empty(len(beats), np.int32)
    column[_OUT], column[_LATE] = _OUT, _LATE
    width, blank_rows = _FIRST_START, 0
    for parity in range(2):
        for leg in range(len(beats) - 1, _LATE, -1):
            if is_odd[leg] == parity:
                width += 1 + (odds[leg, 2] > 0)
                column[leg], blank_rows = width - 1, max(blank_rows, beats[leg])
    one, other = np.empty(width, np.uint32), np.empty(width, np.uint32)
    weight = np.empty(width, np.float64)
    for leg in range(_FIRST_START, len(beats)):
        own, earlier = column[leg], (blank_rows - beats[leg]) * width
        one[own], weight[own] = earlier + column[following[leg, 0]], odds[leg, 0]
        other[own] = earlier + column[following[leg, 1]]
        if odds[leg, 2] > 0:
            one[own - 1], weight[own - 1] = other[own], odds[leg, 1] / (1 - odds[leg, 0])
            other[own - 1] = earlier + column[following[leg, 2]]
            other[own] = blank_rows * width + own - 1

    table = np.empty((blank_rows + len(deadlines)) * width, np.float64)
    _fill(table, blank_rows, one, other, weight)
    share = 0.0
    for beat in range(len(deadlines)):
        for start in range(_FIRST_START, _FIRST_WALK):
            share += deadlines[beat] * table[(blank_rows + beat) * width + column[start]] / 2
    return share, len(table)


@lean_kernel
def _fill(
    table: NDArray[np.float64],
    blank_rows: int,
    one: NDArray[np.uint32],
    other: NDArray[np.uint32],
    weight: NDArray[np.float64],
) -> None:
    """Each entry is a mix of two before it, whose places are counted from `blank_rows` above."""
    width = len(weight)
    for place in range(blank_rows * width):
        table[place] = 0.0
    for beat in range(len(table) // width - blank_rows):
        above, row = table[beat * width :], table[(blank_rows + beat) * width :]
        row[_OUT], row[_LATE] = 1.0, 0.0
        for own in range(np.uint64(_FIRST_START), np.uint64(width)):
            second = above[other[own]]
            row[own] = second + weight[own] * (above[one[own]] - second)


@kernel
def _find_legs(graph: MazeGraph, routes: Routes, most_steps: int) -> _Legs:
    """The legs that guests can come to, breadth first. One of over `most_steps` ends in `_LATE`."""
    sides, nowhere, beside = graph.open_sides, graph.nowhere_sides, graph.beside
    step_odds, widest = graph.step_odds, _widest_detour(graph, routes)
    room = _FIRST_WALK + beside.size
    number = np.zeros(beside.size, np.int32)  # of the leg that begins at 4 × cell + direction
    begins, beats = np.empty(room, np.int32), np.empty(room, np.int32)
    is_odd = np.empty(room, np.bool_)
    following = np.empty((room, _MOST_CHOICES), np.int32)
    odds = np.empty((room, _MOST_CHOICES), np.float64)
    begins[_FIRST_START], begins[_FIRST_START + 1] = graph.starts[0], graph.starts[1]
    leg, count = _FIRST_START, _FIRST_WALK
    while leg < count:
        cell, heading, steps = begins[leg] // 4, begins[leg] % 4, 0
        is_odd[leg] = leg < _FIRST_WALK or cell % 2 == 1
        if leg >= _FIRST_WALK:
            cell, heading, steps = _walk(graph, cell, heading, most_steps)
        beats[leg] = (steps + 1 - is_odd[leg]) // 2

        for choice in range(_MOST_CHOICES):
            following[leg, choice], odds[leg, choice] = _OUT if cell == EXIT else _LATE, 0.0
        if cell != EXIT and steps <= most_steps and detour(routes, cell) <= widest:
            choice = 0
            for direction in range(4):
                chance = step_odds[sides[cell], nowhere[cell], heading, direction]
                if chance > 0:
                    if number[4 * cell + direction] == 0:
                        number[4 * cell + direction], begins[count] = count, 4 * cell + direction
                        count += 1
                    following[leg, choice], odds[leg, choice] = number[4 * cell + direction], chance
                    choice += 1
        leg += 1
    return _Legs(beats[:count], is_odd[:count], following[:count], odds[:count])


@inline_kernel
def _walk(graph: MazeGraph, cell: int, heading: int, most_steps: int) -> tuple[int, int, int]:
    """Set off along a leg. Returns the cell and the heading at its end, and its steps."""
    cell, steps = graph.beside[cell, heading], 1
    while cell != EXIT and steps <= most_steps:
        onward = graph.only_way[graph.open_sides[cell], graph.nowhere_sides[cell], heading]
        if onward == NO_WAY:
            break
        cell, heading, steps = graph.beside[cell, onward], onward, steps + 1
    return cell, heading, steps


@kernel
def _widest_detour(graph: MazeGraph, routes: Routes) -> int:
    """The least that takes in `_MOST_JUNCTIONS`, or any if the maze has fewer."""
    size = len(graph.beside)
    if size > _MOST_JUNCTIONS:
        junctions = np.zeros(size, np.int32)
        for cell in routes.reached:
            if degree(graph, cell) > 2 and routes.to_exit[cell] < FAR:
                junctions[detour(routes, cell)] += 1
        total = 0
        for width in range(size):
            total += junctions[width]
            if total > _MOST_JUNCTIONS:
                return width + 1
    return size
