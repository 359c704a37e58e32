"""Reading track designs: .td6, OpenRCT2's .td7 and RCT1's .td4.

Unpacked, a design is a header, a list of 4-byte *elements* (tiles and gates) and its scenery.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.codings import checksum_offset, decode_start
from engine.maze.formats.found import (
    USUAL_WALL,
    FoundMaze,
    check_unpacked_size,
    cut_off,
    missing_tile_warnings,
    wall_numbered,
)
from engine.maze.formats.rides import MAZE_RIDE
from engine.maze.grid import MAX_TILES, Gate, Maze

TD6, TD7 = 2, 3
"""Versions. Those before them are RCT1's."""
VERSION_AT, CAPACITY_AT, WALL_AT = 0x07, 0x50, 0x68
TD6_HEADER_BYTES = 0xA3
TD6_OFFSET = 0x1D4C1
ELEMENT = np.dtype([("place", "i1", 2), ("bits", "<u2")])
ENTRANCE, EXIT = 0x08, 0x80
"""The high byte of a gate's bits. The low byte is its direction."""
SCENERY_BYTES = 22
END_OF_SCENERY = b"\xff"

_TD4_HEADER_BYTES = {0: 0x38, 1: 0xC4}
_TD4_CAPACITY_AT, _TD4_WALL_AT = 0x28, 0x40
_CHECKSUM_OFFSETS = (TD6_OFFSET, 0x1A67C, 0x1A650)
_MOST_BYTES = 2**20  # four times the elements of the largest maze, which leaves room for scenery


class Design(NamedTuple):
    """A design's maze, and the parts around it as they are in the file."""

    found: FoundMaze
    header: bytes
    scenery: bytes


def has_design_checksum(data: bytes) -> bool:
    """Whether the file ends as an intact design of RCT1 or RCT2 does."""
    return checksum_offset(data) in _CHECKSUM_OFFSETS


def read_design(data: bytes) -> Design | None:
    """None if the file is no design. A damaged one, or another ride's, raises `InputError`."""
    plain, size = decode_start(data[:-4], _MOST_BYTES)
    check_unpacked_size(size)
    is_intact = has_design_checksum(data)
    version = plain[VERSION_AT] >> 2 if len(plain) > VERSION_AT else TD6
    if plain[:1] != bytes([MAZE_RIDE]):
        if is_intact:
            raise InputError("This design is another kind of ride, not a maze.")
        return None
    if version > TD7 and not is_intact:
        return None

    header = plain[: _TD4_HEADER_BYTES.get(version, TD6_HEADER_BYTES)]
    elements, rest = _split(plain[len(header) :])
    scenery_count = rest[::SCENERY_BYTES].find(END_OF_SCENERY) if version >= TD6 else 0
    if scenery_count < 0 and not is_intact:
        raise cut_off("design")
    maze, warnings = _maze_of(elements)
    if not is_intact:
        warnings.insert(0, "The design's checksum is wrong, so it may be damaged.")
    capacity = header[_TD4_CAPACITY_AT if version < TD6 else CAPACITY_AT] or None
    wall_at = _TD4_WALL_AT if version < TD6 else WALL_AT
    wall = wall_numbered(header[wall_at]) if version else USUAL_WALL  # the first had only hedges
    found = FoundMaze(0, maze, tuple(warnings), capacity=capacity, wall=wall)
    return Design(found, header, rest[: max(scenery_count, 0) * SCENERY_BYTES])


def _split(body: bytes) -> tuple[NDArray[np.void], bytes]:
    """The elements, and what follows the four zeros that end them."""
    words = np.frombuffer(body, "<u4", len(body) // 4)
    if words.all():
        if len(words) > 2 * MAX_TILES:
            raise InputError(f"The design has more than the limit of {MAX_TILES:,} tiles.")
        raise cut_off("design")
    count = int(words.argmin())
    return np.frombuffer(body, ELEMENT, count), body[4 * (count + 1) :]


def _maze_of(elements: NDArray[np.void]) -> tuple[Maze, list[str]]:
    kinds = elements["bits"] >> 8
    tiles = elements[~np.isin(kinds, (ENTRANCE, EXIT))]
    entrances, exits = _gates(elements[kinds == ENTRANCE]), _gates(elements[kinds == EXIT])
    exits = [gate for gate in exits if not entrances or gate[:2] != entrances[0][:2]]
    for name, parts in ("tiles", tiles), ("entrance", entrances), ("exit of its own", exits):
        if len(parts) == 0:
            raise InputError(
                f"The design has no {name}; some versions of OpenRCT2 saved mazes like that. "
                "Open the saved park instead."
            )
    places, first = np.unique(tiles["place"], axis=0, return_index=True)
    maze = Maze(places.astype(np.int32), tiles["bits"][first], entrances[0], tuple(set(exits)))
    warnings = missing_tile_warnings(maze)
    if len(places) < len(tiles):
        warnings.append("The design has several tiles in one place. Only the first one counts.")
    return maze, warnings


def _gates(elements: NDArray[np.void]) -> list[Gate]:
    return [Gate(int(x), int(y), int(bits) & 3) for (x, y), bits in elements]
