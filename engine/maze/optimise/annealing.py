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
    Constraints,
    MazeGraph,
    Routes,
    blank_routes,
    count_faults,
    find_routes,
    set_all_ways,
    set_ways,
    side_between,
    trace_routes,
    with_ways,
)
from engine.maze.optimise.objective import Objective, Scratch, evaluate, scratch_for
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
    ways: NDArray[np.int8]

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


class _Room(NamedTuple):
    """The memory in which an annealer makes its trials."""

    kept_ways: NDArray[np.int8]
    routes: Routes
    trial_routes: Routes
    weights: Weights
    partners: Weights
    is_cut_off: NDArray[np.bool_]


class Annealer:
    """One random walk through the mazes of a footprint, from one that traps nobody."""

    def __init__(
        self, graph: MazeGraph, objective: Objective, constraints: Constraints, random: Stream
    ) -> None:
        self.graph, routes = with_ways(graph, graph.ways), find_routes(graph)
        self.objective, self.constraints, self.random = objective, constraints, random
        self.trials, scratch = 1, scratch_for(graph, objective)
        self.loss, self.work = evaluate(graph, routes, routes.steps, objective, *scratch)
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
        graph, first, scratch = self.graph, self.work, scratch_for(self.graph, self.objective)
        routes, (weights, partners) = blank_routes(graph), np.empty((2, len(graph.ways)))
        is_cut_off = np.empty(len(graph.beside), bool)
        room = _Room(graph.ways.copy(), routes, blank_routes(graph), weights, partners, is_cut_off)
        while (done := self.work - first) < work:
            progress(done / work)
            if (fewest := self.front.fewest(enough)) is not None:
                parameters = parameters._replace(most_changes=fewest - 1)
            piece = int(min(_WORK_A_PIECE, work - done + 1))
            self.loss, trials, spent = _anneal(
                graph,
                self.loss,
                self.objective,
                self.constraints,
                parameters,
                self.front,
                piece,
                self.random,
                room,
                scratch,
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
    room: _Room,
    scratch: Scratch,
) -> tuple[float, int, int]:
    """Make trials. Returns the loss of the graph as it is left, the mazes scored and the work."""
    routes, trial_routes = room.routes, room.trial_routes
    legs, table, found, factors = scratch
    trace_routes(graph, routes)
    weigh_sides(graph, routes, room.weights)
    cost = max(loss, -_SPARE_LOSS) + _penalties(graph, parameters)[0]
    trials = work = 0
    while work < budget:
        _change_at_random(graph, routes, room, random)
        # Metropolis's rule is drawn first, so that a trial with too many changes needs no score.
        allowed = cost - parameters.temperature * math.log(random_share(random))
        penalties, changes = _penalties(graph, parameters)
        work += _WORK_A_CELL * len(graph.beside)
        if penalties - _SPARE_LOSS * objective.is_ceiling <= allowed:
            steps = trace_routes(graph, trial_routes)
            work += _WORK_A_CELL * len(graph.beside)
            broken, trapped = count_faults(trial_routes, steps, constraints)
            if broken + trapped == 0:
                new_loss, more = evaluate(
                    graph, trial_routes, steps, objective, legs, table, found, factors
                )
                trials, work = trials + 1, work + more
                row = min(changes, len(front.losses) - 1)
                if new_loss < front.losses[row]:
                    front.losses[row] = new_loss
                    _copy(graph.ways, front.ways[row])
                new_cost = max(new_loss, -_SPARE_LOSS) + penalties
                if new_cost <= allowed:
                    loss, cost, routes, trial_routes = new_loss, new_cost, trial_routes, routes
                    weigh_sides(graph, routes, room.weights)
                    _copy(graph.ways, room.kept_ways)
        set_all_ways(graph, room.kept_ways)
    return loss, trials, work


@inline_kernel
def _penalties(graph: MazeGraph, parameters: Parameters) -> tuple[float, int]:
    """What the changed hedges cost, and how many there are."""
    changes = 0
    for side in range(len(graph.ways)):
        changes += graph.ways[side] != graph.first_ways[side]
    excess = max(0, changes - parameters.most_changes)
    return parameters.penalty * changes + parameters.excess_penalty * excess, changes


@inline_kernel
def _copy(source: NDArray[np.int8], target: NDArray[np.int8]) -> None:
    """Copy an array. A slice assignment would take seconds to compile."""
    for index in range(len(source)):
        target[index] = source[index]


@kernel
def weigh_sides(graph: MazeGraph, routes: Routes, out: Weights) -> None:
    """For each free side, put in how likely a change to it is to help, in no particular unit."""
    for side in range(len(out)):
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
        out[side] = weight


@kernel
def _change_at_random(graph: MazeGraph, routes: Routes, room: _Room, random: Stream) -> None:
    """Make one trial's change. The routes and the weights are those of the graph as it stands."""
    side, kind = _draw(room.weights, random), random_below(random, _TRIALS)
    if side == NO_SIDE:
        return
    if kind < _CLUSTERS:  # a few sides along a random walk
        cell = graph.near[side]
        for _ in range(1 + random_below(random, _LARGEST_CLUSTER - 1)):
            onward = graph.beside[cell, random_below(random, 4)]
            cell = onward if onward >= 0 else cell
            _toggle(graph, graph.side_at[cell, random_below(random, 4)], random)
    elif kind >= _CLUSTERS + _SINGLES:
        for partner in range(len(room.partners)):
            room.partners[partner] = 0.0
        if graph.ways[side] == GROWN:
            _weigh_loop(graph, routes, side, room.weights, room.partners)
        else:
            _weigh_ways_back_in(graph, routes, side, room.weights, room.partners, room.is_cut_off)
        _toggle(graph, _draw(room.partners, random), random)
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
def _weigh_loop(
    graph: MazeGraph, routes: Routes, hedge: int, weights: Weights, out: Weights
) -> None:
    """Weigh the sides of the loop that cutting a hedge opens: up the tree from its two cells."""
    deeper, other = graph.near[hedge], graph.far[hedge]
    while deeper != other:
        if routes.from_entrance[deeper] < routes.from_entrance[other]:
            deeper, other = other, deeper
        if routes.parent[deeper] == NO_CELL:
            return
        side = side_between(graph, deeper, routes.parent[deeper])
        if side != NO_SIDE:
            out[side] = weights[side]
        deeper = routes.parent[deeper]


@inline_kernel
def _weigh_ways_back_in(
    graph: MazeGraph,
    routes: Routes,
    gap: int,
    weights: Weights,
    out: Weights,
    is_cut_off: NDArray[np.bool_],
) -> None:
    """Weigh the hedges round the branch of the tree that closing a gap cuts off."""
    near, far, parent = graph.near, graph.far, routes.parent
    for cell in range(len(parent)):
        is_cut_off[cell] = False
    is_cut_off[near[gap]] = parent[near[gap]] == far[gap]
    is_cut_off[far[gap]] = parent[far[gap]] == near[gap]
    for place in range(len(parent)):
        cell = routes.order[place]
        if cell != NO_CELL and parent[cell] != NO_CELL:
            is_cut_off[cell] |= is_cut_off[parent[cell]]
    for side in range(len(weights)):
        if is_cut_off[near[side]] != is_cut_off[far[side]] and graph.ways[side] == GROWN:
            out[side] = weights[side]
