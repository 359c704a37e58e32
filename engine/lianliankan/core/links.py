"""The link test, on which the solvers, the generators and the game all rest.

A *cell* is here one number, 64 × (row + 1) + (column + 1), which leaves a margin around the board.
*Lines* are 128 bit masks of the blocked cells: one for each row, then one for each column. Every
link is a *bridge* between two parallel *arms*, one from each tile, and an arm may have no length.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, leading_zeros

Lines = NDArray[np.int64]

WIDTH = 64
"""The step from a cell to the one below it, and the index of the first column among the lines."""


@inline_kernel
def cell_at(row: int, col: int) -> int:
    return (row + 1) * WIDTH + col + 1


@inline_kernel
def row_and_col(cell: int) -> tuple[int, int]:
    return cell // WIDTH - 1, cell % WIDTH - 1


@inline_kernel
def are_neighbours(cell: int, other: int) -> bool:
    distance = abs(cell - other)
    return bool((distance == 1) | (distance == WIDTH))


@inline_kernel
def toggle(lines: Lines, cell: int) -> None:
    """Block a free cell, or free a blocked one."""
    row, col = cell >> 6 & 63, cell & 63
    lines[row] ^= 1 << col
    lines[WIDTH + col] ^= 1 << row


@inline_kernel
def is_blocked(lines: Lines, cell: int) -> bool:
    return bool(lines[cell >> 6 & 63] >> (cell & 63) & 1)


@inline_kernel
def enclosed_in(lines: Lines, row: int) -> int:
    """The mask of the cells in a row whose four neighbours are blocked: they link to no others."""
    return int(lines[row] << 1 & lines[row] >> 1 & lines[row - 1 & 63] & lines[row + 1])


@inline_kernel
def first_cell(row: int, mask: int) -> int:
    """The leftmost cell of a mask of one row."""
    return row * WIDTH + 63 - leading_zeros(mask & -mask)


@inline_kernel
def _arm(line: int, place: int) -> int:
    """The mask of `place` and of the free run on each side of it."""
    after = line & (-2 << place)
    before = line & ((1 << place) - 1)
    return ((after & -after) - 1) & (-1 << (64 - leading_zeros(before)))


@inline_kernel
def _open_between(lines: Lines, places: int, line: int, other_line: int) -> int:
    """Those of `places` that are free in every line between the two."""
    between, end = min(line, other_line) + 1, max(line, other_line)
    while places and between < end:
        places &= ~lines[between & 127]
        between += 1
    return places


@inline_kernel
def bridges(lines: Lines, cell: int, other: int) -> tuple[int, int]:
    """The masks of the columns, and of the rows, in which a link between two cells has a bridge."""
    row, col = cell >> 6 & 63, cell & 63
    other_row, other_col = other >> 6 & 63, other & 63
    cols = _arm(lines[row], col) & _arm(lines[other_row], other_col)
    rows = _arm(lines[WIDTH + col], row) & _arm(lines[WIDTH + other_col], other_row)
    if cols | rows == 0:
        return 0, 0
    return (
        _open_between(lines, cols, row, other_row),
        _open_between(lines, rows, WIDTH + col, WIDTH + other_col),
    )


@inline_kernel
def linked(lines: Lines, cell: int, other: int) -> bool:
    """Whether a free path with at most two corners joins two cells, whatever they hold."""
    cols, rows = bridges(lines, cell, other)
    return cols | rows != 0
