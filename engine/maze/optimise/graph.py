"""A maze as a graph of cells, whose hedges kernels change in place to try thousands of changes.

Only the *free* sides change: those between two cells, away from the gates. Each has a number.
A direction's opposite is `direction ^ 2`, and state 4c + d is cell c with heading d.

*Routes* look at hedges alone. In both games a guest may take any turning, so it reaches just the
cells that the paths lead to, and a maze traps nobody if each of those leads on to an exit.

Budgets count *work*, not time, so that a seed gives the same result on any machine. A unit of
work is about one pass through an innermost loop, and each kernel says how many it has made.
"""

import math
from typing import NamedTuple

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

NO_SIDE = NO_CELL = NO_WAY = -1
FAR = 2**20
"""The distance where no path leads. It is above every real one."""
DEGREE = np.bitwise_count(np.arange(16))
"""By a cell's mask, its open sides: 1 at a dead end, 2 in a corridor, and more at a junction."""


class MazeGraph(NamedTuple):
    """The hedges as they are now, and everything about the maze that stays."""

    ways: NDArray[np.int8]
    """The ways through each free side."""
    open_sides: NDArray[np.uint8]
    """For each cell, a mask with bit d set if it is open in direction d. Only these two change."""
    first_ways: NDArray[np.int8]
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


class Routes(NamedTuple):
    """Two breadth-first searches: on from the entrance, and back from the exits."""

    from_entrance: NDArray[np.int32]
    to_exit: NDArray[np.int32]
    """For each cell, the fewest steps, or `FAR`."""
    detour: NDArray[np.int32]
    """How far a cell lies off the shortest route: 3 at the end of a dead end three cells deep."""
    parent: NDArray[np.int32]
    """For each cell, the one before it on the way from the entrance: a spanning tree."""
    order: NDArray[np.int32]
    """The cells in reach, each after its parent, and then `NO_CELL`."""

    @property
    def reached(self) -> NDArray[np.int32]:
        """The cells in reach, the nearest first."""
        return self.order[: np.count_nonzero(self.from_entrance < FAR)]

    @property
    def trapped(self) -> NDArray[np.int32]:
        """The cells in reach from which no path leads out."""
        return np.extract(self.to_exit[self.reached] == FAR, self.reached)

    @property
    def steps(self) -> int:
        """The length of the shortest route, or `FAR`."""
        return int(self.to_exit[self.from_entrance == 0].min())


class Constraints(NamedTuple):
    """What a change must leave as it is."""

    in_reach: NDArray[np.bool_]
    """Whether each cell stays in reach."""
    leads_out: NDArray[np.bool_]
    """Whether each cell keeps its way out, for the guests who may already stand there."""
    route_steps: int
    """The shortest route stays at least this long."""


def check_size(maze: Maze) -> None:
    """Refuse a maze that is too large to fix, before any time is spent on it."""
    if maze.tile_count > MAX_EDITOR_TILES:
        raise InputError(
            f"The maze has {maze.tile_count:,} tiles, and only those of up to "
            f"{MAX_EDITOR_TILES:,} tiles can be fixed."
        )


def graph_of(maze: Maze, rule: str) -> MazeGraph:
    """The graph of a maze, with changes counted from its hedges as they are."""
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
    )


def with_ways(graph: MazeGraph, ways: NDArray[np.integer]) -> MazeGraph:
    """A copy with these ways through its free sides."""
    changed = graph._replace(ways=graph.ways.copy(), open_sides=graph.open_sides.copy())
    set_all_ways(changed, ways.astype(np.int8))
    return changed


def blank_routes(graph: MazeGraph) -> Routes:
    """Room for `trace_routes` to fill in."""
    return Routes(*np.empty((len(Routes._fields), len(graph.beside)), np.int32))


def find_routes(graph: MazeGraph) -> Routes:
    """The routes of the graph as it stands."""
    trace_routes(graph, routes := blank_routes(graph))
    return routes


def constraints_of(routes: Routes, route: float | None, guests_inside: bool) -> Constraints:
    """Keep every cell in reach and this share of the shortest route, or with None neither.

    With `guests_inside`, also keep a way out from every cell that has one.
    """
    steps = 0 if route is None or routes.steps == FAR else route * routes.steps
    return Constraints(
        (routes.from_entrance < FAR) & (route is not None),
        (routes.to_exit < FAR) & guests_inside,
        math.ceil(round(steps, 6)),  # 0.07 × 100 is above 7
    )


def is_feasible(graph: MazeGraph, constraints: Constraints) -> bool:
    """Whether the maze satisfies the constraints, and traps nobody."""
    routes = find_routes(graph)
    return not any(count_faults(routes, routes.steps, constraints))


@kernel
def set_all_ways(graph: MazeGraph, ways: NDArray[np.int8]) -> None:
    """Give the graph these ways through its free sides."""
    for side in range(len(ways)):
        if ways[side] != graph.ways[side]:
            set_ways(graph, side, ways[side])


@inline_kernel
def set_ways(graph: MazeGraph, side: int, ways: int) -> None:
    """Give one free side these ways."""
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
def trace_routes(graph: MazeGraph, routes: Routes) -> int:
    """Fill in the routes of the graph as it stands. Returns their `steps`."""
    from_entrance, to_exit, detour, parent, queue = routes
    open_sides, beside = graph.open_sides, graph.beside
    for is_onward in False, True:  # the second search leaves its `parent` and `queue`
        distance = from_entrance if is_onward else to_exit
        for cell in range(len(beside)):
            distance[cell], parent[cell], queue[cell] = FAR, NO_CELL, NO_CELL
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
    steps: int = min(to_exit[queue[0]], to_exit[queue[1]])
    for cell in range(len(beside)):
        detour[cell] = (from_entrance[cell] + to_exit[cell] - steps) >> 1
    return steps


@inline_kernel
def count_faults(routes: Routes, steps: int, constraints: Constraints) -> tuple[int, int]:
    """How often these routes break the constraints, and how many cells trap guests."""
    broken, trapped = 0 if steps >= constraints.route_steps else 1, 0
    for cell in range(len(routes.to_exit)):
        is_reached, is_shut = routes.from_entrance[cell] < FAR, routes.to_exit[cell] == FAR
        broken += constraints.in_reach[cell] & ~is_reached | constraints.leads_out[cell] & is_shut
        trapped += is_reached & is_shut
    return broken, trapped
