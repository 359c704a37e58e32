"""A maze as the game stores it.

A *tile* is 2 × 2 *cells*, one in each *quadrant*, and 16 bits of which a set one is a hedge.
Cell 4t + q is quadrant q of tile t. With x to the right and y up, the *directions* are 0 = −x,
1 = +y, 2 = +x and 3 = −y, so adding 1 turns clockwise. A *gate* is the entrance or an exit.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.inputs import InputError, check_range

MAX_TILES = 65_536
MAX_EDITOR_TILES = 2_000
MAX_COORDINATE = 10_000
MAX_GATE_DISTANCE = 1_000  # across the largest map

WEST, NORTH, EAST, SOUTH = range(4)
STEP = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])
"""(dx, dy) of each direction."""
QUADRANT_CELL = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
"""(x, y) of each quadrant within its tile."""
QUADRANT_AT = np.array([(0, 1), (3, 2)])
"""The quadrant at [x, y] within a tile."""
HEDGE_BIT = np.array([(1, 2, 14, 0), (4, 5, 6, 2), (6, 8, 9, 10), (14, 10, 12, 13)])
"""The bit that bars [quadrant, direction]."""
SOLID_BIT = np.array([3, 7, 11, 15])
"""The bit that draws a quadrant as a block of hedge. Guests don't read it."""
ALL_HEDGES = 0xFFFF

EXIT = -1
NOWHERE = -2
"""What lies beside a cell, where that is no cell: an exit, or anything else."""


class Gate(NamedTuple):
    """An entrance or exit: a tile outside the maze, and the way from it into the maze.

    Attributes:
        x: The gate's own tile, counted to the right.
        y: The same, counted upwards.
        direction: 0 for −x, 1 for +y, 2 for +x or 3 for −y. `Gate(0, -1, 1)` faces tile (0, 0).
    """

    x: int
    y: int
    direction: int

    @property
    def faced_tile(self) -> tuple[int, int]:
        """(x, y) of the tile that the gate leads to."""
        dx, dy = STEP[self.direction]
        return self.x + int(dx), self.y + int(dy)

    @property
    def cleared_bits(self) -> int:
        """The hedges that the game takes from the faced tile when the gate is placed."""
        # For direction 0: the near edge (9, 12), the side between its two cells (10), and their
        # blocks (11, 15). A quarter turn moves each bit on by 4.
        return sum(1 << (4 * self.direction + bit) % 16 for bit in (9, 10, 11, 12, 15))


@dataclass(frozen=True, eq=False)
class Maze:
    """A maze's tiles, hedges and gates. It never changes.

    The tiles are kept sorted, so two mazes with the same layout in the same place are equal.

    Attributes:
        tiles: A row of (x, y) for each of 1 to 65,536 tiles, within 10,000 of the origin.
        hedges: The game's 16 bits for each tile: 0 is all lawn, and 0xFFFF all hedge.
        entrance: Where guests come in. A maze that is only scenery has none.
        exits: Where guests get out.

    Raises:
        InputError: If a value is out of range, or two tiles are in one place.
    """

    tiles: NDArray[np.int32]
    hedges: NDArray[np.uint16]
    entrance: Gate | None = None
    exits: tuple[Gate, ...] = ()

    def __post_init__(self) -> None:
        tiles = _whole_numbers("A tile's x and y", self.tiles, -MAX_COORDINATE, MAX_COORDINATE)
        hedges = _whole_numbers("A tile's hedges", self.hedges, 0, ALL_HEDGES).ravel()
        if tiles.size == 0 or tiles.size != 2 * len(hedges):
            raise InputError("A maze needs at least one tile, and hedges for each tile.")
        tiles = tiles.reshape(-1, 2)
        if len(tiles) > MAX_TILES:
            raise InputError(f"The maze has {len(tiles):,} tiles; the limit is {MAX_TILES:,}.")
        keys, order = np.unique(_key(tiles), return_index=True)
        if len(keys) < len(tiles):
            raise InputError("The maze has two tiles in one place.")
        for name, values, dtype in ("tiles", tiles, np.int32), ("hedges", hedges, np.uint16):
            array = np.asarray(values, dtype)[order]
            array.flags.writeable = False
            object.__setattr__(self, name, array)
        box = tiles.min(axis=0).tolist(), tiles.max(axis=0).tolist()
        entrance = None if self.entrance is None else _checked_gate(self.entrance, *box)
        exits = sorted(_checked_gate(gate, *box) for gate in self.exits)
        object.__setattr__(self, "entrance", entrance)
        object.__setattr__(self, "exits", tuple(exits))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._identity == other._identity

    def __repr__(self) -> str:
        width, height = np.ptp(self.tiles, axis=0) + 1
        return f"<Maze of {self.tile_count:,} tiles, {width} × {height}>"

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.tiles.tobytes(), self.hedges.tobytes(), self.entrance, self.exits

    @property
    def tile_count(self) -> int:
        """How many tiles it has. A comb of length 10 has 20."""
        return len(self.tiles)

    @property
    def gates(self) -> tuple[Gate, ...]:
        """The entrance, if there is one, and then the exits."""
        return (self.entrance, *self.exits) if self.entrance else self.exits

    @property
    def cells(self) -> NDArray[np.int64]:
        """(x, y) of each cell, counted in cells."""
        return np.reshape(2 * self.tiles[:, None] + QUADRANT_CELL, (-1, 2))

    @cached_property
    def is_complete(self) -> bool:
        """Whether it has an exit, and an entrance that faces a tile."""
        if self.entrance is None or not self.exits:
            return False
        return bool(tile_index(self, self.entrance.faced_tile) >= 0)


def _whole_numbers(name: str, values: ArrayLike, low: int, high: int) -> NDArray[np.int64]:
    refusal = InputError(f"{name} must be whole numbers from {low:,} to {high:,}.")
    try:
        numbers = np.asarray(values, float)
    except (TypeError, ValueError, OverflowError):
        raise refusal from None
    if not (numbers.round().clip(low, high) == numbers).all():
        raise refusal
    return numbers.astype(np.int64)


def _checked_gate(gate: Gate, bottom_left: list[int], top_right: list[int]) -> Gate:
    if len(gate) != 3 or any(value % 1 for value in gate):
        raise InputError(f"A gate is three whole numbers, x, y and direction, not {tuple(gate)}.")
    x, y, direction = gate = Gate(*map(int, gate))
    check_range("A gate's direction", direction, 0, 3)
    (left, bottom), (right, top) = bottom_left, top_right
    if max(left - x, x - right, bottom - y, y - top) > MAX_GATE_DISTANCE:
        raise InputError(f"A gate lies more than {MAX_GATE_DISTANCE:,} tiles from its maze.")
    return gate


def _key(places: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray((places[..., 1] << 32) + places[..., 0])


def tile_index(maze: Maze, places: ArrayLike) -> NDArray[np.int64]:
    """The index of the tile at each (x, y), or -1."""
    keys, wanted = _key(maze.tiles.astype(np.int64)), _key(np.asarray(places, np.int64))
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1)


def differ_only_in_hedges(maze: Maze, other: Maze) -> bool:
    """Whether two mazes have the same tiles and the same gates."""
    same_gates = (maze.entrance, maze.exits) == (other.entrance, other.exits)
    return same_gates and np.array_equal(maze.tiles, other.tiles)


def faces_from_outside(maze: Maze, gate: Gate) -> bool:
    """Whether the gate stands on none of the maze's tiles, and faces one."""
    own, faced = tile_index(maze, [gate[:2], gate.faced_tile])
    return bool(own < 0 <= faced)


def open_sides(maze: Maze) -> NDArray[np.uint8]:
    """For each cell, a mask with bit d set if no hedge of its own tile bars direction d."""
    return as_mask((maze.hedges[:, None, None] >> HEDGE_BIT) & 1 == 0)


def as_mask(sides: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Flags by [cell, direction] as one mask for each cell."""
    return np.packbits(sides, axis=-1, bitorder="little").ravel()


def as_flags(masks: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Masks of sides as flags, along a new last axis of directions."""
    return np.asarray((masks[..., None] >> np.arange(4)) & 1 == 1)


def cell_index(maze: Maze, places: NDArray[np.int64]) -> NDArray[np.int64]:
    """The index of the cell at each (x, y), or -1."""
    tile = tile_index(maze, places >> 1)
    return np.where(tile >= 0, 4 * tile + QUADRANT_AT[places[..., 0] & 1, places[..., 1] & 1], -1)


def neighbours(maze: Maze) -> NDArray[np.int32]:
    """What lies at [cell, direction], hedge or no hedge: a cell, `EXIT` or `NOWHERE`."""
    cells = cell_index(maze, beside := maze.cells[:, None] + STEP)
    exit_tiles = np.array([gate[:2] for gate in maze.exits], np.int64).reshape(-1, 2)
    outside = np.where(np.isin(_key(beside >> 1), _key(exit_tiles)), EXIT, NOWHERE)
    return np.where(cells >= 0, cells, outside).astype(np.int32)


def faces_of(maze: Maze, sides: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each side, as (cell x, cell y, direction): its two cells or -1, and their ways across."""
    rows = np.asarray(sides, np.int64).reshape(-1, 3)
    near, way = rows[:, :2], rows[:, 2]
    return cell_index(maze, np.stack([near, near + STEP[way]], 1)), np.stack([way, way ^ 2], 1)


def with_hedges(maze: Maze, sides: ArrayLike, grown: bool) -> Maze:
    """Grow or cut these hedges. As in the game, a cell with every side shut becomes a block."""
    cells, ways = faces_of(maze, sides)
    (tile, quadrant), hedges = np.divmod(cells[cells >= 0], 4), maze.hedges.astype(np.int64)
    bit, solid = 1 << HEDGE_BIT[quadrant, ways[cells >= 0]], 1 << SOLID_BIT[quadrant]
    if grown:
        np.bitwise_or.at(hedges, tile, bit)
        is_shut = (hedges[tile, None] & 1 << HEDGE_BIT[quadrant]).all(axis=1)
        np.bitwise_or.at(hedges, tile, solid * is_shut)
    else:
        np.bitwise_and.at(hedges, tile, ~(bit | solid))
    return replace(maze, hedges=hedges.astype(np.uint16))


def gate_bits(maze: Maze, gates: Iterable[Gate]) -> NDArray[np.uint16]:
    """For each tile, the hedges that these gates keep clear."""
    bits = np.zeros_like(maze.hedges)
    for gate in gates:
        bits[(maze.tiles == gate.faced_tile).all(axis=1)] |= gate.cleared_bits
    return bits


def with_clear_gates(maze: Maze, gates: Iterable[Gate] | None = None) -> Maze:
    """The maze as the game leaves it when it places these gates, or all of them."""
    cleared = gate_bits(maze, maze.gates if gates is None else gates)
    return replace(maze, hedges=maze.hedges & ~cleared)


def carve(tiles: ArrayLike, passages: ArrayLike, entrance: Gate, *exits: Gate) -> Maze:
    """Tiles of solid hedge, with the gates placed and the sides in `passages` cut."""
    places = np.asarray(tiles, np.int32).reshape(-1, 2)
    solid = Maze(places, np.full(len(places), ALL_HEDGES, np.uint16), entrance, exits)
    return with_clear_gates(with_hedges(solid, passages, grown=False))
