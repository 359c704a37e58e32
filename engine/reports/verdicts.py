"""Verdicts, as rows for scripts and as sentences for people."""

from engine.lianliankan.board import Board, Rules
from engine.lianliankan.solver.decide import Solution
from engine.reports.boards import rules_in_words

_MOVES_A_LINE = 6


def solution_row(solution: Solution, rules: Rules) -> dict[str, object]:
    moves, is_solved = [list(move) for move in solution.moves], solution.verdict == "solvable"
    return {
        "verdict": solution.verdict,
        "moves": moves if is_solved else [],
        "best_attempt": None if is_solved else moves,
        "outside": rules.outside,
        "shift": rules.shift,
    }


def solution_in_words(solution: Solution, board: Board, rules: Rules) -> str:
    """Cells are counted from 1 here, as people do."""
    if solution.verdict != "solvable":
        why = (
            "proved" if solution.verdict == "unsolvable" else "the search ran out of budget or time"
        )
        left = board.tile_count - 2 * len(solution.moves)
        return (
            f"{solution.verdict}{rules_in_words(rules)} ({why}). "
            f"The best attempt leaves {left} of {board.tile_count} tiles."
        )
    moves = [f"{a + 1},{b + 1}-{c + 1},{d + 1}".ljust(12) for a, b, c, d in solution.moves]
    lines = [moves[first : first + _MOVES_A_LINE] for first in range(0, len(moves), _MOVES_A_LINE)]
    return "\n  ".join(
        [
            f"solvable{rules_in_words(rules)}. The moves in order, as row,column from 1:",
            *("".join(line).rstrip() for line in lines),
        ]
    )
