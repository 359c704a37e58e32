"""Boards, moves and rules.

A *board* is a grid of *cells*. Each is empty (0), holds a *tile*, written as the number of its
*kind*, or holds a *stone* (-1), which blocks links and never moves. A *move* removes two tiles of
one kind. Under a *shift* the other tiles then close up, each as far as the next stone.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.inputs import InputError, check_range

MAX_SIDE = 60
MAX_KIND = 2**31 - 1
EMPTY, STONE = 0, -1

Tiles = NDArray[np.int32]
"""The cells of a board, by row and column."""


class Shift(NamedTuple):
    """How the tiles close up after a move, in one or two *passes*. The pages call it gravity.

    A pass is four arrows, one for each quarter of the board: top left, top right, bottom left and
    bottom right. With an odd size, the middle line belongs to the second half. A tile slides until
    it meets a tile, a stone, the edge or an opposite arrow.
    """

    passes: tuple[str, ...]
    label: str
    """Its arrows, a space, and its name in a player's words."""
    movement: str
    """Completes "Tiles ..."."""

    @property
    def is_vertical(self) -> bool:
        """Whether the first pass moves tiles up and down."""
        return bool(self.passes) and self.passes[0][0] in "↑↓"

    @property
    def keeps_lines_whole(self) -> bool:
        """Whether tiles slide and no line opens in its middle. That makes a board risky."""
        return bool(self.passes) and self.passes[0] not in (_SPLIT_ROWS, _SPLIT_COLS)


_GATHER_ROWS, _GATHER_COLS, _SPLIT_ROWS, _SPLIT_COLS = "↓↓↑↑", "→←→←", "↑↑↓↓", "←→←→"

SHIFT_TABLE = {
    "none": Shift((), "None", "stay where they are"),
    "down": Shift(("↓↓↓↓",), "↓ Down", "fall down"),
    "up": Shift(("↑↑↑↑",), "↑ Up", "rise"),
    "left": Shift(("←←←←",), "← Left", "slide to the left"),
    "right": Shift(("→→→→",), "→ Right", "slide to the right"),
    "gather-rows": Shift((_GATHER_ROWS,), "↓↑ To the middle row", "slide toward the middle row"),
    "gather-cols": Shift(
        (_GATHER_COLS,), "→← To the middle column", "slide toward the middle column"
    ),
    "split-rows": Shift((_SPLIT_ROWS,), "↑↓ To top and bottom", "slide away from the middle row"),
    "split-cols": Shift((_SPLIT_COLS,), "←→ To both sides", "slide away from the middle column"),
    "shear-rows": Shift(
        ("←←→→",), "⇆ Top left, bottom right", "slide left in the top half and right in the bottom"
    ),
    "shear-rows-back": Shift(
        ("→→←←",), "⇄ Top right, bottom left", "slide right in the top half and left in the bottom"
    ),
    "shear-cols": Shift(
        ("↑↓↑↓",), "⇅ Left up, right down", "rise in the left half and fall in the right"
    ),
    "shear-cols-back": Shift(
        ("↓↑↓↑",), "⇵ Left down, right up", "fall in the left half and rise in the right"
    ),
    "inward": Shift(
        (_GATHER_COLS, _GATHER_ROWS), "↘↖ To the centre", "slide toward the centre, sideways first"
    ),
    "outward": Shift(
        (_SPLIT_COLS, _SPLIT_ROWS), "↖↘ To the corners", "slide toward the corners, sideways first"
    ),
}
SHIFTS = tuple(SHIFT_TABLE)


class Move(NamedTuple):
    """Two cells, counted from 0, as the board stands at that move."""

    row: int
    col: int
    other_row: int
    other_col: int


Moves = tuple[Move, ...]
"""Moves in the order of their playing."""


@dataclass(frozen=True)
class Rules:
    """The rules in which games differ.

    Attributes:
        outside: Whether a link may run around the outside of the board.
        shift: How the tiles close up after a move: one of `SHIFTS`, such as "none" or "down".

    Raises:
        InputError: There is no such shift, or `outside` is not a truth value.
    """

    outside: bool = True
    shift: str = "none"

    def __post_init__(self) -> None:
        if self.outside not in (True, False):
            advice = f" Write Rules(shift={self.outside!r})." * (str(self.outside) in SHIFTS)
            raise InputError(f"`outside` must be True or False, not {self.outside!r}.{advice}")
        if self.shift not in SHIFTS:
            raise InputError(f"The shift must be one of {', '.join(SHIFTS)}, not {self.shift!r}.")


STANDARD_RULES = Rules()


@dataclass(frozen=True, eq=False, init=False)
class Board:
    """A board, which can't be changed.

    Args:
        tiles: Up to 60 equal rows of up to 60 whole numbers: a kind from 1, 0 for an empty cell
            or -1 for a stone.

    Raises:
        InputError: The rows are not of that form, or a kind has an odd number of tiles.

    Example:
        >>> board = Board([[1, -1, 1], [2, 2, 0]])
        >>> board.rows, board.cols, board.tile_count, board.stone_count
        (2, 3, 4, 1)
    """

    tiles: Tiles

    def __init__(self, tiles: ArrayLike) -> None:
        self._keep(_checked(tiles))

    @classmethod
    def of_checked(cls, tiles: NDArray[np.integer]) -> "Board":
        """For a reader of many boards, which has itself checked their size, range and pairs."""
        board = cls.__new__(cls)
        board._keep(tiles)
        return board

    def _keep(self, tiles: NDArray[np.integer]) -> None:
        grid = tiles.astype(np.int32, order="C")
        grid.setflags(write=False)
        object.__setattr__(self, "tiles", grid)

    @property
    def rows(self) -> int:
        return int(self.tiles.shape[0])

    @property
    def cols(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def tile_count(self) -> int:
        return int(np.count_nonzero(self.tiles > 0))

    @property
    def stone_count(self) -> int:
        return int(np.count_nonzero(self.tiles == STONE))

    @cached_property
    def ranks(self) -> Tiles:
        """The same board with its kinds renumbered 1, 2, 3 and so on, as kernels need it."""
        return ranks_of(self.tiles)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and np.array_equal(self.tiles, other.tiles)

    def __hash__(self) -> int:
        return hash((self.tiles.shape, self.tiles.tobytes()))

    def __reduce__(self) -> tuple[type["Board"], tuple[Tiles]]:
        return Board, (self.tiles,)


def ranks_of(tiles: Tiles) -> Tiles:
    """Any grid of kinds, renumbered 1, 2, 3 and so on in their order."""
    return (np.searchsorted(np.union1d(tiles, [STONE, EMPTY]), tiles) + STONE).astype(np.int32)


def odd_tiles(tiles: Tiles) -> NDArray[np.bool_]:
    """Which cells of any grid hold a kind that comes an odd number of times."""
    kinds, counts = np.unique(tiles[tiles > 0], return_counts=True)
    return np.isin(tiles, kinds[counts % 2 == 1])


def check_size(rows: int, cols: int) -> None:
    check_range("The number of rows", rows, 1, MAX_SIDE)
    check_range("The number of columns", cols, 1, MAX_SIDE)


def check_has_tiles(board: Board) -> None:
    if board.tile_count == 0:
        raise InputError("This board has no tiles: every cell is empty.")


def default_kinds(rows: int, cols: int, rules: Rules = STANDARD_RULES) -> int:
    """As many kinds as leave a good share of shuffles solvable.

    That is four tiles of a kind on the usual boards. On larger ones the edge, where play starts,
    grows more slowly than the area, so each kind needs more copies. So it does under a shift that
    keeps the lines whole, above all if they slide along the board's longer side.
    """
    # The numbers are tuned on surveys of shuffles. A mahjong set has 36 kinds on 144 cells, and
    # past that a kind is added for every 20 cells. Each harder rule has a lower cap.
    cells = rows * cols
    most = min(36 + max(cells - 144, 0) // 20, 60)
    if not rules.outside:
        most = min(most, 24 if min(rows, cols) > 3 else min(rows, cols) ** 2)
    shift = SHIFT_TABLE[rules.shift]
    if shift.keeps_lines_whole:
        lines, length = (cols, rows) if shift.is_vertical else (rows, cols)
        most = min(most, 16 + lines + max(lines - length, 0), 48)
    return max(1, min(cells // 4, most))


def _checked(tiles: ArrayLike) -> NDArray[np.integer]:
    try:
        grid = np.asarray(tiles)
    except ValueError:
        raise InputError("Every row of a board must have the same number of cells.") from None
    if grid.ndim != 2:
        raise InputError("A board must be rows of whole numbers.")
    if not 0 < min(grid.shape) <= max(grid.shape) <= MAX_SIDE:  # far quicker than the check itself
        check_size(*grid.shape)
    values = np.sort(grid, axis=None) if grid.dtype.kind in "iu" else None
    if values is None or int(values[0]) < STONE or int(values[-1]) > MAX_KIND:
        raise InputError(
            f"Tiles must be whole numbers from 1 to {MAX_KIND:,}, 0 for empty or -1 for a stone."
        )
    _check_pairs(values[values.searchsorted(1) :])
    return grid


def _check_pairs(sorted_kinds: NDArray[np.integer]) -> None:
    if sorted_kinds[::2].tobytes() != sorted_kinds[1::2].tobytes():
        kinds, counts = np.unique(sorted_kinds, return_counts=True)
        odd = np.argmax(counts % 2)
        raise InputError(
            f"Kind {kinds[odd]} has an odd number of tiles ({counts[odd]}). Add or remove one."
        )
