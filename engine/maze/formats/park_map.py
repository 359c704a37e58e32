"""Finding the mazes on a park's map.

A map is a list of *elements*, tile by tile with x fastest. Each tile has one or more, and a flag
marks its last. Both kinds of park share that, and differ only in an element's layout.
"""

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.found import FoundMaze
from engine.maze.grid import MAX_TILES, Gate, Maze, tile_index

Elements = NDArray[np.void]

_KIND_BITS, _TRACK, _GATE = 0x3C, 8, 16
_LAST_OF_TILE, _GHOST = 0x80, 0x10
_MAZE_TRACK = 101
_ENTRANCE, _EXIT = 0, 1
_MOST_PIECES = 16 * MAX_TILES

_PIECE = np.dtype(
    [("ride", "u2"), ("place", "i4", 2), ("height", "u1"), ("direction", "u1"), ("hedges", "u2")]
)
"""A tile of maze or a gate, taken off the map."""


def element_layout(size: int, **fields: tuple[str, int]) -> np.dtype[np.void]:
    """An element with these (type, offset) for track, hedges, track_ride, gate and gate_ride."""
    fields |= {"kind": ("u1", 0), "flags": ("u1", 1), "height": ("u1", 2)}
    fields["kind_and_flags"] = "<u2", 0
    formats, offsets = zip(*fields.values(), strict=True)
    return np.dtype(
        {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    )


def find_mazes(elements: Elements, side: int) -> list[FoundMaze]:
    """The mazes on a map of `side` × `side` tiles, by ride."""
    heads = elements["kind_and_flags"].copy()  # the one pass over all of the map's memory
    kinds, ends_tile = heads.astype(np.uint8) & _KIND_BITS, heads >= _LAST_OF_TILE << 8
    is_track, is_gate = kinds == _TRACK, kinds == _GATE
    if np.count_nonzero(is_track | is_gate) > _MOST_PIECES:
        raise InputError(f"The park has more than the limit of {_MOST_PIECES:,} pieces of track.")
    tracks, gates = np.flatnonzero(is_track), np.flatnonzero(is_gate)
    track, entrances, exits = (
        _by_ride(_pieces(elements, chosen, ride_field, ends_tile, side))
        for chosen, ride_field in [
            (tracks[elements["track"][tracks] == _MAZE_TRACK], "track_ride"),
            (gates[elements["gate"][gates] == _ENTRANCE], "gate_ride"),
            (gates[elements["gate"][gates] == _EXIT], "gate_ride"),
        ]
    )
    if not track:
        raise InputError("This park has no maze.")
    none = np.empty(0, _PIECE)
    return [
        _assemble(ride, pieces, entrances.get(ride, none), exits.get(ride, none))
        for ride, pieces in track.items()
    ]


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


def _assemble(ride: int, track: Elements, entrances: Elements, exits: Elements) -> FoundMaze:
    height = _walking_height(track, entrances, exits)
    level = track[track["height"] == height]
    _, first = np.unique(level["place"] @ np.array([1, 2**16]), return_index=True)
    bare = Maze(level["place"][first], level["hedges"][first])
    ways_in = _gates(entrances)
    facing = tile_index(bare, np.reshape([gate.faced_tile for gate in ways_in], (-1, 2))) >= 0
    entrance = ways_in[facing.argmax()] if ways_in else None
    ways_out = set(_gates(exits[exits["height"] == height]))
    maze = Maze(bare.tiles, bare.hedges, entrance, tuple(ways_out))
    warnings = []
    if maze.is_complete and len(level) < len(track):
        warnings.append(f"Ride {ride} has track on several heights. Only its exit's height counts.")
    if maze.is_complete and facing.sum() > 1:
        warnings.append(f"Ride {ride} has several entrances. Only the first one counts.")
    return FoundMaze(ride, maze, tuple(warnings))


def _walking_height(track: Elements, entrances: Elements, exits: Elements) -> int:
    """The exit's height. Among several or none: the entrance's, then the one with most track."""
    amount, has_entrance, has_exit = (
        np.bincount(pieces["height"], minlength=256) for pieces in (track, entrances, exits)
    )
    return int(np.lexsort((amount, has_entrance > 0, has_exit > 0, amount > 0))[-1])


def _gates(pieces: Elements) -> list[Gate]:
    return [Gate(*row) for row in np.column_stack([pieces["place"], pieces["direction"]]).tolist()]
