"""Finding the boards among nested lists and objects, under whatever keys they lie.

A *grid* is a list of rows. The *main key* is `board`, or else the key whose grids have the most
cells. A grid under another key is a board too, unless it is a *side table*, like a level's rewards:
the main key comes in every level, or the grid is too slight to be a board.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.lianliankan.formats.brackets import WrappedList, is_row
from engine.lianliankan.formats.names import listed
from engine.lianliankan.formats.puzzle import check_board_count
from engine.lianliankan.formats.records import Record
from engine.lianliankan.formats.rows import MAX_ROWS

_MOVE_KEYS = ("solution", "moves", "best_attempt")
_MAX_DEPTH = 16
_SIZE_KEYS = [
    re.compile(rf"(?i)(?:n|num|map|grid|board)?_?(?:{side})_?(?:count|num)?")
    for side in ("rows?|height|h", "cols?|columns?|width|w")
]
_ROWS_IN_A_LINE = re.compile(r"[-\d, ]++(?:[;|][-\d, ]++)++[;|]?")  # 1,2;2,1


class Grid(NamedTuple):
    """Rows, as lists of cells or as lines of text."""

    rows: list[Any]
    key: str = ""
    """The nearest key above it."""
    record: Record | None = None
    """The object with that key, if it holds the grid itself and not a list of them."""
    notes: tuple[str, ...] = ()


def find_boards(value: object) -> list[Grid]:
    """Strings count as rows only in a file whose lists of cells are too slight to be its boards."""
    grids = list(_find(value, False))
    if all(map(_is_slight, grids)):
        keys = {grid.key for grid in grids}
        texts = [text for text in _find(value, True) if text.key not in keys]
        grids += texts if not grids or any(map(_is_drawing, texts)) else []
    if len({grid.key for grid in grids}) < 2:
        return grids
    cells = Counter[str]()
    for grid in grids:
        cells[grid.key] += 0 if _is_slight(grid) else sum(_widths(grid))
    main = "board" if "board" in cells else max(cells, key=cells.__getitem__)
    mains = [grid for grid in grids if grid.key == main]
    in_every_level = main == "board" or sum(grid.record is not None for grid in mains) > 1
    boards, skipped = [], []
    for grid in grids:
        is_side_table = in_every_level or (cells[main] and _is_slight(grid))
        if is_side_table and _unnumbered(grid.key) != _unnumbered(main):
            skipped.append(grid.key)
        else:
            boards.append(grid)
    notes = [f"Skipped as no board: {listed(skipped)}."] * bool(skipped)
    return [boards[0]._replace(notes=(*notes, *boards[0].notes)), *boards[1:]]


def _find(
    value: Any, as_text: bool, key: str = "", record: Record | None = None, depth: int = 0
) -> Iterator[Grid]:
    if isinstance(value, list | dict):
        check_board_count(len(value))
    if found := _as_text(value) if as_text else _as_cells(value, record):
        yield found._replace(key=key, record=record)
    elif depth > _MAX_DEPTH:
        return
    elif isinstance(value, dict):
        for name, item in value.items():
            if name not in _MOVE_KEYS and isinstance(item, list | dict | str):
                yield from _find(item, as_text, name, value, depth + 1)
    elif isinstance(value, list):
        items = [item for item in value if isinstance(item, list | dict)]
        yield from _levels(items, [list(_find(it, as_text, key, None, depth + 1)) for it in items])


def _levels(items: list[Any], grids: list[list[Grid]]) -> Iterator[Grid]:
    """The grids of a list's items. A level that lacks its board keeps its place among them."""
    if not any(grids):
        return
    level, own = next(pair for pair in zip(items, grids, strict=True) if pair[1])
    key = max(own, key=lambda grid: sum(_widths(grid))).key
    for item, found in zip(items, grids, strict=True):
        if isinstance(item, dict) and isinstance(level, dict):
            is_level = 2 * len(item.keys() & level.keys()) > len(item)
        else:
            is_level = item == [] and own[0].rows is level
        yield from found or [Grid([], key)] * is_level


def _as_cells(value: Any, record: Record | None) -> Grid | None:
    if not isinstance(value, list) or not value:
        return None
    if is_row(value):
        return _as_cut_into_rows(value, record)
    if all(isinstance(row, dict) and len(row) == 1 for row in value):  # as Unity saves a grid
        rows = [cells for row in value for cells in row.values()]
        note = f"Each {listed(value[0])} was read as a row."
        return Grid(rows, notes=(note,)) if all(map(_is_row_of_numbers, rows)) else None
    rows = [row for row in value if isinstance(row, list | dict)]
    if all(isinstance(row, WrappedList) and len(row) > MAX_ROWS for row in rows):
        return None  # each is a whole board
    # A stray cell beside the rows is a fault of the board, to be reported.
    return Grid(value) if any(rows) and all(map(is_row, rows)) else None


def _is_row_of_numbers(row: object) -> bool:
    return type(row) is list and len(row) <= MAX_ROWS and set(map(type, row)) == {int}


def _as_cut_into_rows(cells: list[Any], record: Record | None) -> Grid | None:
    """A flat list is a grid if its size stands beside it, or if it was typed in rows."""
    numbers = {key: value for key, value in (record or {}).items() if type(value) is int}
    height, width = (
        next((numbers[key] for key in numbers if pattern.fullmatch(key)), 0)
        for pattern in _SIZE_KEYS
    )
    if min(height, width) < 2 or height * width != len(cells):
        if not isinstance(cells, WrappedList):
            return None
        width = cells.width
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return Grid(rows, notes=(f"A flat list was read as {len(rows)} rows of {width} cells.",))


def _as_text(value: object) -> Grid | None:
    if isinstance(value, str):
        text = re.sub("[;|]", "\n", value) if _ROWS_IN_A_LINE.fullmatch(value) else value
        return Grid(text.strip("\n").split("\n")) if "\n" in text.strip() else None
    return Grid(value) if isinstance(value, list) and set(map(type, value)) == {str} else None


def _widths(grid: Grid) -> list[int]:
    return [len(row) for row in grid.rows if isinstance(row, list | str)]


def _is_slight(grid: Grid) -> bool:
    """Like a list of pairs, or a single row."""
    return sum(width > 2 for width in _widths(grid)) < 2


def _is_drawing(grid: Grid) -> bool:
    """Three or more lines of one length, unlike a list of names."""
    return len(grid.rows) > 2 and len(set(_widths(grid))) == 1 and not _is_slight(grid)


def _unnumbered(key: str) -> str:
    return re.sub(r"\d+", "", key)
