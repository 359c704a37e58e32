"""Level packs: one record for each level, in a JSON document or on the lines of a CSV table."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from engine.inputs import InputError
from engine.intervals import Estimate
from engine.lianliankan.difficulty.par import TimeLimits, par_seconds, time_limits
from engine.lianliankan.difficulty.risk import MAX_PLAYS, Difficulty
from engine.lianliankan.formats.puzzle import Puzzle, check_board_count
from engine.lianliankan.formats.records import (
    Record,
    check_version,
    compact,
    field_of,
    json_values,
    read_record,
    record_of,
)
from engine.work import Progress

if TYPE_CHECKING:
    from engine.lianliankan.generation.grading import GradedLevel

FORMAT = "deadends-pack"
VERSION = 1

_RATE_KEYS = ("random_clear_rate", "random_clear_rate_low", "random_clear_rate_high")
_LIMIT_KEYS = ("three_star_seconds", "two_star_seconds", "time_limit_seconds")

# The header of a pack's table, among the first lines. A spreadsheet may have changed its commas.
_HEADER = re.compile(
    r'^(?=.*\bversion\b)(?=.*\bboard\b)(?=.*\bshift\b)[\w" ]*([,;\t]).*$', re.MULTILINE | re.I
)
_HEADER_WITHIN = 4096


def difficulty_record(difficulty: Difficulty) -> Record:
    return {
        "difficulty": difficulty.band,
        "random_clear_rate": difficulty.random_clear.value,
        "random_clear_rate_low": difficulty.random_clear.low,
        "random_clear_rate_high": difficulty.random_clear.high,
        "random_plays": difficulty.plays,
        "neighbouring_pairs": difficulty.neighbouring_pairs,
        "opening_moves": difficulty.opening_moves,
        "par_seconds": difficulty.par_seconds,
    }


def level_record(graded: "GradedLevel") -> Record:
    """A level as plain values, with the keys of a pack and of `deadends generate --json`."""
    level, difficulty = graded.level, graded.difficulty
    limits = time_limits(difficulty.par_seconds or par_seconds(level.board, level.rules))
    return {
        "method": level.method,
        "seed": level.seed,
        "attempts": level.work.attempts,
        "verdict": difficulty.verdict if level.solution is None else "solvable",
        **difficulty_record(difficulty),
        **dict(zip(_LIMIT_KEYS, limits, strict=True)),
        **record_of(level.board, level.rules),
        "solution": None if level.solution is None else [list(move) for move in level.solution],
    }


def difficulty_of(puzzle: Puzzle) -> Difficulty | None:
    """The figures that a level's file gives, if it gives them all. The first packs had no par."""
    rates = _numbers(puzzle, _RATE_KEYS, most=1)
    counts = _numbers(puzzle, ("random_plays", "neighbouring_pairs", "opening_moves"))
    if rates is None or counts is None:
        return None
    plays, neighbouring_pairs, opening_moves = map(int, counts)
    (par,) = _numbers(puzzle, ("par_seconds",)) or (None,)
    return Difficulty(Estimate(*rates), plays, neighbouring_pairs, opening_moves, par)


def limits_of(puzzle: Puzzle) -> TimeLimits | None:
    """The star times and the time limit that a level's file gives, if it gives them all."""
    seconds = _numbers(puzzle, _LIMIT_KEYS)
    return TimeLimits(*map(math.ceil, seconds)) if seconds and all(seconds) else None


def _numbers(puzzle: Puzzle, keys: Sequence[str], most: float = MAX_PLAYS) -> list[float] | None:
    values = [puzzle.details.get(key) for key in keys]
    numbers = [value for value in values if isinstance(value, int | float) and 0 <= value <= most]
    return numbers if len(numbers) == len(keys) else None


def write_pack_json(levels: Sequence["GradedLevel"]) -> str:
    lines = ",\n".join(map(compact, _numbered(levels)))
    return f'{{"format":"{FORMAT}","version":{VERSION},"levels":[\n{lines}\n]}}\n'


def write_pack_csv(levels: Sequence["GradedLevel"]) -> str:
    """One level on a line. The board and the solution are cells of JSON."""
    records = [{"version": VERSION, **record} for record in _numbered(levels)]
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerows(records[:1])
    writer.writerows([_written(value) for value in record.values()] for record in records)
    return table.getvalue()


def read_pack(document: Record, progress: Progress) -> list[Puzzle]:
    check_version("level pack", document.get("version"), VERSION)
    levels = field_of(document, "levels", list[Any]())
    return _read_levels(levels, len(levels), progress)


def is_pack_table(text: str) -> bool:
    return _HEADER.search(text, 0, _HEADER_WITHIN) is not None


def read_pack_table(text: str, progress: Progress) -> list[Puzzle]:
    header = _HEADER.search(text, 0, _HEADER_WITHIN)
    assert header
    lines = io.StringIO(text[header.start() :])
    rows = csv.reader(lines, delimiter=header[1], skipinitialspace=True)
    try:
        return _read_levels(_records(rows), text.count("\n"), progress)
    except csv.Error as error:
        raise InputError(f"The level pack's CSV is broken: {error}.") from None


def _numbered(levels: Sequence["GradedLevel"]) -> list[Record]:
    return [{"level": number, **level_record(level)} for number, level in enumerate(levels, 1)]


def _written(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else compact(value)


def _records(rows: Iterator[list[str]]) -> Iterator[Record]:
    keys = [key.strip().lower() for key in next(rows)]
    for row in rows:
        if any(cell.strip() for cell in row) and not row[0].startswith("#"):
            cells = zip(keys, map(str.strip, row), strict=False)
            record = {key: _value(cell) for key, cell in cells if key and cell}
            check_version("level pack", record.get("version"), VERSION)
            yield record


def _value(cell: str) -> object:
    """What `_written` wrote, also after a spreadsheet made it TRUE, or 0,5 or 1.0."""
    if cell.startswith("["):
        return next(json_values(cell))
    if re.fullmatch(r"[0-9]{1,18}([.,]0+)?", cell):
        return int(re.split("[.,]", cell)[0])
    if re.fullmatch(r"[0-9]*[.,]?[0-9]{1,30}([eE][-+]?[0-9]+)?", cell[:60]):
        return float(cell[:60].replace(",", "."))
    return {"true": True, "false": False}.get(cell.lower(), cell.lower())


def _read_levels(records: Iterable[object], at_most: int, progress: Progress) -> list[Puzzle]:
    puzzles = []
    for number, record in enumerate(records, 1):
        check_board_count(number)
        progress(number / at_most)
        try:
            puzzles.append(read_record(record))
        except InputError as error:
            raise InputError(f"Level {number}: {error}") from None
    if not puzzles:
        raise InputError("The level pack has no levels.")
    return puzzles
