"""Walking guests through a chain, with one random number for each stride (see `strides`)."""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel, lean_kernel
from engine.jit.random import Stream, branch, random_bits, stream
from engine.maze.markov.chain import Chain
from engine.maze.markov.strides import CAUGHT, build_strides
from engine.work import CORES, Progress, map_in_order, silent

_LANES = 128  # guests who take turns, so that the processor overlaps their look-ups
_DRAWS_A_BATCH = 4 * _LANES  # made ahead, so that a few lanes get theirs as cheaply as many
_FEWEST_GUESTS_A_PIECE = 8 * _LANES  # with fewer, lanes stand empty for much of the piece
_STEPS_A_PIECE = 10**7  # a millisecond or a few


def walk(
    chain: Chain,
    guests: int,
    mean_steps: float,
    seed: int,
    workers: int = CORES,
    progress: Progress = silent,
) -> NDArray[np.float64]:
    """The steps that each guest takes to escape, or infinity. `workers` doesn't change them.

    `mean_steps` serves only to plan the work.
    """
    strides = build_strides(chain, guests * mean_steps)
    steps, random = np.empty(guests), stream(seed)
    count = 1 + int(min(guests / _FEWEST_GUESTS_A_PIECE, guests * mean_steps / _STEPS_A_PIECE))
    pieces = np.array_split(steps, count)

    def walk_piece(index: int) -> None:
        _walk(strides.table, strides.length, branch(random, index), pieces[index])

    for done, _ in enumerate(map_in_order(walk_piece, range(count), min(workers, count))):
        progress(done / count)
    return steps


@kernel
def _walk(
    table: NDArray[np.int32], stride: int, random: Stream, steps: NDArray[np.float64]
) -> None:
    """Fill in the `steps` of each guest. `table` and `stride` are those of `Strides`."""
    random = random.copy()  # or it may share a line of the cache with another thread's
    entries, row_size = table.ravel(), np.uint64(table[0].size)
    streams = np.empty((_DRAWS_A_BATCH, 1), np.uint64)
    for draw in range(_DRAWS_A_BATCH):
        streams[draw, 0] = random_bits(random)
    slots, coins = np.empty(_DRAWS_A_BATCH, np.uint32), np.empty(_DRAWS_A_BATCH, np.int32)
    used = _DRAWS_A_BATCH

    # Each lane has a guest, its state, and the steps that the lanes had taken when it came in.
    guest, state = np.empty(_LANES, np.int32), np.empty(_LANES, np.int32)
    came_in = np.empty(_LANES, np.float64)
    lanes = admitted = taken = 0
    while lanes or admitted < len(steps):
        while lanes < _LANES and admitted < len(steps):
            early = np.int64(random_bits(random)) < 0  # for half of the guests
            guest[lanes], came_in[lanes] = admitted, taken + early
            state[lanes] = len(table) - 1 if early else 0
            lanes, admitted = lanes + 1, admitted + 1

        any_ended = 0  # negative once an outcome is
        while any_ended >= 0:
            if used + lanes > _DRAWS_A_BATCH:
                _draw_batch(streams, table.shape[1], slots, coins)
                used = 0
            for lane in range(lanes):
                at = np.uint64(used + lane)  # numba tests a signed index for being negative
                slot = np.uint32(state[lane]) * row_size + slots[at]
                above = np.uint64(coins[at] >= entries[slot])
                state[lane] = entries[slot + np.uint64(1) + above]
                any_ended |= state[lane]
            used, taken = used + lanes, taken + stride

        for lane in range(lanes - 1, -1, -1):
            if state[lane] < 0:
                last_steps = -1.0 - state[lane] if state[lane] != CAUGHT else np.inf
                steps[guest[lane]] = taken - stride - came_in[lane] + last_steps
                lanes -= 1
                guest[lane], state[lane], came_in[lane] = guest[lanes], state[lanes], came_in[lanes]


@lean_kernel
def _draw_batch(
    streams: NDArray[np.uint64], width: int, slots: NDArray[np.uint32], coins: NDArray[np.int32]
) -> None:
    """From each stream, a slot of the alias table and the coin that picks one of its outcomes.

    No draw waits for another, so the processor makes several with each instruction.
    """
    for draw in range(len(streams)):
        bits = random_bits(streams[draw])
        low_half, coins[draw] = np.uint32(bits), np.int64(bits) >> 32
        slot = (low_half * np.uint64(np.uint32(width))) >> np.uint64(32)
        slots[draw] = np.uint64(3) * slot  # where its three entries start in a row
