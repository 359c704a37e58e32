"""A board in play, as kernels see it.

A *position* is one NumPy record, which kernels pass as a single pointer and change in place. Its
tiles are numbered so that the *copies* of a kind follow each other, and a tile keeps its number
when it slides. A *step* is one pair of tiles looked at: the unit in which all budgets count work.
"""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import Record, inline_kernel, lean_kernel
from engine.lianliankan.board import MAX_SIDE, PULLS, Board, Rules, Tiles
from engine.lianliankan.core.links import WIDTH, cell_at, toggle

MAX_TILES = MAX_SIDE**2
GONE = 0
"""The cell of a tile that has been removed."""
NO_TILE = cast(int, np.int64(-1))
"""A plain -1 would make numba compile a kernel once more for that very argument."""
PIECE = 2_000_000
"""The steps after which a kernel hands back control: some hundredths of a second."""

POSITION = np.dtype(
    [
        ("rows", np.int64),
        ("cols", np.int64),
        ("outside", np.int64),
        ("vertical", np.int64),
        ("first_half", np.int64),
        ("second_half", np.int64),
        ("count", np.int64),  # tiles at the start
        ("left", np.int64),  # tiles now
        ("steps", np.int64),
        ("lines", np.int64, 2 * WIDTH),
        ("tile_at", np.int64, WIDTH * WIDTH),
        ("start", np.int64, MAX_TILES),  # each tile's cell at the start
        ("cell", np.int64, MAX_TILES),  # and now
        ("first", np.int64, MAX_TILES),  # a tile's copies are first to end - 1
        ("end", np.int64, MAX_TILES),
        ("played", np.int64, MAX_TILES),  # the tiles removed so far, in order
        ("pool", np.int64, MAX_TILES),  # tiles to draw from at random
        ("next_copy", np.int64, MAX_TILES + 1),  # by kind, while `lay_out` runs
    ],
    align=True,
)
Position = Any


def new_position(rules: Rules) -> Position:
    position: Position = Record(np.zeros(1, POSITION))
    set_rules(position, rules)
    return position


def set_rules(position: Position, rules: Rules) -> None:
    position["outside"] = rules.outside
    position["vertical"], position["first_half"], position["second_half"] = PULLS[rules.shift]


def position_of(board: Board, rules: Rules) -> Position:
    position = new_position(rules)
    lay_out(position, board.ranks)
    return position


def points_of(cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row and column of each cell."""
    return np.stack([cells // WIDTH - 1, cells % WIDTH - 1], axis=1)


def journeys(position: Position) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row and column at which each remaining tile started, and those at which it is now."""
    remaining = np.flatnonzero(position["cell"][: position["count"]] != GONE)
    return points_of(position["start"][remaining]), points_of(position["cell"][remaining])


def tiles_now(position: Position, dealt: Tiles) -> Tiles:
    """The board as it stands, given the one from which the position started."""
    sources, targets = journeys(position)
    tiles = np.zeros_like(dealt)
    tiles[*targets.T] = dealt[*sources.T]
    return tiles


@lean_kernel
def lay_out(position: Position, tiles: Tiles) -> None:
    """Number the tiles of a board whose kinds are at most MAX_TILES, and set them out."""
    position.rows, position.cols = tiles.shape
    _number_tiles(position, tiles)
    for row in range(position.rows):
        for col in range(position.cols):
            kind = tiles[row, col]
            if kind:
                position.start[position.next_copy[kind]] = cell_at(row, col)
                position.next_copy[kind] += 1
    restart(position)


@inline_kernel
def _number_tiles(position: Position, tiles: Tiles) -> None:
    """Give each kind its run of numbers, as a counting sort does."""
    tally, kinds = position.next_copy, 0
    for kind in tiles.flat:
        kinds = max(kinds, int(kind))
    for each in range(kinds + 1):
        tally[each] = 0
    for kind in tiles.flat:
        tally[kind] += 1
    position.count = 0
    for each in range(1, kinds + 1):
        first, end = position.count, position.count + tally[each]
        for tile in range(first, end):
            position.first[tile], position.end[tile] = first, end
        position.next_copy[each], position.count = first, end


@lean_kernel
def restart(position: Position) -> None:
    for tile in range(position.count):
        position.cell[tile] = position.start[tile]
    refresh(position)


@lean_kernel
def refresh(position: Position) -> None:
    """Bring the rest of the position into line with the cells of its tiles."""
    lines = position.lines
    for line in range(2 * WIDTH):
        lines[line] = 0
    if not position.outside:
        for line in range(WIDTH):
            lines[line] = 1 | 2 << position.cols
            lines[WIDTH + line] = 1 | 2 << position.rows
    position.left = 0
    for tile in range(position.count):
        if position.cell[tile] != GONE:
            put(position, tile, position.cell[tile])


@inline_kernel
def put(position: Position, tile: int, cell: int) -> None:
    toggle(position.lines, cell)
    position.cell[tile] = cell
    position.tile_at[cell] = tile
    position.left += 1


@inline_kernel
def take(position: Position, tile: int) -> None:
    """Remove one tile and note it as played. Nothing slides."""
    toggle(position.lines, position.cell[tile])
    position.cell[tile] = GONE
    position.played[position.count - position.left] = tile
    position.left -= 1


@inline_kernel
def put_back(position: Position, left: int) -> None:
    """Undo each `take` since there were `left` tiles, on a board where nothing has slid."""
    while position.left < left:
        tile = position.played[position.count - position.left - 1]
        put(position, tile, position.start[tile])


@inline_kernel
def tiles_in(position: Position, row: int) -> int:
    """The mask of a row's tiles, without the walls that keep links from the outside."""
    return int(position.lines[row] & ((2 << position.cols) - 2))
