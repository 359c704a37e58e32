"""Level packs: one record for each level, in a JSON document or on the lines of a CSV table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.inputs import InputError
from engine.intervals import Estimate
from engine.lianliankan.difficulty.par import TimeLimits, par_seconds, scaled, time_limits
from engine.lianliankan.difficulty.risk import MAX_PLAYS, Difficulty
from engine.lianliankan.formats.puzzle import Puzzle, check_board_count
from engine.lianliankan.formats.records import (
    Record,
    check_version,
    compact,
    field_of,
    json_values,
    record_of,
    version_for,
)
from engine.lianliankan.formats.spreadsheet import Table, find_table, write_table

if TYPE_CHECKING:
    from engine.lianliankan.generation.grading import GradedLevel

FORMAT = "deadends-pack"
VERSION = 2
"""Version 2 has stones. A pack without any is still written as version 1."""

_RATE_KEYS = ("random_clear_rate", "random_clear_rate_low", "random_clear_rate_high")
_FRACTION_KEYS = (*_RATE_KEYS, "par_seconds", "par_scale")
_LIMIT_KEYS = ("three_star_seconds", "two_star_seconds", "time_limit_seconds")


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


def level_record(graded: "GradedLevel", par_scale: float = 1.0) -> Record:
    """A level as plain values, with the keys of a pack and of `deadends generate --json`."""
    level = graded.level
    return {
        **level_figures(graded, par_scale),
        **record_of(level.board, level.rules),
        "solution": None if level.solution is None else [list(move) for move in level.solution],
    }


def level_figures(graded: "GradedLevel", par_scale: float) -> Record:
    level = graded.level
    par = scaled(graded.difficulty.par_seconds or par_seconds(level.board, level.rules), par_scale)
    difficulty = replace(graded.difficulty, par_seconds=par)
    return {
        "method": level.method,
        "seed": level.seed,
        "attempts": level.work.attempts,
        "verdict": difficulty.verdict if level.solution is None else "solvable",
        **difficulty_record(difficulty),
        "par_scale": par_scale,
        **dict(zip(_LIMIT_KEYS, time_limits(par), strict=True)),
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


def write_pack_json(levels: Sequence["GradedLevel"], *, par_scale: float = 1.0) -> str:
    """A level pack as JSON, with each level's rules, board, solution, figures and times.

    Args:
        levels: From `deal_campaign` or `level_pack`.
        par_scale: Your players' time as a multiple of the model's. It scales par, the star times
            and the time limit.

    Returns:
        The text of the file, which `read_boards` opens again.

    Raises:
        InputError: If the scale is not from 0.1 to 10.
    """
    lines = ",\n".join(map(compact, _numbered(levels, par_scale)))
    return f'{{"format":"{FORMAT}","version":{_version_for(levels)},"levels":[\n{lines}\n]}}\n'


def write_pack_csv(levels: Sequence["GradedLevel"], *, par_scale: float = 1.0) -> str:
    """A level pack as CSV, with a level on each line. The board and solution are cells of JSON.

    Args:
        levels: From `deal_campaign` or `level_pack`.
        par_scale: Your players' time as a multiple of the model's. It scales par, the star times
            and the time limit.

    Returns:
        The text of the file, which `read_boards` opens again.

    Raises:
        InputError: If the scale is not from 0.1 to 10.
    """
    version = _version_for(levels)
    return write_table([{"version": version, **record} for record in _numbered(levels, par_scale)])


def pack_records(document: Record) -> list[Any]:
    check_version("level pack", document.get("version"), VERSION)
    return _some(field_of(document, "levels", list[Any]()))


def is_pack_table(text: str) -> bool:
    return _pack_table(text) is not None


def table_records(text: str) -> list[Record]:
    table, records = _pack_table(text), list[Record]()
    assert table, "the text is a pack's table"
    for line, cells in table.rows():
        records.append({column: _value(table, column, cell) for column, cell in cells.items()})
        check_board_count(len(records))
        try:
            check_version("level pack", records[-1].get("version"), VERSION)
        except InputError as error:
            raise InputError(f"Line {line}: {error}") from None
    return _some(records)


def _pack_table(text: str) -> Table | None:
    def is_header(names: set[str]) -> bool:
        """A maker may have removed some columns. A plan has these too, and a size."""
        others = names & {"version", "level", "outside", "shift", "solution"}
        return "board" in names and len(others) > 1 and "size" not in names

    return find_table(text, is_header)


def _some(records: list[Any]) -> list[Any]:
    if not records:
        raise InputError("The level pack has no levels.")
    return records


def _version_for(levels: Sequence["GradedLevel"]) -> int:
    return version_for(graded.level.board for graded in levels)


def _numbered(levels: Sequence["GradedLevel"], par_scale: float) -> list[Record]:
    records = (level_record(graded, par_scale) for graded in levels)
    return [{"level": number, **record} for number, record in enumerate(records, 1)]


def _value(table: Table, column: str, cell: str) -> object:
    """What `write_table` wrote, also after a spreadsheet made it TRUE, 0,5 or 1,000."""
    if cell.startswith("["):
        return next(json_values(cell))
    try:
        number = table.number(cell, is_whole=column not in _FRACTION_KEYS)
    except InputError:
        return {"true": True, "false": False}.get(cell.lower(), cell.lower())
    return int(number) if number.is_integer() and column not in _FRACTION_KEYS else number
