"""Changing a maze. Each edit returns a new one, so that undo is free, or raises `InputError`.

A *side* is where a hedge can stand: the edge of a cell in one direction. Between two tiles each
tile has its own bit for it, and an edit always changes both.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.grid import (
    HEDGE_BIT,
    MAX_EDITOR_TILES,
    QUADRANT_CELL,
    SOLID_BIT,
    SOUTH,
    STEP,
    WEST,
    Gate,
    Maze,
    as_flags,
    faces_from_outside,
    faces_of,
    gate_bits,
    neighbours,
    open_sides,
    tile_index,
    with_clear_gates,
    with_hedges,
)


class Side(NamedTuple):
    """The side of cell (x, y) in a direction."""

    x: int
    y: int
    direction: int


def set_hedges(maze: Maze, sides: Sequence[Side], grown: bool) -> Maze:
    """Grow or cut a run of hedges. Those that can't change are passed over, unless all are."""
    cells, ways = faces_of(maze, sides)
    is_inside = cells >= 0
    is_kept = (_kept_clear(maze)[cells, ways] & is_inside).any(axis=1)
    allowed = is_inside.any(axis=1) & ~is_kept if grown else is_inside.all(axis=1)
    if allowed.any() or not sides:
        return with_hedges(maze, np.reshape(sides, (-1, 3))[allowed], grown)
    if not is_inside[0].any():
        raise InputError("There is no tile there. Add one first.")
    if grown:
        raise InputError("The game keeps the way through an entrance or exit clear.")
    raise InputError("The outer hedge opens only at the entrance and the exit.")


def changed_sides(before: Maze, after: Maze) -> tuple[tuple[Side, ...], tuple[Side, ...]]:
    """The hedges that were cut, and those that were grown, on the tiles that both mazes have."""
    tile = tile_index(before, after.tiles)
    was_open = as_flags(open_sides(before).reshape(-1, 4)[tile].ravel())
    is_open, is_shared = as_flags(open_sides(after)), np.repeat(tile >= 0, 4)[:, None]

    def listed(flags: NDArray[np.bool_]) -> tuple[Side, ...]:
        cell, way = np.nonzero(flags & is_shared)
        is_back = np.isin(way, (WEST, SOUTH))  # each is named once: from its left, or from below
        sides = np.c_[after.cells[cell] + STEP[way] * is_back[:, None], way ^ 2 * is_back]
        return tuple(map(Side._make, np.unique(sides, axis=0).tolist()))

    return listed(is_open & ~was_open), listed(was_open & ~is_open)


def toggle_tile(maze: Maze, x: int, y: int) -> Maze:
    """Remove the tile at (x, y), or add one if there is none."""
    return add_tile(maze, x, y) if tile_index(maze, (x, y)) < 0 else remove_tile(maze, x, y)


def add_tile(maze: Maze, x: int, y: int) -> Maze:
    """Add an empty tile, hedged round except where a gap or a gate already leads to it."""
    if maze.tile_count >= MAX_EDITOR_TILES:
        raise InputError(f"The editor holds {MAX_EDITOR_TILES:,} tiles.")
    if any(gate[:2] == (x, y) for gate in maze.gates):
        raise InputError("An entrance or exit stands there. Move it first.")
    cells, ways = faces_of(maze, rim := _edges(x, y, *range(4)))
    is_gap = (as_flags(open_sides(maze))[cells, ways] & (cells >= 0)).any(axis=1)
    larger = replace(maze, tiles=np.vstack([maze.tiles, (x, y)]), hedges=np.append(maze.hedges, 0))
    return _clear_gates(with_hedges(larger, rim[~is_gap], grown=True), (x, y))


def remove_tile(maze: Maze, x: int, y: int) -> Maze:
    """Remove a tile, and close the gaps that led to it."""
    if any(gate.faced_tile == (x, y) for gate in maze.gates):
        raise InputError("An entrance or exit opens onto that tile. Move it first.")
    kept = (maze.tiles != (x, y)).any(axis=1)
    smaller = replace(maze, tiles=maze.tiles[kept], hedges=maze.hedges[kept])
    return with_hedges(smaller, _edges(x, y, *range(4)), grown=True)


def move_entrance(maze: Maze, gate: Gate) -> Maze:
    """Put the entrance here, and grow the outer hedge back where it stood."""
    vacated = _vacated(maze, gate, old=[maze.entrance] if maze.entrance else [])
    return _clear_gates(replace(vacated, entrance=gate), gate.faced_tile)


def move_exit(maze: Maze, gate: Gate) -> Maze:
    """Make this the only exit."""
    return _clear_gates(replace(_vacated(maze, gate, maze.exits), exits=(gate,)), gate.faced_tile)


def free_sides(maze: Maze) -> NDArray[np.int64]:
    """Rows of (cell, direction) for each side between two cells that no gate keeps clear."""
    beside, is_kept = neighbours(maze), _kept_clear(maze)
    is_free = (beside >= 0) & ~is_kept & ~is_kept[beside, np.arange(4) ^ 2]
    is_free[:, [WEST, SOUTH]] = False  # each side is listed once, from its left or from below
    return np.argwhere(is_free)


def with_open_sides(maze: Maze, sides: NDArray[np.uint8]) -> Maze:
    """The maze whose `open_sides` are these. Cells that don't change keep their looks."""
    masks, was = sides.reshape(-1, 4), open_sides(maze).reshape(-1, 4)
    is_barred = ~as_flags(masks)
    is_solid = np.where(masks == was, (maze.hedges[:, None] >> SOLID_BIT) & 1, masks == 0)
    bits = np.bitwise_or.reduce(is_barred << HEDGE_BIT, axis=(1, 2))
    return replace(maze, hedges=bits | (is_solid << SOLID_BIT).sum(axis=1))


def _kept_clear(maze: Maze) -> NDArray[np.bool_]:
    """By [cell, direction], whether a gate keeps that side clear."""
    return np.reshape((gate_bits(maze, maze.gates)[:, None, None] >> HEDGE_BIT) & 1 == 1, (-1, 4))


def _clear_gates(maze: Maze, tile: tuple[int, int]) -> Maze:
    return with_clear_gates(maze, [gate for gate in maze.gates if gate.faced_tile == tile])


def _vacated(maze: Maze, new: Gate, old: Sequence[Gate]) -> Maze:
    """Check the place of a `new` gate, and grow the outer hedge back where the `old` ones stood."""
    if not faces_from_outside(maze, new):
        raise InputError("An entrance or exit stands outside the maze, facing one of its tiles.")
    if sum(gate[:2] == new[:2] for gate in maze.gates) > sum(gate[:2] == new[:2] for gate in old):
        raise InputError("The entrance and the exit can't stand in the same place.")
    sides = np.reshape([_edges(*gate) for gate in old], (-1, 3))
    return with_hedges(maze, sides[(faces_of(maze, sides)[0] < 0).any(axis=1)], grown=True)


def _edges(x: int, y: int, *directions: int) -> NDArray[np.int64]:
    """The sides that make these edges of tile (x, y), two for each."""
    ways = np.repeat(directions, 2)
    quadrants = (ways + np.arange(len(ways)) % 2) % 4
    return np.column_stack([2 * np.array([x, y]) + QUADRANT_CELL[quadrants], ways])
