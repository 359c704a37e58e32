"""Very slow mazes, laid by rule rather than by trial, for a search to start from.

A *lane* is a path of tiles that ends at an exit. Its *corridor* keeps to the right-hand cells, so
that the others can be dead ends on the left, as in the comb. A *lawn* has no hedges at all.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from engine.maze.grid import Maze, as_flags, tile_index
from engine.maze.optimise.graph import GROWN, OPEN, MazeGraph, with_ways
from engine.maze.optimise.objective import Objective, evaluate
from engine.maze.optimise.routes import Constraints, find_routes, is_feasible
from engine.work import Progress

_length = attrgetter("length")
_WORK_A_CELL = 3_000  # of laying a comb, which is done in plain Python
_LAWN_SHARES = (0, 0.25, 0.5)  # of a lane's tiles
_AT_A_GATE, _CORRIDOR, _DEAD_END, _LONGER_DEAD_END, _FORK = range(1, 6)
"""The order in which a comb opens its sides, as long as they close no loop."""


class _Lane(NamedTuple):
    """Its first tile, the way out of that tile, and the rest."""

    length: int
    tile: int
    way: int
    rest: "_Lane | None"

    def parts(self) -> Iterator["_Lane"]:
        part: _Lane | None = self
        while part:
            yield part
            part = part.rest


def nearest_comb(
    maze: Maze,
    graph: MazeGraph,
    objective: Objective,
    constraints: Constraints,
    work: float,
    progress: Progress,
) -> MazeGraph:
    """Of the combs that the work covers, the one with the least loss, unless `graph` has less."""
    best, spent = graph, 0
    least, _ = evaluate(graph, find_routes(graph), objective)
    for comb in _combs_in(maze, graph):
        routes = find_routes(comb)
        spent += _WORK_A_CELL * len(comb.beside)
        if is_feasible(routes, constraints):
            loss, more = evaluate(comb, routes, objective)
            spent += more
            if loss < least:
                best, least = comb, loss
        if spent >= work:
            break
        progress(spent / work)
    return best


def _combs_in(maze: Maze, graph: MazeGraph) -> Iterator[MazeGraph]:
    """Combs along lanes that wind through the footprint in every way, some ending in a lawn.

    Dead ends on the left turn guests back under RCT2. Under OpenRCT2 nothing does, and a lawn at
    the far end holds them longest.
    """
    gate = maze.exits[0]
    first_tile, last_tile = int(graph.starts[0]) // 16, int(tile_index(maze, gate.faced_tile))
    if last_tile < 0:
        return
    # Quadrant d of a tile touches its edge in direction d.
    tiles_beside = (graph.beside.reshape(-1, 4, 4).diagonal(axis1=1, axis2=2) // 4).tolist()
    tiles_of_sides = np.array([graph.near, graph.far]) // 4
    end = _Lane(1, last_tile, gate.direction ^ 2, None)
    for order in permutations(range(4)):
        longest = max(_lanes(tiles_beside, end, order, None), key=_length)
        yield with_ways(graph, _comb_along(graph, longest))
        lanes = _lanes(tiles_beside, end, order, first_tile)
        through = max((lane for lane in lanes if lane.tile == first_tile), key=_length, default=end)
        comb, tiles = _comb_along(graph, through), [part.tile for part in through.parts()]
        for share in _LAWN_SHARES:
            is_lawn = np.isin(tiles_of_sides, tiles[: int(share * len(tiles))]).all(axis=0)
            yield with_ways(graph, np.where(is_lawn, OPEN, comb))


def _lanes(
    tiles_beside: list[list[int]], end: _Lane, order: tuple[int, ...], stop_at: int | None
) -> Iterator[_Lane]:
    """Those of a depth-first search back from the exit. None runs on through tile `stop_at`."""
    seen, waiting = set(), [end]
    while waiting:
        lane = waiting.pop()
        if lane.tile >= 0 and lane.tile not in seen:
            yield lane
            if lane.tile != stop_at:
                seen.add(lane.tile)
                beside = tiles_beside[lane.tile]
                waiting += [_Lane(lane.length + 1, beside[d], d ^ 2, lane) for d in order]


def _comb_along(graph: MazeGraph, lane: _Lane) -> NDArray[np.int64]:
    """The ways of a tree over all cells: the corridor, its dead ends, and then the rest."""
    corridor = []
    for before, part in pairwise([lane, *lane.parts()]):
        # Anticlockwise round the tile, from its near right quadrant to the right of the way out.
        cell, quadrant = 4 * part.tile, before.way ^ 2
        while quadrant != (part.way + 1) % 4:
            corridor.append((cell + quadrant, quadrant ^ 2))
            quadrant = (quadrant - 1) % 4
        corridor.append((cell + quadrant, part.way))
    cells, ways = np.array(corridor).T
    size, is_straight = len(graph.beside), ways == np.roll(ways, 1)
    is_corridor = np.isin(np.arange(size), cells)
    cost = np.where(is_corridor[:, None] | is_corridor[graph.beside], _FORK, _LONGER_DEAD_END)
    cost[cells[is_straight], (ways[is_straight] - 1) % 4] = _DEAD_END
    cost[cells, ways] = _CORRIDOR
    all_grown = with_ways(graph, np.full(len(graph.near), GROWN))
    cost[as_flags(all_grown.open_sides)] = _AT_A_GATE

    is_side = graph.beside >= 0
    costs = coo_array((cost[is_side], (is_side.nonzero()[0], graph.beside[is_side])), (size, size))
    tree = minimum_spanning_tree(costs.tocsr())
    return np.where((tree + tree.T)[graph.near, graph.far] > 0, OPEN, GROWN)
