"""Proposals: the fewest hedges that stop guests wanting to get out, and keep the maze a maze.

The best fixes of one maze differ widely, and annealing seldom gets from one to another. So several
annealers race, most of them from a straightened maze, and after each *heat* the worse ones stop.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.inputs import check_range, check_seed
from engine.jit.random import stream
from engine.maze.analysis import Analysis, analyse
from engine.maze.grid import Maze
from engine.maze.markov.clock import Energy
from engine.maze.optimise.aim import SMALLEST_SHARE, Aim, aim_at_want_out, log_odds
from engine.maze.optimise.annealing import Annealer, Front, Prices, merged
from engine.maze.optimise.change import Change, change_to
from engine.maze.optimise.draft import Draft, check_size
from engine.maze.optimise.freeing import freed_draft
from engine.maze.optimise.routes import Limits, check_share, find_routes, limits_of
from engine.maze.optimise.straightening import straightened
from engine.work import CORES, Progress, map_in_order, part_of, silent

_PRICES = Prices(temperature=0.05, toll=0.02, surcharge=0.15)
_WORK_A_LAP = 100_000_000
_STRAIGHTENINGS = 12  # each takes a lap
_HEATS = ((_STRAIGHTENINGS + 1, 0.4), (4, 2), (2, 2), (2, 2))  # the annealers, and the laps of each
_EASY_CHANGES = 16  # a goal that is met with fewer gets less work, in proportion
_A_FEW = 3
_ROUGHNESS = 0.25  # of a miss: the clock changes with the hedges, and a score's doesn't


@dataclass(frozen=True)
class Goal:
    """What a fix is to achieve. It also keeps every path in reach, and traps nobody."""

    want_out: float = 0.05
    """The largest share of guests that may think "I want to get out"."""
    route: float = 0.75
    """The least share of the shortest route that is kept."""

    def __post_init__(self) -> None:
        check_share("The part of the guests who may want to get out", self.want_out)
        check_share("The part of the route to keep", self.route)

    def is_met_by(self, analysis: Analysis) -> bool:
        return analysis.status == "ok" and analysis.share_want_out <= self.want_out + SMALLEST_SHARE


@dataclass(frozen=True, eq=False)
class Proposal(Change):
    """A way to fix a maze: the hedges to cut and grow, and the figures that result."""

    meets_goal: bool


def propose_fixes(
    maze: Maze,
    rule: str = "openrct2",
    energy: Energy = "queued",
    *,
    want_out: float = Goal.want_out,
    route: float = Goal.route,
    seed: int = 1,
    workers: int = CORES,
    progress: Progress = silent,
) -> tuple[Proposal, ...]:
    """Find hedges to cut and grow so that few guests want to get out, without ruining the maze.

    Every proposal keeps the tiles and the gates, keeps every path in reach, and frees trapped
    guests. The work is counted, not timed, so a seed gives the same proposals on any machine.

    Args:
        maze: A maze of up to 2,000 tiles, with an entrance and an exit.
        rule: How guests choose their way, as in `analyse`.
        energy: How fast they walk, as in `analyse`.
        want_out: The goal: at most this share of guests thinks "I want to get out".
        route: Keep at least this share of the shortest route's steps.
        seed: Another seed may find other hedges.
        workers: How many threads to use. The proposals don't depend on it.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        One to three proposals, with the fewest hedges first. The last has as few as were found to
        meet the goal or, if `meets_goal` is false, is the nearest. It has no `changes` if the maze
        needs none, or if none helped.

    Raises:
        InputError: If the maze lacks a gate or is too large, if no tiles join its gates, or if a
            setting is out of range.

    Example:
        >>> from engine.maze import comb
        >>> fix = propose_fixes(comb(6))[-1]
        >>> fix.meets_goal, fix.analysis.share_want_out <= 0.05
        (True, True)
    """
    goal = Goal(want_out, route)
    check_seed(seed)
    check_range("The number of workers", workers, 1, 1_000)
    check_size(maze)
    before, start = analyse(maze, rule, energy), freed_draft(maze, rule)
    changes = [freed := change_to(start.open_sides, before)]
    if not goal.is_met_by(freed.analysis):
        limits = limits_of(find_routes(start), route)
        aim = aim_at_want_out(freed.analysis, want_out, limits.route_steps)
        changes = _Race(before, goal, start, aim, limits, seed, workers).run(progress) or changes
    return tuple(
        Proposal(each.analysis, each.cut, each.grown, goal.is_met_by(each.analysis))
        for each in changes
    )


@dataclass
class _Race:
    before: Analysis
    goal: Goal
    start: Draft
    aim: Aim
    limits: Limits
    seed: int
    workers: int
    enough: float = 0.0
    """The miss that truly meets the goal, as the latest analysis of a leader shows."""

    def run(self, progress: Progress) -> list[Change]:
        part = partial(part_of, progress, count=len(_HEATS) + 2)
        home = self.annealer(self.start, 0).walk(_WORK_A_LAP, _PRICES, self.enough)
        fewest = home.front.fewest(-_ROUGHNESS)
        lap = _WORK_A_LAP * (1 if fewest is None else min(1, fewest / _EASY_CHANGES))
        runners = entrants = [home, *self.straightened(lap, part(0))]
        for heat, (count, laps) in enumerate(_HEATS, 1):
            walk = partial(Annealer.walk, work=laps * lap, prices=_PRICES, enough=self.enough)
            runners = runners[:count]
            for done, _ in enumerate(map_in_order(walk, runners, self.workers), 1):
                part(heat)(done / len(runners))
            self.calibrate(min(runners, key=self.standing).front)
            runners = sorted(runners, key=self.standing)

        front = merged(*(each.front for each in entrants))
        last = self.best(front)
        sizes = sorted(
            {min(_A_FEW, last.changes // 2), (last.changes + 1) // 2} - {0, last.changes}
        )
        front = merged(front, *map_in_order(partial(self.front_within, lap), sizes, self.workers))
        lesser = [
            change_to(front.open_sides[front.nearest(0, size)], self.before) for size in sizes
        ]
        return self.worth_offering([*lesser, last])

    def annealer(self, draft: Draft, number: int) -> Annealer:
        return Annealer(draft, self.aim, self.limits, stream(self.seed, 0, number))

    def straightened(self, work: float, progress: Progress) -> Iterator[Annealer]:
        streams = (stream(self.seed, 1, number) for number in range(_STRAIGHTENINGS))
        drafts = map_in_order(
            partial(straightened, self.start, self.limits, work), streams, self.workers
        )
        for number, draft in enumerate(drafts, 1):
            progress(number / _STRAIGHTENINGS)
            if draft is not None:
                yield self.annealer(draft, number)

    def front_within(self, work: float, size: int) -> Front:
        """A front that is good for this many changes, which the race has no reason to make."""
        prices = _PRICES._replace(surcharge=2 * _PRICES.surcharge, most_changes=size)
        return self.annealer(self.start, _STRAIGHTENINGS + size).walk(work, prices).front

    def standing(self, runner: Annealer) -> float:
        """The changes that a runner would need, if each took two tolls off its miss."""
        misses = runner.front.misses - self.enough
        return float((np.arange(len(misses)) + misses.clip(min=0) / (2 * _PRICES.toll)).min())

    def calibrate(self, front: Front) -> None:
        if self.aim.is_ceiling and (row := front.fewest(self.enough + _ROUGHNESS)) is not None:
            share = change_to(front.open_sides[row], self.before).analysis.share_want_out
            self.enough = front.misses[row] - (log_odds(share) - self.aim.target)

    def best(self, front: Front) -> Change:
        """The first on the front that an analysis shows to meet the goal, or else the nearest."""
        if self.aim.is_ceiling:
            for row in np.flatnonzero(front.misses <= self.enough + _ROUGHNESS):
                change = change_to(front.open_sides[row], self.before)
                if self.goal.is_met_by(change.analysis):
                    return change
        return change_to(front.open_sides[front.nearest(_PRICES.toll / 4)], self.before)

    def worth_offering(self, changes: list[Change]) -> list[Change]:
        """Those that do better than all with fewer hedges, up to the first that meets the goal."""
        offered: list[Change] = []
        for change in changes:
            previous = offered[-1].analysis if offered else self.before
            if not self.goal.is_met_by(previous) and _badness(change.analysis) < _badness(previous):
                offered = [each for each in offered if each.changes < change.changes] + [change]
        return offered


def _badness(analysis: Analysis) -> tuple[float, float, float]:
    """Lower is better: first the trapped guests, then those who want out, then the mean steps."""
    trapped = 1 - analysis.escape_probability
    return round(trapped, 9), round(analysis.share_want_out, 9), analysis.log10_steps_inside
