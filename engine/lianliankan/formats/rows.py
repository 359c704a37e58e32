"""From rows of cells to a board: the step that text, arrays and JSON all end with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import EMPTY, MAX_SIDE, Board, Tiles
from engine.lianliankan.formats.legend import Legend, legend_of
from engine.lianliankan.formats.marks import MARGIN_QUESTION
from engine.lianliankan.formats.names import quoted
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import BadBoard, Entry, Puzzle, Sketch
from engine.text import counted

Rows = Sequence[Sequence[str]]

NO_BOARD = "There is no board here. A board is rows of tiles, one row on a line."
TOO_LARGE = f"The board is larger than the limit of {MAX_SIDE}×{MAX_SIDE}."
ELIDED = "The printout leaves out cells with “...”. Print all of them."
MAX_ROWS = MAX_SIDE + 2
"""With a margin on both sides."""
_MOST_PLACES = 5
_MARGIN_TAKEN = "The empty ring around the board was read as its outside."
_NO_MARGIN = "This board has no empty ring around it, so no margin was taken off."


def entry_of(rows: Rows, options: ReadOptions) -> Entry:
    """The board in these rows of cells, or what is wrong with it."""
    cells = list(chain.from_iterable(rows))
    try:
        _check_shape(rows)
        legend = legend_of(cells, options)
    except InputError as error:
        return BadBoard(str(error))
    grid = np.fromiter(map(legend.values.__getitem__, cells), np.int32).reshape(len(rows), -1)
    return entry_of_grid(grid, legend, options)


def entry_of_grid(grid: Tiles, legend: Legend, options: ReadOptions) -> Entry:
    """The board in a grid of the legend's values, without its margin if it has one."""
    _, names, odd_kinds, notes, questions = legend
    has_ring = _has_ring(grid)
    if options.margin:
        notes += (_MARGIN_TAKEN if has_ring else _NO_MARGIN,)
    elif has_ring and options.margin is None:
        questions += (MARGIN_QUESTION,)
    margin = int(has_ring and bool(options.margin))
    inner = grid[1:-1, 1:-1] if margin else grid
    if max(inner.shape) > MAX_SIDE:
        return BadBoard(TOO_LARGE + " Use --margin if its empty ring is the outside." * has_ring)
    if odd_kinds:
        places = {names[kind]: np.argwhere(grid == kind).tolist() for kind in odd_kinds}
        return BadBoard(_odd_kinds(places), notes, Sketch(inner, names), questions)
    return Puzzle(Board(inner), names, notes=notes, margin=margin, questions=questions)


def _has_ring(grid: Tiles) -> bool:
    if min(grid.shape) < 3 or grid[0, 0] != EMPTY:
        return False
    return bool(0 < np.count_nonzero(grid) == np.count_nonzero(grid[1:-1, 1:-1]))


def _check_shape(rows: Rows) -> None:
    widths = list(map(len, rows))
    if not any(widths):
        raise InputError(NO_BOARD)
    if max(len(rows), *widths) > MAX_ROWS:
        raise InputError(f"{TOO_LARGE} It has {len(rows):,} rows and {max(widths):,} columns.")
    if len(set(widths)) > 1:
        usual = Counter(widths).most_common(1)[0][0]
        odd = next(at for at, width in enumerate(widths) if width != usual)
        raise InputError(
            f"Row {odd + 1} has {counted(widths[odd], 'cell')}, but row {widths.index(usual) + 1} "
            f"has {usual}. Make the rows equal, with 0 or . for an empty cell."
        )


def _odd_kinds(places: Mapping[str, list[list[int]]]) -> str:
    """Name the rarest two, since a slip of the finger makes a kind that comes once."""
    odd = sorted(places.items(), key=lambda kind: (len(kind[1]), kind[1]))
    kinds = [f"{quoted(name)} has {len(cells)} ({_listed(cells)})" for name, cells in odd[:2]]
    others = f", and there are {len(odd)} such kinds" if len(odd) > 2 else ""
    return f"A kind has an odd number of tiles: {', '.join(kinds)}{others}. Tiles come in pairs."


def _listed(places: list[list[int]]) -> str:
    listed = [f"row {row + 1} column {col + 1}" for row, col in places[:_MOST_PLACES]]
    return ", ".join(listed + ["…"] * (len(places) > _MOST_PLACES))
