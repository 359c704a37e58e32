"""Boards in JSON.

A *record* is an object with a `board`, and perhaps its `names`, rules and `solution`. Levels,
saved games and links are all records. A *document* of ours names its `format` and `version`.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from engine.inputs import InputError
from engine.lianliankan.board import MAX_SIDE, STANDARD_RULES, Board, Move, Rules
from engine.lianliankan.formats.puzzle import MAX_NAME, Puzzle, check_name, puzzle_of
from engine.lianliankan.moves import replay

Record = dict[str, Any]
Value = TypeVar("Value")

_MAX_BRACKETS = 5_000_000  # each becomes an object in memory, many times its size in the file
_BETWEEN_VALUES = re.compile(r"(?:[\s,]|#.*)*+")
_OWN_KEYS = {"board", "names", "outside", "shift", "solution", "format", "version"}


def json_values(text: str, start: int = 0) -> Iterator[Any]:
    """The JSON values that follow one another from `start`, as in a file with one on each line."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise InputError(f"The file has more than the limit of {_MAX_BRACKETS:,} rows and moves.")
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
    puzzle = read_rows(field_of(record, "board", list[Any]()))
    assert isinstance(record, dict)
    if all(type(cell) is int for row in record["board"] for cell in row):
        puzzle = replace(puzzle, names=_names(field_of(record, "names", {})))
    details = {
        key: value
        for key, value in record.items()
        if key not in _OWN_KEYS and isinstance(value, str | int | float)
    }
    puzzle = replace(puzzle, rules=_rules(record), details=details)
    if record.get("solution") is None:
        return puzzle
    solution = checked_solution(puzzle.board, puzzle.rules or STANDARD_RULES, record["solution"])
    notes = () if solution is not None else ("The file's solution doesn't clear this board.",)
    return replace(puzzle, solution=solution, notes=(*puzzle.notes, *notes))


def read_rows(rows: Sequence[Any]) -> Puzzle:
    """The board in a JSON list of rows, whose cells are numbers, names or null."""
    if not all(isinstance(row, list) for row in rows):
        raise InputError("A board in JSON is a list of rows, such as [[1, 2], [2, 1]].")
    if len(rows) > MAX_SIDE or any(len(row) > 2 * MAX_SIDE for row in rows):
        raise InputError(f"The board is larger than the limit of {MAX_SIDE}×{MAX_SIDE}.")
    return puzzle_of([[_cell(value) for value in row] for row in rows])


def read_move(value: object) -> Move:
    if not isinstance(value, list) or [type(number) for number in value] != [int] * 4:
        raise InputError("A move is four whole numbers: row, column, row, column.")
    return Move(*value)


def checked_solution(board: Board, rules: Rules, moves: object) -> tuple[Move, ...] | None:
    """These moves, if they clear the board."""
    if not isinstance(moves, list) or 2 * len(moves) != board.tile_count:
        return None
    try:
        solution = tuple(map(read_move, moves))
        replay(board, solution, rules)
    except InputError:
        return None
    return solution


def _cell(value: object) -> str:
    if value is None:
        return ""
    if type(value) not in (str, int, float):
        raise InputError("A cell in JSON must be a number, a name in quotes, or null.")
    return str(value)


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
