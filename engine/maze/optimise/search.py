"""Searching a maze's footprint for the hedges that give a chosen mean time, or the longest.

The tiles and the gates stay. Every maze that a search returns lets all its guests out.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import Stream, stream
from engine.maze.analysis import Analysis
from engine.maze.optimise.annealing import Annealer, Parameters
from engine.maze.optimise.changes import Change, Goal, change_to, freed_graph
from engine.maze.optimise.graph import (
    Constraints,
    MazeGraph,
    check_size,
    constraints_of,
    find_routes,
    with_ways,
)
from engine.maze.optimise.objective import Objective, mean_steps_objective
from engine.maze.optimise.starts import nearest_comb, straightened
from engine.work import Progress, part_of, silent

MAX_EFFORT = 100
TARGET_TOLERANCE = 0.02
"""A mean time within this share of the target has reached it."""

WORK_AN_EFFORT = 2_000_000_000

# The search for the slowest maze.
_BEYOND_REACH = 10_000  # log10 of the mean steps; 2,000 tiles give less than a tenth of that
_TEMPERATURES = np.geomspace(0.04, 0.005, 20)  # any hotter would melt the comb for good
_TRIALS_A_LAYOUT = 50  # enough for a maze so small that every layout can be tried
_TIE_BREAK = 1e-9  # a penalty that only prefers the fewer changes among equals

# The search for a time.
_ROUNDS = 6
_HEDGES_A_LOSS = 100  # it would change this many to make up its whole loss
_LEAST_LOSS = 0.2  # or this much of one, so that it can still move when it is close
_EXCESS_PENALTIES = 3  # on each hedge more than it is known to need


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The best maze among those tried. A better one may exist."""

    change: Change
    trials: int
    """How many mazes were scored."""


def search_slowest(
    before: Analysis,
    seed: int,
    effort: int = 1,
    guests_inside: bool = True,
    progress: Progress = silent,
) -> SearchResult:
    """The maze with the most mean steps that annealing finds. It keeps no route.

    The arguments and the errors are those of `search_target`.
    """
    start, constraints = _start(before, seed, None, effort, guests_inside)
    objective, work = mean_steps_objective(_BEYOND_REACH), effort * WORK_AN_EFFORT
    combing, annealing = (part_of(progress, part, 2) for part in range(2))
    comb = nearest_comb(before.maze, start, objective, constraints, work / 3, combing)
    annealer = Annealer(comb, objective, constraints, stream(seed))
    layouts, work_a_trial = 2 ** len(start.near), annealer.work
    work = min(work, _TRIALS_A_LAYOUT * layouts * work_a_trial)
    for done, temperature in enumerate(_TEMPERATURES, 1):
        share = done / len(_TEMPERATURES)
        annealer.run(share * work - annealer.work, Parameters(temperature))
        annealing(share)
    best = with_ways(start, annealer.front.ways[annealer.front.nearest(_TIE_BREAK)])
    return SearchResult(change_to(best, before, guests_inside), annealer.trials)


def search_target(
    before: Analysis,
    ticks: float,
    seed: int,
    route: float | None = Goal.route,
    effort: int = 1,
    guests_inside: bool = True,
    progress: Progress = silent,
) -> SearchResult:
    """Find a maze with a chosen mean time, and few hedges changed.

    If small changes don't get there, it starts again from a very quick or a very slow maze.

    Args:
        before: The maze, with the rule and the energy of its guests.
        ticks: The mean time to aim at.
        seed: Another seed may find other hedges.
        route: Keep every path in reach, and this share of the shortest route. None keeps nothing.
        effort: How many times the least budget to spend.
        guests_inside: Whether the maze may hold guests already, who must not be shut in.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        The nearest maze that was found. `reaches` says whether it is on target.

    Raises:
        InputError: If a setting is out of range, or no hedges would let guests out.
    """
    if not 0 < ticks < math.inf:
        raise InputError("The target time must be more than zero.")
    start, constraints = _start(before, seed, route, effort, guests_inside)
    target = _Target(before, ticks, constraints, guests_inside, stream(seed))
    work = effort * WORK_AN_EFFORT / 3
    first_try, restart, second_try = (part_of(progress, part, 3) for part in range(3))
    best = target.approach(start, work, first_try)
    if not reaches(best.analysis, ticks):
        if target.gap(best) < 0:
            other = straightened(start, constraints, work / _ROUNDS, target.random) or start
        else:
            objective = target.objective_from(best)
            other = nearest_comb(before.maze, start, objective, constraints, work, restart)
        best = target.nearer(best, target.approach(other, work, second_try))
    return SearchResult(best, target.trials)


def reaches(analysis: Analysis, ticks: float) -> bool:
    """Whether a maze's mean time counts as on target."""
    mean = analysis.log10_mean_ticks
    return mean is not None and abs(mean - math.log10(ticks)) <= math.log10(1 + TARGET_TOLERANCE)


@dataclass
class _Target:
    """One search for a mean time."""

    before: Analysis
    ticks: float
    constraints: Constraints
    guests_inside: bool
    random: Stream
    trials: int = 0

    def approach(self, graph: MazeGraph, work: float, progress: Progress) -> Change:
        """Anneal toward a number of steps, and correct that number in each round: guests tire."""
        best, spent = change_to(graph, self.before, self.guests_inside), 0
        for done in range(_ROUNDS):
            if reaches(best.analysis, self.ticks) or spent >= work:
                break
            annealer = Annealer(graph, self.objective_from(best), self.constraints, self.random)
            penalty, close = max(annealer.loss, _LEAST_LOSS) / _HEDGES_A_LOSS, TARGET_TOLERANCE / 2
            parameters = Parameters(penalty, penalty, _EXCESS_PENALTIES * penalty)
            annealer.run(work / _ROUNDS, parameters, close, part_of(progress, done, _ROUNDS))
            spent, self.trials = spent + annealer.work, self.trials + annealer.trials
            row = annealer.front.fewest(close) or annealer.front.nearest(penalty / 2)
            annealed = with_ways(graph, annealer.front.ways[row])
            found = change_to(annealed, self.before, self.guests_inside)
            if self.nearer(best, found) is found:
                best, graph = found, annealed
        return best

    def gap(self, change: Change) -> float:
        """log10 of the target over a maze's mean time."""
        return math.log10(self.ticks) - (change.analysis.log10_mean_ticks or math.inf)

    def objective_from(self, change: Change) -> Objective:
        """The mean steps that would meet the target, if steps took as long as in this maze."""
        return mean_steps_objective(change.analysis.log10_steps_inside + self.gap(change))

    def nearer(self, first: Change, second: Change) -> Change:
        return second if abs(self.gap(second)) < abs(self.gap(first)) else first


def _start(
    before: Analysis, seed: int, route: float | None, effort: int, guests_inside: bool
) -> tuple[MazeGraph, Constraints]:
    check_seed(seed)
    check_range("The effort", effort, 1, MAX_EFFORT)
    check_size(before.maze)
    graph = freed_graph(before.maze, before.rule)
    if len(graph.near) == 0:
        raise InputError("This maze has no hedge that could be changed. Add a tile first.")
    return graph, constraints_of(find_routes(graph), route, guests_inside)
