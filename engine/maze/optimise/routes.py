"""Where the paths of a maze lead, and whether it is still the maze that it was.

This looks at hedges alone. In both games a guest may take any turning, so it reaches just the
cells that the paths lead to, and gets out in the end from just those that lead on to an exit.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.maze.optimise.graph import NO_CELL, MazeGraph

FAR = 2**20
"""The distance where no path leads. It is above every real one."""


class Routes(NamedTuple):
    """Two breadth-first searches: on from the entrance, and back from the exits."""

    from_entrance: NDArray[np.int32]
    to_exit: NDArray[np.int32]
    """For each cell, the fewest steps, or `FAR`."""
    parent: NDArray[np.int32]
    """For each cell, the one before it on the way from the entrance: a spanning tree."""
    reached: NDArray[np.int32]
    """The cells in reach, each after its parent."""
    steps: int
    """The length of the shortest route, or `FAR`."""


class Constraints(NamedTuple):
    """What a change must leave as it is."""

    cells: NDArray[np.int32]
    """These stay in reach."""
    route_steps: int
    """The shortest route stays at least this long."""


def constraints_of(routes: Routes, route: float | None) -> Constraints:
    """Keep every cell in reach and this share of the shortest route, or with None keep nothing."""
    if route is None:
        return Constraints(routes.reached[:0], 0)
    steps = 0 if routes.steps == FAR else routes.steps
    return Constraints(routes.reached, math.ceil(round(route * steps, 6)))  # 0.07 × 100 is above 7


@kernel
def find_routes(graph: MazeGraph) -> Routes:
    """The routes of the graph as it stands."""
    from_entrance, parent, reached = _search_onward(graph)
    to_exit = _search_back(graph)
    steps = min(to_exit[graph.starts[0] // 4], to_exit[graph.starts[1] // 4])
    return Routes(from_entrance, to_exit, parent, reached, np.int64(steps))  # type: ignore[arg-type]


@kernel
def _search_onward(
    graph: MazeGraph,
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    open_sides, beside, size = graph.open_sides, graph.beside, len(graph.beside)
    distance, parent = np.full(size, FAR, np.int32), np.full(size, NO_CELL, np.int32)
    queue, done, count = np.empty(size, np.int32), 0, 0
    for state in graph.starts:
        distance[state // 4], queue[count] = 0, state // 4
        count += 1
    while done < count:
        cell = queue[done]
        done += 1
        for direction in range(4):
            onward = beside[cell, direction]
            if open_sides[cell] >> direction & 1 and onward >= 0 and distance[onward] == FAR:
                distance[onward], parent[onward], queue[count] = distance[cell] + 1, cell, onward
                count += 1
    return distance, parent, queue[:count]


@kernel
def _search_back(graph: MazeGraph) -> NDArray[np.int32]:
    open_sides, beside, size = graph.open_sides, graph.beside, len(graph.beside)
    distance = np.full(size, FAR, np.int32)
    queue, done, count = np.empty(size, np.int32), 0, 0
    for cell in graph.exit_cells:
        distance[cell], queue[count] = 1, cell
        count += 1
    while done < count:
        cell = queue[done]
        done += 1
        for direction in range(4):
            before = beside[cell, direction]
            if (
                before >= 0
                and open_sides[before] >> (direction ^ 2) & 1
                and distance[before] == FAR
            ):
                distance[before], queue[count] = distance[cell] + 1, before
                count += 1
    return distance


@inline_kernel
def detour(routes: Routes, cell: int) -> int:
    """How far a cell lies off the shortest route: 3 for the end of a dead end three cells deep."""
    return int(routes.from_entrance[cell] + routes.to_exit[cell] - routes.steps) // 2


@inline_kernel
def count_trapped(routes: Routes) -> int:
    """The cells in reach from which no path leads out."""
    trapped = 0
    for cell in routes.reached:
        trapped += routes.to_exit[cell] == FAR
    return trapped


@inline_kernel
def satisfies(routes: Routes, constraints: Constraints) -> bool:
    """Whether the maze of these routes keeps its cells in reach, and enough of its route."""
    lost = 0
    for cell in constraints.cells:
        lost += routes.from_entrance[cell] == FAR
    return lost == 0 and routes.steps >= constraints.route_steps


@inline_kernel
def is_feasible(routes: Routes, constraints: Constraints) -> bool:
    """Whether the maze of these routes satisfies the constraints, and traps nobody."""
    return satisfies(routes, constraints) and count_trapped(routes) == 0
