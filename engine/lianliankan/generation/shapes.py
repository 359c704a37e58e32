"""Shapes: the cells on which tiles are dealt. The other cells of the board are empty.

A built-in shape is an outline in the square from -1 to 1, stretched to the board. `x` is the
distance from the upright middle line, so every outline is symmetric, and `y` runs downward.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.inputs import InputError
from engine.lianliankan.board import STONE, Tiles, check_size

Places = NDArray[np.float64]
Inside = NDArray[np.bool_]

SAMPLES = 6
"""Each cell is tested at 6 × 6 points, and belongs to a shape that covers half of them."""


@dataclass(frozen=True, eq=False, init=False)
class Shape:
    """The cells to deal on, and any stones that stay where they are.

    Args:
        grid: Rows of whole numbers. Any number above 0 marks a cell to deal on, 0 a cell that
            stays empty, and -1 a stone. So a board's `tiles` will do.

    Raises:
        InputError: If it is no such grid, or is larger than 60 × 60.

    Example:
        >>> Shape([[0, 1, 0], [1, -1, 1], [0, 7, 0]]).cell_count
        4
    """

    grid: Tiles
    """1 for a cell to deal on, 0 for an empty one and -1 for a stone."""

    def __init__(self, grid: ArrayLike) -> None:
        try:
            marks = np.asarray(grid)
        except ValueError:
            raise InputError("Every row of a shape must have the same number of cells.") from None
        if marks.ndim != 2 or marks.dtype.kind not in "iub" or (marks < STONE).any():
            raise InputError("A shape must be rows of 1 for a cell, 0 for none and -1 for a stone.")
        check_size(*marks.shape)
        signs = np.array(np.minimum(marks, 1), np.int32, order="C")
        signs.setflags(write=False)
        object.__setattr__(self, "grid", signs)

    @property
    def rows(self) -> int:
        return int(self.grid.shape[0])

    @property
    def cols(self) -> int:
        return int(self.grid.shape[1])

    @cached_property
    def cell_count(self) -> int:
        """The cells to deal on, without the stones."""
        return int(np.count_nonzero(self.grid > 0))

    @cached_property
    def stone_count(self) -> int:
        return int(np.count_nonzero(self.grid == STONE))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and np.array_equal(self.grid, other.grid)

    def __hash__(self) -> int:
        return hash((self.grid.shape, self.grid.tobytes()))

    def __reduce__(self) -> tuple[type["Shape"], tuple[Tiles]]:
        return Shape, (self.grid,)


def _oval(x: Places, y: Places, width: float, height: float) -> Inside:
    return np.square(x / width) + np.square(y / height) <= 1


def _heart(x: Places, y: Places) -> Inside:
    lobes = _oval(x - 0.52, y + 0.44, 0.52, 0.6)
    return lobes | ((y > -0.4) & (x + 0.88 * y < 0.95) & (x < 0.95))


def _star(x: Places, y: Places) -> Inside:
    """An upright spike, a pair of arms, and two legs with a notch between them."""
    spike = (x < 0.4 * (y + 1.2)) & (y < 0.5 + 0.8 * x)
    arms = (y > -0.45) & (y < 0.72 - 0.88 * x) & (y < 0.45)
    return spike | arms


def _butterfly(x: Places, y: Places) -> Inside:
    wings = _oval(x - 0.58, y + 0.46, 0.47, 0.58) | _oval(x - 0.47, y - 0.55, 0.36, 0.48)
    return wings | _oval(x, y, 0.3, 0.5)


_OUTLINES: dict[str, Callable[[Places, Places], Inside]] = {
    "rectangle": lambda x, y: x <= 1,
    "heart": _heart,
    "ring": lambda x, y: _oval(x, y, 1.04, 1.04) & ~_oval(x, y, 0.48, 0.48),
    "diamond": lambda x, y: x + abs(y) <= 1.1,
    "islands": lambda x, y: _oval(x - 0.62, abs(y) - 0.62, 0.46, 0.46),
    "cross": lambda x, y: np.minimum(x, abs(y)) <= 0.36,
    "frame": lambda x, y: np.maximum(x, abs(y)) >= 0.52,
    "pyramid": lambda x, y: x <= 0.55 + 0.5 * y,
    "hourglass": lambda x, y: x <= 0.13 + 0.95 * abs(y),
    "butterfly": _butterfly,
    "star": _star,
    "arch": lambda x, y: (
        _oval(x, np.minimum(y, 0), 1.04, 1.04) & ~_oval(x, np.minimum(y - 0.3, 0), 0.42, 0.55)
    ),
    "stripes": lambda x, y: (x <= 0.2) | (x >= 0.52),
}
SHAPES = tuple(_OUTLINES)
"""The names of the built-in shapes."""


@lru_cache(maxsize=64)
def built_in_shape(name: str, rows: int, cols: int) -> Shape:
    """One of our own shapes, stretched to a size. They look best from about 9 × 11 up.

    Args:
        name: One of `SHAPES`, such as "heart".
        rows: The height of the board, up to 60.
        cols: Its width, up to 60.

    Returns:
        The shape, which has no stones.

    Raises:
        InputError: If there is no such shape, or the size is out of range.

    Example:
        >>> built_in_shape("cross", 3, 3).grid.tolist()
        [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    """
    check_size(rows, cols)
    if name not in SHAPES:
        raise InputError(f"The shape must be one of {', '.join(SHAPES)}, not {name!r}.")
    x, y = np.meshgrid(abs(_sample_points(cols)), _sample_points(rows))
    covered = _OUTLINES[name](x, y).reshape(rows, SAMPLES, cols, SAMPLES).mean(axis=(1, 3))
    return Shape(covered >= 0.5)


def _sample_points(cells: int) -> Places:
    count = cells * SAMPLES
    return np.arange(1 - count, count, 2) / count
