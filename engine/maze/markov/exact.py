"""The exact figures of a chain, by elimination with no subtraction (Grassmann, Taksar and Heyman).

Gaussian elimination of I − P finds each pivot as 1 minus the odds of coming back. Deep in a maze
those odds round to 1, and the answer is wrong with no warning. Here the pivot is the sum of the
odds of going anywhere else. Only positive numbers are added, multiplied and divided, so each
result is accurate to its last few digits, and extended numbers keep it in range.

States are eliminated in an *order*; a state's place in it is its *row*. A row's *lower* entries
are its odds of reaching earlier rows, and its *upper* entries say which later row comes next.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.grid import STEP
from engine.maze.markov import extended
from engine.maze.markov.chain import ESCAPED, Chain, Moves
from engine.maze.markov.extended import ZERO, Extended, normalised, over, plus, times
from engine.work import Progress, silent

CLOSED_CLASS = -1
"""What `eliminate` returns if some states have no way out. A `Chain` has none such."""

_OPERATIONS_A_PIECE = 20_000_000  # some tens of milliseconds
_OPERATIONS_A_ROW = 20  # what it costs to turn to an earlier row, beside one for each entry
_ENTRIES_A_STATE = 6  # room for the factors of a maze of corridors; open ground needs more


class Factors(NamedTuple):
    """The eliminated rows.

    Row r has lower entries from `bounds[2r]`, and upper ones from `bounds[2r + 1]`.
    """

    order: NDArray[np.int32]
    """The state of each row."""
    row_of: NDArray[np.uint32]
    """The row of each state."""
    bounds: NDArray[np.int64]
    columns: NDArray[np.uint32]
    values: Extended
    """With `columns`, the entries: the odds of reaching a row, and which row."""
    pivots: Extended
    """The odds of not coming back to a row before reaching a later one or leaving."""
    leaks: Extended
    """The odds of leaving the chain before reaching any later row."""
    odds: Extended
    reached: NDArray[np.uint32]
    """For the row in hand: its odds of reaching each row, and those with any, latest first."""


@dataclass(frozen=True, eq=False)
class Exact:
    """A solved chain."""

    chain: Chain
    factors: Factors
    log10_steps: float
    """The mean steps until a guest is out or trapped."""
    step_share: NDArray[np.float64]
    """The share of those steps that start in each state."""
    escape_odds: NDArray[np.float64]
    """For each state, the odds of ever getting out."""

    @property
    def escape_probability(self) -> float:
        return float(self.chain.start @ self.escape_odds)

    @cached_property
    def steps_ahead(self) -> Extended:
        """For each state, the mean steps still to come."""
        return totals_ahead(self.factors, np.ones(len(self.chain)))

    @property
    def spread(self) -> float:
        """The standard deviation of the steps, over their mean."""
        # Summed over a walk of T steps, the steps still to come make T(T + 1) / 2.
        visited = self.step_share > 0
        ahead = extended.to_floats(self.steps_ahead[visited], self.log10_steps)
        square = 2 * float(self.step_share[visited] @ ahead) - 10**-self.log10_steps
        return math.sqrt(max(square - 1, 0))


def solve_exactly(chain: Chain, progress: Progress = silent) -> Exact:
    """The mean steps of a chain, where they are taken, and the odds of getting out."""
    factors = factorise(chain, progress=progress)
    visits = visits_from(factors, chain.start)
    log10_steps = extended.log10_of_sum(visits)
    escape_odds = np.ones(len(chain))
    if chain.doomed.any():
        leaving = np.bincount(chain.sources, chain.moves.odds * (chain.moves.target == ESCAPED))
        escape_odds = extended.to_floats(totals_ahead(factors, leaving.astype(float))).clip(0, 1)
    return Exact(chain, factors, log10_steps, extended.to_floats(visits, log10_steps), escape_odds)


def factorise(chain: Chain, shift: complex = ZERO, progress: Progress = silent) -> Factors:
    """The factors of I − P + `shift` × I. The shift is extended, and acts as one more way out."""
    order = dissection_order(chain.maze.cells, chain.states)
    factors = blank_factors(order, _ENTRIES_A_STATE * len(chain))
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


def blank_factors(order: NDArray[np.int32], room: int) -> Factors:
    """Factors for `eliminate` to fill in, with room for this many entries."""
    size = len(order)
    row_of, columns, reached = (np.empty(count, np.uint32) for count in (size, room, size))
    values, pivots, leaks, odds = (np.empty(count, complex) for count in (room, size, size, size))
    bounds = np.zeros(2 * size + 1, np.int64)
    return Factors(order, row_of, bounds, columns, values, pivots, leaks, odds, reached)


def visits_from(factors: Factors, start: NDArray[np.float64]) -> Extended:
    """start × (I − P)⁻¹: how often guests who start with these odds are in each state."""
    by_row = start[factors.order].astype(complex)
    solve_left(factors, by_row)
    return by_row[factors.row_of]


def totals_ahead(factors: Factors, reward: NDArray[np.float64]) -> Extended:
    """(I − P)⁻¹ × reward: what a guest in each state has yet to collect, at `reward` a visit."""
    by_row = reward[factors.order].astype(complex)
    _solve_right(factors, by_row)
    return by_row[factors.row_of]


@kernel
def eliminate(moves: Moves, shift: complex, factors: Factors, first_row: int, budget: int) -> int:
    """Fill in rows until the room for entries or the budget runs out. Returns the next row."""
    order, row_of, bounds, columns, values, pivots, leaks, odds, reached = factors
    size = len(moves.first) - 1
    for row in range(size):
        row_of[order[row]], odds[row] = row, ZERO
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
            share = normalised(odds[earlier])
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
        if pivot.real == 0:
            return CLOSED_CLASS
        pivots[row] = pivot = normalised(pivot)
        leaks[row] = over(normalised(leak), pivot)
        for index in range(count):
            later = columns[end + index] = reached[index]
            values[end + index], odds[later] = over(normalised(odds[later]), pivot), ZERO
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
def solve_left(factors: Factors, flow: Extended) -> None:
    """Replace a vector over the rows with itself × (I − P)⁻¹."""
    bounds, columns, values = factors.bounds, factors.columns, factors.values
    for row in range(len(flow)):
        flow[row] = normalised(flow[row])  # a plain 0 would swallow a number far below 1
    for row in range(len(flow)):
        flow[row] = share = normalised(flow[row])
        for entry in range(bounds[2 * row + 1], bounds[2 * row + 2]):
            flow[columns[entry]] = plus(flow[columns[entry]], times(share, values[entry]))
    for row in range(len(flow) - 1, -1, -1):
        flow[row] = visits = over(normalised(flow[row]), factors.pivots[row])
        for entry in range(bounds[2 * row], bounds[2 * row + 1]):
            flow[columns[entry]] = plus(flow[columns[entry]], times(visits, values[entry]))


@kernel
def _solve_right(factors: Factors, ahead: Extended) -> None:
    """Replace a vector over the rows with (I − P)⁻¹ × itself."""
    bounds, columns, values = factors.bounds, factors.columns, factors.values
    for row in range(len(ahead)):
        total = normalised(ahead[row])
        for entry in range(bounds[2 * row], bounds[2 * row + 1]):
            total = plus(total, times(values[entry], ahead[columns[entry]]))
        ahead[row] = over(normalised(total), factors.pivots[row])
    for row in range(len(ahead) - 1, -1, -1):
        total = ahead[row]
        for entry in range(bounds[2 * row + 1], bounds[2 * row + 2]):
            total = plus(total, times(values[entry], ahead[columns[entry]]))
        ahead[row] = normalised(total)
