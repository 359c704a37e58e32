"""The link test, on which the solvers, the generators and the game all rest.

A *cell* is here one number, 64 × (row + 1) + (column + 1), which leaves a margin around the board.
*Lines* are 128 bit masks of the blocked cells: one for each row, then one for each column. Every
link is a *bridge* between two parallel *arms*, one from each tile, and an arm may have no length.
So a link with an upright bridge takes three masks, drawn here with the lowest bit on the left:

    x . A . . x x      0 1 1 1 1 0 0    the arm of the upper A
    x x x . x x x      0 0 0 1 0 0 0    the free cells of each row between them
    x x . . . A x      0 0 1 1 1 1 0    the arm of the lower A
                       -------------
                       0 0 0 1 0 0 0    all of them ANDed: the columns that have a bridge

The same with rows and columns swapped finds the level bridges.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, leading_zeros

Lines = NDArray[np.int64]

_COLUMN_BITS = 6
WIDTH: int = 2**_COLUMN_BITS
"""The step from a cell to the one below it, and the index of the first column among the lines."""
_LAST = WIDTH - 1
"""ANDing an index with it changes nothing, but shows numba that the index is not negative."""


@inline_kernel
def cell_at(row: int, col: int) -> int:
    return (row + 1) * WIDTH + col + 1


@inline_kernel
def row_and_col(cell: int) -> tuple[int, int]:
    return cell // WIDTH - 1, cell % WIDTH - 1


@inline_kernel
def lines_through(cell: int) -> tuple[int, int]:
    """The row and column of a cell with the margin counted: its places among the masks."""
    return cell >> _COLUMN_BITS & _LAST, cell & _LAST


@inline_kernel
def are_neighbours(cell: int, other: int) -> bool:
    distance = abs(cell - other)
    return bool((distance == 1) | (distance == WIDTH))


@inline_kernel
def toggle(lines: Lines, cell: int) -> None:
    """Block a free cell, or free a blocked one."""
    row, col = lines_through(cell)
    lines[row] ^= 1 << col
    lines[WIDTH + col] ^= 1 << row


@inline_kernel
def is_blocked(lines: Lines, cell: int) -> bool:
    row, col = lines_through(cell)
    return bool(lines[row] >> col & 1)


@inline_kernel
def enclosed_in(lines: Lines, row: int) -> int:
    """The mask of the cells in a row whose four neighbours are blocked: they link to no others."""
    return int(lines[row] << 1 & lines[row] >> 1 & lines[row - 1 & _LAST] & lines[row + 1])


@inline_kernel
def first_cell(row: int, mask: int) -> int:
    """The leftmost cell of a mask of one row. `mask & -mask` keeps only its lowest bit."""
    return row * WIDTH + _LAST - leading_zeros(mask & -mask)


@inline_kernel
def _arm(line: int, place: int) -> int:
    """The mask of `place` and of the free run on each side of it. The lowest bit is on the left:

    line                     1 1 0 1 0 0 1 1    with `place` at 3
    after                    0 0 0 0 0 0 1 1
    after & -after           0 0 0 0 0 0 1 0    its lowest bit: the first obstacle beyond
    ... - 1                  1 1 1 1 1 1 0 0    all below that obstacle
    before                   1 1 0 0 0 0 0 0
    -1 << its bit length     0 0 1 1 1 1 1 1    all above its highest bit: the last obstacle
    the two ANDed            0 0 1 1 1 1 0 0

    With no obstacle on a side, that side's mask comes out as all ones.
    """
    after = line & (-2 << place)
    before = line & ((1 << place) - 1)
    return ((after & -after) - 1) & (-1 << (WIDTH - leading_zeros(before)))


@inline_kernel
def _open_between(lines: Lines, places: int, line: int, other_line: int) -> int:
    """Those of `places` that are free in every line between the two."""
    between, end = min(line, other_line) + 1, max(line, other_line)
    while places and between < end:
        places &= ~lines[between & (WIDTH + _LAST)]
        between += 1
    return places


@inline_kernel
def bridges(lines: Lines, cell: int, other: int) -> tuple[int, int]:
    """The masks of the columns, and of the rows, in which a link between two cells has a bridge."""
    row, col = lines_through(cell)
    other_row, other_col = lines_through(other)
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
