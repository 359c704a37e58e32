"""The blank board: a shape with its stones in place, whose tiles have no kinds yet.

Stones can wall tiles in. So a blank board with stones is peeled before it is used, which proves
that some deal on it can be cleared.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from engine.inputs import InputError
from engine.jit.random import Stream
from engine.lianliankan.board import STONE, Tiles
from engine.lianliankan.core.position import Position, bridges_in, cell_of, lay_out
from engine.lianliankan.generation.dealing import Cells, shuffled
from engine.lianliankan.generation.peeling import Peeled, peel
from engine.lianliankan.generation.shapes import Shape

PLACINGS = 30
"""How often a blank board is tried. Scattered stones move each time, and are at last packed."""
MOST_NAMED = 6
"""A message names no more cells than these."""


class Blank(NamedTuple):
    """`tiles` has 1 in each of the `cells` to deal on. With stones, `peeled` clears it."""

    tiles: Tiles
    cells: Cells
    peeled: Peeled | None = None


class WalledInError(InputError):
    """Stones keep some tiles from being paired off, however the kinds are dealt.

    Attributes:
        cells: The row and column of each such tile, counted from 0.
    """

    def __init__(self, cells: tuple[tuple[int, int], ...]) -> None:
        super().__init__(cells)
        self.cells = cells

    def __str__(self) -> str:
        names = [f"row {row + 1}, column {col + 1}" for row, col in self.cells[:MOST_NAMED]]
        if len(self.cells) > MOST_NAMED:
            names.append(f"and {len(self.cells) - MOST_NAMED:,} more")
        return (
            f"The stones wall in the {'tiles' if len(names) > 1 else 'tile'} at {'; '.join(names)},"
            " so the tiles can't all be paired off. Remove a stone or a tile there."
        )


def blank_board(shape: Shape, stones: int, position: Position, random: Stream) -> Blank:
    """Put so many more stones on a shape. If an odd number of cells is left, one stays empty."""
    if stones + shape.stone_count == 0:
        return _without_stones(shape)
    gaps = (shape.cell_count - stones) % 2
    order = np.concatenate([_nearest_the_centre(shape)[:gaps], _scattered(shape, random)])
    for placing in range(PLACINGS + 1):
        if placing == PLACINGS:
            order = _line_by_line(shape, bool(position.vertical[0]))
        tiles = _with_cells_taken(shape, order, gaps, stones)
        peeled = peel(position, tiles, random)
        if len(peeled.stuck) == 0:
            return Blank(tiles, np.flatnonzero(tiles > 0), peeled)
        if gaps + stones == 0 and len(_shut_off(position, tiles, peeled.stuck)):
            break  # with no such tile, the play may only have been unlucky
        order = np.concatenate([shuffled(peeled.stuck, random), order])  # take those cells next
    raise walled_in(position, tiles, peeled.stuck)


def walled_in(position: Position, tiles: Tiles, stuck: Cells) -> WalledInError:
    """The tiles to name. A walled-in tile leaves some other one `stuck` too, which is innocent."""
    cells = _shut_off(position, tiles, stuck)
    named = sorted((cells if len(cells) else stuck).tolist())
    return WalledInError(tuple(divmod(cell, tiles.shape[1]) for cell in named))


@lru_cache(maxsize=64)
def _without_stones(shape: Shape) -> Blank:
    tiles = _with_cells_taken(shape, _nearest_the_centre(shape), shape.cell_count % 2, 0)
    return Blank(tiles, np.flatnonzero(tiles))


def _with_cells_taken(shape: Shape, order: Cells, gaps: int, stones: int) -> Tiles:
    """The first different cells of `order` are emptied, and the next ones become stones."""
    taken = list(dict.fromkeys(order.tolist()))
    tiles = shape.grid.copy()
    tiles.flat[taken[:gaps]] = 0
    tiles.flat[taken[gaps : gaps + stones]] = STONE
    return tiles


def _nearest_the_centre(shape: Shape) -> Cells:
    """Those on the upright middle line come first, so that a gap there keeps the symmetry."""
    row, col = np.nonzero(shape.grid > 0)
    order = np.lexsort((abs(2 * row + 1 - shape.rows), abs(2 * col + 1 - shape.cols)))
    return np.flatnonzero(shape.grid > 0)[order]


def _scattered(shape: Shape, random: Stream) -> Cells:
    """The cells in a random order, each beside its mirror image, as a designer would set stones."""
    lots = shuffled(np.arange(shape.grid.size), random).reshape(shape.grid.shape)
    lots = np.where(np.arange(shape.cols) < shape.cols / 2, lots, np.fliplr(lots))
    return np.flatnonzero(shape.grid > 0)[np.argsort(lots[shape.grid > 0], kind="stable")]


def _line_by_line(shape: Shape, vertical: bool) -> Cells:
    """Stones that fill whole lines, along which the tiles slide, never come between two tiles."""
    cells = np.arange(shape.grid.size).reshape(shape.grid.shape)
    return cells.T[shape.grid.T > 0] if vertical else cells[shape.grid > 0]


def _shut_off(position: Position, tiles: Tiles, stuck: Cells) -> Cells:
    """The tiles that the stones alone keep from a partner, as far as a quick look can tell."""
    cells = _in_odd_pockets(tiles, bool(position.outside))
    return cells if len(cells) else _out_of_reach(position, tiles, stuck)


def _in_odd_pockets(tiles: Tiles, outside: bool) -> Cells:
    """The tiles of each area that stones shut off with an odd number in it, but for the largest."""
    areas = scipy.ndimage.label(np.pad(tiles != STONE, 1, constant_values=outside))[0][1:-1, 1:-1]
    counts = np.bincount(areas[tiles > 0], minlength=areas.max() + 1)
    counts[counts.argmax()] = 0
    return np.flatnonzero((tiles > 0) & (counts[areas] % 2 == 1))


def _out_of_reach(position: Position, tiles: Tiles, stuck: Cells) -> Cells:
    """Those of the stuck cells that link to no other, even with nothing but stones in the way."""
    lay_out(position, np.minimum(tiles, 0))
    cols = tiles.shape[1]
    ends = {cell: cell_of(*divmod(cell, cols)) for cell in np.flatnonzero(tiles > 0).tolist()}

    def is_alone(cell: int) -> bool:
        others = (ends[other] for other in ends if other != cell)
        return not any(any(bridges_in(position, ends[cell], other)) for other in others)

    return stuck[[is_alone(cell) for cell in stuck.tolist()]]
