"""A *draft* is a level while it is being drawn. Its kinds need not come in pairs yet.

A *blank* is a painted cell whose tile has no kind so far. A cell is here its place in the
flattened board. Each edit gives a new draft.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.inputs import InputError, check_range
from engine.lianliankan.board import (
    MAX_KIND,
    STANDARD_RULES,
    Board,
    Rules,
    Tiles,
    check_size,
    odd_tiles,
)
from engine.lianliankan.generation.shapes import Shape

BLANK = -2


@dataclass(frozen=True, eq=False)
class Draft:
    """`cells` are as in a board, or BLANK."""

    cells: Tiles
    rules: Rules = STANDARD_RULES

    def __post_init__(self) -> None:
        cells = np.array(self.cells, np.int32)
        check_size(*cells.shape)
        check_range("A cell", int(cells.min()), BLANK, MAX_KIND)
        cells.setflags(write=False)
        object.__setattr__(self, "cells", cells)

    @property
    def blank_count(self) -> int:
        return int(np.count_nonzero(self.cells == BLANK))

    @cached_property
    def odd_cells(self) -> list[int]:
        """Those of each kind that has an odd number of tiles."""
        cells: list[int] = np.flatnonzero(odd_tiles(self.cells)).tolist()
        return cells

    @cached_property
    def board(self) -> Board | None:
        """None until it has tiles, each with a kind and a partner."""
        is_whole = (self.cells > 0).any() and not self.blank_count and not self.odd_cells
        return Board(self.cells) if is_whole else None

    @property
    def is_only_a_shape(self) -> bool:
        """Whether all its tiles are of one kind, which is how makers write a shape."""
        return len(np.unique(self.cells[self.cells > 0])) == 1 and not self.blank_count

    @property
    def shape(self) -> Shape:
        """The cells of its tiles and blanks, and its stones."""
        return Shape(np.where(self.cells == BLANK, 1, self.cells))

    def painted(self, cells: Sequence[int], value: int) -> "Draft":
        check_range("A cell's kind", value, BLANK, MAX_KIND)
        changed = self.cells.copy()
        changed.flat[self._checked(cells)] = value
        return replace(self, cells=changed)

    def swapped(self, cell: int, other: int) -> "Draft":
        kind, others = self.cells.flat[self._checked([cell, other])].tolist()
        return self.painted([cell], others).painted([other], kind)

    def resized(self, rows: int, cols: int) -> "Draft":
        """With empty cells added, or cells cut off, at the bottom and on the right."""
        check_size(rows, cols)
        return replace(self, cells=np.pad(self.cells, [(0, rows), (0, cols)])[:rows, :cols])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Draft):
            return NotImplemented
        return self.rules == other.rules and np.array_equal(self.cells, other.cells)

    def _checked(self, cells: Sequence[int]) -> list[int]:
        if not all(type(cell) is int and 0 <= cell < self.cells.size for cell in cells):
            raise InputError("That cell is not on the board.")
        return list(cells)
