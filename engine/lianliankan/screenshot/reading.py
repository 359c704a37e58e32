"""What was read from a picture: where the board is, and what each of its cells holds.

This much needs neither Pillow nor SciPy, so the test of whether a file is a picture is here too.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import Board, Tiles, odd_tiles
from engine.text import counted

CAVEAT = "The verdict rests on the reading of the picture."
_MOST_LISTED = 6

Cell = tuple[int, int]
"""A row and a column, counted from 0."""


class NoBoardError(InputError):
    """The picture opened, but no board was found in it."""

    def __init__(self, message: str = "No board was found in the picture.") -> None:
        super().__init__(message)


class Box(NamedTuple):
    """A rectangle, in pixels from the picture's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Grid(NamedTuple):
    """A box, divided into equal cells."""

    rows: int
    cols: int
    box: Box

    @property
    def cell_width(self) -> float:
        return self.box.width / self.cols

    @property
    def cell_height(self) -> float:
        return self.box.height / self.rows

    def part(self, row: float, col: float, rows: int, cols: int) -> "Grid":
        """The grid of cells of this size that starts at a row and a column of this one."""
        left = self.box.left + col * self.cell_width
        top = self.box.top + row * self.cell_height
        box = Box(left, top, left + cols * self.cell_width, top + rows * self.cell_height)
        return Grid(rows, cols, box)


class Alternative(NamedTuple):
    """Another way to read some doubtful cells: for each a kind, 0 for empty or -1 for a stone."""

    cells: tuple[Cell, ...]
    kinds: tuple[int, ...]

    def applied_to(self, tiles: Tiles) -> Tiles:
        changed = tiles.copy()
        changed[*np.transpose(self.cells)] = self.kinds
        return changed


@dataclass(frozen=True, eq=False, kw_only=True)
class Doubts:
    """The cells of a picture that may be misread, and the likely other ways to read them."""

    doubtful: tuple[Cell, ...] = ()
    alternatives: tuple[Alternative, ...] = ()

    def settled(self, cells: Iterable[Cell]) -> Self:
        """The same without doubt on these cells, which the user has confirmed or changed."""
        sure = set(cells)
        doubtful = tuple(cell for cell in self.doubtful if cell not in sure)
        others = tuple(other for other in self.alternatives if sure.isdisjoint(other.cells))
        return replace(self, doubtful=doubtful, alternatives=others)


@dataclass(frozen=True, eq=False)
class Reading(Doubts):
    """A board as it was read from a picture. It may be wrong, and a kind may come out odd.

    Attributes:
        grid: Where the board lies in the picture.
        cells: By row and column, a kind from 1, 0 for an empty cell or -1 for a stone.
        doubtful: The cells that are most likely to be misread, as (row, column) from 0.
        faces: A picture of each kind, as a `data:` URL.
        alternatives: Likely other readings of the doubtful cells, the likeliest first.
    """

    grid: Grid
    cells: Tiles
    faces: Mapping[int, str]

    @property
    def odd_cells(self) -> tuple[Cell, ...]:
        """The tiles of each kind that comes an odd number of times."""
        return cells_where(odd_tiles(self.cells))

    @property
    def board(self) -> Board:
        """The board, ready to solve. Raises InputError if its tiles don't pair up."""
        if odd := self.odd_cells:
            kind = self.cells[odd[0]]
            tiles = cells_where(self.cells == kind)
            raise InputError(
                f"The picture was read as {self._grid_in_words}, but kind {kind} has "
                f"{counted(len(tiles), 'tile')} ({cells_in_words(tiles)}), and tiles come in "
                "pairs. They may be stones, or misread. Correct them on the page “Solve a board”."
            )
        return Board(self.cells)

    @property
    def notes(self) -> tuple[str, ...]:
        """What a user should be told beside any verdict on this board."""
        doubts = [f"Doubtful: {cells_in_words(self.doubtful)}."] if self.doubtful else []
        return (f"The picture was read as {self._grid_in_words}.", CAVEAT, *doubts)

    def replacing(self, kind: int, by: int) -> "Reading":
        """This reading with every tile of a kind changed.

        Args:
            kind: One of the kinds in `cells`.
            by: Another kind, 0 for empty cells or -1 for stones.

        Raises:
            InputError: No tile is of that kind.
        """
        chosen = self.cells == kind
        if kind < 1 or not chosen.any():
            raise InputError(f"The picture has no tile of kind {kind}.")
        cells = np.where(chosen, by, self.cells).astype(np.int32)
        return replace(self.settled(cells_where(chosen)), cells=cells)

    @property
    def _grid_in_words(self) -> str:
        box = ",".join(str(round(side)) for side in self.grid.box)
        return f"{self.grid.rows}×{self.grid.cols} cells in the box {box}"


def cells_where(chosen: np.typing.NDArray[np.bool_]) -> tuple[Cell, ...]:
    return tuple((row, col) for row, col in np.argwhere(chosen).tolist())


def cells_in_words(cells: Sequence[Cell]) -> str:
    places = ", ".join(f"row {row + 1} column {col + 1}" for row, col in cells[:_MOST_LISTED])
    return places + (f" and {len(cells) - _MOST_LISTED} more" if cells[_MOST_LISTED:] else "")


_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF.{4}WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIC": rb".{4}ftyp(hei[cx]|mif1)",
    "AVIF": rb".{4}ftypavif",
}


def picture_format(data: bytes) -> str | None:
    matches = (name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(matches, None)


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a picture does, even one in a format that we can't read."""
    return picture_format(data) is not None
