"""A rough first fix, for annealing to start from.

Guests get lost at the turnings off their route. So a good maze has a route with few of them, and
the rest of its paths lie *behind the exit*, where only a guest who walks past it goes. Getting
there means moving the whole route, which takes far more trials than scoring allows. This anneals
a spanning tree of the cells instead, by a rule of thumb that is a hundred times cheaper.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import Stream, random_below
from engine.maze.grid import as_flags
from engine.maze.optimise.graph import (
    GROWN,
    NO_CELL,
    NO_SIDE,
    OPEN,
    MazeGraph,
    side_between,
    ways_of,
    with_ways,
)
from engine.maze.optimise.neighbourhood import random_share
from engine.maze.optimise.routes import Constraints, find_routes, is_feasible

# The rule of thumb, in changed hedges. Its weights were tuned on players' and generated mazes.
_A_JUNCTION = 0.2
_A_TURNING = 5.0  # off the route
_A_LATE_TURNING = 4.0  # more, times the share of the maze that a guest who turns back walks again
_ALL_BEFORE_THE_EXIT = 56.0  # times the share of the cells that are not behind it
_A_MISSING_STEP = 1.4  # of the route, when hottest; it rises so that the route ends long enough

_TEMPERATURES = np.geomspace(2.4, 0.6, 32)  # from a few hedges' worth to less than one
_WORK_A_TRIAL, _WORK_A_CELL = 20, 3  # found by timing them against `in_time`
_ONE_IN_PLAIN = 6  # how often a side with no dead end or junction beside it is considered


class _Tree(NamedTuple):
    """Its root, which comes after the cells, stands for all the exits."""

    cells: NDArray[np.int64]
    beside: NDArray[np.int64]
    parent: NDArray[np.int64]
    """The next cell on the way out."""
    size: NDArray[np.int64]
    """The cells whose way out leads through this one, itself included. 0 outside the tree."""
    degree: NDArray[np.int64]


def straightened(
    graph: MazeGraph, constraints: Constraints, work: float, random: Stream
) -> MazeGraph | None:
    """A straighter version of a maze that traps nobody. None if that breaks a constraint."""
    tree, steps = _tree_of(graph), constraints.route_steps
    budget = int(work / len(_TEMPERATURES))
    for temperature in _TEMPERATURES:
        missing_step = _A_MISSING_STEP * (_TEMPERATURES[0] / temperature) ** 2
        _anneal_tree(graph, tree, steps, missing_step, temperature, budget, random)
    result = with_ways(graph, _ways_of_tree(graph, tree))
    return result if is_feasible(find_routes(result), constraints) else None


def _tree_of(graph: MazeGraph) -> _Tree:
    """The shortest way out from each cell. The two cells of the entrance share theirs."""
    routes, root = find_routes(graph), len(graph.beside)
    to_exit, cells = routes.to_exit, routes.reached.astype(np.int64)
    leads_out = as_flags(graph.open_sides) & (graph.beside >= 0)
    leads_out &= to_exit[graph.beside] == to_exit[:, None] - 1
    onward = graph.beside[np.arange(root), leads_out.argmax(axis=1)]
    parent = np.append(np.where(leads_out.any(axis=1), onward, root), root)
    nearer, farther = sorted(graph.starts // 4, key=lambda cell: to_exit[cell])
    parent[farther] = nearer
    size = np.zeros(root + 1, np.int64)
    size[cells] = size[root] = 1
    for cell in cells[np.lexsort((cells != farther, -to_exit[cells]))]:
        size[parent[cell]] += size[cell]
    degree = 1 + np.bincount(parent[cells], minlength=root + 1)
    return _Tree(cells, graph.beside.astype(np.int64), parent, size, degree)


def _ways_of_tree(graph: MazeGraph, tree: _Tree) -> NDArray[np.int32]:
    """The tree's own sides are open. Loops that stay within one branch are left as they were."""
    near, far, parent = graph.near, graph.far, tree.parent
    is_route = np.zeros(len(parent), bool)
    for cell in graph.starts // 4:
        while not is_route[cell]:
            is_route[cell], cell = True, parent[cell]
    is_route[graph.exit_cells] = True
    branch = np.arange(len(parent))  # named by its cell beside the route
    for cell in tree.cells[np.argsort(-tree.size[tree.cells], kind="stable")]:
        if not is_route[cell] and not is_route[parent[cell]]:
            branch[cell] = branch[parent[cell]]
    is_left = (branch[near] == branch[far]) | (tree.size[near] == 0) | (tree.size[far] == 0)
    is_in_tree = (parent[near] == far) | (parent[far] == near)
    return np.select([is_in_tree, is_left], [OPEN, ways_of(graph)], GROWN).astype(np.int32)


@lean_kernel
def _anneal_tree(
    graph: MazeGraph,
    tree: _Tree,
    least_steps: int,
    missing_step: float,
    temperature: float,
    budget: int,
    random: Stream,
) -> None:
    """Each trial joins a cell to a neighbour, and parts the tree somewhere on its old way out."""
    cells, beside, parent, size, degree = tree
    cost, steps = _route_cost(graph, tree)
    cost += missing_step * max(0, least_steps - steps)
    while budget > 0:
        budget -= _WORK_A_TRIAL
        cell, direction = cells[random_below(random, len(cells))], random_below(random, 4)
        opened, neighbour = graph.side_at[cell, direction], beside[cell, direction]
        if opened == NO_SIDE or size[neighbour] == 0:
            continue
        if parent[cell] == neighbour or parent[neighbour] == cell:
            continue
        is_plain = min(degree[cell], degree[neighbour]) > 1 and graph.first_ways[opened] != OPEN
        if is_plain and random_below(random, _ONE_IN_PLAIN):
            continue
        top, meeting, loop = _where_to_part(tree, cell, neighbour, random)
        budget -= _WORK_A_CELL * loop
        closed = NO_SIDE if top == NO_CELL else side_between(graph, top, parent[top])
        if closed == NO_SIDE:
            continue

        old_parent = parent[top]
        hedges = 2 * (int(graph.first_ways[closed] == OPEN) - int(graph.first_ways[opened] == OPEN))
        junctions = _regraft(tree, top, cell, neighbour, meeting)
        new_cost, steps = _route_cost(graph, tree)
        new_cost += missing_step * max(0, least_steps - steps)
        budget -= _WORK_A_CELL * (2 * loop + steps)
        rise = new_cost - cost + hedges + _A_JUNCTION * junctions
        if rise <= -temperature * math.log(random_share(random)):
            cost = new_cost
        else:
            _regraft(tree, cell, top, old_parent, meeting)


@inline_kernel
def _where_to_part(tree: _Tree, cell: int, neighbour: int, random: Stream) -> tuple[int, int, int]:
    """A random cell on the way out of `cell`, before that meets the neighbour's.

    Also the cell where they meet, and the length of the loop that they make.
    """
    _, _, parent, size, degree = tree
    own, other, top, choices, loop = cell, neighbour, NO_CELL, 0, 0
    while own != other:
        loop += 1
        if size[own] > size[other]:
            other = parent[other]
            continue
        is_likely = (
            own == cell or parent[own] == neighbour or max(degree[own], degree[parent[own]]) > 2
        )
        if parent[own] < len(parent) - 1 and (
            is_likely or random_below(random, _ONE_IN_PLAIN) == 0
        ):
            choices += 1
            top = own if random_below(random, choices) == 0 else top  # reservoir sampling
        own = parent[own]
    return top, own, loop


@lean_kernel
def _regraft(tree: _Tree, top: int, cell: int, stock: int, meeting: int) -> int:
    """Part the branch under `top`, and hang it from `stock` by `cell`. Returns the new turnings."""
    _, _, parent, size, degree = tree
    turnings = 0
    for joined in cell, stock:
        degree[joined] += 1
        turnings += degree[joined] > 2
    for parted in top, parent[top]:
        turnings -= degree[parted] > 2
        degree[parted] -= 1
    moved = size[top]
    for above, gain in (parent[top], -moved), (stock, moved):
        while above != meeting:
            size[above] += gain
            above = parent[above]
    below = 0
    while stock != top:  # the way from `cell` up to `top` now runs the other way
        following, size_before = parent[cell], size[cell]
        parent[cell], size[cell] = stock, moved - below
        stock, cell, below = cell, following, size_before
    return turnings


@inline_kernel
def _route_cost(graph: MazeGraph, tree: _Tree) -> tuple[float, int]:
    """What the rule of thumb charges along the route, and the route's steps."""
    cells, _, parent, size, degree = tree
    cell, other_start = graph.starts[0] // 4, graph.starts[1] // 4
    cell = other_start if parent[cell] == other_start else cell
    cost, steps, passed = 0.0, 1, 0
    while parent[cell] < len(parent) - 1:
        cost += max(degree[cell] - 2, 0) * (_A_TURNING * len(cells) + _A_LATE_TURNING * passed)
        cell, steps, passed = parent[cell], steps + 1, size[cell]
    return (cost + _ALL_BEFORE_THE_EXIT * passed) / len(cells), steps
