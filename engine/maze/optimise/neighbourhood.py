"""The random changes that annealing tries.

Most mazes are nearly trees. There a lone cut is a short cut and a lone new hedge shuts cells off,
so the useful change is an *exchange*: cut one hedge, and grow another on the loop that this opens.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel, lean_kernel
from engine.jit.random import Stream, random_below
from engine.maze.optimise.graph import (
    GROWN,
    NO_CELL,
    NO_SIDE,
    OPEN,
    MazeGraph,
    degree,
    set_ways,
    side_between,
    ways_through,
)
from engine.maze.optimise.routes import Routes, detour

Weights = NDArray[np.float64]

# Of 20 trials, 3 toggle one side, 2 toggle a cluster of up to 4, and the rest are exchanges.
_TRIALS, _SINGLES, _CLUSTERS, _LARGEST_CLUSTER = 20, 3, 2, 4

# How many times likelier a side is to be drawn, if toggling it...
_ENDS_A_FORK = 5.0  # leads a dead end on, or closes one way of a junction (at each of its cells)
_CLEARS_THE_ROUTE = 3.0  # closes a turning off the shortest route
_TAKES_A_CHANGE_BACK = 3.0
_NEARBY = 20  # a side that is this far off the route is a quarter as likely


@kernel
def weigh_sides(graph: MazeGraph, routes: Routes) -> Weights:
    """For each free side, how likely a change to it is to help, in no particular unit."""
    weights = np.empty(len(graph.near), np.float64)
    for side in range(len(weights)):
        near, far, ways = graph.near[side], graph.far[side], ways_through(graph, side)
        off_route = min(detour(routes, near), detour(routes, far))
        weight = 1 / (1 + off_route / _NEARBY) ** 2
        for cell in near, far:
            if ways == GROWN and degree(graph, cell) == 1:
                weight *= _ENDS_A_FORK
            elif ways != GROWN and degree(graph, cell) > 2:
                weight *= _ENDS_A_FORK * (_CLEARS_THE_ROUTE if detour(routes, cell) == 0 else 1)
        if ways != graph.first_ways[side]:
            weight = (1 + weight) * _TAKES_A_CHANGE_BACK
        weights[side] = weight
    return weights


@kernel
def change_at_random(graph: MazeGraph, routes: Routes, weights: Weights, random: Stream) -> None:
    """Make one trial's change. `routes` and `weights` are those of the graph as it stands."""
    side, kind = _draw(weights, random), random_below(random, _TRIALS)
    if side == NO_SIDE:
        return
    if kind < _CLUSTERS:
        _toggle_around(graph, graph.near[side], random)
    elif kind >= _CLUSTERS + _SINGLES:
        partners = np.zeros(len(weights), np.float64)
        if ways_through(graph, side) == GROWN:
            _weigh_loop(graph, routes, side, weights, partners)
        else:
            _weigh_ways_back_in(graph, routes, side, weights, partners)
        _toggle(graph, _draw(partners, random), random)
    _toggle(graph, side, random)


@inline_kernel
def random_share(random: Stream) -> float:
    """Above 0 and at most 1, evenly."""
    return (1 + random_below(random, 2**30)) / 2**30


@lean_kernel
def _draw(weights: Weights, random: Stream) -> int:
    """A side, with odds in proportion to its weight. `NO_SIDE` if none has any."""
    total = 0.0
    for weight in weights:
        total += weight
    left = total * random_share(random)
    for side in range(len(weights)):
        left -= weights[side]
        if left <= 0 and weights[side] > 0:
            return side
    return NO_SIDE


@lean_kernel
def _toggle(graph: MazeGraph, side: int, random: Stream) -> None:
    """Take a change back, or make one. A one-way gap is either opened or closed."""
    if side != NO_SIDE:
        ways, first = ways_through(graph, side), graph.first_ways[side]
        opens = ways == GROWN or (ways != OPEN and random_below(random, 2) == 1)
        set_ways(graph, side, first if ways != first else OPEN if opens else GROWN)


@inline_kernel
def _toggle_around(graph: MazeGraph, cell: int, random: Stream) -> None:
    """Toggle a few sides along a random walk from a cell."""
    for _ in range(1 + random_below(random, _LARGEST_CLUSTER - 1)):
        onward = graph.beside[cell, random_below(random, 4)]
        cell = onward if onward >= 0 else cell
        _toggle(graph, int(graph.side_at[cell, random_below(random, 4)]), random)


@inline_kernel
def _weigh_loop(
    graph: MazeGraph, routes: Routes, hedge: int, weights: Weights, out: Weights
) -> None:
    """The sides of the loop that cutting a hedge opens: up the tree from its two cells."""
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


@kernel
def _weigh_ways_back_in(
    graph: MazeGraph, routes: Routes, gap: int, weights: Weights, out: Weights
) -> None:
    """The hedges round the branch of the tree that closing a gap cuts off."""
    near, far, parent = graph.near, graph.far, routes.parent
    is_cut_off = np.zeros(len(parent), np.bool_)
    is_cut_off[near[gap]] = parent[near[gap]] == far[gap]
    is_cut_off[far[gap]] = parent[far[gap]] == near[gap]
    for cell in routes.reached:
        is_cut_off[cell] |= parent[cell] != NO_CELL and is_cut_off[parent[cell]]
    for side in range(len(weights)):
        if is_cut_off[near[side]] != is_cut_off[far[side]] and ways_through(graph, side) == GROWN:
            out[side] = weights[side]
