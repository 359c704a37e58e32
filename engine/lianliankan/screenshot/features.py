"""Ways to describe and compare cells. A stack of cells is indexed [cell, y, x, colour]."""

import numpy as np
from scipy import ndimage

from engine.lianliankan.screenshot.pictures import Floats

TINY = 1e-6  # keeps a flat cell from dividing by zero
_BLOCK = 8  # rows
_MANY = 600  # cells, more than the usual boards have
_SHIFTS = (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)  # the other four are these with the roles swapped


def blurred(cells: Floats, sigma: float) -> Floats:
    return ndimage.gaussian_filter(cells, sigma, mode="nearest", truncate=2.5, axes=(1, 2))


def slopes(cells: Floats) -> list[Floats]:
    """How each colour changes down, and how it changes across."""
    return [np.gradient(cells, axis=axis) for axis in (1, 2)]


def edges(cells: Floats) -> Floats:
    """The slopes of each colour, down and then across, as six colours."""
    return np.concatenate(slopes(cells), axis=3)


def evened_edges(cells: Floats) -> Floats:
    """`edges` with the bold ones weakened, so that a white pointer doesn't outweigh a dark face."""
    plain = edges(blurred(cells, 0.8))
    strength = np.linalg.norm(plain, axis=3, keepdims=True)
    evened: Floats = plain / (strength + strength.mean(axis=(1, 2), keepdims=True) + TINY)
    return evened


def corners(cells: Floats) -> Floats:
    """The mixed derivative, which is zero on flat colour and along level or upright lines."""
    return np.diff(np.diff(cells, axis=-3), axis=-2)


def middle(cells: Floats, margin: int, down: int = 0, across: int = 0) -> Floats:
    """Each cell without its margin, as one row. The window can be moved within the margin."""
    _, height, width, _ = cells.shape
    rows = slice(margin + down, height - margin + down)
    cols = slice(margin + across, width - margin + across)
    return cells[:, rows, cols].reshape(len(cells), -1)


def unit(rows: Floats) -> Floats:
    """The rows at length 1, so that their products are correlations."""
    scaled: Floats = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + TINY)
    return scaled


def products(rows: Floats, others: Floats) -> Floats:
    """`rows @ others.T`. For a few rows, waking threads costs more than it saves: use blocks."""
    if len(rows) > _MANY:
        return rows @ others.T

    def blocks(matrix: Floats) -> Floats:
        padded = np.pad(matrix, ((0, -len(matrix) % _BLOCK), (0, 0)))
        return padded.reshape(-1, _BLOCK, matrix.shape[1])

    parts = blocks(rows)[:, None] @ blocks(others).mT
    whole: Floats = parts.swapaxes(1, 2).reshape(len(parts) * _BLOCK, -1)
    return whole[: len(rows), : len(others)]


def squared_distances(rows: Floats) -> Floats:
    lengths = np.vecdot(rows, rows)
    squares: Floats = np.maximum(lengths[:, None] + lengths - 2 * products(rows, rows), 0)
    return squares


def grey(cells: Floats) -> Floats:
    brightness: Floats = cells.mean(axis=3, keepdims=True)
    return brightness


def correlations(cells: Floats, others: Floats, margin: int) -> Floats:
    """The correlation of each cell with each other one, at the best shift of up to a pixel.

    `others` are the same cells, perhaps resized. Very many are not shifted, which would be slow.
    """
    still = unit(middle(cells, margin))
    best = np.zeros((len(cells), len(others)), np.float32)
    for down, across in _SHIFTS if len(cells) <= _MANY else _SHIFTS[:1]:
        np.maximum(best, products(still, unit(middle(others, margin, down, across))), out=best)
    return np.maximum(best, best.T)
