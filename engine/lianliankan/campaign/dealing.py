"""Dealing one level of a plan, or the whole campaign so that it grows harder smoothly.

From each ten levels to the next ten, mean par should not fall, and the mean clear rate should
neither rise nor drop by more than 0.3. Where they do, the curve has a *bump*.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.campaign.level_packs import decided
from engine.lianliankan.campaign.plan import DealtLevel, PlannedLevel, check_level_count
from engine.lianliankan.campaign.search import missed_targets, search_board
from engine.lianliankan.generation.generate import Level
from engine.lianliankan.generation.grading import GradedLevel, grade
from engine.lianliankan.generation.job import Work
from engine.work import Progress, map_in_order, silent

STRETCH = 10
STEEPEST_DROP = 0.3


class Point(NamedTuple):
    """One level's targets, or what was measured on its board."""

    par_seconds: float
    clear_rate: float


class Stretch(NamedTuple):
    """The means of the levels from `first` to `last`, counted from 1. The last may be short."""

    first: int
    last: int
    par_seconds: float
    clear_rate: float


class Bump(NamedTuple):
    """Two stretches between which the curve is not smooth: "shorter", "safer" or a "cliff"."""

    before: Stretch
    after: Stretch
    fault: str

    def culprit(self, points: Sequence[Point], aims: Sequence[Point]) -> int:
        """The index of the level whose miss adds most to the bump."""

        def blame(index: int) -> float:
            safer = points[index].clear_rate - aims[index].clear_rate
            shorter = aims[index].par_seconds - points[index].par_seconds
            miss = {"shorter": shorter, "safer": safer, "cliff": -safer}[self.fault]
            return -miss if index < self.before.last else miss

        return max(range(self.before.first - 1, self.after.last), key=blame)


def measured(levels: Sequence[GradedLevel]) -> list[Point]:
    figures = (graded.difficulty for graded in levels)
    return [Point(each.par_seconds or 0.0, each.random_clear.value) for each in figures]


def targets(plan: Sequence[PlannedLevel]) -> list[Point] | None:
    """None unless every level has both."""
    points = [
        Point(planned.par_seconds, planned.clear_rate)
        for planned in plan
        if planned.par_seconds is not None and planned.clear_rate is not None
    ]
    return points if len(points) == len(plan) else None


def bumps(points: Sequence[Point], margin: float = 0.0) -> list[Bump]:
    """With a `margin`, it is a bump too if par and risk rise by less than that."""
    found = []
    for before, after in pairwise(_stretches(points)):
        faults = {
            "shorter": after.par_seconds < before.par_seconds + margin,
            "safer": after.clear_rate > before.clear_rate - margin,
            "cliff": after.clear_rate < before.clear_rate - STEEPEST_DROP,
        }
        found += [Bump(before, after, fault) for fault, holds in faults.items() if holds]
    return found


def _stretches(points: Sequence[Point]) -> Iterator[Stretch]:
    for start in range(0, len(points), STRETCH):
        pars, rates = zip(*points[start : start + STRETCH], strict=True)
        yield Stretch(start + 1, start + len(pars), fmean(pars), fmean(rates))


SMOOTHING_ROUNDS = 20
_FLAT = 1e-6  # targets that rise by less than this are level, and any miss makes a bump there

Deal = Callable[[PlannedLevel], GradedLevel]
"""`deal_level`, or one of a caller's own that keeps its results."""


def deal_level(planned: PlannedLevel, *, progress: Progress = silent) -> GradedLevel:
    """Deal one level of a plan, within a fixed budget of work.

    Args:
        planned: The level's row of the plan.
        progress: Told the share of the budget that is spent.

    Returns:
        A solvable board with its solution and figures. If it is only the nearest to the targets
        that was found, `reached` is False. A row's finished `board` comes back as it is, and if
        it can't be cleared, `difficulty.verdict` says so.

    Raises:
        InputError: If stones wall in cells of the shape, so that no board on it can be cleared.

    Example:
        >>> graded = deal_level(PlannedLevel(6, 8, clear_rate=0.7))
        >>> graded.reached, round(graded.difficulty.random_clear.value, 1)
        (True, 0.7)
    """
    if planned.board is None:
        graded = search_board(planned, progress)
    else:
        level = Level(planned.board, planned.rules, "hand", planned.seed, None, Work(attempts=0))
        graded = decided(grade(level, progress=progress), lambda _: progress(1.0))
    is_reached = not missed_targets(planned, graded.difficulty)
    return DealtLevel(graded.level, graded.difficulty, is_reached, planned.time_limit_seconds)


def deal_campaign(
    plan: Sequence[PlannedLevel], *, progress: Progress = silent
) -> list[GradedLevel]:
    """Deal every level of a plan, on all cores.

    Args:
        plan: From `propose_plan` or `read_plan`, or your own rows: up to 1,000.
        progress: Told the share of the levels that are dealt.

    Returns:
        The levels in the plan's order, each as `deal_level` gives it. In a long campaign, small
        misses can add up to a bump in the curve. Then the level that is most to blame is dealt
        again, and its `level.seed` is a new one.

    Raises:
        InputError: If the plan is empty or too long, or a level can't be dealt. It names the level.

    Example:
        >>> levels = deal_campaign(propose_plan(10))
        >>> levels[0].level.board.tile_count, all(graded.reached for graded in levels)
        (16, True)
    """
    return smoothed(deal_level, plan, deal_each(deal_level, plan, progress), progress)


def deal_each(deal: Deal, plan: Sequence[PlannedLevel], progress: Progress) -> list[GradedLevel]:
    check_level_count(len(plan))
    levels: list[GradedLevel] = []
    try:
        progress(0.0)
        for graded in map_in_order(deal, plan):
            levels.append(graded)
            progress(len(levels) / len(plan))
    except InputError as error:
        raise InputError(f"Level {len(levels) + 1}: {error}") from None
    return levels


def smoothed(
    deal: Deal, plan: Sequence[PlannedLevel], dealt: Sequence[GradedLevel], progress: Progress
) -> list[GradedLevel]:
    """The levels, with those dealt again that make a bump where the plan rises smoothly."""
    rows, levels, aims = list(plan), list(dealt), targets(plan)
    if aims is None:
        return levels
    as_planned = {bump.after.first for bump in bumps(aims, margin=_FLAT)}
    hopeless = {index for index, planned in enumerate(plan) if planned.board is not None}
    for _ in range(SMOOTHING_ROUNDS):
        points = measured(levels)
        unplanned = (bump for bump in bumps(points) if bump.after.first not in as_planned)
        culprits = sorted({bump.culprit(points, aims) for bump in unplanned} - hopeless)
        if not culprits:
            break
        for index in culprits:
            rows[index] = rows[index].reseeded()
        dealt_again = map_in_order(deal, [rows[index] for index in culprits])
        for index, graded in zip(culprits, dealt_again, strict=True):
            progress(1.0)
            if graded.reached:
                levels[index] = graded
            elif not levels[index].reached:
                hopeless.add(index)
    return levels
