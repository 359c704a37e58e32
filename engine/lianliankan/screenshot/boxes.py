"""Completing what the user says about the grid: a box alone, a size alone, or a rough box."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.inputs import InputError
from engine.lianliankan.screenshot import placing
from engine.lianliankan.screenshot.pictures import Picture
from engine.lianliankan.screenshot.pitch import likely_pitches
from engine.lianliankan.screenshot.reading import Box, Grid, NoBoardError, Reading

_SMALLEST_CELL = 6  # pixels
_SLIP = 0.45  # how far, in cells, a side of the user's box may be from the board's
_CLEARLY_BETTER = 1.1  # the user's box is moved only if its cells then pair up this much better
_STRAYS = 0.1  # the share of the tiles found that a given size may leave out


def check_box(picture: Picture, box: Box, rows: int, cols: int) -> None:
    """Refuse a box that can't hold such a board. It may stick out by half a cell."""
    if not (all(map(math.isfinite, box)) and box.left < box.right and box.top < box.bottom):
        raise InputError("A box is left, top, right, bottom, with right and bottom the greater.")
    grid = Grid(rows, cols, box)
    x, y = grid.cell_width / 2, grid.cell_height / 2
    room = picture.width - box.right + x, picture.height - box.bottom + y
    if min(box.left + x, box.top + y, *room) < 0:
        raise InputError(f"The box must lie in the picture of {picture.width}×{picture.height}.")
    if min(grid.cell_width, grid.cell_height) < _SMALLEST_CELL:
        raise InputError(f"The box is too small: a cell needs {_SMALLEST_CELL} pixels each way.")


def grid_in(picture: Picture, box: Box) -> Grid:
    """The grid of the tiles in a box."""
    grid = placing.best_grid(picture, box, likely_pitches(picture, box))
    if grid is None:
        raise NoBoardError
    return _nearest_part(grid, box)


def fitted(picture: Picture, rough: Grid) -> Grid:
    """A grid that was drawn by hand, moved onto the tiles if it is a little off."""
    pitches = [
        pitch
        for pitch in likely_pitches(picture, rough.box)
        if abs(rough.cell_width / pitch.width - 1) * rough.cols < 2 * _SLIP
        and abs(rough.cell_height / pitch.height - 1) * rough.rows < 2 * _SLIP
    ]
    if found := placing.best_grid(picture, rough.box, pitches):
        grid = _nearest_part(found, rough.box)
        better = placing.pairing_score(picture, grid) / placing.pairing_score(picture, rough)
        if grid[:2] == rough[:2] and better > _CLEARLY_BETTER:
            return grid
    return rough


def resized(picture: Picture, found: Reading, rows: int, cols: int) -> Grid:
    """The grid of a given size that holds the most tiles found, and is nearest to the middle."""
    tiles = np.pad(found.cells > 0, ((rows, rows), (cols, cols)))
    held = sliding_window_view(tiles, rows, 0).sum(axis=2)
    held = sliding_window_view(held, cols, 1).sum(axis=2)
    if held.max() < (1 - _STRAYS) * tiles.sum():
        raise NoBoardError(
            f"The picture seems to show {found.grid.rows}×{found.grid.cols} cells, "
            f"not {rows}×{cols}."
        )
    places = np.argwhere(held == held.max()) - (rows, cols)
    return min(
        (found.grid.part(row, col, rows, cols) for row, col in places.tolist()),
        key=lambda grid: math.dist(grid.box, picture.box),
    )


def _nearest_part(grid: Grid, box: Box) -> Grid:
    left, right = (round((x - grid.box.left) / grid.cell_width) for x in (box.left, box.right))
    top, bottom = (round((y - grid.box.top) / grid.cell_height) for y in (box.top, box.bottom))
    return grid.part(top, left, bottom - top, right - left)
