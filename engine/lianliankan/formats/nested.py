"""The boards among nested lists and objects, and what the keys beside them say.

A *table* is a list of rows, a flat list with a width, or lines of text. The boards are the tables
under one key. Keys that differ only in a number, as `level1` and `level2` do, count as one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from engine.inputs import InputError
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.formats.arrays import WrappedList, is_row
from engine.lianliankan.formats.marks import TOO_LARGE, entry_of_lists, mark_question
from engine.lianliankan.formats.puzzle import (
    BadBoard,
    Entry,
    Puzzle,
    amended,
    check_board_count,
    sketch_of,
)
from engine.lianliankan.formats.questions import (
    MAX_ROWS,
    Answer,
    Question,
    ReadOptions,
    gravity_question,
    ignore_question,
    shift_named,
    topic_of,
    typed,
)
from engine.lianliankan.formats.records import Record, details_of, entry_of_record
from engine.lianliankan.formats.text import cut_into_rows, read_text
from engine.text import listed, quoted
from engine.work import Progress

_NO_TABLE = (
    "There is no board here. A board is a list of rows, such as [[1, 2], [2, 1]]. For one flat "
    "list, use --width. A table of settings is for “Check my game” or `deadends survey --plan`."
)
_MAX_DEPTH = 16
_MOST_KEYS = 200  # of one level. An object with more is a list of levels by their names
_LAYER_CELLS = ("data", "objects", "tiles", "cells", "grid")
_MOVES = ("solution", "moves", "best_attempt")
_HEIGHT, _WIDTH = (
    re.compile(rf"(?i)(?:n|num|map|grid|board)?_?(?:{side})_?(?:count|num)?")
    for side in ("rows?|height|h", "cols?|columns?|width|w")
)
_ROWS_IN_A_LINE = re.compile(r"[-\d, ]++(?:[;|][-\d, ]++)++[;|]?")  # 1,2;2,1
_LOOKS = re.compile("(?i)size|width|height|colou?r|image|sprite")  # as in `blockSize`
_PLACES = ({"x", "y"}, {"row", "col"}, {"row", "column"}, {"r", "c"})


class _Table(NamedTuple):
    key: str
    rows: list[Any]
    holders: tuple[Any, ...]
    """The lists and objects around it, from the outermost, and then its own value."""

    @property
    def is_text(self) -> bool:
        return bool(self.rows) and all(isinstance(row, str) for row in self.rows)

    @property
    def is_minor(self) -> bool:
        """Whether it is too small or uneven to pass for a board, like a list of pairs or names."""
        widths = [len(row) for row in self.rows if isinstance(row, list | str)]
        return sum(width > 2 for width in widths) < 2 or (self.is_text and len(set(widths)) > 1)


def read_nested(value: object, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    """An entry for each board in a JSON value."""
    tables = list(_tables(value, "", (), options))
    keys, questions = _board_keys(tables, options)
    boards = [table for table in tables if _group(table.key) in keys or table.key in keys]
    check_board_count(len(boards))
    chosen = set(map(id, boards))
    others = [table.key for table in tables if id(table) not in chosen and not table.is_text]
    notes = [f"Skipped as no board: {listed(others)}."] * bool(others)
    holding = {id(holder) for table in boards for holder in table.holders}
    beside: dict[int, list[tuple[str, Any]]] = {}
    for done, table in enumerate(boards):
        progress(done / len(boards))
        for holder in table.holders[:-1]:
            if id(holder) not in beside:
                items = holder.items() if isinstance(holder, dict) else ()
                beside[id(holder)] = list(_keys_beside(items, holding, options))
        keyed = [pair for holder in table.holders[:-1] for pair in beside[id(holder)]]
        record = next((each for each in table.holders[-2:-1] if isinstance(each, dict)), {})
        for entry in _entries(table, record, options):
            entry = with_keys(entry, keyed, options, table.key)
            yield amended(entry, notes if done == 0 else (), questions)


def _tables(value: Any, key: str, holders: tuple[Any, ...], options: ReadOptions) -> list[_Table]:
    if key in options.ignore or (key in _MOVES and key not in options.key):
        return []
    holders += (value,)
    if isinstance(value, list | dict):
        check_board_count(len(value))
    if boards := _rows_in(value, holders, options.width):
        return [_Table(key, rows, holders) for rows in boards]
    if len(holders) > _MAX_DEPTH or isinstance(value, str):
        return []
    if isinstance(value, dict):
        _name_layers(value)
        inner = (pair for pair in value.items() if isinstance(pair[1], list | dict | str))
        return [table for name, item in inner for table in _tables(item, name, holders, options)]
    has_objects = any(isinstance(item, dict) for item in value)  # then a flat list is no level
    items = [item for item in value if isinstance(item, list | dict)]
    items = [item for item in items if not (has_objects and is_row(item))]
    by_item = [_tables(item, key, holders, options) for item in items]
    level = next((item for item, tables in zip(items, by_item, strict=True) if tables), None)
    keys = {table.key for tables in by_item for table in tables if not table.is_minor}
    for item, tables in zip(items, by_item, strict=True):
        if not tables and _is_alike(item, level):  # a level that lacks its board keeps its place
            tables += [_Table(name, [], (*holders, item, [])) for name in keys]
    return [table for tables in by_item for table in tables]


def _name_layers(holder: Record) -> None:
    """Put the cells of each layer, as Tiled saves them, under that layer's name as their key."""

    def named(number: int, layer: Any) -> Any:
        parts = layer if isinstance(layer, dict) else {"data": layer}
        name = str(parts.get("name") or f"layer {number}")
        return {name if key in _LAYER_CELLS else key: part for key, part in parts.items()}

    if isinstance(layers := holder.get("layers"), list):
        holder["layers"] = {f"#{at}": named(at, layer) for at, layer in enumerate(layers, 1)}


def _is_alike(item: object, level: object) -> bool:
    if isinstance(item, dict) and isinstance(level, dict):
        return 2 * len(item.keys() & level.keys()) > len(item)
    return item == []


def _rows_in(value: Any, holders: tuple[Any, ...], width: int | None) -> list[list[Any]]:
    """The rows of the table that a value is. With a `width`, it may be several flat ones."""
    if isinstance(value, str):
        text = re.sub("[;|]", "\n", value) if _ROWS_IN_A_LINE.fullmatch(value) else value
        is_table = "\n" in text.strip() or (width and len(text) >= 2 * width)
        return [text.strip("\n").split("\n")] if is_table else []
    if not isinstance(value, list) or not value:
        return []
    if is_row(value):
        are_lines = set(map(type, value)) == {str}
        if width and are_lines and len(value[0]) >= 2 * width:
            return [value]
        width = width or _width_beside(len(value), holders) or getattr(value, "width", None)
        return [cut_into_rows(value, width)] if width else [value] * are_lines
    if all(isinstance(row, dict) and len(row) == 1 for row in value):  # as Unity saves a grid
        rows = [cells for row in value for cells in row.values()]
        return [rows] * all(type(row) is list and set(map(type, row)) == {int} for row in rows)
    rows = [row for row in value if isinstance(row, list | dict)]
    if not any(rows) or not all(map(is_row, rows)):
        return []
    if all(len(row) > MAX_ROWS and isinstance(row, WrappedList) for row in rows):
        return []  # each is a whole board
    if width and any(len(row) > width + 1 for row in rows):
        return [cut_into_rows(row, width) for row in rows]
    return [value]  # a stray cell beside the rows is a fault of the board, to be reported


def _width_beside(cells: int, holders: tuple[Any, ...]) -> int | None:
    """The width that stands nearest to a flat list, if the list is about as long as a board."""
    for holder in reversed(holders):
        if isinstance(holder, dict):
            numbers = [pair for pair in islice(holder.items(), _MOST_KEYS) if type(pair[1]) is int]
            height, width = (
                next((value for key, value in numbers if side.fullmatch(key)), 0)
                for side in (_HEIGHT, _WIDTH)
            )
            if width > 1:
                fits = abs(cells - height * width) <= 1 if height else cells >= 2 * width - 1
                return width if fits else None
    return None


@lru_cache(maxsize=1024)
def _group(key: str) -> str:
    return key if "layer" in key.lower() else re.sub(r"[\s_-]*\d+", "", key)


def _board_keys(tables: Sequence[_Table], options: ReadOptions) -> tuple[set[str], list[Question]]:
    """The keys of the boards. If several could be, the first, and the question which."""
    if not tables:
        raise InputError(_NO_TABLE)
    known = dict.fromkeys(name for table in tables for name in (_group(table.key), table.key))
    if missing := [key for key in options.key if key not in known]:
        raise InputError(f"No board is under {quoted(missing[0])}. There is {listed(known)}.")
    if options.key or "board" in known:
        return set(options.key or ["board"]), []

    def rank(table: _Table) -> tuple[bool, ...]:
        topic = topic_of(table.key)
        return topic == "harmless", table.is_minor, topic == "cells", table.is_text

    if len(known) == 1:
        return set(known), []
    ranks = list(map(rank, tables))
    best = min(ranks)
    first = (table for table, own in zip(tables, ranks, strict=True) if own == best)
    keys = list(dict.fromkeys(_group(table.key) for table in first))
    question = Question(
        f"There are tables under {listed(keys)}. Which are the boards?",
        f"Say which with --key, as in --key {typed(keys[0])}. It may be repeated.",
        (*(Answer(key, "key", (key,)) for key in keys), Answer("All of them", "key", tuple(keys))),
    )
    return {keys[0]}, [question] * (len(keys) > 1)


def _entries(table: _Table, record: Record, options: ReadOptions) -> list[Entry]:
    rows = table.rows
    if table.is_text:
        return read_text("\n".join(rows), options)
    if strays := [str(row) for row in rows if not isinstance(row, list)]:
        return [BadBoard(f"A board is a list of rows, and {quoted(strays[0])} is in none of them.")]
    if max([len(rows), *map(len, rows)]) > 2 * MAX_ROWS:
        return [BadBoard(f"{TOO_LARGE} If each list is a whole board, give its --width.")]
    if record.get("board") is rows and {"shift", "outside"} <= record.keys():
        return [entry_of_record(record, options)]  # as our commands print it
    entry = entry_of_lists(rows, options)
    if 0 < len(record) <= _MOST_KEYS and isinstance(entry, Puzzle):
        entry = details_of(entry, record, None, is_ours=False)
    return [entry]


def _keys_beside(
    items: Iterable[tuple[str, Any]], holding: set[int], options: ReadOptions, depth: int = 0
) -> Iterator[tuple[str, Any]]:
    """These keys and values and those within them, unless they hold boards or are harmless."""
    for key, value in items:
        if id(value) in holding or key in (*options.ignore, *_MOVES) or topic_of(key) == "harmless":
            continue
        if topic_of(key) or key == "outside" or isinstance(value, list | str):
            yield key, value
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict) and depth < _MAX_DEPTH and not topic_of(key):
                yield from _keys_beside(inner.items(), holding, options, depth + 1)


def with_keys(
    entry: Entry, keyed: Sequence[tuple[str, Any]], options: ReadOptions, own_key: str = ""
) -> Entry:
    """The board with the rules that the keys around it give, and the questions that they raise."""
    sketch = sketch_of(entry) if keyed or topic_of(own_key) else None
    questions, rules = list[Question](), None
    if sketch is None:
        return entry
    if topic_of(own_key) == "cells":  # its marks may be the cells that are left out
        unexplained = (name for name in sketch.names.values() if not options.explains(name))
        questions += [mark_question(name, f"under {quoted(own_key)}") for name in unexplained]
    margin = 2 * entry.margin if isinstance(entry, Puzzle) else 0
    size = sketch.cells.shape[0] + margin, sketch.cells.shape[1] + margin
    for key, value in keyed:  # the innermost come last, and so win
        if key == "outside" and isinstance(value, bool):
            rules = replace(rules or STANDARD_RULES, outside=value)
        elif topic_of(key) == "gravity" and value not in (None, "") and not _is_steps(value):
            if shift := shift_named(value, options):
                rules = Rules((rules or STANDARD_RULES).outside, shift)
            elif options.shift is None:
                questions.append(gravity_question(key, value, "Say which with --shift."))
        elif key == "outside" or _is_about_cells(key, value, size):
            text = f"{quoted(key)} may change how the board is played, and is not read."
            also = [Answer("It holds boards too", "key", (_group(own_key), _group(key)))]
            questions.append(ignore_question(key, text, also * _has_size(value, size)))
    return amended(entry, questions=list(dict.fromkeys(questions)), rules=rules)


def _is_about_cells(key: str, value: object, size: tuple[int, int]) -> bool:
    """Whether a key is named for cells, or holds a table of the board's size or places on it."""
    if not value or isinstance(value, bool):
        return False
    if topic_of(key) == "cells":
        return isinstance(value, list | dict) or not _LOOKS.search(key)
    if not isinstance(value, list):
        return isinstance(value, str) and "\n" in value and _has_size(value.split(), size)
    are_places = all(_is_a_place(item) or _is_on_board(item, size) for item in value)
    return are_places or _has_size(value, size)


def _has_size(value: object, size: tuple[int, int]) -> bool:
    if not isinstance(value, list):
        return False
    if len(value) == size[0] * size[1] and is_row(value):
        return True
    rows = [row for row in value if isinstance(row, list | str)]
    lengths = {len(re.split("[ ,]+", row)) for row in rows if isinstance(row, str)}
    return len(rows) == size[0] and size[1] in lengths | set(map(len, rows))


def _is_steps(value: object) -> bool:
    """Whether it is a program's list of the four directions, which says nothing of gravity."""
    return isinstance(value, list) and len(value) == 4 and all(map(is_row, value))


def _is_a_place(item: object) -> bool:
    return isinstance(item, dict) and any(names <= item.keys() for names in _PLACES)


def _is_on_board(item: object, size: tuple[int, int]) -> bool:
    if not isinstance(item, list) or len(item) not in (2, 3):
        return False
    return all(type(number) is int and 0 <= number <= max(size) for number in item[:2])
