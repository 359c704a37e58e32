"""A board in play, as kernels see it, and the moves that they find, make and replay in it.

A *position* is one NumPy record, which kernels pass as a single pointer and change in place. Its
tiles are numbered so that the *copies* of a kind follow each other, and a tile keeps its number
when it slides. A *step* is one pair of tiles looked at: the unit in which all budgets count work.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.records import Record, array, integer
from engine.lianliankan.board import (
    EMPTY,
    MAX_SIDE,
    SHIFT_TABLE,
    STONE,
    Board,
    Move,
    Moves,
    Rules,
    Tiles,
)
from engine.lianliankan.core.links import WIDTH, bridges, cell_at, linked, row_and_col, toggle

MAX_TILES = MAX_SIDE**2
GONE = 0
"""The cell of a tile that has been removed."""
NO_TILE = -1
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


def cell_of(row: int, col: int) -> int:
    """`cell_at`, for Python."""
    return (row + 1) * WIDTH + col + 1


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


@kernel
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


@kernel
def restart(position: Position) -> None:
    for tile in range(position.count):
        position.cell[tile] = position.start[tile]
    refresh(position)


@kernel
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


@kernel
def play(position: Position, tile: int, other: int) -> None:
    """Remove two tiles and let the rest close up."""
    cell, other_cell = position.cell[tile], position.cell[other]
    take(position, tile)
    take(position, other)
    # A board may start with gaps anywhere, and a second pass makes them in other lines.
    has_gaps = position.left + 2 == position.count < position.rows * position.cols
    for turn in range(position.passes):
        if position.passes == 1 and not has_gaps:
            _close_up(position, turn, cell)
            _close_up(position, turn, other_cell)
            return
        position.steps += (position.passes - 1) * position.rows * position.cols // 8
        for line in range(position.cols if position.vertical[turn] else position.rows):
            for end in (0, position.rows - 1 if position.vertical[turn] else position.cols - 1):
                row, col = (end, line) if position.vertical[turn] else (line, end)
                _close_up(position, turn, cell_at(row, col))


@kernel
def _close_up(position: Position, turn: int, cell: int) -> None:
    """Slide the tiles of the line through `cell`, or of that half of it, as far as they can go."""
    row, col = row_and_col(cell)
    quarter = 4 * turn + 2 * (row >= position.rows // 2) + (col >= position.cols // 2)
    if position.vertical[turn]:
        line, place, length, stride, other_half = WIDTH + col + 1, row, position.rows, WIDTH, 2
    else:
        line, place, length, stride, other_half = row + 1, col, position.cols, 1, 1
    pull = position.pull[quarter]
    middle = 0 if pull == position.pull[quarter ^ other_half] else length // 2
    low, high = (0, middle - 1) if place < middle else (middle, length - 1)
    source = target = high if pull > 0 else low
    blocked, stones = position.lines[line] >> 1, position.fixed[line] >> 1  # without the margin
    while low <= source <= high:
        if stones >> source & 1:
            target = source - pull
        elif blocked >> source & 1:
            if source != target:
                start = cell + (source - place) * stride
                toggle(position.lines, start)
                position.left -= 1
                put(position, position.tile_at[start], start + (target - source) * stride)
            target -= pull
        source -= pull


@kernel
def bridges_in(position: Position, cell: int, other: int) -> tuple[int, int]:
    """`bridges`, for Python. Two cells link if either mask has a bit."""
    return bridges(position.lines, cell, other)


@kernel
def next_move(position: Position, tile: int, other: int) -> tuple[int, int]:
    """The first legal move after (tile, other), or NO_TILE twice, which is also the start."""
    cell, tile, other = position.cell, max(tile, 0), max(other, 0)
    while tile < position.count:
        if cell[tile] != GONE:
            for copy in range(other + 1, position.end[tile]):
                if cell[copy] != GONE and linked(position.lines, cell[tile], cell[copy]):
                    position.steps += copy - other
                    return tile, copy
            position.steps += position.end[tile] - other
        tile = other = tile + 1
    return NO_TILE, NO_TILE


MoveArray = NDArray[np.int64]
"""A row for each move, with the four numbers of a `Move`."""


def moves_played(position: Position) -> MoveArray:
    """The moves that have been played in a position."""
    moves = np.empty(((position.count - position.left) // 2, 4), np.int64)
    trace_moves(position, moves)
    return moves


def moves_of(moves: MoveArray) -> Moves:
    return tuple(map(Move, *moves.T.tolist()))


@kernel
def trace_moves(position: Position, moves: MoveArray) -> int:
    """Fill in the moves played, and count them. A replay shows where the tiles lay each time."""
    length = (position.count - position.left) // 2
    restart(position)
    for move in range(length):
        tile, other = position.played[2 * move], position.played[2 * move + 1]
        moves[move, 0], moves[move, 1] = row_and_col(position.cell[tile])
        moves[move, 2], moves[move, 3] = row_and_col(position.cell[other])
        play(position, tile, other)
    return length


@kernel
def clears(position: Position, moves: MoveArray) -> bool:
    """Play the moves, and tell whether each move was legal and the board is empty."""
    for move in range(len(moves)):
        cell = cell_at(moves[move, 0], moves[move, 1])
        other_cell = cell_at(moves[move, 2], moves[move, 3])
        tile, other = position.tile_at[cell], position.tile_at[other_cell]
        if (
            tile == other
            or position.cell[tile] != cell
            or position.cell[other] != other_cell
            or position.first[tile] != position.first[other]
            or not linked(position.lines, cell, other_cell)
        ):
            return False
        play(position, tile, other)
    return bool(position.left == 0)
