"""A maze as a graph of cells, whose hedges kernels change in place to try thousands of changes.

Only the *free* sides change: those between two cells, away from the gates. Each has a number.
A direction's opposite is `direction ^ 2`, and state 4c + d is cell c with heading d.

Budgets count *work*, not time, so that a seed gives the same result on any machine. A unit of
work is about one pass through an innermost loop, and each kernel says how many it has made.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.jit.kernels import inline_kernel
from engine.maze.editing import free_sides
from engine.maze.grid import EXIT, MAX_EDITOR_TILES, Maze, as_flags, neighbours, open_sides
from engine.maze.markov.chain import nowhere_sides, start_states
from engine.maze.markov.elimination import dissection_order
from engine.maze.rules import step_table

GROWN, OPEN = 0b00, 0b11
"""The *ways* through a side: bit 0 is set if guests cross it forwards, and bit 1 if backwards.
So 0b01 and 0b10 are one-way gaps, which players' mazes have and no change makes."""

NO_SIDE = NO_CELL = NO_WAY = -1


class MazeGraph(NamedTuple):
    """The hedges as they are now, and everything about the maze that stays."""

    open_sides: NDArray[np.uint8]
    """For each cell, a mask with bit d set if it is open in direction d. Only this changes."""
    near: NDArray[np.int32]
    far: NDArray[np.int32]
    direction: NDArray[np.int32]
    """For each free side, its two cells and the direction from the near one to the far one."""
    first_ways: NDArray[np.int32]
    """For each free side, its ways in the maze from which changes are counted."""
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
    far = beside[near, direction]
    side_at = np.full(beside.shape, NO_SIDE, np.int32)
    side_at[near, direction] = side_at[far, direction ^ 2] = np.arange(len(near))
    graph = MazeGraph(
        sides,
        near,
        far,
        direction,
        first_ways=np.zeros_like(near),
        side_at=side_at,
        exit_cells=np.flatnonzero((as_flags(sides) & (beside == EXIT)).any(1)).astype(np.int32),
        beside=beside,
        nowhere_sides=nowhere_sides(beside),
        starts=start_states(maze),
        step_odds=odds,
        only_way=np.where((odds > 0).sum(-1) == 1, odds.argmax(-1), NO_WAY).astype(np.int8),
        order=dissection_order(maze.cells, np.arange(beside.size, dtype=np.int32)),
    )
    return graph._replace(first_ways=ways_of(graph))


def ways_of(graph: MazeGraph) -> NDArray[np.int32]:
    """The ways through each free side."""
    forwards = graph.open_sides[graph.near] >> graph.direction & 1
    backwards = graph.open_sides[graph.far] >> (graph.direction ^ 2) & 1
    return np.asarray(forwards | backwards << 1, np.int32)


def with_ways(graph: MazeGraph, ways: NDArray[np.integer]) -> MazeGraph:
    """A copy with these ways through its free sides."""
    changed, sides = ways ^ ways_of(graph), graph.open_sides.astype(np.int64)
    np.bitwise_xor.at(sides, graph.near, (changed & 1) << graph.direction)
    np.bitwise_xor.at(sides, graph.far, (changed >> 1) << (graph.direction ^ 2))
    return graph._replace(open_sides=sides.astype(np.uint8))


@inline_kernel
def ways_through(graph: MazeGraph, side: int) -> int:
    forwards = graph.open_sides[graph.near[side]] >> graph.direction[side] & 1
    backwards = graph.open_sides[graph.far[side]] >> (graph.direction[side] ^ 2) & 1
    return int(forwards | backwards << 1)


@inline_kernel
def set_ways(graph: MazeGraph, side: int, ways: int) -> None:
    changed = ways ^ ways_through(graph, side)
    graph.open_sides[graph.near[side]] ^= (changed & 1) << graph.direction[side]
    graph.open_sides[graph.far[side]] ^= (changed >> 1) << (graph.direction[side] ^ 2)


@inline_kernel
def count_changes(graph: MazeGraph) -> int:
    """The free sides that are not as they were at first."""
    changes = 0
    for side in range(len(graph.near)):
        changes += ways_through(graph, side) != graph.first_ways[side]
    return changes


@inline_kernel
def side_between(graph: MazeGraph, cell: int, other: int) -> int:
    """The free side between two cells, or `NO_SIDE`."""
    for direction in range(4):
        if graph.beside[cell, direction] == other:
            return int(graph.side_at[cell, direction])
    return NO_SIDE


@inline_kernel
def degree(graph: MazeGraph, cell: int) -> int:
    """The open sides of a cell: 1 at a dead end, 2 in a corridor, and more at a junction."""
    mask = graph.open_sides[cell]
    return int((mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1))
