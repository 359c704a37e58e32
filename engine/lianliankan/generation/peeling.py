"""Peeling: clear a board of blank tiles, and only then give each removed pair a kind.

It can't fail. The two closest tiles have nothing between them, so some pair always links.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import Stream, random_below
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.links import WIDTH, are_neighbours, enclosed_in, first_cell, linked
from engine.lianliankan.core.play import next_move, play
from engine.lianliankan.core.position import NO_TILE, Position, lay_out, tiles_in
from engine.lianliankan.core.replay import MoveArray, moves_played
from engine.lianliankan.generation.dealing import Pairs, deal_onto


def peel(position: Position, shape: NDArray[np.bool_], random: Stream) -> tuple[Pairs, MoveArray]:
    """Pair off the cells of a shape, and give the moves that remove those pairs."""
    lay_out(position, shape.astype(np.int32))
    _clear_blanks(position, random)
    cells = position.start[position.played[: position.count]]
    flat = (cells // WIDTH - 1) * shape.shape[1] + cells % WIDTH - 1
    return flat.reshape(-1, 2), moves_played(position)


def peel_again(position: Position, tiles: Tiles, random: Stream) -> tuple[Tiles, MoveArray]:
    """The same tiles on the same cells, in an order that can be cleared."""
    pairs, plan = peel(position, tiles > 0, random)
    return deal_onto(pairs, np.sort(tiles[tiles > 0])[::2], tiles.shape, random), plan


@lean_kernel
def _clear_blanks(position: Position, random: Stream) -> None:
    """Pairs that were dealt side by side make a board too easy, so they are the last resort."""
    while position.left:
        exposed = _pool_exposed_tiles(position)
        tile, other = _draw_distant_pair(position, exposed, random)
        if tile == NO_TILE:
            start = random_below(random, position.count)
            tile, other = next_move(position, start, start)
        if tile == NO_TILE:
            tile, other = next_move(position, tile, other)
        play(position, tile, other)


@inline_kernel
def _pool_exposed_tiles(position: Position) -> int:
    exposed = 0
    for row in range(1, position.rows + 1):
        mask = tiles_in(position, row) & ~enclosed_in(position.lines, row)
        while mask:
            position.pool[exposed] = position.tile_at[first_cell(row, mask)]
            exposed, mask = exposed + 1, mask & (mask - 1)
    position.steps += exposed
    return exposed


@inline_kernel
def _draw_distant_pair(position: Position, exposed: int, random: Stream) -> tuple[int, int]:
    """Any pair in the pool that links and was not dealt side by side, or NO_TILE twice."""
    for _ in range(16 * exposed):
        position.steps += 1
        tile = position.pool[random_below(random, exposed)]
        other = position.pool[random_below(random, exposed)]
        if (
            tile != other
            and not are_neighbours(position.start[tile], position.start[other])
            and linked(position.lines, position.cell[tile], position.cell[other])
        ):
            return tile, other
    return NO_TILE, NO_TILE
