"""A board in play, as kernels see it.

A *position* is one NumPy record, which kernels pass as a single pointer and change in place. Its
tiles are numbered so that the *copies* of a kind follow each other, and a tile keeps its number
when it slides. A *step* is one pair of tiles looked at: the unit in which all budgets count work.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.records import Record, array, integer
from engine.lianliankan.board import EMPTY, MAX_SIDE, SHIFT_TABLE, STONE, Board, Rules, Tiles
from engine.lianliankan.core.links import WIDTH, cell_at, toggle

MAX_TILES = MAX_SIDE**2
GONE = 0
"""The cell of a tile that has been removed."""
NO_TILE = cast(int, np.int64(-1))
"""A plain -1 would make numba compile a kernel once more for that very argument."""
PIECE = 2_000_000
"""The steps after which a kernel hands back control: some hundredths of a second."""


class Position(Record):
    """Make one with `position_of`, or with `new_position` and then `lay_out`."""

    rows = integer()
    cols = integer()
    outside = integer()  # 1 if links may run around the board
    passes = integer()  # those of the shift
    vertical = array(np.int64, 2)  # by pass: 1 if tiles slide along the columns
    pull = array(np.int64, 8)  # by pass and quarter: -1 to the start of a line, 1 to its end
    count = integer()  # tiles at the start
    left = integer()  # tiles now
    steps = integer()  # work done so far
    lines = array(np.int64, 2 * WIDTH)  # the masks of all blocked cells
    fixed = array(np.int64, 2 * WIDTH)  # those of the stones, and of the walls if no outside
    tile_at = array(np.int64, WIDTH * WIDTH)  # by cell; stale where the cell holds no tile
    start = array(np.int64, MAX_TILES)  # by tile: its cell at the start
    cell = array(np.int64, MAX_TILES)  # by tile: its cell now, or GONE
    first = array(np.int64, MAX_TILES)  # by tile: its copies are `first` to `end` - 1
    end = array(np.int64, MAX_TILES)
    played = array(np.int64, MAX_TILES)  # the tiles removed so far, in order
    pool = array(np.int64, MAX_TILES)  # tiles to draw from at random
    next_copy = array(np.int64, MAX_TILES + 1)  # by kind, while `lay_out` runs


def new_position(rules: Rules) -> Position:
    position = Position()
    set_rules(position, rules)
    return position


def set_rules(position: Position, rules: Rules) -> None:
    passes = SHIFT_TABLE[rules.shift].passes
    position.outside, position.passes = rules.outside, len(passes)
    for turn, arrows in enumerate(passes):
        position.vertical[turn] = arrows[0] in "↑↓"
        position.pull[4 * turn : 4 * turn + 4] = [-1 if arrow in "↑←" else 1 for arrow in arrows]


def position_of(board: Board, rules: Rules) -> Position:
    position = new_position(rules)
    lay_out(position, board.ranks)
    return position


def points_of(cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row and column of each cell."""
    return np.stack([cells // WIDTH - 1, cells % WIDTH - 1], axis=1)


def journeys(position: Position) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row and column at which each remaining tile started, and those at which it is now."""
    remaining = np.flatnonzero(position.cell[: position.count] != GONE)
    return points_of(position.start[remaining]), points_of(position.cell[remaining])


def tiles_now(position: Position, dealt: Tiles) -> Tiles:
    """The board as it stands, given the one from which the position started."""
    sources, targets = journeys(position)
    tiles = np.minimum(dealt, EMPTY)  # the stones stay
    tiles[*targets.T] = dealt[*sources.T]
    return tiles


@lean_kernel
def lay_out(position: Position, tiles: Tiles) -> None:
    """Set out the tiles and stones of a board whose kinds are at most MAX_TILES."""
    position.rows, position.cols = tiles.shape
    _number_tiles(position, tiles)
    _build_walls(position)
    for row in range(position.rows):
        for col in range(position.cols):
            kind = tiles[row, col]
            if kind == STONE:
                toggle(position.fixed, cell_at(row, col))
            elif kind != EMPTY:
                position.start[position.next_copy[kind]] = cell_at(row, col)
                position.next_copy[kind] += 1
    restart(position)


@inline_kernel
def _build_walls(position: Position) -> None:
    """Where links may not run outside, block the margin: bit 0, and the bit after the last cell."""
    for line in range(WIDTH):
        position.fixed[line] = 0 if position.outside else 1 | 2 << position.cols
        position.fixed[WIDTH + line] = 0 if position.outside else 1 | 2 << position.rows


@inline_kernel
def _number_tiles(position: Position, tiles: Tiles) -> None:
    """Give each kind its run of numbers, as a counting sort does."""
    tally, kinds = position.next_copy, 0
    for kind in tiles.flat:
        kinds = max(kinds, int(kind))
    for each in range(kinds + 1):
        tally[each] = 0
    for kind in tiles.flat:
        tally[max(int(kind), EMPTY)] += 1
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
    for line in range(2 * WIDTH):
        position.lines[line] = position.fixed[line]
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
    """The mask of a row's tiles, without its stones and walls."""
    return int(position.lines[row] & ~position.fixed[row])
