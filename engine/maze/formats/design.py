"""Reading and writing track designs: .td6, OpenRCT2's .td7 and RCT1's .td4.

Unpacked, a design is a header, a list of 4-byte *elements* (tiles and gates) and its scenery.
Only designs that the game can place and open are written.
"""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError, check_range
from engine.maze.formats.found import (
    MAZE_RIDE,
    USUAL_CAPACITY,
    USUAL_WALL,
    WALLS,
    FoundMaze,
    check_unpacked_size,
    cut_off,
    missing_tile_warnings,
    wall_numbered,
)
from engine.maze.formats.packing import checksum_offset, decode_start, encode_runs, with_checksum
from engine.maze.grid import MAX_TILES, Gate, Maze, faces_from_outside, tile_index
from engine.maze.ratings import ratings

_TD6, _TD7 = 2, 3
"""Versions. Those before them are RCT1's."""
_VERSION_AT, _CAPACITY_AT, _WALL_AT = 0x07, 0x50, 0x68
_TD6_HEADER_BYTES = 0xA3
_TD6_OFFSET = 0x1D4C1
_ELEMENT = np.dtype([("place", "i1", 2), ("bits", "<u2")])
_ENTRANCE, _EXIT = 0x08, 0x80
"""The high byte of a gate's bits. The low byte is its direction."""
_SCENERY_BYTES = 22
_END_OF_SCENERY = b"\xff"

_TD4_HEADER_BYTES = {0: 0x38, 1: 0xC4}
_TD4_CAPACITY_AT, _TD4_WALL_AT = 0x28, 0x40
_CHECKSUM_OFFSETS = (_TD6_OFFSET, 0x1A67C, 0x1A650)
_MOST_BYTES = 2**20  # four times the elements of the largest maze, which leaves room for scenery

MOST_CAPACITY = 64

_FEWEST_TD7_TILES = 2_000
_MOST_TILES_ACROSS = 255
_RATINGS_AT, _FOOTPRINT_AT = 0x5B, 0x80
_USUAL_FIELDS = {
    0x00: bytes([MAZE_RIDE]),
    0x06: bytes([11]),  # operating mode
    0x4B: bytes([0x43, 1, 1, 10, 60]),  # departure, trains, cars, waiting times
    0x5E: bytes([0xFF, 0xFF]),  # an upkeep that is not yet known
    0x60: bytes([1] * 12),  # colours
    0x70: struct.pack("<I8sI", 0x0A188A80, b"HMAZE   ", 0x5BD31A4B),  # the game's maze object
    0xA2: bytes([0x25]),  # lift speed and circuits
}


class Design(NamedTuple):
    """A design's maze, and the parts around it as they are in the file."""

    found: FoundMaze
    header: bytes
    scenery: bytes


def has_design_checksum(data: bytes) -> bool:
    """Whether the file ends as an intact design of RCT1 or RCT2 does."""
    return checksum_offset(data) in _CHECKSUM_OFFSETS


def read_design(data: bytes) -> Design | None:
    """The design, or None if the file is none. A damaged one, or no maze, raises `InputError`."""
    plain, size = decode_start(data[:-4], _MOST_BYTES)
    check_unpacked_size(size)
    is_intact = has_design_checksum(data)
    version = plain[_VERSION_AT] >> 2 if len(plain) > _VERSION_AT else _TD6
    if plain[:1] != bytes([MAZE_RIDE]):
        if is_intact:
            raise InputError("This design is another kind of ride, not a maze.")
        return None
    if version > _TD7 and not is_intact:
        return None

    header = plain[: _TD4_HEADER_BYTES.get(version, _TD6_HEADER_BYTES)]
    elements, rest = _split(plain[len(header) :])
    scenery_count = rest[::_SCENERY_BYTES].find(_END_OF_SCENERY) if version >= _TD6 else 0
    if scenery_count < 0 and not is_intact:
        raise cut_off("design")
    maze, warnings = _maze_of(elements)
    if not is_intact:
        warnings.insert(0, "The design's checksum is wrong, so it may be damaged.")
    capacity = header[_TD4_CAPACITY_AT if version < _TD6 else _CAPACITY_AT] or None
    wall_at = _TD4_WALL_AT if version < _TD6 else _WALL_AT
    wall = wall_numbered(header[wall_at]) if version else USUAL_WALL  # the first had only hedges
    found = FoundMaze(0, maze, tuple(warnings), capacity=capacity, wall=wall)
    return Design(found, header, rest[: max(scenery_count, 0) * _SCENERY_BYTES])


def _split(body: bytes) -> tuple[NDArray[np.void], bytes]:
    """The elements, and what follows the four zeros that end them."""
    words = np.frombuffer(body, "<u4", len(body) // 4)
    if words.all():
        if len(words) > 2 * MAX_TILES:
            raise InputError(f"The design has more than the limit of {MAX_TILES:,} tiles.")
        raise cut_off("design")
    count = int(words.argmin())
    return np.frombuffer(body, _ELEMENT, count), body[4 * (count + 1) :]


def _maze_of(elements: NDArray[np.void]) -> tuple[Maze, list[str]]:
    kinds = elements["bits"] >> 8
    tiles = elements[~np.isin(kinds, (_ENTRANCE, _EXIT))]
    entrances, exits = _gates(elements[kinds == _ENTRANCE]), _gates(elements[kinds == _EXIT])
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


def write_design(maze: Maze, capacity: int | None = None, wall: str = USUAL_WALL) -> bytes:
    """Write a maze as a design that the game can build, with the ratings that it will get.

    Args:
        maze: It needs an entrance and one exit, each outside it and facing one of its tiles.
        capacity: The most guests inside at a time. None means 16, and a design holds 64 at most.
        wall: "brick", "hedge", "ice" or "wood".

    Returns:
        A .td6 file or, from 2,000 tiles, a .td7, which only OpenRCT2 reads.

    Raises:
        InputError: If the game could not place or open the maze, or it is over 255 tiles across.
    """
    return _write(maze, capacity, wall, _with_fields(bytes(_TD6_HEADER_BYTES), _USUAL_FIELDS))


def design_suffix(maze: Maze) -> str:
    """The ending that the file from `write_design` needs."""
    return ".td6" if maze.tile_count < _FEWEST_TD7_TILES else ".td7"


def rewrite_design(opened: Design, maze: Maze) -> bytes:
    """An opened design with another maze in it. It keeps its settings, colours and scenery."""
    found = opened.found
    if len(opened.header) != _TD6_HEADER_BYTES:
        return write_design(maze, found.capacity, found.wall)
    return _write(maze, found.capacity, found.wall, opened.header, opened.scenery)


def _write(
    maze: Maze, capacity: int | None, wall: str, header: bytes, scenery: bytes = b""
) -> bytes:
    _check_gates(maze)
    places = np.vstack([maze.tiles, [gate[:2] for gate in maze.gates]])
    footprint = np.ptp(places, axis=0) + 1
    if footprint.max() > _MOST_TILES_ACROSS:
        raise InputError(
            f"The maze is {footprint.max():,} tiles across with its entrance and exit; "
            f"a design holds {_MOST_TILES_ACROSS}."
        )
    if scenery:  # it counts towards the footprint
        footprint = np.maximum(footprint, list(header[_FOOTPRINT_AT : _FOOTPRINT_AT + 2]))
    # Such a tile would read as a gate. Its one high bit is a block that guests walk through.
    like_gate = np.isin(maze.hedges >> 8, (_ENTRANCE, _EXIT))
    hedges = np.where(like_gate, maze.hedges & 0xFF, maze.hedges)
    origin = _origin(Maze(maze.tiles, hedges), places)

    entrance, exit_ = (gate.direction for gate in maze.gates)
    elements = np.zeros(len(places), _ELEMENT)
    elements["place"] = places - origin
    elements["bits"] = [*hedges, _ENTRANCE << 8 | entrance, _EXIT << 8 | exit_]
    fields = _ride_fields(maze, capacity, wall) | {_FOOTPRINT_AT: bytes(footprint.tolist())}
    plain = _with_fields(header, fields) + elements.tobytes() + bytes(4)
    plain += _moved_scenery(scenery, -origin) + _END_OF_SCENERY
    return with_checksum(encode_runs(plain), _TD6_OFFSET)


def _check_gates(maze: Maze) -> None:
    if maze.entrance is None or not maze.is_complete:
        raise InputError("A design needs an entrance that faces the maze, and an exit.")
    if len(maze.exits) > 1:
        raise InputError(f"A design holds one exit, and this maze has {len(maze.exits)}.")
    if maze.entrance[:2] == maze.exits[0][:2]:
        raise InputError("The exit stands on the entrance, so the game could not place it.")
    for name, gate in zip(("entrance", "exit"), maze.gates, strict=True):
        if not faces_from_outside(maze, gate):
            raise InputError(
                f"The game places an {name} only outside the maze, facing one of its tiles."
            )


def _ride_fields(maze: Maze, capacity: int | None, wall: str) -> dict[int, bytes]:
    capacity = USUAL_CAPACITY if capacity is None else capacity
    check_range("The capacity", capacity, 1, 2**32 - 1)  # whatever a park's record can hold
    if wall not in WALLS:
        raise InputError(f"The wall must be one of {', '.join(WALLS)}, not {wall!r}.")
    version = _TD6 if maze.tile_count < _FEWEST_TD7_TILES else _TD7
    return {
        _VERSION_AT: bytes([version << 2]),
        _CAPACITY_AT: bytes([min(capacity, MOST_CAPACITY)]),
        _WALL_AT: bytes([WALLS.index(wall)]),
        _RATINGS_AT: bytes(round(100 * rating) // 10 for rating in ratings(maze)[:3]),  # in tenths
    }


def _with_fields(header: bytes, fields: dict[int, bytes]) -> bytes:
    changed = bytearray(header)
    for at, field in fields.items():
        changed[at : at + len(field)] = field
    return bytes(changed)


def _moved_scenery(scenery: bytes, step: NDArray[np.int64]) -> bytes:
    """A piece of scenery is the 16 bytes of its object's name, then x and y, then 4 more."""
    pieces = np.frombuffer(scenery, np.int8).reshape(-1, _SCENERY_BYTES).copy()
    pieces[:, 16:18] = pieces[:, 16:18] + step
    return pieces.tobytes()


def _origin(maze: Maze, places: NDArray[np.int64]) -> NDArray[np.int64]:
    """The place to write as (0, 0): where it is now, or else the first tile, as the game does.

    All else must lie within a signed byte of it, and a tile with no hedge there would end the list.
    """
    low = np.maximum(places.min(axis=0), places.max(axis=0) - 127)
    high = np.minimum(places.max(axis=0), places.min(axis=0) + 128)
    anywhere = np.mgrid[low[0] : high[0] + 1, low[1] : high[1] + 1].reshape(2, -1).T
    choices = np.vstack([(0, 0), maze.tiles, anywhere])
    tile = tile_index(maze, choices)
    in_reach = ((low <= choices) & (choices <= high)).all(axis=1)
    usable = in_reach & ((tile < 0) | (maze.hedges[tile] != 0))
    if not usable.any():
        raise InputError("A design this wide needs a hedge on one of its middle tiles. Grow one.")
    return np.array(choices[usable.argmax()])
