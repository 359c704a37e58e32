"""Our own boards in JSON, and the code in a link.

A *record* is an object with a `board`, and perhaps its `names`, rules and `solution`. Levels,
saved games and links are all records. A *document* is a file that names its `format` and `version`.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from engine.codes import from_code, to_code
from engine.inputs import MEGABYTE, InputError
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Moves, Rules
from engine.lianliankan.formats.marks import MAX_NAME, TOO_LARGE, check_name, entry_of
from engine.lianliankan.formats.puzzle import BadBoard, Entry, Puzzle, amended
from engine.lianliankan.formats.questions import DEFAULT_OPTIONS, ReadOptions
from engine.lianliankan.moves import replay

JsonObject = dict[str, Any]
Schema = TypeVar("Schema")

LINK_VERSION = 2
"""Version 2 has stones."""

_MAX_BRACKETS = 5_000_000  # each becomes an object in memory, many times its size in the file
_MAX_OBJECTS = 500_000
_MAX_RUN = 10_000  # values in a list of rows: more than the largest board, or its solution, has
_VALUE = r"[^]{},]*+(?:\](?!\s*\])[^]{},]*+)*+,"  # up to a comma, and not past the end of a grid
_LONG_RUN = re.compile(rf"(?:\A|[{{}}]|\]\s*+\])(?:{_VALUE}){{{_MAX_RUN}}}+")
_BETWEEN_VALUES = re.compile(r"(?:[\s,]|#.*)*+")
_PLAIN_WORDS = {
    r"Expected `int[^`]*`": "a whole number",
    r"Expected `str[^`]*`": "text",
    r"Expected `bool[^`]*`": "true or false",
    r"Expected `array[^`]*`": "a list",
    r"Expected `object[^`]*`": "an object",
    r"Expected `date[^`]*`|Invalid RFC3339 encoded date": "a date such as 2026-01-31",
    r"Invalid enum value .*| matching regex .*": "as Dead Ends writes it",
    r", got .*": "",
    " >= ": " of at least ",
    " <= ": " of at most ",
    "of length of": "with a length of",
}
_DAMAGED_LINK = "The link's board is cut short or damaged. Copy the whole link again."


class _BoardRecord(msgspec.Struct):
    board: list[list[int | str | None]]
    outside: bool | None = None
    shift: str | None = None
    margin: bool = False
    names: dict[int, str] = {}
    solution: Any = None


def json_values(text: str, start: int = 0) -> Iterator[Any]:
    """The JSON values that follow one another from `start`, as in a file with one on each line."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise InputError(f"The file has more than the limit of {_MAX_BRACKETS:,} rows and moves.")
    if text.count("{") > _MAX_OBJECTS:
        raise InputError(f"The file has more than the limit of {_MAX_OBJECTS:,} JSON objects.")
    if _LONG_RUN.search(text):
        raise InputError(f"{TOO_LARGE} One list holds over {_MAX_RUN:,} values.")
    decoder = json.JSONDecoder()
    while (gap := _BETWEEN_VALUES.match(text, start)) and gap.end() < len(text):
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


def checked(value: object, schema: type[Schema], what: str) -> Schema:
    """A JSON value as the `schema`. A refusal names the key and the item, counted from 1."""
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if item is not None}
    try:
        return msgspec.convert(value, schema, str_keys=True)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", path)
    place = ", ".join(f"“{key}”" if key else f"item {int(index) + 1}" for key, index in steps)
    subject = f"In the {what}, {place}" if place else f"The {what}"
    if missing := re.match("Object missing required field `(.*)`", fault):
        raise InputError(f"{subject} needs “{missing[1]}”.")
    for pattern, words in _PLAIN_WORDS.items():
        fault = re.sub(pattern, f" {words}" if "regex" in pattern else words, fault)
    raise InputError(f"{subject} must be {' '.join(fault.split())}.")


def check_version(what: str, version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"The {what} needs a whole number as its “version”, such as 1.")
    if version > newest:
        raise InputError(
            f"The {what} is of version {version}, and this Dead Ends reads up to version "
            f"{newest}. Update Dead Ends to open it."
        )


def record_of(board: Board, rules: Rules, names: Mapping[int, str] | None = None) -> JsonObject:
    record = {"outside": rules.outside, "shift": rules.shift, "board": board.tiles.tolist()}
    return {**record, "names": dict(names)} if names else record


def read_record(record: object) -> Puzzle:
    """The board in a record that we wrote. A fault raises `InputError`."""
    entry = entry_of_record(record, DEFAULT_OPTIONS)
    if isinstance(entry, BadBoard):
        raise InputError(entry.error)
    return entry


def entry_of_record(record: Any, options: ReadOptions) -> Entry:
    """The board in a record of ours, in which 0 is empty and -1 a stone unless the user objects."""
    try:
        own, rules = checked(record, _BoardRecord, "board's record"), None
        if own.outside is not None or own.shift is not None:
            rules = Rules(own.outside is not False, (own.shift or "none")[:MAX_NAME])
        for name in own.names.values():
            check_name(name)
    except InputError as error:
        return BadBoard(str(error))
    options = _with_our_marks(options, own.margin)
    entry = entry_of(own.board, options)
    if isinstance(entry, BadBoard):
        return amended(replace(entry, questions=()), rules=rules)
    solution = checked_solution(entry.board, rules or STANDARD_RULES, own.solution)
    notes = entry.notes if options.margin else ()  # a ring in our own board is part of it
    notes += ("The file's solution doesn't clear this board.",) * bool(
        own.solution and not solution
    )
    is_numbered = all(name == str(kind) for kind, name in entry.names.items())
    names = own.names if is_numbered else entry.names
    details = details_in(record)
    return Puzzle(
        entry.board, names, rules, solution, details, notes, entry.margin, (), entry.marks
    )


def details_in(record: JsonObject) -> dict[str, str | float]:
    """A level's plain values, other than those of its board."""
    plain = (pair for pair in record.items() if isinstance(pair[1], str | int | float))
    return {
        key: value for key, value in plain if key not in ("outside", "shift", "format", "version")
    }


@lru_cache(maxsize=4)
def _with_our_marks(options: ReadOptions, margin: bool) -> ReadOptions:
    stones = (*options.stone, *["-1"] * (not options.explains("-1")))
    return replace(options, stone=stones, margin=margin or options.margin)


def checked_solution(board: Board, rules: Rules, moves: object) -> Moves | None:
    """These moves, if they clear the board."""
    if not isinstance(moves, Sequence) or 2 * len(moves) != board.tile_count:
        return None
    try:
        solution = checked(moves, tuple[Move, ...], "solution")
        replay(board, solution, rules)
    except InputError:
        return None
    return solution


def write_code(
    board: Board, rules: Rules = STANDARD_RULES, names: Mapping[int, str] | None = None
) -> str:
    """The value of `board` in a link: a version, a dot, and the board's record as a code.

    It holds the board itself and no seed, so it opens the same whatever becomes of the generators.
    """
    return f"{LINK_VERSION}.{to_code(compact(record_of(board, rules, names)).encode())}"


def read_code(code: str) -> Puzzle:
    """The board in a link. A code that is cut short, damaged or too new raises `InputError`."""
    parts = re.fullmatch(r"([0-9]{1,6})\.(.*)", code.strip())
    if parts is None:
        raise InputError(_DAMAGED_LINK)
    check_version("link", int(parts[1]), LINK_VERSION)
    text = from_code(parts[2], MEGABYTE, _DAMAGED_LINK).decode(errors="replace")
    return read_record(next(json_values(text), None))
