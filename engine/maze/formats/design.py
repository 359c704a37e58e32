"""Track designs: .td6, OpenRCT2's .td7 and RCT1's .td4.

Unpacked, a design is a header, a list of 4-byte *elements* (tiles and gates) and its scenery.
"""

import struct

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.codings import checksum, decode_start, encode_runs
from engine.maze.formats.found import (
    FoundMaze,
    check_unpacked_size,
    cut_off,
    missing_tile_warnings,
)
from engine.maze.grid import MAX_DESIGN_TILES, Gate, Maze, tile_index

_MAZE_RIDE = 20
_TD6, _TD7 = 2, 3
_TD6_HEADER_BYTES = 0xA3
_TD4_HEADER_BYTES = {0: 0x38, 1: 0xC4}
_ELEMENT = np.dtype([("place", "i1", 2), ("bits", "<u2")])
_ENTRANCE, _EXIT = 0x08, 0x80
"""The high byte of a gate's bits. The low byte is its direction."""
_SCENERY_BYTES = 22
_END_OF_SCENERY = b"\xff"
_MOST_BYTES = 2**18  # several times the largest design
_MOST_TILES_ACROSS = 255

_TD6_OFFSET = 0x1D4C1
_DESIGN_OFFSETS = (_TD6_OFFSET, 0x1A67C, 0x1A650)
"""How far the last four bytes of a design fall short of its checksum."""
_RCT1_PARK_OFFSETS = range(108_000, 130_000)
_RCT1_PARK_BYTES = 0x1F850C

_HEADER_FIELDS = {
    0x00: bytes([_MAZE_RIDE]),
    0x06: bytes([11, _TD6 << 2]),  # operating mode, version
    0x4B: bytes([0x43, 1, 1, 10, 60, 16]),  # departure, trains, cars, waiting times, capacity
    0x5B: bytes([13, 0, 0, 0xFF, 0xFF]),  # ratings, and an upkeep that is not yet known
    0x60: bytes([1] * 12),  # colours and kind of hedge
    0x70: struct.pack("<I8sI", 0x0A188A80, b"HMAZE   ", 0x5BD31A4B),  # the game's maze object
    0xA2: bytes([0x25]),  # lift speed and circuits
}
_FOOTPRINT_AT = 0x80


def is_sealed(data: bytes) -> bool:
    """Whether the file ends with the checksum of a design."""
    return _checksum_offset(data) in _DESIGN_OFFSETS


def read_design(data: bytes) -> FoundMaze | None:
    """The maze in a design, or None if the file is neither a design nor coded like one."""
    plain, size = decode_start(data[:-4], _MOST_BYTES)
    check_unpacked_size(size)
    offset = _checksum_offset(data)
    sealed = offset in _DESIGN_OFFSETS
    if size == _RCT1_PARK_BYTES or (abs(offset) in _RCT1_PARK_OFFSETS and not sealed):
        raise InputError(
            "This is a park from RollerCoaster Tycoon 1. Load it in OpenRCT2 and save it as .park."
        )
    version = plain[7] >> 2 if len(plain) > 7 else _TD6
    if plain[:1] != bytes([_MAZE_RIDE]):
        if sealed:
            raise InputError("This design is another kind of ride, not a maze.")
        return None
    if version > _TD7 and not sealed:
        return None

    elements, scenery = _split(plain[_TD4_HEADER_BYTES.get(version, _TD6_HEADER_BYTES) :])
    if not sealed and version >= _TD6 and _END_OF_SCENERY not in scenery[::_SCENERY_BYTES]:
        raise cut_off("design")
    maze, warnings = _maze_of(elements)
    if not sealed:
        warnings.insert(0, "The design's checksum is wrong, so it may be damaged.")
    return FoundMaze(0, maze, tuple(warnings))


def write_design(maze: Maze) -> bytes:
    """The maze as a .td6 file. Raises `InputError` with the reason if a design can't hold it."""
    _check_tile_count(maze.tile_count)
    if maze.entrance is None or not maze.is_complete:
        raise InputError("A design needs an entrance that faces the maze, and an exit.")
    if len(maze.exits) > 1:
        raise InputError(f"A design holds one exit, and this maze has {len(maze.exits)}.")
    entrance, exit_ = maze.entrance, maze.exits[0]
    places = np.vstack([maze.tiles, entrance[:2], exit_[:2]])
    footprint = np.ptp(places, axis=0) + 1
    if footprint.max() > _MOST_TILES_ACROSS:
        raise InputError(
            f"The maze is {footprint.max():,} tiles across with its entrance and exit; "
            f"a design holds {_MOST_TILES_ACROSS}."
        )
    # Such a tile would read as a gate. Its one high bit is a block that guests walk through.
    like_gate = np.isin(maze.hedges >> 8, (_ENTRANCE, _EXIT))
    hedges = np.where(like_gate, maze.hedges & 0xFF, maze.hedges)

    elements = np.zeros(len(places), _ELEMENT)
    elements["place"] = places - _origin(Maze(maze.tiles, hedges), places)
    elements["bits"] = [*hedges, _ENTRANCE << 8 | entrance.direction, _EXIT << 8 | exit_.direction]
    header = bytearray(_TD6_HEADER_BYTES)
    for at, field in (_HEADER_FIELDS | {_FOOTPRINT_AT: bytes(footprint.tolist())}).items():
        header[at : at + len(field)] = field
    coded = encode_runs(bytes(header) + elements.tobytes() + bytes(4) + _END_OF_SCENERY)
    return coded + struct.pack("<I", (checksum(coded) - _TD6_OFFSET) % 2**32)


def _checksum_offset(data: bytes) -> int:
    difference = checksum(data[:-4]) - int.from_bytes(data[-4:], "little")
    return (difference + 2**31) % 2**32 - 2**31


def _check_tile_count(count: int) -> None:
    if count > MAX_DESIGN_TILES:
        raise InputError(f"The maze has more than the {MAX_DESIGN_TILES:,} tiles a design holds.")


def _split(body: bytes) -> tuple[NDArray[np.void], bytes]:
    """The elements, and what follows the four zeros that end them."""
    words = np.frombuffer(body, "<u4", len(body) // 4)
    if words.all():
        _check_tile_count(len(words) - 2)
        raise cut_off("design")
    count = int(words.argmin())
    return np.frombuffer(body, _ELEMENT, count), body[4 * (count + 1) :]


def _maze_of(elements: NDArray[np.void]) -> tuple[Maze, list[str]]:
    kinds = elements["bits"] >> 8
    tiles = elements[~np.isin(kinds, (_ENTRANCE, _EXIT))]
    _check_tile_count(len(tiles))
    entrances, exits = _gates(elements[kinds == _ENTRANCE]), _gates(elements[kinds == _EXIT])
    for name, parts in ("tiles", tiles), ("entrance", entrances), ("exit", exits):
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
