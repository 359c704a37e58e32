"""A maze as a graph of cells, whose hedges kernels change in place to try thousands of changes.

Only the *free* sides change: those between two cells, away from the gates. Each has a number.
A direction's opposite is `direction ^ 2`, and state 4c + d is cell c with heading d.

*Routes* look at hedges alone. In both games a guest may take any turning, so it reaches just the
cells that the paths lead to, and a maze traps nobody if each of those leads on to an exit.

Budgets count *work*, not time, so that a seed gives the same result on any machine. A unit of
work is about one pass through an innermost loop, and each kernel says how many it has made.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.jit.kernels import inline_kernel, kernel
from engine.maze.editing import free_sides
from engine.maze.grid import EXIT, MAX_EDITOR_TILES, Maze, as_flags, neighbours, open_sides
from engine.maze.markov.chain import nowhere_sides, start_states
from engine.maze.markov.exact import dissection_order
from engine.maze.rules import step_table

GROWN, OPEN = 0b00, 0b11
"""The *ways* through a side: bit 0 is set if guests cross it forwards, and bit 1 if backwards.
So 0b01 and 0b10 are one-way gaps, which players' mazes have and no change makes."""

Ways = NDArray[np.int8]

NO_SIDE = NO_CELL = NO_WAY = -1
FAR = 2**20
"""The distance where no path leads. It is above every real one."""
DEGREE = np.bitwise_count(np.arange(16))
"""By a cell's mask, its open sides: 1 at a dead end, 2 in a corridor, and more at a junction."""


class MazeGraph(NamedTuple):
    """The hedges as they are now, and everything about the maze that stays."""

    ways: Ways
    """The ways through each free side."""
    open_sides: NDArray[np.uint8]
    """For each cell, a mask with bit d set if it is open in direction d. Only these two change."""
    first_ways: Ways
    """The ways in the maze from which changes are counted."""
    near: NDArray[np.int32]
    far: NDArray[np.int32]
    direction: NDArray[np.int32]
    """For each free side, its two cells and the direction from the near one to the far one."""
    side_at: NDArray[np.int32]
    """The number of the free side at [cell, direction], or `NO_SIDE`."""
    exit_cells: NDArray[np.int32]
    """The cells that open onto an exit."""
    beside: NDArray[np.int32]
    nowhere_sides: NDArray[np.uint8]
    starts: NDArray[np.int32]
    step_odds: NDArray[np.float64]
    """These four are what `chain.explore` takes."""
    only_way: NDArray[np.int8]
    """Indexed like `step_odds`: the direction of a guest who has no choice, or `NO_WAY`."""
    order: NDArray[np.int32]
    """Every state that any hedges could allow, in the order of elimination."""
    in_reach: NDArray[np.bool_]
    leads_out: NDArray[np.bool_]
    route_steps: int
    """The *constraints*: the cells that stay in reach, those that keep their way out for guests who
    may already stand there, and the least length of the shortest route."""

    def with_ways(self, ways: NDArray[np.integer]) -> "MazeGraph":
        """A copy with these ways through its free sides."""
        changed = self._replace(ways=self.ways.copy(), open_sides=self.open_sides.copy())
        set_all_ways(changed, ways.astype(np.int8))
        return changed

    def constrained(self, route: float | None, guests_inside: bool) -> "MazeGraph":
        """Keep every cell in reach and this share of the shortest route, or with None neither.

        With `guests_inside`, also keep a way out from every cell that has one.
        """
        routes = find_routes(self)
        steps = 0 if route is None or routes.steps == FAR else route * routes.steps
        return self._replace(
            in_reach=(routes.from_entrance < FAR) & (route is not None),
            leads_out=(routes.to_exit < FAR) & guests_inside,
            route_steps=math.ceil(round(steps, 6)),  # 0.07 × 100 is above 7
        )


class Routes(NamedTuple):
    """Two breadth-first searches: on from the entrance, and back from the exits."""

    from_entrance: NDArray[np.int32]
    to_exit: NDArray[np.int32]
    """For each cell, the fewest steps, or `FAR`."""
    detour: NDArray[np.int32]
    """How far a cell lies off the shortest route: 3 at the end of a dead end three cells deep."""
    parent: NDArray[np.int32]
    """For each cell, the one before it on the way from the entrance: a spanning tree."""
    reached: NDArray[np.int32]
    """The cells in reach, each after its parent."""
    steps: int
    """The length of the shortest route, or `FAR`."""

    @property
    def trapped(self) -> NDArray[np.int32]:
        """The cells in reach from which no path leads out."""
        return np.extract(self.to_exit[self.reached] == FAR, self.reached)


def graph_of(maze: Maze, rule: str) -> MazeGraph:
    """The graph of a maze, with no constraints, and changes counted from its hedges as they are."""
    if maze.tile_count > MAX_EDITOR_TILES:
        raise InputError(
            f"The maze has {maze.tile_count:,} tiles, and only those of up to "
            f"{MAX_EDITOR_TILES:,} tiles can be fixed."
        )
    beside, sides, odds = neighbours(maze), open_sides(maze), step_table(rule).odds
    near, direction = np.ascontiguousarray(free_sides(maze).T, np.int32)
    far, is_open = beside[near, direction], as_flags(sides)
    side_at = np.full(beside.shape, NO_SIDE, np.int32)
    side_at[near, direction] = side_at[far, direction ^ 2] = np.arange(len(near))
    ways = (is_open[near, direction] + 2 * is_open[far, direction ^ 2]).astype(np.int8)
    return MazeGraph(
        ways,
        sides,
        first_ways=ways.copy(),
        near=near,
        far=far,
        direction=direction,
        side_at=side_at,
        exit_cells=np.flatnonzero((is_open & (beside == EXIT)).any(axis=1)).astype(np.int32),
        beside=beside,
        nowhere_sides=nowhere_sides(beside),
        starts=start_states(maze),
        step_odds=odds,
        only_way=np.where((odds > 0).sum(-1) == 1, odds.argmax(-1), NO_WAY).astype(np.int8),
        order=dissection_order(maze.cells, np.arange(beside.size, dtype=np.int32)),
        in_reach=np.zeros(len(beside), bool),
        leads_out=np.zeros(len(beside), bool),
        route_steps=0,
    )


def cheapest_tree(
    size: int, near: NDArray[np.integer], far: NDArray[np.integer], costs: NDArray[Any]
) -> Any:
    """The minimum spanning tree of these edges, as a symmetric sparse matrix."""
    from scipy.sparse import coo_array, csgraph  # slow to load, and few searches need it

    tree = csgraph.minimum_spanning_tree(coo_array((costs, (near, far)), (size, size)).tocsr())
    return tree + tree.T


@kernel
def set_all_ways(graph: MazeGraph, ways: Ways) -> None:
    for side in range(len(ways)):
        if ways[side] != graph.ways[side]:
            set_ways(graph, side, ways[side])


@inline_kernel
def set_ways(graph: MazeGraph, side: int, ways: int) -> None:
    changed, graph.ways[side] = ways ^ graph.ways[side], ways
    graph.open_sides[graph.near[side]] ^= (changed & 1) << graph.direction[side]
    graph.open_sides[graph.far[side]] ^= (changed >> 1) << (graph.direction[side] ^ 2)


@inline_kernel
def side_between(graph: MazeGraph, cell: int, other: int) -> int:
    """The free side between two cells, or `NO_SIDE`."""
    side = NO_SIDE
    for direction in range(4):
        if graph.beside[cell, direction] == other:
            side = graph.side_at[cell, direction]
    return side


@kernel
def find_routes(graph: MazeGraph) -> Routes:
    """The routes of the graph as it stands."""
    open_sides, beside = graph.open_sides, graph.beside
    table = np.empty((5, len(beside)), np.int32)
    from_entrance, to_exit, detour, parent, queue = table[0], table[1], table[2], table[3], table[4]
    for is_onward in False, True:  # the second search leaves its `parent` and `queue`
        distance = from_entrance if is_onward else to_exit
        for cell in range(len(beside)):
            distance[cell], parent[cell] = FAR, NO_CELL
        done, count = 0, len(graph.starts if is_onward else graph.exit_cells)
        for place in range(count):
            queue[place] = graph.starts[place] >> 2 if is_onward else graph.exit_cells[place]
            distance[queue[place]] = not is_onward  # leaving is a step
        while done < count:
            cell = queue[done]
            done += 1
            for way in range(4):
                other = beside[cell, way]
                is_open = open_sides[cell] >> way if is_onward else open_sides[other] >> (way ^ 2)
                if is_open & 1 and other >= 0 and distance[other] == FAR:
                    distance[other], parent[other], queue[count] = distance[cell] + 1, cell, other
                    count += 1
    steps = min(to_exit[queue[0]], to_exit[queue[1]], FAR)
    for cell in range(len(beside)):
        detour[cell] = (from_entrance[cell] + to_exit[cell] - steps) >> 1
    return Routes(from_entrance, to_exit, detour, parent, queue[:count], steps)
