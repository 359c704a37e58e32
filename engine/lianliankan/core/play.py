"""Moves as kernels find and make them, with the sliding that follows under a shift."""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.lianliankan.core.links import WIDTH, cell_at, linked, row_and_col, toggle
from engine.lianliankan.core.position import GONE, NO_TILE, Position, put, take


@lean_kernel
def play(position: Position, tile: int, other: int) -> None:
    """Remove two tiles and let the rest close up."""
    cell, other_cell = position.cell[tile], position.cell[other]
    take(position, tile)
    take(position, other)
    if position.first_half == 0:
        return
    if position.left + 2 == position.count < position.rows * position.cols:
        for row in range(position.rows):  # a board may start with gaps anywhere
            for col in range(position.cols):
                _close_up(position, cell_at(row, col))
    else:
        _close_up(position, cell)
        _close_up(position, other_cell)


@lean_kernel
def _close_up(position: Position, cell: int) -> None:
    """Slide the tiles of the line through `cell`, or of that half of it, as far as they can go."""
    row, col = row_and_col(cell)
    if position.vertical:
        line, place, length, stride = WIDTH + col + 1, row, position.rows, WIDTH
    else:
        line, place, length, stride = row + 1, col, position.cols, 1
    middle = 0 if position.first_half == position.second_half else length // 2
    if place < middle:
        low, high, pull = 0, middle - 1, position.first_half
    else:
        low, high, pull = middle, length - 1, position.second_half
    source = target = high if pull > 0 else low
    blocked, stones = position.lines[line] >> 1, position.fixed[line] >> 1  # without the margin
    while low <= source <= high:
        if stones >> source & 1:
            target = source - pull
        elif blocked >> source & 1:
            if source != target:
                _slide(position, cell + (source - place) * stride, cell + (target - place) * stride)
            target -= pull
        source -= pull


@inline_kernel
def _slide(position: Position, source: int, target: int) -> None:
    toggle(position.lines, source)
    position.left -= 1
    put(position, position.tile_at[source], target)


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
