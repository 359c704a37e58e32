"""Moves as kernels find and make them, with the sliding that follows under a shift."""

from engine.jit.kernels import lean_kernel
from engine.lianliankan.core.links import WIDTH, cell_at, linked, row_and_col, toggle
from engine.lianliankan.core.position import GONE, NO_TILE, Position, put, take


@lean_kernel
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


@lean_kernel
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


@lean_kernel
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
