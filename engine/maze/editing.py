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
    QUADRANT_AT,
    QUADRANT_CELL,
    SOLID_BIT,
    SOUTH,
    STEP,
    WEST,
    Gate,
    Maze,
    as_flags,
    faces_from_outside,
    neighbours,
    open_sides,
    tile_index,
)

_BITS_AROUND = (1 << HEDGE_BIT).sum(axis=1)
"""The four hedges of each quadrant."""


class Side(NamedTuple):
    """The side of cell (x, y) in a direction."""

    x: int
    y: int
    direction: int

    @property
    def reverse(self) -> "Side":
        """The same side, seen from the cell beyond it."""
        dx, dy = STEP[self.direction].tolist()
        return Side(self.x + dx, self.y + dy, self.direction ^ 2)


def set_hedges(maze: Maze, sides: Sequence[Side], grown: bool) -> Maze:
    """Grow or cut a run of hedges. Those that can't change are passed over, unless all are."""
    kept_clear = _gate_bits(maze)
    refusals = [_hedge_refusal(_bits(maze, side), kept_clear, grown) for side in sides]
    if refusals and all(refusals):
        raise InputError(refusals[0])
    allowed = [side for side, refusal in zip(sides, refusals, strict=True) if not refusal]
    return _with_hedges(maze, allowed, grown)


def _hedge_refusal(
    bits: list[tuple[int, int, int]], kept_clear: NDArray[np.uint16], grown: bool
) -> str:
    if not bits:
        return "There is no tile there. Add one first."
    if grown and any(kept_clear[tile] & bit for tile, _, bit in bits):
        return "The game keeps the way through an entrance or exit clear."
    if len(bits) == 1 and not grown:
        return "The outer hedge opens only at the entrance and the exit."
    return ""


def changed_sides(before: Maze, after: Maze) -> tuple[tuple[Side, ...], tuple[Side, ...]]:
    """The hedges that were cut, and those that were grown, on the tiles that both mazes have."""
    tile = tile_index(before, after.tiles)
    was_open = as_flags(open_sides(before).reshape(-1, 4)[tile].ravel())
    is_open, is_shared = as_flags(open_sides(after)), np.repeat(tile >= 0, 4)[:, None]
    cells = after.cells

    def listed(flags: NDArray[np.bool_]) -> tuple[Side, ...]:
        cell, direction = np.nonzero(flags & is_shared)
        sides = map(Side._make, np.column_stack([cells[cell], direction]).tolist())
        # Each is named once: from its left, or from below.
        return tuple(sorted({min(side, side.reverse) for side in sides}))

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
    rim = [side for direction in range(4) for side in _edge(x, y, direction)]
    shut = [side for side in rim if all(maze.hedges[t] & bit for t, _, bit in _bits(maze, side))]
    larger = replace(maze, tiles=np.vstack([maze.tiles, (x, y)]), hedges=np.append(maze.hedges, 0))
    return _clear_gates(_with_hedges(larger, shut, grown=True), (x, y))


def remove_tile(maze: Maze, x: int, y: int) -> Maze:
    """Remove a tile, and close the gaps that led to it."""
    if any(gate.faced_tile == (x, y) for gate in maze.gates):
        raise InputError("An entrance or exit opens onto that tile. Move it first.")
    kept = (maze.tiles != (x, y)).any(axis=1)
    smaller = replace(maze, tiles=maze.tiles[kept], hedges=maze.hedges[kept])
    return _with_hedges(smaller, [side for d in range(4) for side in _edge(x, y, d)], grown=True)


def move_entrance(maze: Maze, gate: Gate) -> Maze:
    """Put the entrance here, and grow the outer hedge back where it stood."""
    _check_place(maze, gate, taken=maze.exits)
    old = (maze.entrance,) if maze.entrance else ()
    return _clear_gates(replace(_close(maze, old), entrance=gate), gate.faced_tile)


def move_exit(maze: Maze, gate: Gate) -> Maze:
    """Make this the only exit."""
    _check_place(maze, gate, taken=(maze.entrance,) if maze.entrance else ())
    return _clear_gates(replace(_close(maze, maze.exits), exits=(gate,)), gate.faced_tile)


def free_sides(maze: Maze) -> NDArray[np.int64]:
    """Rows of (cell, direction) for each side between two cells that no gate keeps clear."""
    beside = neighbours(maze)
    is_kept = ((_gate_bits(maze)[:, None, None] >> HEDGE_BIT) & 1 == 1).reshape(-1, 4)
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


def with_clear_gates(maze: Maze) -> Maze:
    """The maze as the game leaves it when it places the gates."""
    return replace(maze, hedges=maze.hedges & ~_gate_bits(maze))


def _gate_bits(maze: Maze) -> NDArray[np.uint16]:
    """For each tile, the hedges that a gate keeps clear."""
    bits = np.zeros_like(maze.hedges)
    for gate in maze.gates:
        bits[(maze.tiles == gate.faced_tile).all(axis=1)] |= gate.cleared_bits
    return bits


def _clear_gates(maze: Maze, tile: tuple[int, int]) -> Maze:
    """Clear the hedges at the gates, on one tile only."""
    is_it = (maze.tiles == tile).all(axis=1)
    return replace(maze, hedges=np.where(is_it, with_clear_gates(maze).hedges, maze.hedges))


def _check_place(maze: Maze, gate: Gate, taken: tuple[Gate, ...]) -> None:
    if not faces_from_outside(maze, gate):
        raise InputError("An entrance or exit stands outside the maze, facing one of its tiles.")
    if any(other[:2] == gate[:2] for other in taken):
        raise InputError("The entrance and the exit can't stand in the same place.")


def _close(maze: Maze, gates: tuple[Gate, ...]) -> Maze:
    """Grow the outer hedge back where these gates stood."""
    sides = [side for gate in gates for side in _edge(*gate) if len(_bits(maze, side)) == 1]
    return _with_hedges(maze, sides, grown=True)


def _edge(x: int, y: int, direction: int) -> list[Side]:
    """The two sides that make one edge of tile (x, y)."""
    cells = 2 * np.array([x, y]) + QUADRANT_CELL[[direction, (direction + 1) % 4]]
    return [Side(cell_x, cell_y, direction) for cell_x, cell_y in cells.tolist()]


def _bits(maze: Maze, side: Side) -> list[tuple[int, int, int]]:
    """(tile, quadrant, bit mask) for each of the side's two cells that is in the maze."""
    found = []
    for x, y, direction in side, side.reverse:
        tile, quadrant = int(tile_index(maze, (x >> 1, y >> 1))), int(QUADRANT_AT[x & 1, y & 1])
        if tile >= 0:
            found.append((tile, quadrant, 1 << int(HEDGE_BIT[quadrant, direction])))
    return found


def _with_hedges(maze: Maze, sides: list[Side], grown: bool) -> Maze:
    """Grow or cut these hedges. As in the game, a cell with every side shut becomes a block."""
    hedges = maze.hedges.astype(np.int64)
    for side in sides:
        for tile, quadrant, bit in _bits(maze, side):
            around, solid = _BITS_AROUND[quadrant], 1 << SOLID_BIT[quadrant]
            hedges[tile] = hedges[tile] | bit if grown else hedges[tile] & ~(bit | solid)
            if hedges[tile] & around == around:
                hedges[tile] |= solid
    return replace(maze, hedges=hedges.astype(np.uint16))
