"""Levels and campaigns that were made, in words."""

from collections.abc import Sequence

from engine.lianliankan.board import Board
from engine.lianliankan.campaign.dealing import Bump, bumps, measured, missed_targets
from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats.text import write_board
from engine.lianliankan.generation.generate import RECTANGLE, Recipe
from engine.lianliankan.generation.grading import GradedLevel
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.shapes import SHAPES
from engine.reports.boards import RISK_WORDS, difficulty_in_words, rules_in_words
from engine.reports.verdicts import verdict_in_words
from engine.reports.words import duration, percent, share_with_interval
from engine.text import counted

METHOD_LABELS = {name: method.title for name, method in METHOD_TABLE.items()}
SHAPE_LABELS = {name: name.capitalize() for name in SHAPES}
_FAULTS = {"shorter": "are shorter", "safer": "are safer", "cliff": "are far riskier"}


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


# What a maker must know of a dealt campaign


def faults_by_level(plan: Sequence[PlannedLevel], levels: Sequence[GradedLevel]) -> dict[int, str]:
    """By each level's number from 1: no solution, a board that came before, or a missed target."""
    faults, first_with = {}, dict[Board, int]()
    for number, (planned, graded) in enumerate(zip(plan, levels, strict=True), 1):
        first = first_with.setdefault(graded.level.board, number)
        if graded.level.solution is None:
            faults[number] = verdict_in_words(graded.difficulty.verdict or "unknown")
        elif first != number:
            faults[number] = f"It is the same board as level {first}. Give it another seed."
        elif not graded.reached:
            faults[number] = _misses_in_words(planned, graded)
    return faults


def bumps_in_words(levels: Sequence[GradedLevel]) -> list[str]:
    return list(map(_bump_in_words, bumps(measured(levels))))


def _misses_in_words(planned: PlannedLevel, graded: GradedLevel) -> str:
    difficulty = graded.difficulty
    missed, parts = missed_targets(planned, difficulty), []
    if not missed:
        return "It is only the nearest board that was found to its band of risk."
    if "clear_rate" in missed:
        found, aim = percent(difficulty.random_clear.value), percent(planned.clear_rate or 0)
        parts.append(f"its clear rate is {found}, not {aim}")
    if "par_seconds" in missed:
        found, aim = duration(difficulty.par_seconds or 0), duration(planned.par_seconds or 0)
        parts.append(f"its par is {found}, not {aim}")
    advice = "" if planned.board else " Change its size or kinds, or empty the target."
    return f"It is off target, since {', and '.join(parts)}.{advice}"


def _bump_in_words(bump: Bump) -> str:
    before, after = bump.before, bump.after
    if bump.fault == "shorter":
        figures = f"mean par {duration(after.par_seconds)} after {duration(before.par_seconds)}"
    else:
        figures = f"mean clear rate {percent(after.clear_rate)} after {percent(before.clear_rate)}"
    return f"The levels from {after.first} on {_FAULTS[bump.fault]} than the ten before: {figures}."
