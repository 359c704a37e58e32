"""Letting trapped guests out, with few cuts and no needless short cut."""

import numpy as np

from engine.inputs import InputError
from engine.maze.editing import with_clear_gates
from engine.maze.grid import Maze, as_flags
from engine.maze.optimise.draft import NO_SIDE, OPEN, Draft, draft_of, ways_of, with_ways
from engine.maze.optimise.routes import FAR, Routes, count_trapped, find_routes

# What a step toward the exit costs, in cuts.
_A_STEP, _A_CUT, _A_SHORT_CUT = 1e-5, 1.0, 2.5


def freed_draft(maze: Maze, rule: str) -> Draft:
    """A draft of the maze in which a path leads out from every cell in reach.

    Raises:
        InputError: If no hedges would do that.
    """
    draft = draft_of(maze, rule)
    if count_trapped(find_routes(draft)):
        draft = draft_of(with_clear_gates(maze), rule)
    routes = find_routes(draft)
    # A maze with no route yet gets one that leads at least halfway to its farthest cell.
    least_steps = routes.from_entrance[routes.reached[-1]] // 2
    least_steps = least_steps if routes.steps == FAR else routes.steps
    while count_trapped(routes):
        draft = _with_a_way_out(draft, routes, least_steps)
        routes = find_routes(draft)
    return draft


def _with_a_way_out(draft: Draft, routes: Routes, least_steps: int) -> Draft:
    """Open the cheapest path from any trapped cell to any cell that leads out."""
    from scipy.sparse import coo_array, csgraph  # slow to load, and few mazes need it

    is_open, size = as_flags(draft.open_sides), len(draft.beside)
    cell, direction = np.nonzero((draft.beside >= 0) & (is_open | (draft.side_at != NO_SIDE)))
    beyond, is_safe = draft.beside[cell, direction], routes.to_exit < FAR
    is_short = routes.from_entrance[cell] + 1 + routes.to_exit[beyond] < least_steps
    costs = np.select([is_open[cell, direction], is_short], [_A_STEP, _A_SHORT_CUT], _A_CUT)
    trapped = routes.reached[~is_safe[routes.reached]]
    graph = coo_array((costs, (cell, beyond)), (size, size))
    cost, came_from, _ = csgraph.dijkstra(
        graph, indices=trapped, return_predecessors=True, min_only=True
    )
    cost[~is_safe] = np.inf
    if cost.min() == np.inf:
        raise InputError("No hedges would let guests out. Join the entrance and exit with tiles.")

    ways, here = ways_of(draft), cost.argmin()
    while (before := came_from[here]) >= 0:
        is_barred = (draft.beside[before] == here) & ~is_open[before]
        ways[draft.side_at[before, is_barred]] = OPEN
        here = before
    return with_ways(draft, ways)
