"""Peeling: clear a board of blank tiles, and only then give each removed pair a kind.

Without stones it can't fail: the two closest tiles have nothing between them, so some pair always
links. With stones the last tiles may be stuck. The play is then mended along an *alternating
path*, as in matching: a stuck tile takes the partner of some other tile, which takes a third's
partner, and so on, until the tile that is left over can reach another stuck one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.links import are_neighbours, enclosed_in, first_cell, linked
from engine.lianliankan.core.position import (
    GONE,
    NO_TILE,
    MoveArray,
    Position,
    lay_out,
    moves_played,
    next_move,
    play,
    points_of,
    restart,
    tiles_in,
)
from engine.lianliankan.generation.dealing import DRAWS_A_CELL, Cells, Pairs

MENDINGS = 200
"""After so many mended plays in a row that free no tile, the stuck ones count as walled in."""
LONGEST_ODDS = 6
"""A stuck tile takes one in 1, 2, 4 ... 32 of its chances, so paths of any length are tried."""

TileNumbers = NDArray[np.int64]


class Peeled(NamedTuple):
    """The cells that were paired off, the moves that remove them, and the cells that were not."""

    pairs: Pairs
    solution: MoveArray
    stuck: Cells


def peel(position: Position, blank: Tiles, random: Stream) -> Peeled:
    """Clear as much of a blank board as can be cleared."""
    lay_out(position, blank)
    _clear_blanks(position, random)
    if position.left:
        _mend(position, random)
    played, stuck = _played_and_stuck(position)
    cells = points_of(position.start[: position.count]) @ (blank.shape[1], 1)
    return Peeled(cells[played].reshape(-1, 2), moves_played(position), cells[stuck])


def _played_and_stuck(position: Position) -> tuple[TileNumbers, TileNumbers]:
    played = position.played[: position.count - position.left].copy()
    return played, np.flatnonzero(position.cell[: position.count] != GONE)


def _mend(position: Position, random: Stream) -> None:
    """Leave the position at the end of the best play. One as good as the last replaces it."""
    played, stuck = _played_and_stuck(position)
    failures = 0
    while len(stuck) and failures < MENDINGS:
        _replay_with(position, played, stuck[random_below(random, len(stuck))], random)
        _clear_blanks(position, random)
        failures = 0 if position.left < len(stuck) else failures + 1
        if position.left <= len(stuck):
            played, stuck = _played_and_stuck(position)
    _replay_with(position, played, NO_TILE, random)


@kernel
def _replay_with(position: Position, played: TileNumbers, spare: int, random: Stream) -> None:
    """Play the same pairs again, where they still link.

    The spare tile may take another's place in a pair, and that one is then the spare. It tries
    this now and then, and whenever the pair is blocked.
    """
    restart(position)
    odds = 1 << random_below(random, LONGEST_ODDS)
    for first in range(0, len(played), 2):
        side = 0 if spare == NO_TILE else random_below(random, 2)
        tile, other = played[first + side], played[first + 1 - side]
        links = linked(position.lines, position.cell[tile], position.cell[other])
        if (
            spare != NO_TILE
            and (not links or random_below(random, odds) == 0)
            and linked(position.lines, position.cell[tile], position.cell[spare])
        ):
            other, spare, links = spare, other, True
        if links:
            play(position, tile, other)


@kernel
def _clear_blanks(position: Position, random: Stream) -> None:
    """Pairs that were dealt side by side make a board too easy, so they are the last resort."""
    while position.left:
        exposed = _pool_exposed_tiles(position)
        tile, other = _draw_distant_pair(position, exposed, random)
        if tile == NO_TILE:  # then any pair, looking from a random tile on
            start = random_below(random, position.count)
            tile, other = next_move(position, start, start)
        if tile == NO_TILE:  # and then from the first
            tile, other = next_move(position, tile, other)
        if tile == NO_TILE:
            return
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
    for _ in range(DRAWS_A_CELL * exposed):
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
