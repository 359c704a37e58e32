"""Walking guests through a chain, one random number for each *stride* of up to 32 steps.

The odds of where a stride ends are worked out beforehand, by squaring the chain's matrix, and
put in an alias table (Walker, 1977). An *outcome* is the state after the stride, or −1 − k if
the walk ended within it: k = 0 for trapped, else the step of the stride that led out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.jit.kernels import kernel
from engine.jit.random import Stream, random_bits, stream
from engine.maze.markov.chain import Chain
from engine.work import CORES, Progress, map_in_order, silent

_LONGEST_STRIDE = 32
_MOST_SLOTS = 2**18  # a larger table is slow to build and falls out of the processor's cache
_PIECES = 64
_LANES = 16  # guests who take turns, so that the processor overlaps their look-ups


class Strides(NamedTuple):
    """By [state, slot]: a 32-bit threshold, and the outcomes of a draw below it and above it."""

    length: int
    table: NDArray[np.int32]


def walk(
    chain: Chain, guests: int, seed: int, workers: int = CORES, progress: Progress = silent
) -> NDArray[np.float64]:
    """The steps that each guest takes to escape, or infinity. `workers` doesn't change them."""
    strides, starts = _strides(chain), np.flatnonzero(chain.start)
    steps = np.empty(guests)
    pieces = np.array_split(steps, min(_PIECES, 1 + guests // (8 * _LANES)))

    def walk_piece(index: int) -> None:
        _walk(strides.table, strides.length, starts, stream(seed, index), pieces[index])

    for done, _ in enumerate(map_in_order(walk_piece, range(len(pieces)), workers)):
        progress(done / len(pieces))
    return steps


def _strides(chain: Chain) -> Strides:
    size, (first, target, odds) = len(chain), chain.moves
    one_step = sparse.csr_array((odds, target % (size + 2), first), (size, size + 2))
    onward, trapped, escaped = one_step[:, :size], one_step[:, size:-1], one_step[:, -1:]
    while True:
        outcomes = sparse.hstack([onward, trapped, escaped], format="csr")
        width = 1 << int(np.diff(outcomes.indptr).max() - 1).bit_length()
        if escaped.shape[1] == _LONGEST_STRIDE or 2 * width * size > _MOST_SLOTS:
            break
        trapped = trapped + onward @ trapped
        escaped = sparse.hstack([escaped, onward @ escaped], format="csr")
        onward = onward @ onward
    columns = outcomes.indices.astype(np.int32)
    codes = np.where(columns < size, columns, size - 1 - columns)
    table = np.empty((size, width, 3), np.int32)
    _fill_alias_table(outcomes.indptr.astype(np.int32), codes, outcomes.data, table)
    return Strides(escaped.shape[1], table)


@kernel
def _fill_alias_table(
    first: NDArray[np.int32],
    outcomes: NDArray[np.int32],
    odds: NDArray[np.float64],
    table: NDArray[np.int32],
) -> None:
    """Top up each light slot from a heavy one, until all of a state's slots weigh the same."""
    width = table.shape[1]
    weight, light = np.empty(width, np.float64), np.empty(width, np.int32)
    for state in range(len(table)):
        lights = 0
        for slot in range(width):
            entry = min(first[state] + slot, first[state + 1] - 1)
            weight[slot] = odds[entry] * width if entry == first[state] + slot else 0.0
            table[state, slot, 0] = 0
            table[state, slot, 1] = table[state, slot, 2] = outcomes[entry]
            if weight[slot] < 1:
                light[lights] = slot
                lights += 1
        for heavy in range(width):
            while lights and weight[heavy] >= 1:
                lights -= 1
                slot = light[lights]
                table[state, slot, 0] = np.int64(weight[slot] * 2**32) - 2**31
                table[state, slot, 2] = table[state, heavy, 1]
                weight[heavy] -= 1 - weight[slot]
                if weight[heavy] < 1:
                    light[lights] = heavy
                    lights += 1


@kernel
def _walk(
    table: NDArray[np.int32],
    stride: int,
    starts: NDArray[np.int64],
    random: Stream,
    steps: NDArray[np.float64],
) -> None:
    random = random.copy()  # or it may share a line of the cache with another thread's
    slot_mask = np.uint64(table.shape[1] - 1)
    # Each lane has a guest, its state, and the steps that the lanes had taken when it came in.
    guest, state = np.empty(_LANES, np.int32), np.empty(_LANES, np.int32)
    came_in = np.empty(_LANES, np.float64)
    lanes = admitted = taken = 0
    while lanes or admitted < len(steps):
        while lanes < _LANES and admitted < len(steps):
            guest[lanes], came_in[lanes] = admitted, taken
            state[lanes] = starts[random_bits(random) >> np.uint64(63)]
            lanes, admitted = lanes + 1, admitted + 1

        any_ended = 0  # negative once an outcome is
        while any_ended >= 0:
            for lane in range(lanes):
                bits = random_bits(random)
                here, slot = np.uint32(state[lane]), bits & slot_mask
                above = np.int64(bits) >> 32 >= table[here, slot, 0]
                state[lane] = table[here, slot, np.uint32(1 + above)]
                any_ended |= state[lane]
            taken += stride

        for lane in range(lanes - 1, -1, -1):
            if state[lane] < 0:
                last_steps = -1.0 - state[lane] if state[lane] < -1 else np.inf
                steps[guest[lane]] = taken - stride - came_in[lane] + last_steps
                lanes -= 1
                guest[lane], state[lane], came_in[lane] = guest[lanes], state[lanes], came_in[lanes]
