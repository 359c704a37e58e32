"""The exact solver for tiles that shift: depth-first search over the order of moves.

An early mistake can take very long to show, so the search *restarts* now and then, with its moves
in a new order. A *transposition table* keeps the positions that it has proved lost, and restarts
grow rarer, so that the work adds up to a proof where there is no solution.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import random_below
from engine.lianliankan.core.links import WIDTH
from engine.lianliankan.core.position import (
    GONE,
    NO_TILE,
    Position,
    next_move,
    play,
    refresh,
    restart,
)
from engine.lianliankan.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, Search, keep_if_best

TABLE_SLOTS = 2**20
TranspositionTable = NDArray[np.uint64]
"""The 64-bit keys of lost positions. Of two that want the same slot, the newer stays."""
Stack = NDArray[np.int16]
"""For each depth: the tile whose moves were tried first, the last move tried, whether the tries
have wrapped around, and the cell of every tile."""
FIRST, TILE, OTHER, WRAPPED, CELLS = range(5)


def new_stack(tile_count: int) -> Stack:
    return np.empty((tile_count // 2 + 1, CELLS + tile_count), np.int16)


@kernel
def search_orders(search: Search, stack: Stack, lost: TranspositionTable, until: int) -> int:
    """Start or continue the search until it has a verdict or has made `until` steps in all."""
    position = search.position
    if search.nodes == 0:
        search.salt += 1
        search.restarts = search.next_restart = 0
    while position.left and position.steps < until:
        if search.nodes >= search.next_restart:
            _restart(search, stack)
        position.steps += position.count // 4  # hashing and copying the position cost about this
        depth = (position.count - position.left) // 2
        tile, other = _next_untried(position, stack, depth)
        if tile == NO_TILE:
            keep_if_best(search)
            key = _key(position)
            lost[key % TABLE_SLOTS] = key + np.uint64(search.salt)
            if depth == 0:
                return UNSOLVABLE
            _return_to(position, stack, depth - 1)
            continue
        play(position, tile, other)
        key = _key(position)
        if lost[key % TABLE_SLOTS] == key + np.uint64(search.salt):
            _return_to(position, stack, depth)
        else:
            _enter(search, stack)
    keep_if_best(search)
    return UNKNOWN if position.left else SOLVABLE


@inline_kernel
def _restart(search: Search, stack: Stack) -> None:
    """Run n lasts as many units as the largest power of 2 that divides n: 1, 2, 1, 4, 1, 2, 1, 8.

    A unit is two positions for each tile, which is four whole games.
    """
    search.restarts += 1
    units = search.restarts & -search.restarts
    search.next_restart = search.nodes + units * 2 * search.position.count
    restart(search.position)
    _enter(search, stack)


@kernel
def _enter(search: Search, stack: Stack) -> None:
    position = search.position
    depth = (position.count - position.left) // 2
    search.nodes += 1
    first = random_below(search.random, position.count)
    stack[depth, FIRST] = stack[depth, TILE] = stack[depth, OTHER] = first
    stack[depth, WRAPPED] = False
    for tile in range(position.count):
        stack[depth, CELLS + tile] = position.cell[tile]


@inline_kernel
def _next_untried(position: Position, stack: Stack, depth: int) -> tuple[int, int]:
    tile, other = next_move(position, stack[depth, TILE], stack[depth, OTHER])
    if tile == NO_TILE and not stack[depth, WRAPPED]:
        stack[depth, WRAPPED] = True
        tile, other = next_move(position, tile, other)
    if stack[depth, WRAPPED] and tile >= stack[depth, FIRST]:
        return NO_TILE, NO_TILE
    stack[depth, TILE], stack[depth, OTHER] = tile, other
    return tile, other


@kernel
def _return_to(position: Position, stack: Stack, depth: int) -> None:
    for tile in range(position.count):
        position.cell[tile] = stack[depth, CELLS + tile]
    refresh(position)


@inline_kernel
def _key(position: Position) -> np.uint64:
    """A hash of which kind lies in which cell: the sum of each tile's mix by SplitMix64."""
    key = np.uint64(1)
    for tile in range(position.count):
        cell = position.cell[tile]
        bits = np.uint64((position.first[tile] * WIDTH * WIDTH + cell) * (cell != GONE))
        bits *= np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ bits >> np.uint64(29)) * np.uint64(0x94D049BB133111EB)
        key += bits ^ bits >> np.uint64(32)
    return key
