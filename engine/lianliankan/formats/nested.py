"""Finding the boards among nested lists and objects, under whatever keys they lie.

A *grid* is a list of rows. Each grid is a board, except that an object in a list is one *level*:
its board is its largest grid, and its other values are that board's details.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from engine.lianliankan.formats.names import quoted
from engine.lianliankan.formats.records import Record

_MOVE_KEYS = ("solution", "moves", "best_attempt")
_MAX_DEPTH = 16


class Found(NamedTuple):
    """A board's rows, as lists of cells or as lines of text, and the object that holds them."""

    rows: list[Any]
    record: Record | None = None
    notes: tuple[str, ...] = ()


def find_boards(values: list[Any]) -> list[Found]:
    """Lists of strings count as rows only in a file that has no grid."""
    whole = values[0] if len(values) == 1 else values
    return list(_find(whole, False)) or list(_find(whole, True))


def is_row(value: object) -> bool:
    return isinstance(value, list) and not {list, dict} & set(map(type, value))


def _find(value: Any, as_text: bool, in_list: bool = False, depth: int = 0) -> Iterator[Found]:
    if rows := _rows_in(value, as_text):
        yield Found(rows)
    elif depth > _MAX_DEPTH:
        return
    elif isinstance(value, list):
        items = (item for item in value if isinstance(item, list | dict))
        found = [list(_find(item, as_text, True, depth + 1)) for item in items]
        if any(found):  # a level that lacks its board must not vanish from among the others
            yield from chain.from_iterable(boards or [Found([])] for boards in found)
    elif isinstance(value, dict):
        yield from _find_in_object(value, as_text, in_list, depth)


def _find_in_object(record: Record, as_text: bool, is_level: bool, depth: int) -> Iterator[Found]:
    grids = _grids_in(record, as_text)
    if "board" in grids or (grids and (is_level or len(grids) == 1)):
        key = "board" if "board" in grids else max(grids, key=lambda key: _area(grids[key]))
        notes = [
            f"Read the board from {quoted(key)}, and skipped {quoted(other)}."
            for other in grids
            if other != key
        ]
        yield Found(grids[key], record, tuple(notes))
    else:
        yield from (Found(rows) for rows in grids.values())
    for key, value in record.items():
        if key not in grids and key not in _MOVE_KEYS and isinstance(value, list | dict):
            yield from _find(value, as_text, is_level, depth + 1)


def _grids_in(record: Record, as_text: bool) -> dict[str, list[Any]]:
    values = ((key, value) for key, value in record.items() if key not in _MOVE_KEYS)
    return {key: rows for key, value in values if (rows := _rows_in(value, as_text))}


def _rows_in(value: object, as_text: bool) -> list[Any] | None:
    """A list that starts or ends with a row is a grid, so that a fault in it is reported."""
    if as_text and isinstance(value, str) and "\n" in value.strip():
        return [value]
    if not isinstance(value, list) or not value:
        return None
    if as_text:
        return value if all(isinstance(line, str) for line in value) else None
    ends = [row for row in (value[0], value[-1]) if row]
    return value if any(map(is_row, ends)) else None


def _area(rows: list[Any]) -> int:
    return sum(len(row) for row in rows if isinstance(row, list | str))
