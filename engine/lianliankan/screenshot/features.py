"""Ways to describe and compare cells. A stack of cells is indexed [cell, y, x, colour]."""

import itertools

import numpy as np
from scipy import ndimage

from engine.lianliankan.screenshot.pictures import Floats

TINY = 1e-6  # keeps a flat cell from dividing by zero
_MANY = 1000  # cells; so many would take seconds to shift, and have twins in line anyway


def blurred(cells: Floats, sigma: float) -> Floats:
    return ndimage.gaussian_filter(cells, sigma, mode="nearest", truncate=2.5, axes=(1, 2))


def edges(cells: Floats) -> Floats:
    """The slopes of each colour, down and then across, as six colours."""
    return np.concatenate(np.gradient(cells, axis=(1, 2)), axis=3)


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


def squared_distances(rows: Floats) -> Floats:
    products = rows @ rows.T
    lengths = products.diagonal()
    squares: Floats = np.maximum(lengths[:, None] + lengths - 2 * products, 0)
    return squares


def grey(cells: Floats) -> Floats:
    brightness: Floats = cells.mean(axis=3, keepdims=True)
    return brightness


def correlations(cells: Floats, others: Floats, margin: int) -> Floats:
    """The correlation of each cell with each of the others, at the best shift of up to a pixel."""
    still = unit(middle(cells, margin))
    best = np.zeros((len(cells), len(others)), np.float32)
    shifts = (-1, 0, 1) if len(cells) <= _MANY else (0,)
    for down, across in itertools.product(shifts, repeat=2):
        np.maximum(best, still @ unit(middle(others, margin, down, across)).T, out=best)
    return best
