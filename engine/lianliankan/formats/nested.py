"""The boards among nested lists and objects.

A *table* is a list of rows, a flat list with a width, or lines of text. The boards are the tables
under one key. Keys that differ only in a number, as `level1` and `level2` do, count as one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import Any, NamedTuple

from engine.inputs import InputError
from engine.lianliankan.formats import marks, questions, records, remarks
from engine.lianliankan.formats.arrays import WrappedList, is_row
from engine.lianliankan.formats.puzzle import (
    BadBoard,
    Entry,
    Puzzle,
    amended,
    check_board_count,
)
from engine.lianliankan.formats.questions import MAX_ROWS, Question, ReadOptions, topic_of
from engine.lianliankan.formats.remarks import MOST_KEYS, is_a_direction, is_a_place
from engine.lianliankan.formats.text import read_text
from engine.text import listed, quoted
from engine.work import Progress

_NO_TABLE = (
    "There is no board here. A board is a list of rows, such as [[1, 2], [2, 1]]. For one flat "
    "list, use --width. A table of settings is for “Check my game” or `deadends survey --plan`."
)
_MAX_DEPTH = 16
_MOVES = ("solution", "moves", "best_attempt")
_HEIGHT, _WIDTH = (
    re.compile(rf"(?i)(?:n|num|map|grid|board)?_?(?:{side})_?(?:count|num)?")
    for side in ("rows?|height|h", "cols?|columns?|width|w")
)


class _Leaf(NamedTuple):
    """A value that is not looked into, with the keys and the lists or objects that lead to it."""

    keys: tuple[str, ...]
    holders: tuple[Any, ...]
    value: Any
    rows: list[Any]
    """If it is a table."""

    @property
    def key(self) -> str:
        key = self.keys[-1]
        return key if "layer" in key.lower() else re.sub(r"[\s_-]*\d+", "", key)

    @property
    def rank(self) -> tuple[bool, ...]:
        """Lower for a likelier board. A list of pairs or of names is no likely one."""
        widths = [len(row) for row in self.rows if isinstance(row, list | str)]
        is_text, topic = isinstance(self.rows[0], str), topic_of(self.keys[-1])
        is_minor = sum(width > 2 for width in widths) < 2 or (is_text and len(set(widths)) > 1)
        return self.key != "board", topic == "harmless", is_minor, topic == "cells", is_text


def read_nested(value: object, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    """An entry for each board in a JSON value."""
    leaves = list(_leaves(value, ("",), (), options))
    tables = [leaf for leaf in leaves if leaf.rows]
    keys, asked = _board_keys(tables, options)
    is_board = [
        bool(keys & {leaf.key, leaf.keys[-1]}) and (leaf.rows or not leaf.value) for leaf in leaves
    ]
    boards = list(compress(leaves, is_board))
    check_board_count(len(boards))
    # Any other leaf speaks of the boards within the nearest holder that has some.
    holding = {id(holder) for board in boards for holder in board.holders}
    beside, notes = defaultdict[int, list[tuple[str, Any]]](list), []
    for leaf in compress(leaves, (not each for each in is_board)):
        depth = max(at for at, holder in enumerate(leaf.holders) if id(holder) in holding)
        key = next(filter(topic_of, leaf.keys[depth + 1 :]), leaf.keys[-1])
        if topic_of(key) != "harmless" or (leaf.rows and "layers" in leaf.keys):
            beside[id(leaf.holders[depth])].append((key, leaf.value))
        notes += [key] * (bool(leaf.rows) and not isinstance(leaf.rows[0], str))
    notes = [f"Skipped as no board: {listed(notes)}."] * bool(notes)
    for done, board in enumerate(boards):
        progress(done / len(boards))
        keyed = [pair for holder in board.holders for pair in beside.get(id(holder), ())]
        for entry in _entries(board, options):
            ruled = remarks.with_keys(entry, keyed, options, board.keys[-1])
            yield amended(ruled, notes * (not done), asked)


def _leaves(
    value: Any, keys: tuple[str, ...], holders: tuple[Any, ...], options: ReadOptions
) -> Iterator[_Leaf]:
    key = keys[-1]
    if key in options.ignore or (key in _MOVES and key not in options.key):
        return
    if tables := _tables_in(value, holders, options.width):
        yield from (_Leaf(keys, holders, value, rows) for rows in tables)
    elif not isinstance(value, list | dict):
        if value is None or any(map(topic_of, keys)) or is_a_direction(value):
            yield _Leaf(keys, holders, value, [])
    elif is_row(value) or len(holders) > _MAX_DEPTH or is_a_place(value):
        yield _Leaf(keys, holders, value, [])
    else:
        check_board_count(len(value))
        for name, item in _items(value, key, options.width):
            yield from _leaves(item, (*keys, name), (*holders, value), options)


def _items(value: Any, key: str, width: int | None) -> Iterable[tuple[str, Any]]:
    """What a list or an object holds, by its keys. Tiled names its layers and properties within."""
    if isinstance(value, dict):
        is_property = key == "properties" and {"name", "value"} <= value.keys()
        return [(str(value["name"]), value["value"])] if is_property else value.items()
    if key == "layers":
        return (("", _named_layer(number, layer)) for number, layer in enumerate(value, 1))
    return (
        (key, each) for each in value if width or not (is_row(each) and 0 < len(each) <= MAX_ROWS)
    )


def _named_layer(number: int, layer: Any) -> Any:
    """A layer, as Tiled saves it, with its cells under its own name."""
    parts = layer if isinstance(layer, dict) else {"data": layer}
    name = str(parts.get("name") or f"layer {number}")
    return {
        name if isinstance(part, list) and key != "properties" else key: part
        for key, part in parts.items()
    }


def _tables_in(value: Any, holders: tuple[Any, ...], width: int | None) -> list[list[Any]]:
    """The rows of the table that a value is. With a `width`, it may be several flat ones."""
    if isinstance(value, str):
        text = re.sub("[;|]", "\n", value) if re.fullmatch(r"[-\d, ;|]+", value) else value
        is_table = "\n" in text.strip() or (width and len(text) >= 2 * width)
        return [text.strip("\n").split("\n")] if is_table else []
    if not isinstance(value, list) or not value:
        return []
    if is_row(value):
        are_lines = set(map(type, value)) == {str}
        if not (width and are_lines and len(value[0]) >= 2 * width):
            width = width or _width_beside(len(value), holders) or getattr(value, "width", None)
            if width:
                return [marks.cut_into_rows(value, width)]
        return [value] * are_lines
    if all(isinstance(row, dict) and len(row) == 1 for row in value):  # as Unity saves a grid
        rows = [cells for row in value for cells in row.values()]
        return [rows] * all(type(row) is list and set(map(type, row)) == {int} for row in rows)
    rows = [row for row in value if isinstance(row, list | dict)]
    are_whole_boards = all(isinstance(row, WrappedList) and len(row) > MAX_ROWS for row in rows)
    if are_whole_boards or not any(rows) or not all(map(is_row, rows)):
        return []
    return marks.boards_in(rows, width) if rows == value else [value]  # a stray cell is a fault


def _width_beside(cells: int, holders: tuple[Any, ...]) -> int | None:
    """The width that stands nearest to a flat list, if the list is about as long as a board."""
    for holder in (each for each in reversed(holders) if isinstance(each, dict)):
        numbers = [pair for pair in islice(holder.items(), MOST_KEYS) if type(pair[1]) is int]
        height, width = (
            next((value for key, value in numbers if side.fullmatch(key)), 0)
            for side in (_HEIGHT, _WIDTH)
        )
        if width > 1:
            fits = abs(cells - height * width) <= 1 if height else cells >= 2 * width - 1
            return width if fits else None
    return None


def _board_keys(tables: Sequence[_Leaf], options: ReadOptions) -> tuple[set[str], list[Question]]:
    """The keys of the boards. If several could be, the first, and the question which."""
    if not tables:
        raise InputError(_NO_TABLE)
    known = dict.fromkeys(key for table in tables for key in (table.key, table.keys[-1]))
    if options.key or len(known) == 1:
        questions.check_keys(options.key, known)
        return set(options.key or known), []
    best = min(table.rank for table in tables)
    keys = list(dict.fromkeys(table.key for table in tables if table.rank == best))
    return {keys[0]}, questions.key_questions(keys, may_be_all=True)


def _entries(board: _Leaf, options: ReadOptions) -> list[Entry]:
    rows, record = board.rows, next((each for each in board.holders[-1:] if type(each) is dict), {})
    if rows and all(isinstance(row, str) for row in rows):
        entries = read_text("\n".join(rows), options)
        return [remarks.with_size(entry, record, options) for entry in entries]
    for stray in (str(row) for row in rows if not isinstance(row, list)):
        fault = f"A board is a list of rows, and {quoted(stray)} is in none of them."
        return [BadBoard(marks.ELIDED if stray == "..." else fault)]
    if record.get("board") is board.value and {"shift", "outside"} <= record.keys():
        return [records.entry_of_record(record, options)]  # as our commands print it
    entry = marks.entry_of(rows, options)
    if 0 < len(record) <= MOST_KEYS and isinstance(entry, Puzzle):
        entry = replace(entry, details=records.details_in(record))
    return [remarks.with_size(entry, record, options)]
