"""An unpacked park of any kind: finding the mazes on its map, and changing their hedges.

A map is a list of *elements*, tile by tile with x fastest. Each tile has one or more, and a flag
marks its last. All kinds of park share that, and differ only in an element's layout.

A park also has a record of each ride. That is a nicety: a reader that can't make sense of the
records returns none, and the park's mazes still open.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.found import USUAL_WALL, FoundMaze, has_outer_gaps, plain_name
from engine.maze.grid import MAX_TILES, Gate, Maze, tile_index

Elements = NDArray[np.void]

_KIND_BITS, _TRACK, _GATE = 0x3C, 8, 16
LAST_OF_TILE, _GHOST = 0x80, 0x10
_MAZE_TRACK = 101
_ENTRANCE, _EXIT = 0, 1
MOST_PIECES = 16 * MAX_TILES
"""Of track and gates in one park. It bounds the memory that a crafted file can take."""

_COLOUR_CODE = re.compile(r"\{[A-Z_0-9]+\}")
_LONGEST_CODED_NAME = 400  # with its colour codes

_PIECE = np.dtype(
    [
        ("element", "i8"),
        ("ride", "u2"),
        ("place", "i4", 2),
        ("height", "u1"),
        ("direction", "u1"),
        ("hedges", "u2"),
    ]
)
"""A tile of maze or a gate, taken off the map."""


class Ride(NamedTuple):
    """What a park's record says of a ride: the last three fields of a `FoundMaze`."""

    name: str | None = None
    capacity: int | None = None
    wall: str = USUAL_WALL


class _RidePieces(NamedTuple):
    track: Elements
    entrances: Elements
    exits: Elements


@dataclass(frozen=True)
class Park:
    """An unpacked park of any kind."""

    elements: Elements
    """The map of `side` × `side` tiles. It is a view of the data that `pack` packs."""
    side: int
    rides: Mapping[int, Ride]
    pack: Callable[[], bytes]
    """Makes the file again, with the map as it is by then."""
    suffix: str
    """The ending of its file's name."""
    warnings: tuple[str, ...] = ()


def ride_of(name: str, number: int, capacity: int, wall: str) -> Ride:
    """A ride from the fields of its record. One with no name is "Maze `number`"."""
    plain = plain_name(_COLOUR_CODE.sub("", name[:_LONGEST_CODED_NAME]))
    return Ride(plain or f"Maze {number}", capacity or None, wall)


def element_layout(size: int, **fields: tuple[str, int]) -> np.dtype[np.void]:
    """An element with these (type, offset) for track, hedges, track_ride, gate and gate_ride."""
    fields |= {"kind": ("u1", 0), "flags": ("u1", 1), "height": ("u1", 2)}
    fields["kind_and_flags"] = "<u2", 0
    formats, offsets = zip(*fields.values(), strict=True)
    return np.dtype(
        {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    )


def find_mazes(park: Park, most: int | None = None) -> list[FoundMaze]:
    """The park's mazes, by ride. If there are more than `most`, the largest with an exit win."""
    pieces = _pieces_by_maze(park)
    rides = sorted(pieces, key=lambda ride: (not len(pieces[ride].exits), -len(pieces[ride].track)))
    if most is not None and len(rides) > most:
        left_out = f"The park has {len(rides):,} mazes. Only the largest {most:,} are listed."
        park = replace(park, warnings=(*park.warnings, left_out))
    return [_assemble(park, ride, *pieces[ride]) for ride in sorted(rides[:most])]


def set_hedges(park: Park, mazes: Mapping[int, Maze]) -> None:
    """Give these rides new hedges. Each maze must have the tiles that its ride has."""
    pieces = _pieces_by_maze(park)
    for ride, maze in mazes.items():
        track = _walked_track(*pieces[ride])
        park.elements["hedges"][track["element"]] = maze.hedges[tile_index(maze, track["place"])]


def _pieces_by_maze(park: Park) -> dict[int, _RidePieces]:
    """The pieces of each ride that has maze track. A park with none raises `InputError`."""
    elements = park.elements
    heads = elements["kind_and_flags"].copy()  # the one pass over all of the map's memory
    kinds, ends_tile = heads.astype(np.uint8) & _KIND_BITS, heads >= LAST_OF_TILE << 8
    is_track, is_gate = kinds == _TRACK, kinds == _GATE
    if np.count_nonzero(is_track | is_gate) > MOST_PIECES:
        raise InputError(f"The park has more than the limit of {MOST_PIECES:,} pieces of track.")
    tracks, gates = np.flatnonzero(is_track), np.flatnonzero(is_gate)
    track, entrances, exits = (
        _by_ride(_pieces(elements, chosen, ride_field, ends_tile, park.side))
        for chosen, ride_field in [
            (tracks[elements["track"][tracks] == _MAZE_TRACK], "track_ride"),
            (gates[elements["gate"][gates] == _ENTRANCE], "gate_ride"),
            (gates[elements["gate"][gates] == _EXIT], "gate_ride"),
        ]
    )
    if not track:
        raise InputError("This park has no maze.")
    none = np.empty(0, _PIECE)
    return {
        ride: _RidePieces(pieces, entrances.get(ride, none), exits.get(ride, none))
        for ride, pieces in track.items()
    }


def _pieces(
    elements: Elements,
    chosen: NDArray[np.int64],
    ride_field: str,
    ends_tile: NDArray[np.bool_],
    side: int,
) -> Elements:
    """The chosen elements, without ghosts and without leftovers past the map's last tile."""
    tiles = _count_before(ends_tile, chosen)
    real = (elements["flags"][chosen] & _GHOST == 0) & (tiles < side * side)
    tiles, kept = tiles[real], elements[chosen[real]]
    pieces = np.empty(len(kept), _PIECE)
    pieces["element"] = chosen[real]
    pieces["ride"] = kept[ride_field]
    pieces["place"] = np.column_stack([tiles % side, tiles // side])
    pieces["height"] = kept["height"]
    pieces["direction"] = kept["kind"] & 3
    pieces["hedges"] = kept["hedges"]
    return pieces


def _count_before(flags: NDArray[np.bool_], indices: NDArray[np.int64]) -> NDArray[np.int64]:
    """How many flags are set before each index. Counting 64 at a time beats a running sum."""
    words = np.packbits(flags, bitorder="little")
    words = np.pad(words, (0, -len(words) % 8)).view("<u8")
    word, bit = np.divmod(indices, 64)
    from_index_on = np.bitwise_count(words[word] >> bit.astype(np.uint64))
    return np.asarray(np.bitwise_count(words).cumsum(dtype=np.int64)[word] - from_index_on)


def _by_ride(pieces: Elements) -> dict[int, Elements]:
    pieces = pieces[np.argsort(pieces["ride"], kind="stable")]
    rides, starts = np.unique(pieces["ride"], return_index=True)
    return dict(zip(rides.tolist(), np.split(pieces, starts)[1:], strict=True))


def _assemble(
    park: Park, ride: int, track: Elements, entrances: Elements, exits: Elements
) -> FoundMaze:
    walked = _walked_track(track, entrances, exits)
    height = walked["height"][0]
    maze = Maze(walked["place"], walked["hedges"])
    ways_in, ways_out = _gates(entrances), set(_gates(exits[exits["height"] == height]))
    facing = tile_index(maze, np.reshape([gate.faced_tile for gate in ways_in], (-1, 2))) >= 0
    entrance = ways_in[facing.argmax()] if ways_in else None
    maze = Maze(maze.tiles, maze.hedges, entrance, tuple(ways_out))
    warnings = list(park.warnings)
    if maze.is_complete:
        if (track["height"] != height).any():
            warnings.append("The maze has track on several heights. Only its exit's height counts.")
        if facing.sum() > 1:
            warnings.append("The maze has several entrances. Only the first one counts.")
        if has_outer_gaps(maze):
            warnings.append(
                "The outer hedge has gaps. In the game, guests can walk through them onto another "
                "ride's track, which these figures leave out."
            )
    return FoundMaze(ride, maze, tuple(warnings), *park.rides.get(ride, Ride()))


def _walked_track(track: Elements, entrances: Elements, exits: Elements) -> Elements:
    """The track that guests read: the first piece on each tile, at the exit's height.

    Among several exits or none, the entrance's height wins, and then the one with most track.
    """
    amount, has_entrance, has_exit = (
        np.bincount(pieces["height"], minlength=256) for pieces in (track, entrances, exits)
    )
    height = np.lexsort((amount, has_entrance > 0, has_exit > 0, amount > 0))[-1]
    level: Elements = track[track["height"] == height]
    tile_numbers = level["place"] @ np.array([1, 2**16])  # no map is that wide
    _, first = np.unique(tile_numbers, return_index=True)
    return level[first]


def _gates(pieces: Elements) -> list[Gate]:
    return [Gate(*row) for row in np.column_stack([pieces["place"], pieces["direction"]]).tolist()]
