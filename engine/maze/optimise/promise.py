"""Guessing from one solve which hedge changes will help, so that those are tried first.

*Ahead* of a guest lie the steps still to go or, in a maze that traps guests, the odds of that.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.maze.grid import Maze
from engine.maze.markov import wide
from engine.maze.markov.chain import build_chain, shortest_route
from engine.maze.markov.elimination import totals_ahead
from engine.maze.markov.exact import solve_exactly
from engine.maze.optimise.draft import Draft


class Prospects(NamedTuple):
    visits: NDArray[np.float64]
    ahead: NDArray[np.float64]
    """Both by [cell, heading], and scaled to lie near 0 to 1."""
    is_reached: NDArray[np.bool_]
    is_on_route: NDArray[np.bool_]
    """Both by cell."""


def prospects_of(maze: Maze, rule: str) -> Prospects:
    chain, cell_count = build_chain(maze, rule), 4 * maze.tile_count
    exact = solve_exactly(chain)
    visits, known, is_known = np.zeros((3, cell_count, 4))
    visits.flat[chain.states], is_known.flat[chain.states] = exact.step_share + chain.doomed, 1
    if chain.doomed.any():
        known.flat[chain.states] = 1 - exact.escape_odds
    else:
        steps = totals_ahead(exact.factors, np.ones(len(chain)))
        known.flat[chain.states] = wide.to_floats(steps, wide.log10_of_largest(steps))
    # A heading that no guest has yet is like the others of its cell, and a new cell is hopeful.
    counts = is_known.sum(axis=1, keepdims=True)
    ahead = np.where(is_known, known, known.sum(axis=1, keepdims=True) / counts.clip(min=1))
    is_on_route = np.isin(np.arange(cell_count), shortest_route(chain))
    return Prospects(visits, ahead, counts.ravel() > 0, is_on_route)


def promise(
    prospects: Prospects, draft: Draft, sides: NDArray[np.int64], grows: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """For growing or cutting each of these free sides, a guess at what guests would be spared.

    To first order, that is how much less lies ahead after a step from the side's two cells. A hedge
    off the shortest route may also close a branch, and spare them every trip into it.
    """
    visits, ahead, _, is_on_route = prospects
    near, outward = draft.free[sides].T
    far = draft.beside[near, outward]
    first_order, trips = np.zeros((2, len(sides)))
    for cell, direction, beyond in (near, outward, far), (far, outward ^ 2, near):
        before, nowhere = draft.open_sides[cell], draft.nowhere_sides[cell]
        after = np.where(grows, before & ~(1 << direction), before | 1 << direction)
        shift = draft.step_odds[before, nowhere] - draft.step_odds[after, nowhere]
        onward = np.where(draft.beside[cell] >= 0, ahead[draft.beside[cell], np.arange(4)], 0)
        is_walked = after != 0  # nobody comes to a cell that is shut on all sides
        first_order += is_walked * np.einsum("ch,chd,cd->c", visits[cell], shift, onward)
        trip = ahead[beyond, direction] - ahead[cell, direction ^ 2]
        trips = np.maximum(trips, visits[beyond, direction] * trip)
    may_close_a_branch = grows & ~(is_on_route[near] & is_on_route[far])
    return np.where(may_close_a_branch, np.maximum(first_order, trips), first_order)
