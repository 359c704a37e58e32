"""What a maker must know of a dealt campaign, in words."""

from collections.abc import Sequence

from engine.lianliankan.board import Board
from engine.lianliankan.campaign.dealing import Bump, bumps, measured
from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.campaign.search import missed_targets
from engine.lianliankan.generation.grading import GradedLevel
from engine.reports.verdicts import verdict_in_words
from engine.reports.words import duration, percent

_FAULTS = {"shorter": "are shorter", "safer": "are safer", "cliff": "are far riskier"}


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
