"""The state of a search, which both solvers keep between their short pieces of work.

A *dead end* is a position with tiles left and no move that the search allows. A tile is
*exposed* if a free cell or a copy is beside it. No other can link to a copy.
"""

import numpy as np

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.records import Record, array, integer, nested
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.links import WIDTH, enclosed_in, lines_through
from engine.lianliankan.core.position import MAX_TILES, Position, lay_out, play, restart, tiles_in
from engine.lianliankan.difficulty.risk import play_randomly
from engine.lianliankan.solver.clauses import Formula

SOLVABLE, UNSOLVABLE, UNKNOWN = range(3)
"""The verdicts, as kernels give them."""
RIVALS = 8
"""A proof may need only one play. So many random ones are tried too, for a better attempt."""
_LARGE, _RIVALS_IF_LARGE = 200, 2
"""On a board of more tiles that is proved unsolvable, all eight would cost more than the proof."""


class Search(Record):
    """A kind is known here by its first tile."""

    position = nested(Position)
    random = array(np.uint64, 1)  # the state of its random numbers
    nodes = integer()  # greedy plays made or, under a shift, positions entered
    best = array(np.int64, MAX_TILES)  # the tiles of the longest play so far
    best_length = integer()
    # The search over pairings:
    formula = nested(Formula)
    trail = array(np.int64, MAX_TILES)  # one tile of each decision
    trail_size = integer()  # minimisation shortens it, also by the decisions of the core
    core_size = integer()  # decisions that minimisation has found the conflict to need
    first_in_core = integer()  # a tile of the first of those
    in_core = array(np.uint8, MAX_TILES)  # by kind: whether it has one of those
    has_reason = array(np.uint8, MAX_TILES)  # by kind: whether a clause forbids it a way out
    activity = array(np.float64, MAX_TILES)  # by kind
    saved_phase = array(np.int64, MAX_TILES)  # by tile: the partner that it last had
    beside_copy = array(np.int64, WIDTH)  # by row: the mask of the tiles that touch a copy
    open_kinds = array(np.int64, MAX_TILES)  # those that the present play has not yet cleared
    shortlist = array(np.int64, MAX_TILES)  # the exposed copies of the kind in hand
    # The search over orders:
    salt = integer()  # sets this board's positions apart from those of the last
    restarts = integer()
    next_restart = integer()  # the count of `nodes` at which it comes


@kernel
def begin(search: Search, tiles: Tiles) -> None:
    """Start on a board. The same board always gets the same search."""
    lay_out(search.position, tiles)
    search.position.steps = search.nodes = search.best_length = 0
    search.random[0] = 0


@inline_kernel
def _exposed_cells(search: Search, row: int) -> int:
    return int(~enclosed_in(search.position.lines, row) | search.beside_copy[row])


@inline_kernel
def is_exposed(search: Search, tile: int) -> bool:
    row, col = lines_through(search.position.start[tile])
    return bool(_exposed_cells(search, row) >> col & 1)


@inline_kernel
def exposed_in(search: Search, row: int) -> int:
    """The mask of the exposed tiles of a row."""
    return tiles_in(search.position, row) & _exposed_cells(search, row)


@inline_kernel
def keep_if_best(search: Search) -> None:
    position = search.position
    if position.count - position.left > search.best_length:
        search.best_length = position.count - position.left
        for index in range(search.best_length):
            search.best[index] = position.played[index]


@kernel
def play_best_attempt(search: Search, is_refuted: bool) -> None:
    """Leave the position at the end of the longest play, after some random ones had a go.

    A search stops where its clauses tell it to, so its longest play may have legal moves left.
    """
    position = search.position
    search.random[0] = 0
    rivals = _RIVALS_IF_LARGE if is_refuted and position.count > _LARGE else RIVALS
    for rival in range(rivals + 1):
        restart(position)
        for index in range(0, search.best_length if rival == rivals else 0, 2):
            play(position, search.best[index], search.best[index + 1])
        play_randomly(position, search.random[:])  # as a plain array, like other streams
        keep_if_best(search)
