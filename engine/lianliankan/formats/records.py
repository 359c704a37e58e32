"""Boards in JSON.

A *record* is an object with a `board`, and perhaps its `names`, rules and `solution`. Levels,
saved games and links are all records. A *document* of ours names its `format` and `version`.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from engine.inputs import InputError
from engine.lianliankan.board import SHIFTS, STANDARD_RULES, Board, Move, Moves, Rules
from engine.lianliankan.formats.brackets import is_row
from engine.lianliankan.formats.marks import ASSUMED_STONE
from engine.lianliankan.formats.names import MAX_NAME, check_name, quoted
from engine.lianliankan.formats.options import ReadOptions
from engine.lianliankan.formats.puzzle import (
    BadBoard,
    Entry,
    Puzzle,
    check_board_count,
    with_rules,
)
from engine.lianliankan.formats.rows import MAX_ROWS, TOO_LARGE, entry_of
from engine.lianliankan.moves import replay
from engine.work import Progress

Record = dict[str, Any]
Value = TypeVar("Value")

_MAX_BRACKETS = 5_000_000  # each becomes an object in memory, many times its size in the file
_MAX_OBJECTS = 500_000
_MAX_RUN = 10_000  # values in a list of rows: more than the largest board, or its solution, has
_VALUE = r"[^]{},]*+(?:\](?!\s*\])[^]{},]*+)*+,"  # up to a comma, and not past the end of a grid
_LONG_RUN = re.compile(rf"(?:\A|[{{}}]|\]\s*+\])(?:{_VALUE}){{{_MAX_RUN}}}+")
_BETWEEN_VALUES = re.compile(r"(?:[\s,]|#.*)*+")
OUR_MARKS = ReadOptions(empty=("0",), stone=("-1",), margin=False, asks=False)
_OWN_KEYS = {"board", "names", "outside", "shift", "solution", "format", "version"}


def json_values(text: str, start: int = 0) -> Iterator[Any]:
    """The JSON values that follow one another from `start`, as in a file with one on each line."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise InputError(f"The file has more than the limit of {_MAX_BRACKETS:,} rows and moves.")
    if text.count("{") > _MAX_OBJECTS:
        raise InputError(f"The file has more than the limit of {_MAX_OBJECTS:,} JSON objects.")
    if _LONG_RUN.search(text):
        raise InputError(f"{TOO_LARGE} One list holds over {_MAX_RUN:,} values.")
    decoder = json.JSONDecoder()
    while gap := _BETWEEN_VALUES.match(text, start):
        if gap.end() == len(text):
            return
        try:
            value, start = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"The JSON is broken at {place}: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise InputError("The JSON is nested too deeply, or has a huge number.") from None
        yield value


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def check_version(what: str, version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"The {what} needs a whole number as its “version”, such as 1.")
    if version > newest:
        raise InputError(
            f"The {what} is of version {version}, and this Dead Ends reads up to version "
            f"{newest}. Update Dead Ends to open it."
        )


def version_for(boards: Iterable[Board]) -> int:
    """2 if any has stones. The rest are written as version 1, which every release can open."""
    return 2 if any(board.stone_count for board in boards) else 1


def field_of(record: object, key: str, default: Value) -> Value:
    """The value under `key`, which must be of the same type as `default`, or else be left out."""
    if not isinstance(record, dict):
        raise InputError(f"A JSON object with “{key}” was expected.")
    value: Value = default if record.get(key) is None else record[key]
    if type(value) is not type(default):
        raise InputError(f"“{key}” must be a value such as {compact(default)}.")
    return value


def record_of(board: Board, rules: Rules, names: Mapping[int, str] | None = None) -> Record:
    record = {"outside": rules.outside, "shift": rules.shift, "board": board.tiles.tolist()}
    return {**record, "names": dict(names)} if names else record


def read_record(record: object) -> Puzzle:
    """The board in a record that we wrote."""
    return _puzzle(_entry_of_our_record(record))


def each_record(records: Sequence[object], progress: Progress) -> Iterator[Entry]:
    check_board_count(len(records))
    for done, record in enumerate(records):
        progress(done / len(records))
        yield _entry_of_our_record(record)


def read_rows(rows: Sequence[Any]) -> Puzzle:
    """The board in a list of rows that we wrote."""
    return _puzzle(entry_of_rows(rows, OUR_MARKS))


def entry_of_rows(rows: Sequence[Any], options: ReadOptions) -> Entry:
    """The board in a list of rows, whose cells are numbers, names or null."""
    if strays := [str(row) for row in rows if not isinstance(row, list)]:
        return BadBoard(f"A board is a list of rows, and {quoted(strays[0])} is in none of them.")
    if max([len(rows), *map(len, rows)]) > 2 * MAX_ROWS:
        return BadBoard(TOO_LARGE)
    if not all(map(is_row, rows)):
        return BadBoard("A cell must be a number, a name in quotes, or null.")
    return entry_of([["" if cell is None else str(cell) for cell in row] for row in rows], options)


def entry_of_record(record: Record, rows: Sequence[Any], options: ReadOptions) -> Entry:
    """The board in `rows`, with what the rest of anybody's record says about it.

    Under our key, `board`, -1 is a stone. Only if the record has our rules too is that certain.
    """
    has_our_key = rows is record.get("board")
    is_ours = has_our_key and "shift" in record and "outside" in record
    assumes_stones = has_our_key and not options.explains("-1")
    if assumes_stones:
        options = replace(options, stone=(*options.stone, "-1"))
    if is_ours and not options.empty:
        margin = options.margin or record.get("margin") is True
        options = replace(options, empty=("0",), margin=margin, asks=False)
    entry = entry_of_rows(rows, options)
    if assumes_stones and not is_ours and any(-1 in row for row in rows if isinstance(row, list)):
        entry = replace(entry, questions=(*entry.questions, ASSUMED_STONE))
    try:
        entry = with_rules(entry, _rules(record) if has_our_key else stated_rules(record))
        return _with_details(entry, record, has_our_key) if isinstance(entry, Puzzle) else entry
    except InputError as error:
        return BadBoard(str(error))


def read_move(value: object) -> Move:
    if not isinstance(value, list) or [type(number) for number in value] != [int] * 4:
        raise InputError("A move is four whole numbers: row, column, row, column.")
    return Move(*value)


def checked_solution(board: Board, rules: Rules, moves: object) -> Moves | None:
    """These moves, if they clear the board."""
    if not isinstance(moves, list) or 2 * len(moves) != board.tile_count:
        return None
    try:
        solution = tuple(map(read_move, moves))
        replay(board, solution, rules)
    except InputError:
        return None
    return solution


def _puzzle(entry: Entry) -> Puzzle:
    if isinstance(entry, BadBoard):
        raise InputError(entry.error)
    return entry


def _entry_of_our_record(record: object) -> Entry:
    try:
        rows = field_of(record, "board", list[Any]())
    except InputError as error:
        return BadBoard(str(error))
    assert isinstance(record, dict)
    return entry_of_record(record, rows, OUR_MARKS)


def _with_details(puzzle: Puzzle, record: Record, has_our_key: bool) -> Puzzle:
    details = {
        key: value
        for key, value in record.items()
        if key not in _OWN_KEYS and isinstance(value, str | int | float)
    }
    names, solution, notes = puzzle.names, None, puzzle.notes
    if has_our_key and all(name == str(kind) for kind, name in names.items()):
        names = _names(field_of(record, "names", {}))
    if has_our_key and record.get("solution") is not None:
        rules = puzzle.rules or STANDARD_RULES
        solution = checked_solution(puzzle.board, rules, record["solution"])
        notes += ("The file's solution doesn't clear this board.",) * (solution is None)
    return replace(puzzle, names=names, solution=solution, details=details, notes=notes)


def stated_rules(record: Record) -> Rules | None:
    """The rules in anybody's record. Another game may mean something else by our keys."""
    is_plausible = record.get("shift", "none") in SHIFTS
    return _rules(record) if is_plausible and type(record.get("outside", True)) is bool else None


def _rules(record: Record) -> Rules | None:
    if "outside" not in record and "shift" not in record:
        return None
    return Rules(field_of(record, "outside", True), field_of(record, "shift", "none")[:MAX_NAME])


def _names(names: Mapping[str, object]) -> dict[int, str]:
    for kind, name in names.items():
        if not re.fullmatch(r"[0-9]{1,10}", kind) or not isinstance(name, str):
            raise InputError('“names” must give each kind a name, as in {"1": "cat"}.')
        check_name(name)
    return {int(kind): str(name) for kind, name in names.items()}
