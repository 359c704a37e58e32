"""Searching a maze's footprint for the hedges that give a chosen mean time, or the longest.

The tiles and the gates stay. Every maze that a search returns lets all its guests out.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import Stream, stream
from engine.maze.analysis import Analysis
from engine.maze.optimise.aim import LN_10, Aim, aim_at_mean_steps, miss_of
from engine.maze.optimise.annealing import Annealer, Prices
from engine.maze.optimise.change import Change, change_to
from engine.maze.optimise.combs import combs_in
from engine.maze.optimise.draft import Draft
from engine.maze.optimise.freeing import freed_draft
from engine.maze.optimise.routes import Limits, count_trapped, find_routes, is_within, limits_of
from engine.maze.optimise.straightening import straightened
from engine.work import Progress, part_of, silent

MAX_EFFORT = 100
TARGET_TOLERANCE = 0.02
"""A mean time within this share of the target has reached it."""

WORK_AN_EFFORT = 3_000_000_000

_BEYOND_REACH = 10_000  # log10 of the mean steps; 2,000 tiles give less than a tenth of that
_SLOWEST_TEMPERATURES = np.geomspace(0.18, 0.045, 20)
_SWEEPS_TO_SETTLE = 300  # trials for each side; with fewer, a hot search never finds its way back
_TRIALS_A_LAYOUT = 50  # enough for a maze so small that every layout can be tried
_ROUNDS = 6
_HEDGES_A_MISS = 100  # a search for a time would change this many to make up its whole miss
_LEAST_MISS = 0.2  # or this much of one, so that it can still move when it is close
_WORK_A_COMB_CELL = 3_000  # laying one takes Python


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The best maze among those tried. A better one may exist."""

    change: Change
    trials: int


def search_slowest(
    before: Analysis, seed: int, effort: int = 1, progress: Progress = silent
) -> SearchResult:
    """The maze with the most mean steps that annealing finds. `effort` multiplies the budget."""
    start, work = _start(before, seed, effort), effort * WORK_AN_EFFORT
    aim, limits = aim_at_mean_steps(_BEYOND_REACH), limits_of(find_routes(start), None)
    comb = _nearest_comb(before, start, aim, limits, work / 3, part_of(progress, 0, 3))
    annealer = Annealer(comb, aim, limits, stream(seed))
    layouts, work_a_trial = 2 ** min(len(start.near), 60), annealer.work
    work = min(work, _TRIALS_A_LAYOUT * layouts * work_a_trial)
    caution = min(1, work / work_a_trial / len(start.near) / _SWEEPS_TO_SETTLE) ** 0.5
    for done, temperature in enumerate(caution * _SLOWEST_TEMPERATURES, 1):
        share = done / len(_SLOWEST_TEMPERATURES)
        annealer.walk(share * work - annealer.work, Prices(temperature, toll=0.0, surcharge=0.0))
        progress((1 + 2 * share) / 3)
    best = annealer.front.open_sides[annealer.front.nearest(toll=1e-9)]  # of equals, the first
    return SearchResult(change_to(best, before), annealer.trials)


def search_target(
    before: Analysis,
    ticks: float,
    seed: int,
    route: float | None = 0.75,
    effort: int = 1,
    progress: Progress = silent,
) -> SearchResult:
    """A maze with a mean time near `ticks`, and few hedges changed.

    It keeps every path in reach and this share of the shortest `route`, unless that is None.
    If small changes don't get there, it starts again from a very quick or a very slow maze.
    """
    if not 0 < ticks < math.inf:
        raise InputError("The target time must be more than zero.")
    start, work = _start(before, seed, effort), effort * WORK_AN_EFFORT / 3
    target = _Target(before, ticks, limits_of(find_routes(start), route), stream(seed))
    best = target.approach(start, work, part_of(progress, 0, 3))
    if not reaches(best.analysis, ticks):
        if target.miss(best) < 0:
            other = straightened(start, target.limits, work / _ROUNDS, target.random) or start
        else:
            aim, watch = target.aim_from(best), part_of(progress, 1, 3)
            other = _nearest_comb(before, start, aim, target.limits, work, watch)
        best = target.nearer(best, target.approach(other, work, part_of(progress, 2, 3)))
    return SearchResult(best, target.trials)


def reaches(analysis: Analysis, ticks: float) -> bool:
    """Whether a maze's mean time counts as on target."""
    mean = analysis.log10_mean_ticks
    return mean is not None and abs(mean - math.log10(ticks)) <= math.log10(1 + TARGET_TOLERANCE)


@dataclass
class _Target:
    before: Analysis
    ticks: float
    limits: Limits
    random: Stream
    trials: int = 0

    def approach(self, draft: Draft, work: float, progress: Progress) -> Change:
        """Anneal toward a number of steps, and correct that number in each round: guests tire."""
        best, spent = change_to(draft.open_sides, self.before), 0
        for done in range(_ROUNDS):
            if reaches(best.analysis, self.ticks) or spent >= work:
                break
            annealer = Annealer(draft, self.aim_from(best), self.limits, self.random)
            toll, close = max(annealer.miss, _LEAST_MISS) / _HEDGES_A_MISS, TARGET_TOLERANCE / 2
            prices = Prices(temperature=toll, toll=toll, surcharge=3 * toll)
            annealer.walk(work / _ROUNDS, prices, close, part_of(progress, done, _ROUNDS))
            spent, self.trials = spent + annealer.work, self.trials + annealer.trials
            row = annealer.front.fewest(close) or annealer.front.nearest(toll / 2)
            found = change_to(annealer.front.open_sides[row], self.before)
            if self.nearer(best, found) is found:
                best, draft = found, draft._replace(open_sides=annealer.front.open_sides[row])
        return best

    def miss(self, change: Change) -> float:
        """log10 of the target over a maze's mean time."""
        return math.log10(self.ticks) - (change.analysis.log10_mean_ticks or math.inf)

    def aim_from(self, change: Change) -> Aim:
        """At the mean steps that would meet the target, if steps took as long as in this maze."""
        return aim_at_mean_steps(change.analysis.log10_steps_inside + self.miss(change))

    def nearer(self, first: Change, second: Change) -> Change:
        return second if abs(self.miss(second)) < abs(self.miss(first)) else first


def _start(before: Analysis, seed: int, effort: int) -> Draft:
    check_seed(seed)
    check_range("The effort", effort, 1, MAX_EFFORT)
    draft = freed_draft(before.maze, before.rule)
    if len(draft.near) == 0:
        raise InputError("This maze has no hedge that could be changed. Add a tile first.")
    return draft


def _nearest_comb(
    before: Analysis, draft: Draft, aim: Aim, limits: Limits, work: float, progress: Progress
) -> Draft:
    """Of the combs that the work covers, the nearest to the aim. With none nearer, the draft."""
    best, least, spent = draft, abs(LN_10 * before.log10_steps_inside - aim.target), 0
    for comb in combs_in(before.maze, draft):
        routes, spent = find_routes(comb), spent + _WORK_A_COMB_CELL * len(comb.beside)
        if is_within(routes, limits) and count_trapped(routes) == 0:
            miss, more = miss_of(comb, routes, aim)
            best, least, spent = comb if miss < least else best, min(miss, least), spent + more
        if spent >= work:
            break
        progress(spent / work)
    return best
