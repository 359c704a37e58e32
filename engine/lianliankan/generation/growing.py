"""Growing: lay pairs from the centre outward, each of which links when it is laid.

The innermost free cell takes the innermost partner to which it links. If it has none, the last
pair is taken back (a *backtrack*) and its first cell tries its next partner.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import lean_kernel
from engine.jit.random import Stream
from engine.lianliankan.core.links import WIDTH, Lines, is_blocked, linked, toggle
from engine.lianliankan.core.position import Position, lay_out
from engine.lianliankan.generation.dealing import Pairs, shuffled

PATIENCE = 200
"""The backtracks after which a fresh start is the better bet."""


def grow(position: Position, rows: int, cols: int, random: Stream) -> tuple[Pairs | None, int]:
    """The pairs in the order of their laying, unless it got stuck, and the backtracks made."""
    order = _from_the_centre(rows, cols, random)
    lay_out(position, np.zeros((rows, cols), np.int32))
    laid = np.empty(rows * cols, np.int64)
    cells = (order // cols + 1) * WIDTH + order % cols + 1
    full, backtracks = _lay_pairs(position.lines, cells, laid)
    return order[laid].reshape(-1, 2) if full else None, backtracks


def _from_the_centre(rows: int, cols: int, random: Stream) -> NDArray[np.int64]:
    """The cells, ring by ring, and in a random order within each ring."""
    order = shuffled(np.arange(rows * cols, dtype=np.int32), random).astype(np.int64)
    row, col = np.divmod(order, cols)
    depth = np.minimum(np.minimum(row, rows - 1 - row), np.minimum(col, cols - 1 - col))
    return order[np.argsort(-depth, kind="stable")]


@lean_kernel
def _lay_pairs(lines: Lines, cells: NDArray[np.int64], laid: NDArray[np.int64]) -> tuple[bool, int]:
    """Fill `laid` with places in `cells`, two for each pair."""
    count = backtracks = one = two = 0
    while count < len(cells):
        two += 1
        if is_blocked(lines, cells[one]):
            one = two = one + 1
        elif two == len(cells):
            if count == 0 or backtracks == PATIENCE:
                return False, backtracks
            count, backtracks = count - 2, backtracks + 1
            one, two = laid[count], laid[count + 1]
            toggle(lines, cells[one])
            toggle(lines, cells[two])
        elif not is_blocked(lines, cells[two]) and linked(lines, cells[one], cells[two]):
            laid[count], laid[count + 1] = one, two
            count += 2
            toggle(lines, cells[one])
            toggle(lines, cells[two])
    return True, backtracks
