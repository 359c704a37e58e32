"""Cutting out tiles so that twins match to a fraction of a pixel.

A game rounds each row and column to whole pixels, and our pitch is never exact. That moves twins
apart by as much as two like kinds differ. So each row and column gets a shift of its own.
"""

import numpy as np

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask, Picture
from engine.lianliankan.screenshot.reading import Grid

_ROUNDS = 2
_ALIGNED = 0.05  # pixels: twins that lie no further apart, on average, are left as they are
_MOST_GUIDES = 600  # tiles, which are ten for each row of the largest board
_PARTNERS = 3  # each tile is compared with so many, the most like it
_STIFFNESS = 0.01  # the pull towards no shift, where a pair of twins pulls by up to 1


def aligned_cells(picture: Picture, grid: Grid, chosen: Mask, tile: Mask, side: int) -> Floats:
    """The `chosen` cells as squares of `side` pixels. `tile` marks those that show the way."""
    rows, cols = np.divmod(np.flatnonzero(chosen), grid.cols)
    guides = np.random.default_rng(0).permutation(np.flatnonzero(tile[chosen]))[:_MOST_GUIDES]
    places = np.stack([rows, cols]).astype(float)
    cells = picture.cut(grid, side)[chosen]
    for _ in range(_ROUNDS):
        pairs, slips, trust = _slips(cells[guides])
        if np.average(np.hypot(*slips), weights=trust) < _ALIGNED:
            break
        for axis, lines in enumerate([rows, cols]):
            shifts = _shifts(lines[guides][pairs], slips[axis], trust, grid[:2][axis])
            places[axis] += shifts[lines] / side
        cells = picture.cut_at(grid, places, side)
    return cells


def _slips(cells: Floats) -> tuple[Labels, Floats, Floats]:
    """Pairs of like cells, how far each first lies from its second, and how well they then match.

    The distance is in pixels, down and across, by the method of Lucas and Kanade.
    """
    cells, margin = features.blurred(cells, 1.2), cells.shape[1] // 8
    faces = features.middle(cells, margin)
    slopes = np.stack([features.middle(each, margin) for each in features.slopes(cells)], axis=1)
    distances = features.squared_distances(faces)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances)[:, : min(_PARTNERS, len(cells) - 1)]
    one, other = np.repeat(np.arange(len(cells)), nearest.shape[1]), nearest.ravel()
    slope, change = (slopes[one] + slopes[other]) / 2, (faces[other] - faces[one])[..., None]
    slips = np.linalg.solve(slope @ slope.mT + np.eye(2, dtype=np.float32), slope @ change)
    misfit = ((change - slope.mT @ slips) ** 2).sum(axis=(1, 2)) / ((slope**2).sum(axis=(1, 2)) + 1)
    usual = np.quantile(misfit, 1 / _PARTNERS) + 0.02  # twins are seldom closer than that
    return np.stack([one, other]), slips[..., 0].T, np.exp(-misfit / usual / 2)


def _shifts(lines: Labels, slips: Floats, trust: Floats, count: int) -> Floats:
    """The shift of each row, or each column, that best explains the slips between pairs of them."""
    signs = np.eye(count)[lines[0]] - np.eye(count)[lines[1]]
    weighted = signs.T * trust
    pulls = weighted @ signs + _STIFFNESS * np.eye(count)
    shifts: Floats = np.linalg.solve(pulls, weighted @ slips)
    return shifts
