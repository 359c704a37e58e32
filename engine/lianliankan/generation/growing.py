"""Growing: lay pairs from the centre outward, each of which links when it is laid.

The innermost free cell takes the innermost partner to which it links. If it has none, the last
pair is taken back (a *backtrack*) and its first cell tries its next partner.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernels import kernel
from engine.jit.random import Stream
from engine.lianliankan.core.links import WIDTH, is_blocked, linked, toggle
from engine.lianliankan.core.position import Position, lay_out
from engine.lianliankan.generation.blank import Blank
from engine.lianliankan.generation.dealing import Cells, Pairs, shuffled

PATIENCE = 200
"""The backtracks after which a fresh start is the better bet."""


class Growth(NamedTuple):
    """One try at filling the board.

    `pairs` are in the order of their laying, or None if it got stuck. Each row of `steps` is a pair
    that was laid or, the second time it comes, taken back, as two places in `order`.
    """

    pairs: Pairs | None
    backtracks: int
    order: Cells
    steps: Pairs


def grow(position: Position, blank: Blank, random: Stream) -> Growth:
    order, cols = _from_the_centre(blank, random), blank.tiles.shape[1]
    lay_out(position, np.minimum(blank.tiles, 0))
    laid = np.empty(len(order), np.int64)
    steps = np.empty((len(order) // 2 + 2 * PATIENCE, 2), np.int64)
    cells = (order // cols + 1) * WIDTH + order % cols + 1  # as `cell_at` numbers them
    count, backtracks = _lay_pairs(position, cells, laid, steps)
    pairs = order[laid].reshape(-1, 2) if count == len(order) else None
    return Growth(pairs, backtracks, order, steps[: count // 2 + 2 * backtracks])


def _from_the_centre(blank: Blank, random: Stream) -> Cells:
    """The cells, ring by ring, and in a random order within each ring."""
    order, (rows, cols) = shuffled(blank.cells, random), blank.tiles.shape
    row, col = np.divmod(order, cols)
    depth = np.minimum(np.minimum(row, rows - 1 - row), np.minimum(col, cols - 1 - col))
    return order[np.argsort(-depth, kind="stable")]


@kernel
def _lay_pairs(position: Position, cells: Cells, laid: Cells, steps: Pairs) -> tuple[int, int]:
    """Fill `laid` with places in `cells`, two for each pair. Count those, and the backtracks."""
    lines = position.lines
    count = backtracks = one = two = 0
    while count < len(cells):
        two += 1
        step = count // 2 + 2 * backtracks
        if is_blocked(lines, cells[one]):
            one = two = one + 1
            continue
        if two == len(cells):
            if count == 0 or backtracks == PATIENCE:
                break
            count, backtracks = count - 2, backtracks + 1
            one, two = laid[count], laid[count + 1]
        elif not is_blocked(lines, cells[two]) and linked(lines, cells[one], cells[two]):
            laid[count], laid[count + 1] = one, two
            count += 2
        else:
            continue
        toggle(lines, cells[one])
        toggle(lines, cells[two])
        steps[step, 0], steps[step, 1] = one, two
    return count, backtracks
