"""Verdicts, levels and surveys as rows for scripts and as sentences for people."""

from engine.intervals import Estimate
from engine.lianliankan.board import Board, Rules
from engine.lianliankan.difficulty import BANDS
from engine.lianliankan.findings import Survey
from engine.lianliankan.formats import write_board
from engine.lianliankan.grading import GradedLevel
from engine.lianliankan.solver import Solution
from engine.text import counted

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
            f"{solution.verdict}{_under(rules)} ({why}). "
            f"The best attempt leaves {left} of {board.tile_count} tiles."
        )
    moves = [f"{a + 1},{b + 1}-{c + 1},{d + 1}".ljust(12) for a, b, c, d in solution.moves]
    lines = [moves[first : first + _MOVES_A_LINE] for first in range(0, len(moves), _MOVES_A_LINE)]
    return "\n  ".join(
        [
            f"solvable{_under(rules)}. The moves in order, as row,column from 1:",
            *("".join(line).rstrip() for line in lines),
        ]
    )


def level_in_words(graded: GradedLevel) -> str:
    """A board under comment lines, so that the text opens again as a board."""
    level, difficulty = graded.level, graded.difficulty
    verdict = "not checked" if level.solution is None else "solvable"
    band = f", {difficulty.band}" if difficulty.band else ""
    return (
        f"# Method {level.method}, seed {level.seed}: {verdict}{_under(level.rules)}{band}\n"
        f"# Random play clears {_percent(difficulty.random_clear)}: the 95% interval of "
        f"{difficulty.plays:,} plays\n"
        f"# Neighbouring pairs: {difficulty.neighbouring_pairs}; "
        f"opening moves: {difficulty.opening_moves}; attempts: {level.work.attempts}\n"
        f"{write_board(level.board)}"
    )


def missed_band(graded: GradedLevel, band: str | None) -> str:
    """What to say if a board is only the nearest to the band that was asked for."""
    if graded.reached:
        return ""
    wanted = f"{band} board" if band in BANDS else "board of this level's band"
    rate, pairs = graded.difficulty.random_clear.value, graded.difficulty.neighbouring_pairs
    return (
        f"No {wanted} was found with these settings. This is the nearest: random play clears it "
        f"{rate:.1%} of the time, and it has {counted(pairs, 'neighbouring pair')}."
    )


def survey_in_words(found: Survey) -> str:
    recipe = found.recipe
    figures = {
        "Solvable at the first try": _percent(found.share("first_try")),
        "Solvable as delivered": _percent(found.share("solvable")),
        "Unsolvable": _percent(found.share("unsolvable")),
        "Unknown": _percent(found.share("unknown")),
        "Gave up": _percent(found.share("gave_up")),
    }
    if found.clears.total:
        figures["Random play clears"] = _percent(found.random_clear)
        figures["Neighbouring pairs"] = _mean(found.neighbouring_pairs.mean)
        figures["Opening moves"] = _mean(found.opening_moves.mean)
    for name in "attempts", "swaps", "backtracks":
        if (tally := getattr(found, name)).most > (name == "attempts"):
            figures[name.capitalize()] = _mean(tally.mean)
    figures["Time to make a board"] = f"{1000 * found.seconds / found.boards:,.2f} ms"
    heading = (
        f"{recipe.method}: {found.boards:,} sampled, {recipe.rows}×{recipe.cols} with "
        f"{recipe.kinds} kinds{_under(recipe.rules)}, with 95% intervals"
    )
    return "\n  ".join([heading, *(f"{name:<27}{figure}" for name, figure in figures.items())])


def _under(rules: Rules) -> str:
    changes = [] if rules.shift == "none" else [f"shift {rules.shift}"]
    if not rules.outside:
        changes.append("no outside")
    return f" under {' and '.join(changes)}" if changes else ""


def _percent(share: Estimate) -> str:
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def _mean(mean: Estimate) -> str:
    return f"{mean.value:,.1f} ({mean.low:,.1f} to {mean.high:,.1f})"
