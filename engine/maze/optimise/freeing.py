"""Letting trapped guests out, with few cuts and no needless short cut."""

import numpy as np

from engine.inputs import InputError
from engine.maze.editing import with_clear_gates
from engine.maze.grid import Maze, as_flags
from engine.maze.optimise.graph import NO_SIDE, OPEN, MazeGraph, graph_of, ways_of, with_ways
from engine.maze.optimise.routes import FAR, Routes, count_trapped, find_routes

# What a step toward the exit costs, in cuts.
_A_STEP, _A_CUT, _A_SHORT_CUT = 1e-5, 1.0, 2.5


def freed_graph(maze: Maze, rule: str) -> MazeGraph:
    """The graph of the maze, changed so that a path leads out from every cell in reach.

    Raises:
        InputError: If no hedges would do that.
    """
    graph = graph_of(maze, rule)
    if count_trapped(find_routes(graph)):
        graph = graph_of(with_clear_gates(maze), rule)
    routes = find_routes(graph)
    least_steps = routes.steps
    if least_steps == FAR:  # a new route is to lead at least halfway to the farthest cell
        least_steps = routes.from_entrance[routes.reached[-1]] // 2
    while count_trapped(routes):
        graph = _with_a_way_out(graph, routes, least_steps)
        routes = find_routes(graph)
    return graph


def _with_a_way_out(graph: MazeGraph, routes: Routes, least_steps: int) -> MazeGraph:
    """Open the cheapest path from any trapped cell to any cell that leads out."""
    from scipy.sparse import coo_array, csgraph  # slow to load, and few mazes need it

    is_open, size = as_flags(graph.open_sides), len(graph.beside)
    cell, direction = np.nonzero((graph.beside >= 0) & (is_open | (graph.side_at != NO_SIDE)))
    beyond, is_safe = graph.beside[cell, direction], routes.to_exit < FAR
    is_short = routes.from_entrance[cell] + 1 + routes.to_exit[beyond] < least_steps
    costs = np.select([is_open[cell, direction], is_short], [_A_STEP, _A_SHORT_CUT], _A_CUT)
    trapped = routes.reached[~is_safe[routes.reached]]
    steps = coo_array((costs, (cell, beyond)), (size, size))
    cost, came_from, _ = csgraph.dijkstra(
        steps, indices=trapped, return_predecessors=True, min_only=True
    )
    cost[~is_safe] = np.inf
    if cost.min() == np.inf:
        raise InputError("No hedges would let guests out. Join the entrance and exit with tiles.")

    ways, here = ways_of(graph), cost.argmin()
    while (before := came_from[here]) >= 0:
        is_barred = (graph.beside[before] == here) & ~is_open[before]
        ways[graph.side_at[before, is_barred]] = OPEN
        here = before
    return with_ways(graph, ways)
