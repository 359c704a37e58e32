"""An unpacked park of any kind: finding the mazes on its map, and changing their hedges.

A map is a list of *elements*, tile by tile with x fastest. Each tile has one or more, and a flag
marks its last. All kinds of park share that, and differ only in an element's layout.

A park also has a record of each ride. That is a nicety: a reader that can't make sense of the
records returns none, and the park's mazes still open.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.found import USUAL_WALL, FoundMaze, has_outer_gaps, plain_name
from engine.maze.grid import MAX_TILES, Gate, Maze, tile_index

Pieces = np.recarray[Any, Any]
"""The tiles and gates of one maze, taken off the map."""
_FIELDS = "element", "role", "ride", "x", "y", "direction", "height", "hedges"
_PIECE = np.dtype([(name, "i4") for name in _FIELDS])

_KIND_BITS, _TRACK, _GATE = 0x3C, 8, 16
LAST_OF_TILE, _GHOST = 0x80, 0x10
_MAZE_TRACK = 101
_TILE, _ENTRANCE, _EXIT = _ROLES = -1, 0, 1
"""What a piece is. The last two are the game's numbers."""
MOST_PIECES = 16 * MAX_TILES
"""Of track and gates in one park. It bounds the memory that a crafted file can take."""

_COLOUR_CODE = re.compile(r"\{[A-Z_0-9]+\}")
_LONGEST_CODED_NAME = 400  # with its colour codes


class Ride(NamedTuple):
    """What a park's record says of a ride: the last three fields of a `FoundMaze`."""

    name: str | None = None
    capacity: int | None = None
    wall: str = USUAL_WALL


@dataclass(frozen=True)
class Park:
    """An unpacked park of any kind."""

    elements: NDArray[np.void]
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
    rides = sorted(pieces, key=lambda ride: (_EXIT not in pieces[ride].role, -len(pieces[ride])))
    if most is not None and len(rides) > most:
        left_out = f"The park has {len(rides):,} mazes. Only the largest {most:,} are listed."
        park = replace(park, warnings=(*park.warnings, left_out))
    return [_assemble(park, ride, pieces[ride]) for ride in sorted(rides[:most])]


def set_hedges(park: Park, mazes: Mapping[int, Maze]) -> None:
    """Give these rides new hedges. Each maze must have the tiles that its ride has."""
    pieces = _pieces_by_maze(park)
    for ride, maze in mazes.items():
        track = _walked_track(pieces[ride])
        park.elements["hedges"][track.element] = maze.hedges[tile_index(maze, _places(track))]


def _pieces_by_maze(park: Park) -> dict[int, Pieces]:
    """The pieces of each ride that has maze track. A park with none raises `InputError`."""
    heads = park.elements["kind_and_flags"].copy()  # the one pass over all of the map's memory
    kinds = heads.astype(np.uint8) & _KIND_BITS
    chosen = np.flatnonzero((kinds == _TRACK) | (kinds == _GATE))
    if len(chosen) > MOST_PIECES:
        raise InputError(f"The park has more than the limit of {MOST_PIECES:,} pieces of track.")
    elements, is_track = park.elements[chosen], kinds[chosen] == _TRACK
    tile = chosen - np.searchsorted(np.flatnonzero(heads < LAST_OF_TILE << 8), chosen)
    role = np.where(is_track, _TILE, elements["gate"].astype(int))
    ride = np.where(is_track, elements["track_ride"], elements["gate_ride"])
    y, x = np.divmod(tile, park.side)
    fields = chosen, role, ride, x, y, elements["kind"] & 3, elements["height"], elements["hedges"]
    pieces = np.rec.fromarrays(fields, _PIECE)
    is_of_a_maze = np.where(is_track, elements["track"] == _MAZE_TRACK, role <= _EXIT)
    is_real = (elements["flags"] & _GHOST == 0) & (y < park.side)  # not left over past the map
    pieces = pieces[is_of_a_maze & is_real]
    pieces = pieces[np.argsort(pieces.ride, kind="stable")]
    rides, starts = np.unique(pieces.ride, return_index=True)
    by_ride = zip(rides.tolist(), np.split(pieces, starts)[1:], strict=True)
    mazes = {ride: each.view(np.recarray) for ride, each in by_ride if _TILE in each["role"]}
    if not mazes:
        raise InputError("This park has no maze.")
    return mazes


def _assemble(park: Park, ride: int, pieces: Pieces) -> FoundMaze:
    walked = _walked_track(pieces)
    maze, is_level = Maze(_places(walked), walked.hedges), pieces.height == walked.height[0]
    ways_in, ways_out = (
        [Gate(*fields) for fields in pieces[chosen][["x", "y", "direction"]].tolist()]
        for chosen in (pieces.role == _ENTRANCE, (pieces.role == _EXIT) & is_level)
    )
    facing = tile_index(maze, np.reshape([gate.faced_tile for gate in ways_in], (-1, 2))) >= 0
    entrance = ways_in[facing.argmax()] if ways_in else None
    maze = Maze(maze.tiles, maze.hedges, entrance, tuple(set(ways_out)))
    warnings = list(park.warnings)
    if maze.is_complete:
        if _TILE in pieces.role[~is_level]:
            warnings.append("The maze has track on several heights. Only its exit's height counts.")
        if facing.sum() > 1:
            warnings.append("The maze has several entrances. Only the first one counts.")
        if has_outer_gaps(maze):
            warnings.append(
                "The outer hedge has gaps. In the game, guests can walk through them onto another "
                "ride's track, which these figures leave out."
            )
    return FoundMaze(ride, maze, tuple(warnings), *park.rides.get(ride, Ride()))


def _walked_track(pieces: Pieces) -> Pieces:
    """The track that guests read: the first piece on each tile, at the exit's height.

    Among several exits or none, the entrance's height wins, and then the one with most track.
    """
    amount, has_entrance, has_exit = (
        np.bincount(pieces.height[pieces.role == role], minlength=256) for role in _ROLES
    )
    height = np.lexsort((amount, has_entrance > 0, has_exit > 0, amount > 0))[-1]
    level = pieces[(pieces.role == _TILE) & (pieces.height == height)]
    _, first = np.unique(level.y << 16 | level.x, return_index=True)  # no map is that wide
    walked: Pieces = level[first]
    return walked


def _places(pieces: Pieces) -> NDArray[np.int32]:
    return np.column_stack([pieces.x, pieces.y])
