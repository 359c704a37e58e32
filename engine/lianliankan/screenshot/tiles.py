"""Telling tiles from empty cells, and from the window around the board.

A cell with a detailed face and a close twin is surely a tile. Such tiles show where the board is
and what a tile's frame looks like, and the frame finds the rest. The *frame* is what a game's tiles
have in common: the outline, and the paper behind the face. Some games have only bare sprites.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Mask, Picture
from engine.lianliankan.screenshot.reading import Grid

_SIDE = 24  # pixels to a cell
_MARGIN = 4  # of those, left out of the face: neighbours' sides and shadows reach so far
_TWIN = 0.75  # the correlation of two faces that are twins
_EXACT = 0.95  # and one that is seldom reached by chance
_FAINT = 0.25  # a face has at least this share of the usual face's detail
_BOLD = 0.5  # and most have this much
_FLAT = 0.12  # a blank cell has less than this share of the usual face's edges
_MOST_STONES = 0.15  # as a share of the board
_UPRIGHT = 1.1  # an upright tile is at least this many times as tall as it is wide
_SHARED = 0.7  # tiles have a frame if their rims correlate with the common rim this well
_OUTLINED = 0.75  # a cell has the outline if it reaches this share of the tiles' correlation
_TRACE = 0.25
_SAME_COLOUR = 12  # of 255, which allows for a JPEG's noise
_NEIGHBOURS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])

Groups = NDArray[np.int32]
"""For each cell a number, which it shares with its twins."""


class Frames(NamedTuple):
    """Whether the game's tiles have a frame, and for each cell whether it has each part of it."""

    exist: bool
    outline: Mask
    trace: Mask  # of the outline, which is faint between tiles that touch
    paper: Mask

    @property
    def whole(self) -> Mask:
        """The cells that could be ordinary tiles. If tiles have no frame, any could."""
        return self.outline & self.paper if self.exist else np.ones_like(self.paper)


class Found(NamedTuple):
    """For each cell, in reading order, what it seems to hold."""

    tile: Mask
    spare: Mask  # something that is a tile only if it is found to complete a pair
    plausible: Mask  # a spare cell that looks the part
    doubtful: Mask
    frameless: Mask  # the tiles have an outline, and this cell lacks it


def find_tiles(picture: Picture, grid: Grid, board: Mask | None = None) -> Found | None:
    """The tiles among a grid's cells, or None if no cells pair up.

    `board` marks the cells of the board, if they are known. The grid should reach beyond them.
    """
    cells = features.blurred(picture.cut(grid, _SIDE), 0.7)
    detail = _strength(features.corners(cells), _MARGIN)
    likeness = _likeness(cells, detail)
    twins = likeness > _TWIN
    paired = twins.any(axis=1) if board is None else (twins & board).any(axis=1) & board
    if not paired.any():
        return None
    _, groups = connected_components(twins, directed=False)
    detail /= _usual_detail(detail[paired], np.bincount(groups)[groups][paired])
    sure, bold = paired & (detail > _FAINT), detail > _BOLD
    frames = _find_frames(cells, sure)
    inside = _board_cells(grid, twins, sure, bold, frames) if board is None else board
    near = _bounds(grid, inside, 1) if board is None else board
    foreground = near & ~_is_background(groups, inside, frames)
    ink = _strength(features.edges(cells), _MARGIN + 1)
    flat = ink < _FLAT * np.median(ink[sure])
    framed = frames.exist & frames.whole & ~flat
    # A patch of a photograph may have a twin or a frame by chance, so it takes a second sign.
    exact = likeness.max(axis=1) > _EXACT
    second_sign = bold | exact | frames.outline | frames.paper | (not frames.exist)
    tile = foreground & (sure & inside & second_sign | framed & (bold | paired & inside))
    around = _bounds(grid, inside, 1) & ~inside & _visible(picture, grid)
    blank = _blank_cells(inside, around, flat, frames)
    if _are_tiles(grid, blank, inside & ~flat, groups[tile]):
        tile |= blank
    spare = foreground & ~tile & ((detail > _FLAT) | framed)
    if frames.exist:
        plausible = spare & (frames.outline | inside & bold & frames.paper)
    else:
        plausible = spare & inside & (detail > _FAINT)
    doubtful = inside & spare & (plausible & bold | framed | sure)
    doubtful |= _perhaps_stones(cells, inside, tile, frames)
    return Found(tile, spare, plausible, doubtful, frames.exist & ~frames.outline)


def _strength(cells: Floats, margin: int) -> Floats:
    strength: Floats = np.abs(features.middle(cells, margin)).mean(axis=1)
    return strength


def _likeness(cells: Floats, detail: Floats) -> Floats:
    """The correlation of each two different cells' faces, or 0 where one has none."""
    marked = detail > np.quantile(detail, 0.99) / 20 + 0.02  # the rest are flat, or faint noise
    # Straight lines across a cell count for less, since any two borders of a window look alike.
    down, across = features.slopes(cells[marked])
    down -= 0.7 * down[:, :, _MARGIN:-_MARGIN].mean(axis=2, keepdims=True)
    across -= 0.7 * across[:, _MARGIN:-_MARGIN].mean(axis=1, keepdims=True)
    edges = np.concatenate([down, across], axis=3)
    likeness = np.zeros((len(cells), len(cells)), np.float32)
    if marked.any():
        likeness[np.ix_(marked, marked)] = features.correlations(edges, edges, _MARGIN)
    np.fill_diagonal(likeness, 0)
    return likeness


def _usual_detail(detail: Floats, group_sizes: NDArray[np.intp]) -> float:
    """The median, weighted so that a faint pattern that repeats all over can't decide it."""
    weights = detail / np.sqrt(group_sizes)
    return float(np.quantile(detail, 0.5, weights=weights, method="inverted_cdf"))


def _board_cells(grid: Grid, twins: Mask, sure: Mask, bold: Mask, frames: Frames) -> Mask:
    """The rectangle that holds the tiles.

    A window's buttons and borders repeat too, but along a row or a column, and without the frame.
    So the rectangle starts from the twins that are neither. Others may join at its side.
    """
    row, col = np.divmod(np.arange(len(twins)), grid.cols)
    scattered = sure & (twins & sure & (row[:, None] != row) & (col[:, None] != col)).any(axis=1)
    framed = sure & frames.whole & frames.exist
    start = bold & scattered & frames.whole | framed & (twins & framed).any(axis=1)
    joining = bold & scattered | sure & frames.whole & (bold | (twins & start).any(axis=1))
    for _ in range(2):  # a sparse row that joins may bring the next within reach
        start |= joining & _bounds(grid, start, 1)
    return _bounds(grid, start)


def _is_background(groups: Groups, inside: Mask, frames: Frames) -> Mask:
    """The cells whose look is also common around the board, and is not that of a tile."""
    outside = np.bincount(groups, ~inside)[groups]
    common: Mask = outside >= np.maximum(2, np.bincount(groups)[groups] / 4)
    return common & ~frames.whole if frames.exist else common


def _blank_cells(inside: Mask, around: Mask, flat: Mask, frames: Frames) -> Mask:
    """The cells with a tile's frame but no face."""
    bare: Mask = frames.exist & flat & frames.paper & frames.trace
    if bare[around].sum() > around.sum() / 3:
        bare &= frames.outline  # the table itself has the paper's colour
    return bare & (inside | around & frames.outline)


def _are_tiles(grid: Grid, blank: Mask, filled: Mask, groups: Groups) -> bool:
    """Whether blank cells are tiles, like mahjong's white dragon, or empty cells that keep frames.

    They must be as few as one kind's tiles. They must also stand upright as mahjong tiles do,
    unless one is walled in, and so can't have been cleared.
    """
    sizes = np.unique(groups, return_counts=True)[1]
    if not 2 <= blank.sum() <= max(4, np.quantile([0, *sizes], 0.75)):
        return False
    walled_in = ndimage.binary_erosion(filled.reshape(grid[:2]), _NEIGHBOURS).ravel()
    return bool(grid.cell_height > _UPRIGHT * grid.cell_width or (blank & walled_in).any())


def _perhaps_stones(cells: Floats, inside: Mask, tile: Mask, frames: Frames) -> Mask:
    """A few cells with a tile's outline but no face, in a colour that no empty cell has."""
    colours = cells[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN].mean(axis=(1, 2))
    outlined: Mask = frames.exist & frames.outline & inside & ~tile
    differences = np.abs(colours[outlined, None] - colours[inside & ~tile & ~outlined]).max(axis=2)
    outlined[outlined] = (differences > _SAME_COLOUR).all(axis=1)
    return outlined & bool(outlined.sum() <= _MOST_STONES * inside.sum())


def _visible(picture: Picture, grid: Grid) -> Mask:
    """The cells whose middle is in the picture."""
    x = grid.box.left + (np.arange(grid.cols) + 0.5) * grid.cell_width
    y = grid.box.top + (np.arange(grid.rows) + 0.5) * grid.cell_height
    return np.outer((y > 0) & (y < picture.height), (x > 0) & (x < picture.width)).ravel()


def _bounds(grid: Grid, chosen: Mask, margin: int = 0) -> Mask:
    """The cells in the smallest rectangle that holds the chosen ones, with a margin."""
    inside = np.zeros((grid.rows, grid.cols), bool)
    rows, cols = np.nonzero(chosen.reshape(inside.shape))
    if len(rows):
        top, left = max(rows.min() - margin, 0), max(cols.min() - margin, 0)
        inside[top : rows.max() + margin + 1, left : cols.max() + margin + 1] = True
    return inside.ravel()


def _find_frames(cells: Floats, sure: Mask) -> Frames:
    """Compare each cell with the sure tiles. An outline is within the margin."""
    outline = _outline_likeness(cells, sure)
    usual = float(np.median(outline[sure]))
    misfit = _paper_misfit(cells[:, 2:-2, 2:-2], sure)
    paper = misfit < _SAME_COLOUR + 2 * np.quantile(misfit[sure], 0.75)
    return Frames(usual > _SHARED, outline > _OUTLINED * usual, outline > _TRACE * usual, paper)


def _outline_likeness(cells: Floats, sure: Mask) -> Floats:
    """The correlation of each cell's rim with the edges that the sure tiles share there."""
    edges = features.edges(features.grey(cells))
    edges[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = 0
    rims = features.middle(edges, 0)
    shared, spread = rims[sure].mean(axis=0), rims[sure].var(axis=0)
    agreement = shared**2 / (shared**2 + spread + 1)
    rims, shared = rims * agreement, shared * agreement
    # A rim that is far fainter than the tiles' is only noise, or the slope of a background.
    strength = np.maximum(np.linalg.norm(rims, axis=1), np.linalg.norm(shared) / 6 + features.TINY)
    likeness: Floats = np.vecdot(rims, features.unit(shared)) / strength
    return likeness


def _paper_misfit(cells: Floats, sure: Mask) -> Floats:
    """How far each cell's colour is from the sure tiles', in the third where those agree most."""
    differences = np.abs(cells - np.median(cells[sure], axis=0)).max(axis=3).reshape(len(cells), -1)
    spread = differences[sure].mean(axis=0)
    misfit: Floats = np.median(differences[:, spread <= np.quantile(spread, 1 / 3)], axis=1)
    return misfit
