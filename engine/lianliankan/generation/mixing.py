"""Ways to deal a board, from the least mixed to the most. More mixing makes a harder board."""

from collections.abc import Callable
from functools import partial

from engine.lianliankan.generation.dealing import separate, swap_at_random
from engine.lianliankan.generation.job import Deal, Job

Dealer = Callable[[Job], Deal]

SWAP_RATIO = 1.5
"""Each dealer makes half as many swaps again as the one before, up to one for each tile."""
SWAP_COUNTS = 22
"""Enough to come down to no swap at all from the largest board: 1.5²¹ is over 3,600."""


def dealers(pairs: int, max_neighbours: int | None) -> list[Dealer]:
    """From an orderly board, by ever more swaps, to an even shuffle with few neighbouring pairs."""
    swaps = sorted({int(2 * pairs / SWAP_RATIO**power) for power in range(SWAP_COUNTS)})
    if max_neighbours is None:
        return [*(partial(_paired, count) for count in swaps), _shuffled, partial(_apart, 1)]
    return [
        *(partial(_peeled, count, max_neighbours) for count in swaps),
        partial(_apart, max_neighbours),
    ]


def surely_solvable(job: Job) -> Deal:
    """A deal that comes with its solution, so it serves even where the solver finds none."""
    return _peeled(0, 0, job)


def _paired(swaps: int, job: Job) -> Deal:
    return Deal(job.lightly_shuffled(swaps))


def _shuffled(job: Job) -> Deal:
    return Deal(job.shuffled())


def _apart(max_neighbours: int, job: Job) -> Deal:
    tiles = job.shuffled()
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles)


def _peeled(swaps: int, max_neighbours: int, job: Job) -> Deal:
    pairs, solution, _ = job.peeled()
    tiles = job.painted(pairs)
    separate(tiles, max_neighbours, job.random, pairs)
    if swaps == 0:
        return Deal(tiles, solution)
    swap_at_random(tiles, swaps, job.random)
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles)
