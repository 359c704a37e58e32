"""Walking guests through a chain, with one random number for each stride (see `strides`)."""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.jit.random import Stream, branch, random_bits, stream
from engine.maze.markov.chain import Chain
from engine.maze.markov.strides import CAUGHT, build_strides
from engine.work import CORES, Progress, map_in_order, silent

_LANES = 128  # guests who take turns, so that the processor overlaps their look-ups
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
    strides, starts = build_strides(chain, guests * mean_steps), np.flatnonzero(chain.start)
    steps, random = np.empty(guests), stream(seed)
    count = 1 + int(min(guests / _FEWEST_GUESTS_A_PIECE, guests * mean_steps / _STEPS_A_PIECE))
    pieces = np.array_split(steps, count)

    def walk_piece(index: int) -> None:
        _walk(strides.table, strides.length, starts, branch(random, index), pieces[index])

    for done, _ in enumerate(map_in_order(walk_piece, range(count), min(workers, count))):
        progress(done / count)
    return steps


@kernel
def _walk(
    table: NDArray[np.int32],
    stride: int,
    starts: NDArray[np.int64],
    random: Stream,
    steps: NDArray[np.float64],
) -> None:
    random = random.copy()  # or it may share a line of the cache with another thread's
    width, entries = np.uint64(table.shape[1]), table.ravel()
    # Each lane has a guest, its state, and the steps that the lanes had taken when it came in.
    guest, state = np.empty(_LANES, np.int32), np.empty(_LANES, np.int32)
    came_in = np.empty(_LANES, np.float64)
    slot, draw = np.empty(_LANES, np.uint32), np.empty(_LANES, np.int32)
    lanes = admitted = taken = 0
    while lanes or admitted < len(steps):
        while lanes < _LANES and admitted < len(steps):
            guest[lanes], came_in[lanes] = admitted, taken
            state[lanes] = starts[random_bits(random) >> np.uint64(63)]  # one of the two
            lanes, admitted = lanes + 1, admitted + 1

        any_ended = 0  # negative once an outcome is
        while any_ended >= 0:
            # Apart, the first loop runs on vectors, and the second waits for many reads at once.
            for lane in range(lanes):
                bits = random_bits(random)  # the low 32 pick a slot, the high 32 its outcome
                column = (np.uint32(bits) * width) >> np.uint64(32)
                slot[lane] = np.uint64(3) * (np.uint32(state[lane]) * width + column)
                draw[lane] = np.int64(bits) >> 32
            for lane in range(lanes):
                above = draw[lane] >= entries[slot[lane]]
                state[lane] = entries[slot[lane] + np.uint32(1 + above)]
                any_ended |= state[lane]
            taken += stride

        for lane in range(lanes - 1, -1, -1):
            if state[lane] < 0:
                last_steps = -1.0 - state[lane] if state[lane] != CAUGHT else np.inf
                steps[guest[lane]] = taken - stride - came_in[lane] + last_steps
                lanes -= 1
                guest[lane], state[lane], came_in[lane] = guest[lanes], state[lanes], came_in[lanes]
