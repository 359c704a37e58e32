"""Level packs: a record for each level, in a JSON document or on the lines of a CSV table.

A level is a `GradedLevel` as it is dealt, and a `Puzzle` as a file gives it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.inputs import MAX_SEED, InputError
from engine.intervals import Estimate
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.campaign.level_packs import decided
from engine.lianliankan.difficulty import par
from engine.lianliankan.difficulty.risk import MAX_PLAYS, Difficulty, measure_difficulty
from engine.lianliankan.formats import records
from engine.lianliankan.formats.puzzle import Entry, Puzzle, check_board_count
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.records import JsonObject
from engine.lianliankan.formats.tables import Table, column_name, read_csv, write_table
from engine.lianliankan.generation.generate import Level
from engine.lianliankan.generation.grading import GradedLevel
from engine.lianliankan.generation.job import Work
from engine.lianliankan.generation.methods import METHODS
from engine.work import Progress, silent

FORMAT = "deadends-pack"
VERSION = 2
"""Version 2 has stones."""

_RATE_KEYS = ("random_clear_rate", "random_clear_rate_low", "random_clear_rate_high")
_FRACTION_KEYS = (*_RATE_KEYS, "par_seconds", "par_scale")
_LIMIT_KEYS = ("three_star_seconds", "two_star_seconds", "time_limit_seconds")
_METHODS = (*METHODS, "graded", "campaign", "hand")
_CSV_KEYS = {"version", "level", "outside", "shift", "solution"}


def difficulty_record(difficulty: Difficulty) -> JsonObject:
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


def level_record(graded: GradedLevel, par_scale: float = 1.0) -> JsonObject:
    """A level as plain values, with the keys of a pack and of `deadends generate --json`."""
    level = graded.level
    seconds = graded.difficulty.par_seconds or par.par_seconds(level.board, level.rules)
    difficulty = replace(graded.difficulty, par_seconds=(seconds := par.scaled(seconds, par_scale)))
    limits = par.time_limits(seconds)
    if graded.time_limit_seconds:
        own = math.ceil(graded.time_limit_seconds)
        limits = par.TimeLimits(min(limits.three_stars, own), min(limits.two_stars, own), own)
    return {
        "method": level.method,
        "seed": level.seed,
        "attempts": level.work.attempts,
        "verdict": difficulty.verdict if level.solution is None else "solvable",
        **difficulty_record(difficulty),
        "par_scale": par_scale,
        **dict(zip(_LIMIT_KEYS, limits, strict=True)),
        **records.record_of(level.board, level.rules),
        "solution": None if level.solution is None else [list(move) for move in level.solution],
    }


def difficulty_of(puzzle: Puzzle) -> Difficulty | None:
    """The figures that a level's file gives, if it gives them all. The first packs had no par."""
    rates = _numbers(puzzle, _RATE_KEYS, most=1)
    counts = _numbers(puzzle, ("random_plays", "neighbouring_pairs", "opening_moves"))
    if not rates or not counts:
        return None
    plays, neighbouring_pairs, opening_moves = map(int, counts)
    (seconds,) = _numbers(puzzle, ["par_seconds"]) or (None,)
    return Difficulty(Estimate(*rates), plays, neighbouring_pairs, opening_moves, seconds)


def limits_of(puzzle: Puzzle) -> par.TimeLimits | None:
    """The star times and the time limit that a level's file gives, if it gives them all."""
    seconds = _numbers(puzzle, _LIMIT_KEYS)
    return par.TimeLimits(*map(math.ceil, seconds)) if seconds and all(seconds) else None


def _numbers(puzzle: Puzzle, keys: Sequence[str], most: float = MAX_PLAYS) -> list[float]:
    """The level's values under all of these keys, or else none."""
    values = [puzzle.details.get(key) for key in keys]
    numbers = [value for value in values if isinstance(value, int | float) and 0 <= value <= most]
    return numbers if len(numbers) == len(keys) else []


def write_pack_json(levels: Sequence[GradedLevel], *, par_scale: float = 1.0) -> str:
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
    lines = ",\n".join(map(records.compact, _numbered(levels, par_scale)))
    return f'{{"format":"{FORMAT}","version":{VERSION},"levels":[\n{lines}\n]}}\n'


def write_pack_csv(levels: Sequence[GradedLevel], *, par_scale: float = 1.0) -> str:
    """Like `write_pack_json`, with a level on each line. Its board and solution are JSON cells."""
    return write_table([{"version": VERSION, **record} for record in _numbered(levels, par_scale)])


def is_pack_header(names: set[str]) -> bool:
    """Whether these are a pack's columns, of which a maker may have removed some."""
    is_plan = "size" in names
    return bool(names & {"board", "solution"}) and len(names & _CSV_KEYS) > 1 and not is_plan


def read_pack_json(
    document: JsonObject, options: ReadOptions, progress: Progress
) -> Iterator[Entry]:
    records.check_version("level pack", document.get("version"), VERSION)
    levels = records.checked(document.get("levels", []), list[Any], "list of levels")
    return _entries(levels, options, progress)


def read_pack_csv(text: str, options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    table, rows = read_csv(text, is_pack_header), list[JsonObject]()
    for place, cells in table.rows:
        named = zip(map(column_name, table.headers), cells, strict=True)
        rows.append({name: _value(table, name, cell) for name, cell in named if name and cell})
        try:
            records.check_version("level pack", rows[-1].get("version"), VERSION)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return _entries(rows, options, progress)


def puzzle_of_level(graded: GradedLevel, par_scale: float = 1.0) -> Puzzle:
    level, details = graded.level, records.details_in(level_record(graded, par_scale))
    return Puzzle(level.board, rules=level.rules, solution=level.solution, details=details)


def graded_level_of(puzzle: Puzzle, progress: Progress = silent) -> GradedLevel:
    """The level with the file's own figures, and par unscaled. What it lacks is worked out."""
    board, rules = puzzle.board, puzzle.rules or STANDARD_RULES
    seed, attempts = (int(sum(_numbers(puzzle, [key], MAX_SEED))) for key in ("seed", "attempts"))
    method = next((name for name in _METHODS if name == puzzle.details.get("method")), "hand")
    level = Level(board, rules, method, seed, puzzle.solution, Work(attempts))
    if difficulty := difficulty_of(puzzle):
        seconds = (difficulty.par_seconds or 0) / par_scale_of(puzzle)
        difficulty = replace(difficulty, par_seconds=seconds or par.par_seconds(board, rules))
    difficulty = difficulty or measure_difficulty(board, rules, seed, progress=progress)
    return decided(GradedLevel(level, difficulty, time_limit_seconds=_own_limit(puzzle)), progress)


def _own_limit(puzzle: Puzzle) -> float | None:
    """The file's time limit, unless it only follows from the file's par."""
    seconds, limit = _numbers(puzzle, ["par_seconds", "time_limit_seconds"]) or (0, None)
    return None if limit == par.time_limits(seconds).limit else limit


def played_by(puzzle: Puzzle, rules: Rules) -> Puzzle:
    """The puzzle with these rules, unless it has its own."""
    if puzzle.rules:
        return puzzle
    return replace(puzzle, rules=rules, solution=puzzle.solution_under(rules))


def par_scale_of(puzzle: Puzzle) -> float:
    (scale,) = _numbers(puzzle, ["par_scale"], par.MAX_SCALE) or [1.0]
    return scale if scale >= par.MIN_SCALE else 1.0


def _entries(levels: Sequence[object], options: ReadOptions, progress: Progress) -> Iterator[Entry]:
    if not levels:
        raise InputError("The level pack has no levels.")
    check_board_count(len(levels))
    for done, record in enumerate(levels):
        progress(done / len(levels))
        yield records.entry_of_record(record, options)


def _numbered(levels: Sequence[GradedLevel], par_scale: float) -> list[JsonObject]:
    plain = (level_record(graded, par_scale) for graded in levels)
    return [{"level": number, **record} for number, record in enumerate(plain, 1)]


def _value(table: Table, column: str, cell: str) -> object:
    """The value that `write_table` wrote, also after a spreadsheet made it TRUE, 0,5 or 1,000."""
    if cell.startswith("["):
        return next(records.json_values(cell))
    try:
        number = table.number(cell, is_whole=column not in _FRACTION_KEYS)
    except InputError:
        return {"true": True, "false": False}.get(cell.lower(), cell.lower())
    return int(number) if number.is_integer() and column not in _FRACTION_KEYS else number
