"""Levels that were made, in words."""

from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats.text import write_board
from engine.lianliankan.generation.generate import RECTANGLE, Recipe
from engine.lianliankan.generation.grading import GradedLevel
from engine.reports.boards import RISK_WORDS, difficulty_in_words, rules_in_words
from engine.reports.words import percent, share_with_interval
from engine.text import counted


def recipe_in_words(recipe: Recipe) -> str:
    """Such as "8×12 with 24 kinds" or "9×11 heart with 15 kinds and 4 stones"."""
    shape = recipe.layout if isinstance(recipe.layout, str) else "shape"
    stones = recipe.stones + recipe.outline.stone_count
    words = [f"{recipe.rows}×{recipe.cols}", shape, f"with {counted(recipe.kinds, 'kind')}"]
    if stones:
        words.append(f"and {counted(stones, 'stone')}")
    return " ".join(word for word in words if word != RECTANGLE)


def level_in_words(graded: GradedLevel) -> str:
    """A board under comment lines, so that the text opens again as a board."""
    level, difficulty = graded.level, graded.difficulty
    verdict = "solvable" if level.solution is not None else difficulty.verdict or "not checked"
    band = f"; band of risk: {difficulty.band}" if difficulty.band else ""
    return (
        f"# Method {level.method}, seed {level.seed}: "
        f"{verdict}{rules_in_words(level.rules)}\n"
        f"# {difficulty_in_words(difficulty)}\n"
        f"# Random play clears {share_with_interval(difficulty.random_clear)}: the 95% interval of "
        f"{difficulty.plays:,} plays{band}\n"
        f"# Neighbouring pairs: {difficulty.neighbouring_pairs}; "
        f"opening moves: {difficulty.opening_moves}; attempts: {level.work.attempts}\n"
        f"{write_board(level.board, rules=level.rules)}"
    )


def missed_band(graded: GradedLevel, band: str | None, *, as_risk: bool = False) -> str:
    """What to say if a board is only the nearest to the band that was asked for."""
    if graded.reached:
        return ""
    wanted = f"{band} board" if band in BANDS else "board of this level's band"
    if as_risk and band:
        wanted = f"board of {RISK_WORDS[band].lower()}"
    rate, pairs = graded.difficulty.random_clear.value, graded.difficulty.neighbouring_pairs
    return (
        f"No {wanted} was found with these settings. This is the nearest: random play clears it "
        f"{percent(rate)} of the time, and it has {counted(pairs, 'neighbouring pair')}."
    )
