"""Verdicts on boards: the one way to word them, and the rows and text of `solve` and `check`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.lianliankan.board import EMPTY, STONE, Rules, Tiles
from engine.lianliankan.core.position import MoveArray
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import Difficulty, measure_difficulty
from engine.lianliankan.formats.packs import difficulty_of, difficulty_record
from engine.lianliankan.formats.puzzle import BadBoard, Puzzle
from engine.lianliankan.screenshot import CAVEAT
from engine.lianliankan.solver.batches import Outcome
from engine.lianliankan.solver.decide import Verdict
from engine.reports.boards import difficulty_in_words, rules_in_words
from engine.reports.words import share_with_interval
from engine.text import counted

INVALID = "invalid"
"""The verdict on a board that can't be played."""

_VERDICTS = {
    Verdict.SOLVABLE: "This board can be cleared.",
    Verdict.UNSOLVABLE: "No order of moves clears this board.",
    Verdict.UNKNOWN: "The solver ran out of budget or time.",
}
_MOVES_A_LINE = 6
_BASE = 64
_PLACE_VALUES = _BASE ** np.arange(4)  # a move as one number is far quicker to look up
_MARKS = {EMPTY: ".", STONE: "■"}


def verdict_in_words(verdict: str) -> str:
    """One sentence, such as "No order of moves clears this board."."""
    return _VERDICTS[Verdict(verdict)]


def attempt_in_words(moves: int, tiles: int) -> str:
    """How far the best attempt gets, on a board of so many `tiles` that it doesn't clear."""
    if not moves:
        return "No pair can be linked, even at the start."
    left = f"{tiles - 2 * moves:,} of {tiles:,} tiles"
    return f"The best attempt makes {counted(moves, 'move')}, and leaves {left}."


def solution_row(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> dict[str, object]:
    """The keys of `solve --json`. Board and moves are arrays, numbered as in the file."""
    moves, is_solved = _moves_as_filed(puzzle, outcome), outcome.verdict == Verdict.SOLVABLE
    return {
        "verdict": outcome.verdict,
        "moves": moves if is_solved else [],
        "best_attempt": None if is_solved else moves,
        "outside": rules.outside,
        "shift": rules.shift,
        "margin": bool(puzzle.margin),
        "board": _tiles_as_filed(puzzle),
        "notes": puzzle.notes,
    }


def invalid_row(bad: BadBoard, rules: Rules) -> dict[str, object]:
    """The same keys, and `error`. There is a `board` if only its odd counts are at fault."""
    return {
        "verdict": INVALID,
        "error": bad.error,
        "moves": [],
        "best_attempt": None,
        "outside": rules.outside,
        "shift": rules.shift,
        "margin": False,
        "board": bad.sketch and bad.sketch.cells,
        "notes": bad.notes,
    }


def solution_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """The verdict, the board as it was read, and the moves that clear it."""
    lines = [_outcome_in_words(puzzle, rules, outcome), "The board as read:"]
    lines.append(_drawing(_tiles_as_filed(puzzle), puzzle.names))
    if outcome.verdict == Verdict.SOLVABLE and len(outcome.moves):
        codes = (_moves_as_filed(puzzle, outcome) @ _PLACE_VALUES).tolist()
        lines.append("The moves in order, as row,column from 1:")
        lines.append(_moves_template(len(codes)) % tuple(map(_move_in_words, codes)))
    return "\n  ".join(lines)


def check_row(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> dict[str, object]:
    """The keys of `check --json`: those of `solve`, and the board's difficulty."""
    difficulty = _difficulty(puzzle, rules, outcome)
    return solution_row(puzzle, rules, outcome) | difficulty_record(difficulty)


def check_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """One line: the verdict and, for a board that can be cleared, its difficulty."""
    verdict = _outcome_in_words(puzzle, rules, outcome)
    if outcome.verdict != Verdict.SOLVABLE:
        return verdict
    difficulty = _difficulty(puzzle, rules, outcome)
    return (
        f"{verdict} {difficulty_in_words(difficulty)}. "
        f"Random play clears {share_with_interval(difficulty.random_clear)}."
    )


def _difficulty(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> Difficulty:
    """A level keeps its own figures, as long as its own solution shows that it is unchanged."""
    own = difficulty_of(puzzle) if puzzle.solution_under(rules) else None
    if own is None:
        return measure_difficulty(puzzle.board, rules, verdict=outcome.verdict)
    return replace(own, par_seconds=own.par_seconds or par_seconds(puzzle.board, rules))


def _outcome_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """The verdict's name, why if it is a failure, and whether it rests on a picture."""
    words = [f"{outcome.verdict}{rules_in_words(rules)}."]
    if outcome.verdict != Verdict.SOLVABLE:
        attempt = attempt_in_words(len(outcome.moves), puzzle.board.tile_count)
        words += [verdict_in_words(outcome.verdict), attempt]
    return " ".join(words + [CAVEAT] * (CAVEAT in puzzle.notes))


def _tiles_as_filed(puzzle: Puzzle) -> Tiles:
    return np.pad(puzzle.board.tiles, puzzle.margin) if puzzle.margin else puzzle.board.tiles


def _moves_as_filed(puzzle: Puzzle, outcome: Outcome) -> MoveArray:
    return outcome.moves + puzzle.margin if puzzle.margin else outcome.moves


def _drawing(tiles: Tiles, names: Mapping[int, str]) -> str:
    """The rows in columns. A kind with no name is shown as its number."""
    cells, shown = tiles.ravel().tolist(), {**names, **_MARKS}
    width = max(map(len, names.values()), default=0) or len(str(max(*cells, EMPTY)))
    rows, cols = tiles.shape
    template = "\n  ".join([" " + f" %{width}s" * cols] * rows)
    return template % tuple(map(shown.get, cells, cells))


@lru_cache(maxsize=2**16)
def _move_in_words(code: int) -> str:
    return "{},{}-{},{}".format(*(code // _BASE**place % _BASE + 1 for place in range(4)))


@lru_cache(maxsize=64)
def _moves_template(count: int) -> str:
    counts = (min(count - first, _MOVES_A_LINE) for first in range(0, count, _MOVES_A_LINE))
    return "\n  ".join("  " + "%-12s" * (each - 1) + "%s" for each in counts)
