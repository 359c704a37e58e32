"""Simulated annealing of a maze's hedges toward an objective.

A *trial* changes a few hedges at random. It is dropped if it traps guests or breaks a constraint,
kept if it lowers the *cost*, and otherwise kept with odds that fall with the temperature. The cost
is the loss plus a penalty for each changed hedge. Once the objective has been met, every hedge
from that many on costs more, which presses the search toward meeting it with fewer.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream
from engine.maze.optimise.graph import MazeGraph, count_changes
from engine.maze.optimise.neighbourhood import change_at_random, random_share, weigh_sides
from engine.maze.optimise.objective import Objective, evaluate
from engine.maze.optimise.routes import Constraints, find_routes, is_feasible
from engine.work import Progress, silent

_MOST_ROWS = 512  # of a front; nobody changes more hedges by hand
_WORK_A_PIECE = 20_000_000  # between two reports of progress
_WORK_A_CELL = 20  # of drawing a change, and again of checking it
_SPARE_LOSS = 0.3  # beating a ceiling by this much is worth a hedge or two, and by more is not


class Front(NamedTuple):
    """The Pareto front: for each number of changed hedges, the best maze that has been met.

    The last row stands for that many changes or more.
    """

    losses: NDArray[np.float64]
    open_sides: NDArray[np.uint8]

    def fewest(self, loss: float) -> int | None:
        """The fewest changes that have at most this loss."""
        rows = np.flatnonzero(self.losses <= loss)
        return int(rows[0]) if len(rows) else None

    def nearest(self, penalty: float, most_changes: int = _MOST_ROWS) -> int:
        """The number of changes with the lowest cost."""
        losses = self.losses[: most_changes + 1]
        return int((losses + penalty * np.arange(len(losses))).argmin())


def _blank_front(graph: MazeGraph) -> Front:
    rows = min(len(graph.near) + 1, _MOST_ROWS)
    return Front(np.full(rows, np.inf), np.zeros((rows, len(graph.open_sides)), np.uint8))


def merged(*fronts: Front) -> Front:
    """The best of these fronts for each number of changes."""
    losses = np.array([front.losses for front in fronts])
    best = enumerate(losses.argmin(axis=0))
    return Front(losses.min(axis=0), np.array([fronts[i].open_sides[row] for row, i in best]))


class Parameters(NamedTuple):
    """How an annealer weighs a trial, in units of the loss."""

    temperature: float
    penalty: float = 0.0
    """For each changed hedge."""
    excess_penalty: float = 0.0
    """More, for each change past `most_changes`."""
    most_changes: int = _MOST_ROWS


class Annealer:
    """One random walk through the mazes of a footprint, from one that traps nobody."""

    def __init__(
        self, graph: MazeGraph, objective: Objective, constraints: Constraints, random: Stream
    ) -> None:
        self.graph = graph._replace(open_sides=graph.open_sides.copy())
        self.objective, self.constraints, self.random = objective, constraints, random
        self.front, self.trials = _blank_front(graph), 1
        self.loss, self.work = evaluate(graph, find_routes(graph), objective)
        _record(self.front, self.graph, self.loss)

    def run(
        self,
        work: float,
        parameters: Parameters,
        enough: float = -math.inf,
        progress: Progress = silent,
    ) -> "Annealer":
        """Go on for this much more work. A loss of `enough` meets the objective."""
        first = self.work
        while (done := self.work - first) < work:
            progress(done / work)
            if (fewest := self.front.fewest(enough)) is not None:
                parameters = parameters._replace(most_changes=fewest - 1)
            piece = int(min(_WORK_A_PIECE, work - done + 1))
            self.loss, trials, spent = _anneal(
                self.graph,
                self.loss,
                self.objective,
                self.constraints,
                parameters,
                self.front,
                piece,
                self.random,
            )
            self.trials, self.work = self.trials + trials, self.work + spent
        return self


@kernel
def _anneal(
    graph: MazeGraph,
    loss: float,
    objective: Objective,
    constraints: Constraints,
    parameters: Parameters,
    front: Front,
    budget: int,
    random: Stream,
) -> tuple[float, int, int]:
    """Returns the loss of the graph as it is left, the mazes scored and the work."""
    kept_sides, routes = graph.open_sides.copy(), find_routes(graph)
    weights = weigh_sides(graph, routes)
    cost = max(loss, -_SPARE_LOSS) + _penalties(graph, parameters)
    trials = work = 0
    while work < budget:
        change_at_random(graph, routes, weights, random)
        # Metropolis's rule is drawn first, so that a trial with too many changes needs no score.
        allowed = cost - parameters.temperature * math.log(random_share(random))
        penalties = _penalties(graph, parameters)
        work += _WORK_A_CELL * len(kept_sides)
        if penalties - _SPARE_LOSS * objective.is_ceiling <= allowed:
            new_routes = find_routes(graph)
            work += _WORK_A_CELL * len(kept_sides)
            if is_feasible(new_routes, constraints):
                new_loss, more = evaluate(graph, new_routes, objective)
                trials, work = trials + 1, work + more
                _record(front, graph, new_loss)
                new_cost = max(new_loss, -_SPARE_LOSS) + penalties
                if new_cost <= allowed:
                    loss, cost, routes = new_loss, new_cost, new_routes
                    weights = weigh_sides(graph, routes)
                    _copy(graph.open_sides, kept_sides)
        _copy(kept_sides, graph.open_sides)
    return loss, trials, work


@inline_kernel
def _penalties(graph: MazeGraph, parameters: Parameters) -> float:
    changes = count_changes(graph)
    excess = max(0, changes - parameters.most_changes)
    return parameters.penalty * changes + parameters.excess_penalty * excess


@inline_kernel
def _record(front: Front, graph: MazeGraph, loss: float) -> None:
    row = min(count_changes(graph), len(front.losses) - 1)
    if loss < front.losses[row]:
        front.losses[row] = loss
        _copy(graph.open_sides, front.open_sides[row])


@inline_kernel
def _copy(source: NDArray[np.uint8], target: NDArray[np.uint8]) -> None:
    """A slice assignment would take seconds to compile."""
    for index in range(len(source)):
        target[index] = source[index]
