"""Walking guests through a chain, many steps for each random number.

A *stride* is a fixed number of steps, up to 128. Its *outcome* is the state that it leads to, or
−1 − k if the walk ended within it: k = 0 for trapped, else the step of the stride that led out.
So −4 means "out after three more steps". The odds of each outcome come from squaring the chain's
matrix, and go into an alias table (Walker, 1977), which draws one in constant time.

Each step changes the colour of a guest's cell, as on a chessboard, so an even stride keeps it.
The two cells by the entrance differ in colour. Guests bound for the second start a step earlier,
in a made-up state that leads to it. Then only the states of one colour need a table.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.jit.random import branch, random_bits, stream
from engine.jit.records import Record, array
from engine.maze.markov.chain import ESCAPED, TRAPPED, Chain, Moves
from engine.work import CORES, Progress, map_in_order, silent

_CAUGHT = -1  # the outcome of a stride that ends in a trap
_LONGEST_STRIDE = 128
_MOST_SLOTS = 2**18  # a larger table falls out of the processor's cache
_DRAWS_A_SLOT = 16  # filling a slot takes about as long as this many draws

_LANES = 128  # guests who take turns, so that the processor overlaps their look-ups
_DRAWS_A_BATCH = 4 * _LANES  # made ahead, so that a few lanes get theirs as cheaply as many
_FEWEST_GUESTS_A_PIECE = 8 * _LANES  # with fewer, lanes stand empty for much of the piece
_STEPS_A_PIECE = 10**7  # a millisecond or a few


class _Lanes(Record):
    """The guests who are being walked, and the draws that are made ahead for them."""

    guest = array(np.int32, _LANES)
    state = array(np.int32, _LANES)
    came_in = array(np.float64, _LANES)
    """The steps that the lanes had taken when the guest came in."""
    slots = array(np.uint32, _DRAWS_A_BATCH)
    coins = array(np.int32, _DRAWS_A_BATCH)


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
    stride, table = _build_strides(chain, guests * mean_steps)
    steps, random = np.empty(guests), stream(seed)
    count = 1 + int(min(guests / _FEWEST_GUESTS_A_PIECE, guests * mean_steps / _STEPS_A_PIECE))
    pieces = np.array_split(steps, count)

    def walk_piece(index: int) -> None:
        streams = np.full((_DRAWS_A_BATCH + 1, 1), branch(random, index))
        _walk(table.ravel(), len(table), table.shape[1], stride, streams, _Lanes(), pieces[index])

    for done, _ in enumerate(map_in_order(walk_piece, range(count), min(workers, count))):
        progress(done / count)
    return steps


@kernel
def _walk(
    table: NDArray[np.int32],
    rows: int,
    width: int,
    stride: int,
    streams: NDArray[np.uint64],
    lanes: _Lanes,
    steps: NDArray[np.float64],
) -> None:
    """Fill in the `steps` of each guest. The last of the `streams` seeds the others."""
    guest, state, came_in = lanes.guest, lanes.state, lanes.came_in
    slots, coins = lanes.slots, lanes.coins
    random, row_size = streams[_DRAWS_A_BATCH], np.uint64(3 * width)
    for draw in range(_DRAWS_A_BATCH):
        streams[draw, 0] = random_bits(random)
    used, busy, admitted, taken = _DRAWS_A_BATCH, 0, 0, 0
    while busy or admitted < len(steps):
        while busy < _LANES and admitted < len(steps):
            early = np.int64(random_bits(random)) < 0  # for half of the guests
            guest[busy], came_in[busy] = admitted, taken + early
            state[busy] = rows - 1 if early else 0
            busy, admitted = busy + 1, admitted + 1

        any_ended = 0  # negative once an outcome is
        while any_ended >= 0:
            if used + busy > _DRAWS_A_BATCH:
                _draw_batch(streams, width, lanes)
                used = 0
            for lane in range(busy):
                at = np.uint64(used + lane)  # numba tests a signed index for being negative
                slot = np.uint32(state[lane]) * row_size + slots[at]
                above = np.uint64(coins[at] >= table[slot])
                state[lane] = table[slot + np.uint64(1) + above]
                any_ended |= state[lane]
            used, taken = used + busy, taken + stride

        for lane in range(busy - 1, -1, -1):
            if state[lane] < 0:
                last_steps = -1.0 - state[lane] if state[lane] != _CAUGHT else np.inf
                steps[guest[lane]] = taken - stride - came_in[lane] + last_steps
                busy -= 1
                guest[lane], state[lane], came_in[lane] = guest[busy], state[busy], came_in[busy]


@kernel
def _draw_batch(streams: NDArray[np.uint64], width: int, lanes: _Lanes) -> None:
    """From each stream, a slot of the alias table and the coin that picks one of its outcomes.

    No draw waits for another, so the processor makes several with each instruction.
    """
    for draw in range(len(streams) - 1):
        bits = random_bits(streams[draw])
        low_half, lanes.coins[draw] = np.uint32(bits), np.int64(bits) >> 32
        slot = (low_half * np.uint64(np.uint32(width))) >> np.uint64(32)
        lanes.slots[draw] = np.uint64(3) * slot  # where its three entries start in a row


def _build_strides(chain: Chain, total_steps: float) -> tuple[int, NDArray[np.int32]]:
    """The longest stride whose table is worth building for about `total_steps`, and the table.

    By [state, slot], it has a 32-bit threshold, and the outcomes of a draw below it and above it.
    Guests start in the first state, or one step early in the last.
    """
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
    _fill_alias_table(outcomes, table, np.empty(width), np.empty(width, np.int32))
    return length, table


def _single_steps(chain: Chain) -> Moves:
    """The outcomes of a stride of one step, with the made-up state last."""
    first, target, odds = chain.moves
    outcomes = np.select([target == TRAPPED, target == ESCAPED], [_CAUGHT, _CAUGHT - 1], target)
    second_start = np.int32(1)
    return Moves(
        np.append(first, first[-1] + 1), np.append(outcomes, second_start), np.append(odds, 1.0)
    )


def _doubled(outcomes: Moves, needed: NDArray[np.bool_], length: int, width: int) -> Moves:
    """The outcomes of two strides of `length` in a row, for the `needed` states only.

    No state has more than `width` outcomes now.
    """
    size = len(needed)
    sums = np.zeros(1 + 2 * length + size)  # by outcome, from the lowest
    room = np.count_nonzero(needed) * min(width * width, len(sums)) + 1
    doubled = Moves(np.zeros(size + 1, np.int32), np.empty(room, np.int32), np.empty(room))
    places, bands = np.empty(outcomes.first[size], np.uint32), np.empty((size, 2), np.int64)
    _square(outcomes, needed, length, sums, places, bands, doubled)
    return doubled


@kernel
def _square(
    outcomes: Moves,
    needed: NDArray[np.bool_],
    length: int,
    sums: NDArray[np.float64],
    places: NDArray[np.uint32],
    bands: NDArray[np.int64],
    doubled: Moves,
) -> None:
    """Square the matrix of outcomes, a row at a time in `sums`.

    `places` gets where each outcome adds up when it comes second: a way out is then `length` steps
    later. `bands` gets the lowest and the highest state that each state leads to.
    """
    first, target, odds = outcomes
    size, endings = len(needed), 1 + 2 * length
    for state in range(size):
        low, high = size, 0
        for move in range(first[state], first[state + 1]):
            outcome = target[move]
            places[move] = endings + outcome - (length if outcome < _CAUGHT else 0)
            if outcome >= 0:
                low, high = min(low, outcome), max(high, outcome)
        bands[state, 0], bands[state, 1] = low, high

    count = 0
    for state in range(size):
        doubled.first[state + 1] = count
        if not needed[state]:
            continue
        low, high = size, 0  # states are in breadth-first order, so this band is narrow
        for move in range(first[state], first[state + 1]):
            halfway, share = target[move], odds[move]
            if halfway < 0:
                sums[endings + halfway] += share
                continue
            low, high = min(low, bands[halfway, 0]), max(high, bands[halfway, 1])
            for onward in range(np.uint64(first[halfway]), np.uint64(first[halfway + 1])):
                sums[places[onward]] += share * odds[onward]
        for start, stop in (0, endings), (endings + low, endings + high + 1):
            for at in range(start, stop):
                doubled.target[count], doubled.odds[count] = at - endings, sums[at]
                count += sums[at] > 0
                sums[at] = 0.0
        doubled.first[state + 1] = count


@kernel
def _fill_alias_table(
    outcomes: Moves, table: NDArray[np.int32], weight: NDArray[np.float64], light: NDArray[np.int32]
) -> None:
    """Top up each light slot from a heavy one, until all of a state's slots weigh the same."""
    first, target, odds = outcomes
    width = table.shape[1]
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
