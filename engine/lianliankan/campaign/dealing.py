"""Dealing one level of a plan, or the whole campaign so that it grows harder smoothly.

From each ten levels to the next ten, mean par should not fall, and the mean clear rate should
neither rise nor drop by more than 0.3. Where they do, the curve has a *bump*.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from engine.inputs import MAX_SEED, InputError
from engine.jit.random import random_below, stream
from engine.lianliankan.board import Board, Moves
from engine.lianliankan.campaign.level_packs import decided
from engine.lianliankan.campaign.plan import PlannedLevel, check_level_count
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import Difficulty, risks_after, usual_plays
from engine.lianliankan.generation.dealing import swap_at_random
from engine.lianliankan.generation.generate import Level, generate
from engine.lianliankan.generation.grading import GradedLevel, grade
from engine.lianliankan.generation.job import Work
from engine.lianliankan.solver.decide import QUICK_BUDGET, Verdict, solve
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
        graded = _Search(planned, progress).run()
    else:
        level = Level(planned.board, planned.rules, "hand", planned.seed, None, Work(attempts=0))
        graded = decided(grade(level, progress=progress), lambda _: progress(1.0))
    is_reached = not missed_targets(planned, graded.difficulty)
    return GradedLevel(graded.level, graded.difficulty, is_reached, planned.time_limit_seconds)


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


# Searching for a board that meets a level's targets

RATE_TOLERANCE = 0.02
PAR_TOLERANCE = 0.04
"""A level is on target if its clear rate is within 2 points of it, and its par within 4%."""
MAX_TRIES = 1_500
MAX_EFFORT = 1.5e9
"""The budget of a level: so many boards, or so many plays × tiles², which is about their time."""
PLAYS_FOR_PAR = 40
"""As many random plays take about as long as finding par."""
FRESH_TRIES = 16
FRESH_EVERY, PEELED_EVERY = 3, 4
"""A climb starts with fresh deals alone. Then every third try is one, and the others are swaps.
Every fourth fresh deal is peeled, and the others are shuffled."""
PATIENCE = 60
"""Swaps are tried on a board until so many tries in a row have found no better one."""
GLANCES = (10, 40, 150, 400)
"""The random plays after each of which a board may be dismissed."""
SOLVER_BUDGET = QUICK_BUDGET // 20
"""A board that needs more steps is dropped, since another is sooner dealt."""


def missed_targets(planned: PlannedLevel, difficulty: Difficulty) -> list[str]:
    """Which of "clear_rate" and "par_seconds" are off target."""
    misses = {
        "clear_rate": _rate_miss(difficulty.random_clear.value, planned.clear_rate),
        "par_seconds": _par_miss(difficulty.par_seconds, planned.par_seconds),
    }
    return [target for target, miss in misses.items() if miss > 1]


def _rate_miss(rate: float, target: float | None) -> float:
    """A *miss* is counted in tolerances, so up to 1 is on target."""
    return 0.0 if target is None else round(abs(rate - target) / RATE_TOLERANCE, 6)


def _par_miss(par: float | None, target: float | None) -> float:
    return 0.0 if target is None or par is None else abs(par / target - 1) / PAR_TOLERANCE


class _Find(NamedTuple):
    board: Board
    solution: Moves | None
    difficulty: Difficulty
    distance: float
    """The sum of both misses beyond their tolerance: 0 if it is on target."""


class _Search:
    """Finds a solvable board that is on target, or else the nearest within the budget.

    It first deals afresh, with more kinds after a board whose par is too short and fewer after one
    whose par is too long. Boards of one par still differ widely in their risk. So it then also
    tries the best board so far with two tiles swapped. Most boards are dismissed by their par or
    after a few random plays.
    """

    def __init__(self, planned: PlannedLevel, progress: Progress) -> None:
        self.planned, self.recipe, self.progress = planned, planned.recipe, progress
        self.random = stream(planned.seed)
        self.par_target = _par_in_reach(planned)
        # A peeled board is safer than a shuffled one, so each way settles on its own kinds.
        self.kinds = dict.fromkeys(("peel", "random"), float(self.recipe.kinds))
        self.tries = self.plays = 0

    @property
    def spent(self) -> float:
        effort = self.plays * (2 * self.recipe.pairs) ** 2
        return min(max(self.tries / MAX_TRIES, effort / MAX_EFFORT), 1.0)

    def run(self) -> GradedLevel:
        started, best = time.thread_time(), self._climb()
        while best.distance and self.spent < 1:
            best = min(best, self._climb(), key=lambda find: find.distance)
        difficulty = best.difficulty
        if difficulty.plays < usual_plays(best.board.tile_count):
            risk = next(self._risks(best.board, glances=()))
            difficulty = replace(risk, par_seconds=difficulty.par_seconds)
        work = Work(self.tries, seconds=time.thread_time() - started)
        level = Level(
            best.board, self.recipe.rules, "campaign", self.planned.seed, best.solution, work
        )
        return GradedLevel(level, difficulty)

    def _climb(self) -> _Find:
        """From a new start, on to ever better boards."""
        best, first_try = self._fresh("peel", math.inf), self.tries
        assert best, "a peeled board comes with its solution"
        last_find = first_try
        while best.distance and self.spent < 1 and self.tries < last_find + PATIENCE:
            if self.tries > first_try + FRESH_TRIES and self.tries % FRESH_EVERY:
                find = self._examined(self._with_a_swap(best.board), None, best.distance)
            else:
                find = self._fresh("random" if self.tries % PEELED_EVERY else "peel", best.distance)
            if find:
                best, last_find = find, self.tries
        return best

    def _fresh(self, method: str, to_beat: float) -> _Find | None:
        kinds = self.planned.kinds or round(self.kinds[method])
        recipe = replace(self.recipe, kinds=kinds, method=method)
        level = generate(recipe, random_below(self.random, MAX_SEED + 1))
        par = par_seconds(level.board, level.rules)
        wanted = self.kinds[method] * math.sqrt((self.par_target or self.planned.usual_par) / par)
        self.kinds[method] = min(max(wanted, min(recipe.pairs, 2)), recipe.pairs)
        return self._examined(level.board, level.solution, to_beat, par)

    def _with_a_swap(self, board: Board) -> Board:
        tiles = board.tiles.copy()
        swap_at_random(tiles, 1, self.random)
        return Board(tiles)

    def _examined(
        self, board: Board, solution: Moves | None, to_beat: float, par: float | None = None
    ) -> _Find | None:
        """The board as a find, if it is solvable and nearer to the targets than `to_beat`."""
        self.progress(self.spent)
        self.tries, self.plays = self.tries + 1, self.plays + PLAYS_FOR_PAR
        par, target = par or par_seconds(board, self.recipe.rules), self.planned.clear_rate
        distance = max(_par_miss(par, self.par_target) - 1, 0)
        if distance >= to_beat:
            return None
        for risk in self._risks(board, GLANCES):
            rate = risk.random_clear
            beyond = max(_rate_miss(rate.value, target) - 1, 0)
            if distance or (beyond and not rate.low <= (target or 0) <= rate.high):
                break
        distance += beyond
        if distance >= to_beat:
            return None
        if solution is None:
            found = solve(board, self.recipe.rules, budget=SOLVER_BUDGET)
            if found.verdict != Verdict.SOLVABLE:
                return None
            solution = found.moves
        return _Find(board, solution, replace(risk, par_seconds=par), distance)

    def _risks(self, board: Board, glances: Sequence[int]) -> Iterator[Difficulty]:
        """The figures after each glance, and at last those that `measure_risk` gives."""
        counts, played = sorted({*glances, usual_plays(board.tile_count)}), 0
        seed, rules = self.planned.seed, self.recipe.rules
        for risk in risks_after(counts, board, rules, seed, lambda _: self.progress(self.spent)):
            self.plays, played = self.plays + risk.plays - played, risk.plays
            yield risk


def _par_in_reach(planned: PlannedLevel) -> float | None:
    """The target for par, unless it is half or twice the usual, which would spoil the risk."""
    if planned.par_seconds is None or planned.clear_rate is None:
        return planned.par_seconds
    return planned.par_seconds if 1 / 2 < planned.par_seconds / planned.usual_par < 2 else None
