"""One corridor through every cell: the last resort, where guests have no turning to get lost at.

Join the tiles in a spanning tree, and walk round that tree with a hand on its outline. The walk
passes each cell once and comes back, since a tile is two cells wide. Both gates lie on this loop,
and a hedge beside the exit parts it. The stretch that is not the route becomes a dead end at the
entrance, so the tree follows the outer hedge to keep that stretch short.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from engine.maze.grid import as_flags
from engine.maze.optimise.graph import GROWN, NO_SIDE, OPEN, MazeGraph, ways_of, with_ways
from engine.maze.optimise.routes import find_routes

_TREES = 8


def corridors_in(graph: MazeGraph, rng: np.random.Generator) -> Iterator[MazeGraph]:
    """Corridors round a few random trees, through the tiles that guests can reach."""
    is_used = np.zeros(len(graph.beside) // 4, bool)
    is_used[find_routes(graph).reached // 4] = True
    cells = np.flatnonzero(is_used.repeat(4))
    is_touched = is_used[graph.near // 4] | is_used[graph.far // 4]
    for _ in range(_TREES):
        # Quadrant d leaves in direction d if its tile is joined that way, or else turns clockwise.
        is_joined = _tree_of_tiles(graph, is_used, rng)[cells]
        loop = graph.side_at[cells, (cells + ~is_joined) % 4]
        ways = np.where(is_touched, GROWN, ways_of(graph))
        ways[loop[loop != NO_SIDE]] = OPEN
        for side in np.intersect1d(loop[loop != NO_SIDE], graph.side_at[graph.exit_cells]):
            yield with_ways(graph, np.where(np.arange(len(ways)) == side, GROWN, ways))


def _tree_of_tiles(
    graph: MazeGraph, is_used: NDArray[np.bool_], rng: np.random.Generator
) -> NDArray[np.bool_]:
    """For cell 4t + d, whether the tree joins tile t to the next in direction d."""
    cell = np.arange(len(graph.beside))
    tile, way, beyond = cell // 4, cell % 4, graph.beside[cell, cell % 4]
    is_inside = (graph.beside >= 0) & is_used[graph.beside // 4]
    can_join = is_used[tile] & is_inside[cell, way]

    # Seen from each of its two tiles, a join opens one side and closes another.
    is_open = as_flags(graph.open_sides).astype(int)
    changes = 1 - is_open[cell, way] + is_open[cell, (way + 1) % 4]
    back = beyond // 4 * 4 + (way ^ 2)
    is_on_outline = ~is_inside[cell, (way - 1) % 4] & ~is_inside[beyond, (way - 1) % 4]
    chance = 1 - rng.random(len(cell))  # never 0, which would be no join at all
    costs = chance + np.where(is_on_outline, 0, 1 + changes + changes[back])

    joins = coo_array((costs[can_join], (tile[can_join], beyond[can_join] // 4)), 2 * is_used.shape)
    tree = minimum_spanning_tree(joins.tocsr())
    return np.asarray(can_join & ((tree + tree.T)[tile, beyond.clip(min=0) // 4] > 0))
