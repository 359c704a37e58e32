"""Verdicts on the boards of a file, as rows for scripts and as sentences for people."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.lianliankan.board import EMPTY, STONE, Board, Rules, Tiles
from engine.lianliankan.core.replay import MoveArray
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import Difficulty, measure_difficulty
from engine.lianliankan.formats.packs import difficulty_of, difficulty_record
from engine.lianliankan.formats.puzzle import BadBoard, Puzzle, all_notes
from engine.lianliankan.screenshot import CAVEAT
from engine.lianliankan.solver.batches import Outcome
from engine.lianliankan.solver.decide import Verdict
from engine.reports.boards import rules_in_words, share_in_words
from engine.reports.difficulty import difficulty_in_words

INVALID = "invalid"
"""The verdict on a board that can't be played."""

_MOVES_A_LINE = 6
_MARKS = {EMPTY: ".", STONE: "■"}


class Answer(NamedTuple):
    """A board, the rules under which it was searched, and what was found."""

    puzzle: Puzzle
    rules: Rules
    outcome: Outcome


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
        "notes": all_notes(puzzle),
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
        "notes": all_notes(bad),
    }


def solution_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """The verdict, the board as it was read, and the moves that clear it."""
    lines = [_verdict_in_words(puzzle, rules, outcome), "The board as read:"]
    lines.append(_drawing(_tiles_as_filed(puzzle), puzzle.names))
    if outcome.verdict == Verdict.SOLVABLE and len(outcome.moves):
        moves = list(map(_move_in_words, *_moves_as_filed(puzzle, outcome).T.tolist()))
        lines.append("The moves in order, as row,column from 1:")
        for first in range(0, len(moves), _MOVES_A_LINE):
            lines.append("  " + "".join(moves[first : first + _MOVES_A_LINE]).rstrip())
    return "\n  ".join(lines)


def check_row(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> dict[str, object]:
    """The keys of `check --json`: those of `solve`, and the board's difficulty."""
    difficulty = _difficulty(puzzle, rules, outcome)
    return solution_row(puzzle, rules, outcome) | difficulty_record(difficulty)


def check_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """One line: the verdict and, for a board that can be cleared, its difficulty."""
    verdict = _verdict_in_words(puzzle, rules, outcome)
    if outcome.verdict != Verdict.SOLVABLE:
        return verdict
    difficulty = _difficulty(puzzle, rules, outcome)
    return (
        f"{verdict} {difficulty_in_words(difficulty)}. "
        f"Random play clears {share_in_words(difficulty.random_clear)}."
    )


def _difficulty(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> Difficulty:
    """A level keeps its own figures, as long as its own solution shows that it is unchanged."""
    own = difficulty_of(puzzle) if puzzle.solution_under(rules) else None
    if own is None:
        return measure_difficulty(puzzle.board, rules, verdict=outcome.verdict)
    return replace(own, par_seconds=own.par_seconds or par_seconds(puzzle.board, rules))


def _verdict_in_words(puzzle: Puzzle, rules: Rules, outcome: Outcome) -> str:
    """A sentence or two, which say so if the board was read from a picture."""
    words = f"{outcome.verdict}{rules_in_words(rules)}{_failure(puzzle.board, outcome)}."
    return f"{words} {CAVEAT}" if CAVEAT in puzzle.notes else words


def _failure(board: Board, outcome: Outcome) -> str:
    if outcome.verdict == Verdict.SOLVABLE:
        return ""
    is_proved = outcome.verdict == Verdict.UNSOLVABLE
    why = "proved" if is_proved else "the search ran out of budget or time"
    tiles = board.tile_count
    return f" ({why}). The best attempt leaves {tiles - 2 * len(outcome.moves)} of {tiles} tiles"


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
def _move_in_words(row: int, col: int, other_row: int, other_col: int) -> str:
    return f"{row + 1},{col + 1}-{other_row + 1},{other_col + 1}".ljust(len("60,60-60,60 "))
