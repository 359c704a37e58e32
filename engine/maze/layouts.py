"""The article's mazes: a corridor with a dead end beside every cell."""

import numpy as np

from engine.inputs import check_range
from engine.maze.grid import EAST, MAX_COORDINATE, NORTH, WEST, Gate, Maze, carve

MAX_COMB_LENGTH = MAX_COORDINATE
PARK_SIDE = 254  # the tiles along the largest map, without its border


def comb(length: int, mirror: bool = False) -> Maze:
    """The "impossible maze" of 2 × `length` tiles: up one side, across, and down the other.

    Args:
        length: The tiles along the maze, from 1 to 10,000. It has 4 × `length` - 2 dead ends.
        mirror: Whether the dead ends are on the guest's right.

    Returns:
        The maze, with its entrance and its exit side by side at one end.

    Raises:
        InputError: If the length is out of range.

    Example:
        >>> comb(10).tile_count
        20
    """
    check_range("The comb's length", length, 1, MAX_COMB_LENGTH)
    return _combs_in_a_row(1, length, mirror)


def dead_end_count(length: int) -> int:
    return 4 * length - 2


PARK_DEAD_ENDS = PARK_SIDE // 2 * dead_end_count(PARK_SIDE)


def whole_park() -> Maze:
    """One corridor with its dead ends on the left, back and forth through the largest park.

    It has 254 × 254 tiles, and analysing it takes some seconds.
    """
    return _combs_in_a_row(PARK_SIDE // 2, PARK_SIDE, mirror=False)


def _combs_in_a_row(count: int, length: int, mirror: bool) -> Maze:
    """Combs side by side from east to west, each leading into the next at its south end."""
    top = 2 * length - 1
    # A comb is four cells wide: a corridor, two dead ends back to back, and a corridor.
    corridors = [(x, y, NORTH) for x in (0, 3) for y in range(top)]
    dead_ends = [(x, y, EAST) for x in (0, 2) for y in range(top + 1)]
    one_comb = np.array([*corridors, *dead_ends, (1, top, EAST)])
    combs = [one_comb + np.array([4 * index, 0, 0]) for index in range(count)]
    joins = [(4 * index, 0, WEST) for index in range(1, count)]
    east, west = Gate(2 * count - 1, -1, NORTH), Gate(0, -1, NORTH)
    gates = (west, east) if mirror else (east, west)
    return carve(np.argwhere(np.ones((2 * count, length))), np.vstack([*combs, *joins]), *gates)
