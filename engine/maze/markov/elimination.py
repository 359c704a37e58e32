"""Solving a chain without ever subtracting (Grassmann, Taksar and Heyman).

Gaussian elimination of I − P finds each pivot as 1 minus the odds of coming back. Deep in a maze
those odds round to 1, and the answer is wrong with no warning. Here the pivot is the sum of the
odds of going anywhere else. Only positive numbers are added, multiplied and divided, so each
result is accurate to its last few digits, and wide numbers keep it in range.

States are eliminated in an *order*; a state's place in it is its *row*. A row's *lower* entries
are its odds of reaching earlier rows, and its *upper* entries say which later row comes next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.grid import STEP
from engine.maze.markov.chain import Chain, Moves
from engine.maze.markov.wide import ZERO, WideArray, over, plus, tidy, times
from engine.work import Progress, silent

_OPERATIONS_A_PIECE = 20_000_000  # some tens of milliseconds
_OPERATIONS_A_ROW = 20  # what it costs to turn to an earlier row, beside one for each entry
_ENTRIES_A_STATE = 6  # room for the factors of a maze of corridors; open ground needs more


class Factors(NamedTuple):
    """Row r has lower entries from `bounds[2r]`, and upper ones from `bounds[2r + 1]`."""

    order: NDArray[np.int32]
    """The state of each row."""
    row_of: NDArray[np.uint32]
    """The row of each state."""
    bounds: NDArray[np.int64]
    columns: NDArray[np.uint32]
    values: WideArray
    """With `columns`, the entries: the odds of reaching a row, and which row."""
    pivots: WideArray
    """The odds of not coming back to a row before reaching a later one or leaving."""
    leaks: WideArray
    """The odds of leaving the chain before reaching any later row."""


def factorise(chain: Chain, shift: complex = ZERO, progress: Progress = silent) -> Factors:
    """The factors of I − P + `shift` × I. The shift is wide, and acts as one more way out."""
    # NumPy grows an array in place, with no second copy, but only one that it made itself.
    room = _ENTRIES_A_STATE * len(chain)
    factors = blank_factors(dissection_order(chain.maze.cells, chain.states), 0)._replace(
        columns=np.empty(room, np.uint32), values=np.empty(room, np.complex128)
    )
    row = 0
    while (row := eliminate(chain.moves, shift, factors, row, _OPERATIONS_A_PIECE)) < len(chain):
        # The last rows take the longest, so count the halvings of what is left.
        progress(1 - np.log(len(chain) - row) / np.log(len(chain)))
        if (room := factors.bounds[2 * row] + 2 * len(chain)) > len(factors.values):
            for entries in factors.columns, factors.values:
                entries.resize(room + room // 4, refcheck=False)
    return factors


def dissection_order(cells: NDArray[np.int64], states: NDArray[np.int32]) -> NDArray[np.int32]:
    """Nested dissection of the grid, which keeps the factors sparse for any layout.

    A state has just crossed a grid line, and the states on one line cut the maze in two. Odd
    lines go first, then every second even one, and so on, so small blocks join into larger ones.
    """
    cell, heading = states // 4, states % 4
    axis = heading % 2
    line = (cells - cells.min(axis=0))[cell, axis] + (STEP[heading, axis] < 0)
    trailing_zeros = np.bitwise_count((line & -line) - 1)
    return np.argsort((2 * trailing_zeros + axis).astype(np.uint8), kind="stable").astype(np.int32)


@kernel
def blank_factors(order: NDArray[np.int32], room: int) -> Factors:
    """Factors for `eliminate` to fill in, with room for this many entries."""
    size = len(order)
    row_of = np.empty(size, np.uint32)
    for row in range(size):
        row_of[order[row]] = row
    bounds = np.zeros(2 * size + 1, np.int64)
    pivots, leaks = np.empty(size, np.complex128), np.empty(size, np.complex128)
    columns, values = np.empty(room, np.uint32), np.empty(room, np.complex128)
    return Factors(order, row_of, bounds, columns, values, pivots, leaks)


@kernel
def eliminate(moves: Moves, shift: complex, factors: Factors, first_row: int, budget: int) -> int:
    """Fill in rows until the room for entries or the budget runs out. Returns the next row."""
    order, row_of, bounds, columns, values, pivots, leaks = factors
    size = len(order)
    odds = np.full(size, ZERO, np.complex128)  # of this row's state reaching each row
    reached = np.empty(size, np.uint32)  # the rows at which `odds` is not zero, latest first
    for row in range(first_row, size):
        end = bounds[2 * row]
        if budget < 0 or end + size > len(values):
            return row
        leak, count = shift, 0
        for move in range(moves.first[order[row]], moves.first[order[row] + 1]):
            if moves.target[move] < 0:
                leak = plus(leak, complex(moves.odds[move]))
            else:
                odds[row_of[moves.target[move]]] = complex(moves.odds[move])
                count = _insert(reached, count, row_of[moves.target[move]])

        # Pass the odds of reaching each earlier row on to where that row leads.
        while count and reached[count - 1] < row:
            count -= 1
            earlier = reached[count]
            share = tidy(odds[earlier])
            columns[end], values[end], odds[earlier] = earlier, share, ZERO
            end += 1
            leak = plus(leak, times(share, leaks[earlier]))
            start, stop = bounds[2 * earlier + 1], bounds[2 * earlier + 2]
            for entry in range(np.uint64(start), np.uint64(stop)):
                onward = columns[entry]
                if odds[onward].real == 0:
                    count = _insert(reached, count, onward)
                odds[onward] = plus(odds[onward], times(share, values[entry]))
            budget -= stop - start + _OPERATIONS_A_ROW

        # Coming back to this row only repeats it. The rest, added up, is the pivot.
        if odds[row].real != 0:
            odds[row], count = ZERO, count - 1
        pivot = leak
        for index in range(count):
            pivot = plus(pivot, odds[reached[index]])
        pivots[row] = pivot = tidy(pivot)
        leaks[row] = over(tidy(leak), pivot)
        for index in range(count):
            later = columns[end + index] = reached[index]
            values[end + index], odds[later] = over(tidy(odds[later]), pivot), ZERO
        bounds[2 * row + 1], bounds[2 * row + 2] = end, end + count
    return size


@kernel
def _insert(descending: NDArray[np.uint32], count: int, row: np.uint32) -> int:
    place = count
    while place and descending[place - 1] < row:
        descending[place] = descending[place - 1]
        place -= 1
    descending[place] = row
    return count + 1


@kernel
def visits_from(factors: Factors, start: NDArray[np.float64]) -> WideArray:
    """start × (I − P)⁻¹: how often guests who start with these odds are in each state."""
    order, _, bounds, columns, values, pivots, _ = factors
    flow = np.empty(len(order), np.complex128)
    for row in range(len(order)):
        flow[row] = tidy(complex(start[order[row]]))
    for row in range(len(order)):
        flow[row] = tidy(flow[row])
        for entry in range(bounds[2 * row + 1], bounds[2 * row + 2]):
            flow[columns[entry]] = plus(flow[columns[entry]], times(flow[row], values[entry]))
    visits = np.empty(len(order), np.complex128)
    for row in range(len(order) - 1, -1, -1):
        visits[order[row]] = count = over(tidy(flow[row]), pivots[row])
        for entry in range(bounds[2 * row], bounds[2 * row + 1]):
            flow[columns[entry]] = plus(flow[columns[entry]], times(count, values[entry]))
    return visits


@kernel
def totals_ahead(factors: Factors, reward: NDArray[np.float64]) -> WideArray:
    """(I − P)⁻¹ × reward: what a guest in each state has yet to collect, at `reward` a visit."""
    order, _, bounds, columns, values, pivots, _ = factors
    ahead = np.empty(len(order), np.complex128)
    for row in range(len(order)):
        total = tidy(complex(reward[order[row]]))
        for entry in range(bounds[2 * row], bounds[2 * row + 1]):
            total = plus(total, times(values[entry], ahead[columns[entry]]))
        ahead[row] = over(tidy(total), pivots[row])
    totals = np.empty(len(order), np.complex128)
    for row in range(len(order) - 1, -1, -1):
        total = ahead[row]
        for entry in range(bounds[2 * row + 1], bounds[2 * row + 2]):
            total = plus(total, times(values[entry], ahead[columns[entry]]))
        totals[order[row]] = ahead[row] = tidy(total)
    return totals
