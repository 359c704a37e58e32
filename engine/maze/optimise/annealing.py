"""Simulated annealing of a maze's hedges toward an objective.

A *trial* changes a few hedges at random. It is dropped if it traps guests or breaks a constraint,
kept if it lowers the *cost*, and otherwise kept with odds that fall with the temperature. The cost
is the loss plus a penalty for each changed hedge. Once the objective has been met, every hedge
from that many on costs more, which presses the search toward meeting it with fewer.

Most mazes are nearly trees. There a lone cut is a short cut and a lone new hedge shuts cells off,
so the useful change is an *exchange*: cut one hedge, and grow another on the loop that this opens.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.maze.optimise.graph import (
    DEGREE,
    GROWN,
    NO_CELL,
    NO_SIDE,
    OPEN,
    MazeGraph,
    Routes,
    Ways,
    find_routes,
    set_all_ways,
    set_ways,
    side_between,
    with_ways,
)
from engine.maze.optimise.objective import Objective, evaluate
from engine.work import Progress, silent

Weights = NDArray[np.float64]

_MOST_ROWS = 512  # of a front; nobody changes more hedges by hand
_WORK_A_PIECE = 20_000_000  # between two reports of progress
_WORK_A_CELL = 20  # of drawing a change, and again of checking it
_SPARE_LOSS = 0.3  # beating a ceiling by this much is worth a hedge or two, and by more is not

# Of 20 trials, 3 toggle one side, 2 toggle a cluster of up to 4, and the rest are exchanges.
_TRIALS, _SINGLES, _CLUSTERS, _LARGEST_CLUSTER = 20, 3, 2, 4

# How many times likelier a side is to be drawn, if toggling it...
_ENDS_A_FORK = 5.0  # leads a dead end on, or closes one way of a junction (at each of its cells)
_CLEARS_THE_ROUTE = 3.0  # closes a turning off the shortest route
_TAKES_A_CHANGE_BACK = 3.0
_NEARBY = 20  # a side that is this far off the route is a quarter as likely


class Front(NamedTuple):
    """The Pareto front: for each number of changed hedges, the best maze that has been met.

    The last row stands for that many changes or more.
    """

    losses: NDArray[np.float64]
    ways: Ways

    def fewest(self, loss: float) -> int | None:
        """The fewest changes that have at most this loss."""
        rows = np.flatnonzero(self.losses <= loss)
        return int(rows[0]) if len(rows) else None

    def nearest(self, penalty: float, most_changes: int = _MOST_ROWS) -> int:
        """The number of changes with the lowest cost."""
        losses = self.losses[: most_changes + 1]
        return int((losses + penalty * np.arange(len(losses))).argmin())


def merged(*fronts: Front) -> Front:
    """The best of these fronts for each number of changes."""
    losses = np.array([front.losses for front in fronts])
    best = enumerate(losses.argmin(axis=0))
    return Front(losses.min(axis=0), np.array([fronts[i].ways[row] for row, i in best]))


class Parameters(NamedTuple):
    """How an annealer weighs a trial, in units of the loss."""

    temperature: float
    penalty: float = 0.0
    """For each changed hedge."""
    excess_penalty: float = 0.0
    """More, for each change past `most_changes`."""
    most_changes: int = _MOST_ROWS


class Annealer:
    """One random walk through the mazes of a footprint. It needs a start that `is_feasible`."""

    def __init__(self, graph: MazeGraph, objective: Objective, random: Stream) -> None:
        self.graph, self.objective, self.random = with_ways(graph, graph.ways), objective, random
        self.loss, self.work = evaluate(graph, find_routes(graph), objective, False)
        self.trials, self.is_feasible = 1, self.work > 0
        rows = min(len(graph.ways) + 1, _MOST_ROWS)
        self.front = Front(np.full(rows, np.inf), np.zeros((rows, len(graph.ways)), np.int8))
        row = min(int(np.count_nonzero(graph.ways != graph.first_ways)), rows - 1)
        self.front.losses[row], self.front.ways[row] = self.loss, graph.ways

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
                self.graph, self.loss, self.objective, parameters, self.front, piece, self.random
            )
            self.trials, self.work = self.trials + trials, self.work + spent
        return self


@kernel
def _anneal(
    graph: MazeGraph,
    loss: float,
    objective: Objective,
    parameters: Parameters,
    front: Front,
    budget: int,
    random: Stream,
) -> tuple[float, int, int]:
    """Make trials. Returns the loss of the graph as it is left, the mazes scored and the work."""
    kept_ways, routes = graph.ways.copy(), find_routes(graph)
    weights = weigh_sides(graph, routes)
    cost = max(loss, -_SPARE_LOSS) + _penalties(graph, parameters)[0]
    trials = work = 0
    while work < budget:
        _change_at_random(graph, routes, weights, random)
        # Metropolis's rule is drawn first, so that a trial with too many changes needs no score.
        allowed = cost - parameters.temperature * math.log(random_share(random))
        penalties, changes = _penalties(graph, parameters)
        work += _WORK_A_CELL * len(graph.beside)
        if penalties - _SPARE_LOSS * objective.is_ceiling <= allowed:
            new_routes = find_routes(graph)
            new_loss, more = evaluate(graph, new_routes, objective, False)
            trials, work = trials + (more > 0), work + more + _WORK_A_CELL * len(graph.beside)
            row = min(changes, len(front.losses) - 1)
            if new_loss < front.losses[row]:
                front.losses[row] = new_loss
                for side in range(len(kept_ways)):  # a slice would take seconds to compile
                    front.ways[row, side] = graph.ways[side]
            new_cost = max(new_loss, -_SPARE_LOSS) + penalties
            if more and new_cost <= allowed:
                loss, cost, routes, kept_ways = new_loss, new_cost, new_routes, graph.ways.copy()
                weights = weigh_sides(graph, routes)
        set_all_ways(graph, kept_ways)
    return loss, trials, work


@inline_kernel
def _penalties(graph: MazeGraph, parameters: Parameters) -> tuple[float, int]:
    """What the changed hedges cost, and how many there are."""
    changes = 0
    for side in range(len(graph.ways)):
        changes += graph.ways[side] != graph.first_ways[side]
    excess = max(0, changes - parameters.most_changes)
    return parameters.penalty * changes + parameters.excess_penalty * excess, changes


@kernel
def weigh_sides(graph: MazeGraph, routes: Routes) -> Weights:
    """How likely a change to each free side is to help, in no particular unit."""
    weights = np.empty(len(graph.ways), np.float64)
    for side in range(len(weights)):
        near, far, ways = graph.near[side], graph.far[side], graph.ways[side]
        remoteness = 1 + min(routes.detour[near], routes.detour[far]) / _NEARBY
        weight = 1 / (remoteness * remoteness)
        for cell in near, far:
            degree = DEGREE[graph.open_sides[cell]]
            if ways == GROWN and degree == 1:
                weight *= _ENDS_A_FORK
            elif ways != GROWN and degree > 2:
                weight *= _ENDS_A_FORK * (_CLEARS_THE_ROUTE if routes.detour[cell] == 0 else 1)
        if ways != graph.first_ways[side]:
            weight = (1 + weight) * _TAKES_A_CHANGE_BACK
        weights[side] = weight
    return weights


@kernel
def _change_at_random(graph: MazeGraph, routes: Routes, weights: Weights, random: Stream) -> None:
    """Make one trial's change. The routes and the weights are those of the graph as it stands."""
    side, kind = _draw(weights, random), random_below(random, _TRIALS)
    if side == NO_SIDE:
        return
    if kind < _CLUSTERS:  # a few sides along a random walk
        cell = graph.near[side]
        for _ in range(1 + random_below(random, _LARGEST_CLUSTER - 1)):
            onward = graph.beside[cell, random_below(random, 4)]
            cell = onward if onward >= 0 else cell
            _toggle(graph, graph.side_at[cell, random_below(random, 4)], random)
    elif kind >= _CLUSTERS + _SINGLES:
        partners = np.zeros(len(weights), np.float64)
        if graph.ways[side] == GROWN:
            _mark_loop(graph, routes, side, partners)
        else:
            _mark_ways_back_in(graph, routes, side, partners)
        for partner in range(len(weights)):
            partners[partner] *= weights[partner]
        _toggle(graph, _draw(partners, random), random)
    _toggle(graph, side, random)


@inline_kernel
def random_share(random: Stream) -> float:
    """A random number above 0 and at most 1."""
    return (1 + random_below(random, 2**30)) / 2**30


@kernel
def _draw(weights: Weights, random: Stream) -> int:
    """A side, with odds in proportion to its weight. `NO_SIDE` if none has any."""
    total = 0.0
    for side in range(len(weights)):
        total += weights[side]
    left = total * random_share(random)
    for side in range(len(weights)):
        left -= weights[side]
        if left <= 0 and weights[side] > 0:
            return side
    return NO_SIDE


@kernel
def _toggle(graph: MazeGraph, side: int, random: Stream) -> None:
    """Take a change back, or make one. A one-way gap is either opened or closed."""
    if side != NO_SIDE:
        ways, first = graph.ways[side], graph.first_ways[side]
        opens = ways == GROWN or (ways != OPEN and random_below(random, 2) == 1)
        set_ways(graph, side, first if ways != first else OPEN if opens else GROWN)


@inline_kernel
def _mark_loop(graph: MazeGraph, routes: Routes, hedge: int, marks: Weights) -> None:
    """Mark the sides of the loop that cutting a hedge opens: up the tree from its two cells."""
    deeper, other = graph.near[hedge], graph.far[hedge]
    while deeper != other:
        if routes.from_entrance[deeper] < routes.from_entrance[other]:
            deeper, other = other, deeper
        if routes.parent[deeper] == NO_CELL:
            return
        side = side_between(graph, deeper, routes.parent[deeper])
        if side != NO_SIDE:
            marks[side] = 1
        deeper = routes.parent[deeper]


@inline_kernel
def _mark_ways_back_in(graph: MazeGraph, routes: Routes, gap: int, marks: Weights) -> None:
    """Mark the hedges round the branch of the tree that closing a gap cuts off."""
    near, far, parent = graph.near, graph.far, routes.parent
    is_cut_off = np.zeros(len(parent), np.int32)
    is_cut_off[near[gap]] = parent[near[gap]] == far[gap]
    is_cut_off[far[gap]] = parent[far[gap]] == near[gap]
    for cell in routes.reached[2:]:  # the two starts have no parent
        is_cut_off[cell] |= is_cut_off[parent[cell]]
    for side in range(len(marks)):
        marks[side] = is_cut_off[near[side]] != is_cut_off[far[side]] and graph.ways[side] == GROWN
