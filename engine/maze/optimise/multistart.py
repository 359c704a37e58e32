"""Multi-start annealing toward the goal, with the work shared out by successive halving.

The best fixes of one maze differ widely, and annealing seldom gets from one to another. So several
annealers start, most of them from a straightened maze, and after each round the worse ones stop.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.jit.random import stream
from engine.maze.analysis import Analysis
from engine.maze.optimise.annealing import Annealer, Front, Parameters, merged
from engine.maze.optimise.change import Change, change_to
from engine.maze.optimise.goal import Goal
from engine.maze.optimise.graph import MazeGraph
from engine.maze.optimise.objective import Objective, log_odds
from engine.maze.optimise.routes import Constraints, find_routes, is_feasible
from engine.maze.optimise.straightening import straightened
from engine.work import Progress, map_in_order, part_of

# These were tuned on players' and generated mazes, for few hedges within a few seconds.
_SPARING = Parameters(temperature=0.05, penalty=0.02, excess_penalty=0.15)
_AT_ANY_COST = Parameters(temperature=0.02, penalty=0.005, excess_penalty=0.15)
_BUDGET = 80_000_000  # of work; the other budgets are multiples of it
_STRAIGHTENINGS = 12
_ROUNDS = ((1 + _STRAIGHTENINGS, 0.4), (4, 2), (2, 2), (2, 2))  # annealers, and budgets for each
_EXTRA_ROUNDS = 3  # for a goal that is still not met
_CELLS_AN_EXTRA_BUDGET, _MOST_EXTRA_BUDGETS = 100, 10  # in each of those
_EASY_CHANGES = 16  # a goal that is met with fewer gets less work, in proportion
_LOSS_A_CHANGE = 0.04  # what one more changed hedge usually gains
_ROUGHNESS = 0.25  # of a loss: the clock changes with the hedges, and an objective's doesn't

# Each use of chance has a random stream of its own, so the order of the threads doesn't matter.
_STRAIGHTENING, _ANNEALING, _LESSER = range(3)


@dataclass
class MultiStart:
    """One search for the fewest changes that meet a goal."""

    before: Analysis
    goal: Goal
    start: MazeGraph
    objective: Objective
    constraints: Constraints
    seed: int
    workers: int
    budget: float = 0.0
    """`_BUDGET`, or less once the maze has proved easy."""
    enough: float = 0.0
    """The loss that truly meets the goal, as the latest analysis of a leader shows."""

    def run(self, progress: Progress) -> Front:
        """The best mazes that any annealer has met."""
        parts = (part_of(progress, part, len(_ROUNDS) + 2) for part in range(len(_ROUNDS) + 2))
        home = self._annealer(self.start, _ANNEALING, 0).run(_BUDGET, _SPARING, self.enough)
        fewest = home.front.fewest(-_ROUGHNESS)
        self.budget = _BUDGET * (1 if fewest is None else min(1, fewest / _EASY_CHANGES))
        leaders = everyone = [home, *self._straightened(next(parts))]
        for count, budgets in _ROUNDS:
            leaders = self._round(leaders[:count], budgets, _SPARING, next(parts))
        front = merged(*(each.front for each in everyone))
        if self.goal.is_met_by(self.best(front).analysis):
            return front
        return merged(front, *(each.front for each in self._press_on(leaders, next(parts))))

    def front_within(self, most_changes: int) -> Front:
        """A front that is good for this many changes, which `run` has no reason to make."""
        parameters = _SPARING._replace(excess_penalty=2 * _SPARING.excess_penalty)
        annealer = self._annealer(self.start, _LESSER, most_changes)
        return annealer.run(self.budget, parameters._replace(most_changes=most_changes)).front

    def best(self, front: Front) -> Change:
        """The first on the front that an analysis shows to meet the goal, or else the nearest."""
        if self.objective.is_ceiling:
            for row in np.flatnonzero(front.losses <= self.enough + _ROUGHNESS):
                change = change_to(front.open_sides[row], self.before)
                if self.goal.is_met_by(change.analysis):
                    return change
        return change_to(front.open_sides[front.nearest(_AT_ANY_COST.penalty)], self.before)

    def _annealer(self, graph: MazeGraph, use: int, number: int) -> Annealer:
        return Annealer(graph, self.objective, self.constraints, stream(self.seed, use, number))

    def _straightened(self, progress: Progress) -> Iterator[Annealer]:
        streams = (stream(self.seed, _STRAIGHTENING, each) for each in range(_STRAIGHTENINGS))
        straighten = partial(straightened, self.start, self.constraints, self.budget)
        for number, graph in enumerate(map_in_order(straighten, streams, self.workers), 1):
            progress(number / _STRAIGHTENINGS)
            if graph is not None:
                yield self._annealer(graph, _ANNEALING, number)

    def _press_on(self, leaders: list[Annealer], progress: Progress) -> list[Annealer]:
        """More rounds, in which hedges count for less. A corridor joins if it does better."""
        from engine.maze.optimise.corridors import corridors_in  # SciPy is slow to load

        corridors = [
            self._annealer(graph, _ANNEALING, 1 + _STRAIGHTENINGS)
            for graph in corridors_in(self.start, np.random.default_rng(self.seed))
            if is_feasible(find_routes(graph), self.constraints)
        ]
        other = min(leaders[1:] + corridors, key=lambda each: each.front.losses.min(), default=None)
        annealers = [leaders[0], other] if other else leaders
        budgets = min(len(self.start.beside) / _CELLS_AN_EXTRA_BUDGET, _MOST_EXTRA_BUDGETS)
        for done in range(_EXTRA_ROUNDS):
            self._round(annealers, budgets, _AT_ANY_COST, part_of(progress, done, _EXTRA_ROUNDS))
        return annealers

    def _round(
        self, annealers: list[Annealer], budgets: float, parameters: Parameters, progress: Progress
    ) -> list[Annealer]:
        """Run each annealer, and put the most promising first."""
        work = budgets * self.budget
        run = partial(Annealer.run, work=work, parameters=parameters, enough=self.enough)
        for done, _ in enumerate(map_in_order(run, annealers, self.workers), 1):
            progress(done / len(annealers))
        self._calibrate(min(annealers, key=self._changes_needed).front)
        return sorted(annealers, key=self._changes_needed)

    def _changes_needed(self, annealer: Annealer) -> float:
        """An estimate of how many it will take to meet the goal."""
        shortfall = (annealer.front.losses - self.enough).clip(min=0)
        return float((np.arange(len(shortfall)) + shortfall / _LOSS_A_CHANGE).min())

    def _calibrate(self, front: Front) -> None:
        """Correct `enough` by the analysis of a maze that comes close to the goal."""
        row = front.fewest(self.enough + _ROUGHNESS)
        if self.objective.is_ceiling and row is not None:
            share = change_to(front.open_sides[row], self.before).analysis.share_want_out
            self.enough = front.losses[row] - (log_odds(share) - self.objective.target)
