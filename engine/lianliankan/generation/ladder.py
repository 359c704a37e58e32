"""A *ladder* is a list of ways to deal a board, its *rungs*, in the order of their difficulty."""

from collections.abc import Callable
from functools import partial

from engine.lianliankan.generation.dealing import (
    deal_evenly,
    deal_lightly,
    separate,
    swap_at_random,
)
from engine.lianliankan.generation.methods import Deal, Job, peeled

Rung = Callable[[Job], Deal]


def ladder(pairs: int, max_neighbours: int | None) -> list[Rung]:
    """From a board that is surely solvable, by ever more swaps, to an even shuffle."""
    swaps = sorted({int(2 * pairs / 1.5**power) for power in range(22)})
    if max_neighbours is None:
        return [*(partial(_paired, count) for count in swaps), _shuffled, partial(_apart, 1)]
    return [
        *(partial(_peeled, count, max_neighbours) for count in swaps),
        partial(_apart, max_neighbours),
    ]


def _paired(swaps: int, job: Job) -> Deal:
    return Deal(deal_lightly(job.recipe, swaps, job.random), None)


def _shuffled(job: Job) -> Deal:
    return Deal(deal_evenly(job.recipe, job.random), None)


def _apart(max_neighbours: int, job: Job) -> Deal:
    tiles = deal_evenly(job.recipe, job.random)
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles, None)


def _peeled(swaps: int, max_neighbours: int, job: Job) -> Deal:
    """With no swap it comes with its plan, so it serves even where the solver finds none."""
    tiles, pairs, plan = peeled(job)
    separate(tiles, max_neighbours, job.random, pairs)
    if swaps == 0:
        return Deal(tiles, plan)
    swap_at_random(tiles.reshape(-1), swaps, job.random)
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles, None)
