"""The state of a search, which both solvers keep between their short pieces of work.

A *dead end* is a position with tiles left and no move that the search allows. A tile is
*exposed* if a free cell or a copy is beside it. No other can link to a copy.
"""

import numpy as np

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.records import Record, array, integer, nested
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.links import WIDTH, enclosed_in
from engine.lianliankan.core.play import play
from engine.lianliankan.core.position import MAX_TILES, Position, lay_out, restart, tiles_in
from engine.lianliankan.difficulty.random_play import play_randomly
from engine.lianliankan.solver.memory import Memory

SOLVABLE, UNSOLVABLE, UNKNOWN = range(3)
"""The verdicts, as kernels give them."""
RIVALS = 8
"""A proof may need only one play. So many random ones are tried too, for a better attempt."""


class Search(Record):
    position = nested(Position)
    random = array(np.uint64, 1)
    nodes = integer()
    best_length = integer()
    best = array(np.int64, MAX_TILES)  # the tiles of the longest play so far
    # The search over pairings:
    memory = nested(Memory)
    chosen = integer()  # how many of `choices` are neither released nor found to blame
    blamed = integer()
    culprit = integer()  # a tile of the first choice found to blame
    choices = array(np.int64, MAX_TILES)  # one tile of each
    habit = array(np.int64, MAX_TILES)  # the partner that a tile last had
    suspicion = array(np.float64, MAX_TILES)  # by a kind's first tile, as are the next two
    has_ban = array(np.uint8, MAX_TILES)
    is_blamed = array(np.uint8, MAX_TILES)
    twins = array(np.int64, WIDTH)  # for each row, the mask of the tiles beside a copy
    open_kinds = array(np.int64, MAX_TILES)
    shortlist = array(np.int64, MAX_TILES)
    # The search over moves:
    salt = integer()  # sets this board's positions apart from those of the last
    runs = integer()
    run_ends = integer()


@lean_kernel
def begin(search: Search, tiles: Tiles) -> None:
    """Start on a board. The same board always gets the same search."""
    lay_out(search.position, tiles)
    search.position.steps = search.nodes = search.best_length = 0
    search.random[0] = 0


@inline_kernel
def _exposed_cells(search: Search, row: int) -> int:
    return int(~enclosed_in(search.position.lines, row) | search.twins[row])


@inline_kernel
def is_exposed(search: Search, tile: int) -> bool:
    cell = search.position.start[tile]
    return bool(_exposed_cells(search, cell >> 6 & 63) >> (cell & 63) & 1)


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


@lean_kernel
def play_best_attempt(search: Search) -> None:
    """Leave the position at the end of the longest play, after some random ones had a go.

    A search stops where its lessons tell it to, so its longest play may have legal moves left.
    """
    position = search.position
    search.random[0] = 0
    for rival in range(RIVALS + 1):
        restart(position)
        for index in range(0, search.best_length if rival == RIVALS else 0, 2):
            play(position, search.best[index], search.best[index + 1])
        play_randomly(position, search.random)
        keep_if_best(search)
