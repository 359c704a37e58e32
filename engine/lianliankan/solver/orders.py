"""The exact solver for tiles that shift: a depth-first search over the order of moves.

An early mistake can take very long to show, so the search starts afresh, with its moves in a new
order, after each *run*. It remembers the positions that it has proved *lost*, and runs grow
longer, so that the work adds up to a proof where there is no solution.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import random_below
from engine.lianliankan.core.play import next_move, play
from engine.lianliankan.core.position import GONE, NO_TILE, Position, refresh, restart
from engine.lianliankan.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, Search, keep_if_best

LOST_SLOTS = 2**20
Lost = NDArray[np.uint64]
"""A hash table of the 64-bit keys of lost positions, in which the newest of two rivals stays."""
Trail = NDArray[np.int16]
"""For each depth: the tile whose moves were tried first, the last move tried, whether the tries
have wrapped around, and the cell of every tile."""
FIRST, TILE, OTHER, WRAPPED, CELLS = range(5)


def new_trail(tile_count: int) -> Trail:
    return np.empty((tile_count // 2 + 1, CELLS + tile_count), np.int16)


@lean_kernel
def search_orders(search: Search, trail: Trail, lost: Lost, until: int) -> int:
    """Start or continue the search until it has a verdict or has made `until` steps in all."""
    position = search.position
    if search.nodes == 0:
        search.salt += 1
        search.runs = search.run_ends = 0
    while position.left and position.steps < until:
        if search.nodes >= search.run_ends:
            _start_run(search, trail)
        position.steps += position.count // 4
        depth = (position.count - position.left) // 2
        tile, other = _next_untried(position, trail, depth)
        if tile == NO_TILE:
            keep_if_best(search)
            key = _key(position)
            lost[key % LOST_SLOTS] = key + np.uint64(search.salt)
            if depth == 0:
                return UNSOLVABLE
            _return_to(position, trail, depth - 1)
            continue
        play(position, tile, other)
        key = _key(position)
        if lost[key % LOST_SLOTS] == key + np.uint64(search.salt):
            _return_to(position, trail, depth)
        else:
            _enter(search, trail)
    keep_if_best(search)
    return UNKNOWN if position.left else SOLVABLE


@inline_kernel
def _start_run(search: Search, trail: Trail) -> None:
    """Run n is as long as the largest power of 2 that divides n, in units of a few whole games."""
    search.runs += 1
    search.run_ends = search.nodes + (search.runs & -search.runs) * search.position.count * 2
    restart(search.position)
    _enter(search, trail)


@lean_kernel
def _enter(search: Search, trail: Trail) -> None:
    position = search.position
    depth = (position.count - position.left) // 2
    search.nodes += 1
    first = random_below(search.random, position.count)
    trail[depth, FIRST] = trail[depth, TILE] = trail[depth, OTHER] = first
    trail[depth, WRAPPED] = False
    for tile in range(position.count):
        trail[depth, CELLS + tile] = position.cell[tile]


@inline_kernel
def _next_untried(position: Position, trail: Trail, depth: int) -> tuple[int, int]:
    # Adding 0 widens the numbers, so that `next_move` is not compiled again for narrow ones.
    tile, other = next_move(position, trail[depth, TILE] + 0, trail[depth, OTHER] + 0)
    if tile == NO_TILE and not trail[depth, WRAPPED]:
        trail[depth, WRAPPED] = True
        tile, other = next_move(position, tile, other)
    if trail[depth, WRAPPED] and tile >= trail[depth, FIRST]:
        return NO_TILE, NO_TILE
    trail[depth, TILE], trail[depth, OTHER] = tile, other
    return tile, other


@lean_kernel
def _return_to(position: Position, trail: Trail, depth: int) -> None:
    for tile in range(position.count):
        position.cell[tile] = trail[depth, CELLS + tile]
    refresh(position)


@inline_kernel
def _key(position: Position) -> np.uint64:
    """A hash of which kind lies in which cell."""
    key = np.uint64(1)
    for tile in range(position.count):
        cell = position.cell[tile]
        bits = np.uint64((position.first[tile] << 12 | cell) * (cell != GONE))
        bits *= np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ bits >> np.uint64(29)) * np.uint64(0x94D049BB133111EB)
        key += bits ^ bits >> np.uint64(32)
    return key
