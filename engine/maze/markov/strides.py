"""Tables that take a guest many steps on with one random number.

A *stride* is a fixed number of steps, up to 128. Its *outcome* is the state that it leads to, or
−1 − k if the walk ended within it: k = 0 for trapped, else the step of the stride that led out.
So −4 means "out after three more steps". The odds of each outcome come from squaring the chain's
matrix, and go into an alias table (Walker, 1977), which draws one in constant time.

Each step changes the colour of a guest's cell, as on a chessboard, so an even stride keeps it.
The two cells by the entrance differ in colour. Guests bound for the second start a step earlier,
in a made-up state that leads to it. Then only the states of one colour need a table.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.markov.chain import ESCAPED, TRAPPED, Chain, Moves

CAUGHT = -1
"""The outcome of a stride that ends in a trap."""

_LONGEST_STRIDE = 128
_MOST_SLOTS = 2**18  # a larger table falls out of the processor's cache
_DRAWS_A_SLOT = 16  # filling a slot takes about as long as this many draws


class Strides(NamedTuple):
    """The strides of one chain."""

    length: int
    table: NDArray[np.int32]
    """By [state, slot]: a 32-bit threshold, and the outcomes of a draw below it and above it.

    Guests start in the first state, or one step early in the last.
    """


def build_strides(chain: Chain, total_steps: float) -> Strides:
    """The longest strides whose table is worth building for a walk of about `total_steps`."""
    length, outcomes = 1, _single_steps(chain)
    colour = chain.states // 4 % 2  # cells are numbered around their tile
    needed = np.append(colour == colour[0], True)
    while True:
        width = int(np.diff(outcomes.first).max())
        slots_if_doubled, draws_saved = 2 * width * needed.sum(), total_steps / length / 2
        affordable = min(_MOST_SLOTS, draws_saved / _DRAWS_A_SLOT)
        if length == _LONGEST_STRIDE or slots_if_doubled > affordable:
            break
        length, outcomes = 2 * length, _doubled(outcomes, needed, length, width)
    table = np.empty((len(needed), width, 3), np.int32)
    _fill_alias_table(outcomes, table)
    return Strides(length, table)


def _single_steps(chain: Chain) -> Moves:
    """The outcomes of a stride of one step, with the made-up state last."""
    first, target, odds = chain.moves
    outcomes = np.select([target == TRAPPED, target == ESCAPED], [CAUGHT, CAUGHT - 1], target)
    second_start = np.int32(1)
    return Moves(
        np.append(first, first[-1] + 1), np.append(outcomes, second_start), np.append(odds, 1.0)
    )


@kernel
def _doubled(outcomes: Moves, needed: NDArray[np.bool_], length: int, width: int) -> Moves:
    """The outcomes of two strides of `length` in a row, for the `needed` states only.

    No state has more than `width` outcomes now.
    """
    first, target, odds = outcomes
    size, endings = len(first) - 1, 1 + 2 * length
    sums = np.zeros(endings + size, np.float64)  # by `endings` + outcome
    # Where each outcome adds up when it comes second: a way out is then `length` steps later.
    place = np.empty(first[size], np.uint32)
    lowest, highest = np.full(size, size, np.int32), np.zeros(size, np.int32)  # of the next states
    for state in range(size):
        for move in range(first[state], first[state + 1]):
            place[move] = endings + target[move] - (length if target[move] < CAUGHT else 0)
            if target[move] >= 0:
                lowest[state] = min(lowest[state], target[move])
                highest[state] = max(highest[state], target[move])

    room = needed.sum() * min(width * width, len(sums)) + 1
    doubled = Moves(np.zeros_like(first), np.empty(room, np.int32), np.empty(room, np.float64))
    count = 0
    for state in range(size):
        if not needed[state]:
            doubled.first[state + 1] = count
            continue
        low, high = size, 0  # states are in breadth-first order, so this band is narrow
        for move in range(first[state], first[state + 1]):
            halfway, share = target[move], odds[move]
            if halfway < 0:
                sums[endings + halfway] += share
                continue
            low, high = min(low, lowest[halfway]), max(high, highest[halfway])
            for onward in range(np.uint64(first[halfway]), np.uint64(first[halfway + 1])):
                sums[place[onward]] += share * odds[onward]
        for start, stop in (0, endings), (endings + low, endings + high + 1):
            for at in range(start, stop):
                doubled.target[count], doubled.odds[count] = at - endings, sums[at]
                count += sums[at] > 0
                sums[at] = 0.0
        doubled.first[state + 1] = count
    return doubled


@kernel
def _fill_alias_table(outcomes: Moves, table: NDArray[np.int32]) -> None:
    """Top up each light slot from a heavy one, until all of a state's slots weigh the same."""
    first, target, odds = outcomes
    width = table.shape[1]
    weight, light = np.empty(width, np.float64), np.empty(width, np.int32)
    for state in range(len(table)):
        if first[state] == first[state + 1]:
            continue
        lights = 0
        for slot in range(width):
            entry = min(first[state] + slot, first[state + 1] - 1)
            weight[slot] = odds[entry] * width if entry == first[state] + slot else 0.0
            table[state, slot, 0] = 0
            table[state, slot, 1] = table[state, slot, 2] = target[entry]
            if weight[slot] < 1:
                light[lights] = slot
                lights += 1
        for heavy in range(width):
            while lights and weight[heavy] >= 1:
                lights -= 1
                slot = light[lights]
                # A draw is a signed 32-bit number, so a weight of 0 to 1 spans −2³¹ to 2³¹.
                table[state, slot, 0] = np.int64(weight[slot] * 2**32) - 2**31
                table[state, slot, 2] = table[state, heavy, 1]
                weight[heavy] -= 1 - weight[slot]
                if weight[heavy] < 1:
                    light[lights] = heavy
                    lights += 1
