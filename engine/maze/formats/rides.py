"""A park's record of each ride, of which we need the name, the capacity and the wall.

These are a nicety: a reader that can't make sense of the records returns none, and the park's
mazes still open.
"""

import re
import struct
from contextlib import suppress
from typing import NamedTuple

from engine.maze.formats.found import USUAL_WALL, plain_name, wall_numbered


class Ride(NamedTuple):
    """The last three fields of a `FoundMaze`."""

    name: str | None = None
    capacity: int | None = None
    wall: str = USUAL_WALL


class RecordLayout(NamedTuple):
    """Where the original games keep each field in a ride's record."""

    name_id: int
    number: int
    """The n of "Maze n"."""
    capacity: int
    wall: int | None


MAZE_RIDE = 20
"""A maze's type of ride."""

_RECORDS, _RECORD_BYTES = 255, 0x260
_NAMES, _NAME_BYTES = 1024, 32
_NAMES_TO_RECORDS = 0x8004
_OWN_NAME_IDS = range(0x8000, 0x9000)
_WIDE_CHARACTER = re.compile("\xff(..)", re.DOTALL)
_COLOUR_CODE = re.compile(r"\{[A-Z_0-9]+\}")
_LONGEST_CODED_NAME = 400  # with its colour codes
_MOST_OPENRCT2_RIDES = 4_096  # a bound on the work that a damaged count can cause

_TAIL_BYTES = (412, 404, 396, *range(380, 460, 4))
"""What follows the fields that we read, in a .park. The sizes of known versions come first."""


def original_rides(state: bytes, names_at: int, layout: RecordLayout) -> dict[int, Ride]:
    """The mazes of an RCT1 or RCT2 park, where a table of names comes before the records."""
    records_at = names_at + _NAMES_TO_RECORDS
    if len(state) < records_at + _RECORDS * _RECORD_BYTES:
        return {}
    rides = {}
    for ride in range(_RECORDS):
        at = records_at + ride * _RECORD_BYTES
        if state[at] != MAZE_RIDE:
            continue
        (name_id,), (number,) = (
            struct.unpack_from("<H", state, at + field) for field in (layout.name_id, layout.number)
        )
        name_at = names_at + name_id % _NAMES * _NAME_BYTES
        name = state[name_at : name_at + _NAME_BYTES] if name_id in _OWN_NAME_IDS else b""
        wall = wall_numbered(state[at + layout.wall]) if layout.wall else USUAL_WALL
        rides[ride] = _ride(_original_text(name), number, state[at + layout.capacity], wall)
    return rides


def _original_text(name: bytes) -> str:
    """The game's characters are Latin-1, or 0xFF and two bytes. Its colour codes don't print."""
    text = _WIDE_CHARACTER.sub(
        lambda wide: chr(ord(wide[1][0]) << 8 | ord(wide[1][1])), name.decode("latin-1")
    )
    return text.partition("\0")[0]


def _ride(name: str, number: int, capacity: int, wall: str) -> Ride:
    plain = plain_name(_COLOUR_CODE.sub("", name[:_LONGEST_CODED_NAME]))
    return Ride(plain or f"Maze {number}", capacity or None, wall)


def openrct2_rides(chunk: bytes, version: int) -> dict[int, Ride]:
    """The rides of a .park. The size of a record's tail is the one that ends the chunk exactly."""
    for tail in _TAIL_BYTES:
        fields = _Fields(chunk)
        with suppress(struct.error, ValueError):
            count, _ = min(fields.word(), _MOST_OPENRCT2_RIDES), fields.word()
            rides = dict(_next_ride(fields, version, tail) for _ in range(count))
            if fields.at == len(chunk):
                return rides
    return {}


class _Fields:
    """Reads a .park's chunk from its start. A *word* is 4 bytes."""

    def __init__(self, chunk: bytes) -> None:
        self.chunk, self.at = chunk, 0

    def word(self) -> int:
        self.skip(1)
        return int(struct.unpack_from("<I", self.chunk, self.at - 4)[0])

    def skip(self, words: int) -> None:
        self.at += 4 * words

    def text(self) -> str:
        start, self.at = self.at, self.chunk.index(0, self.at) + 1
        return self.chunk[start : self.at - 1].decode(errors="replace")

    def array(self) -> bytes:
        size = self.word() * self.word()  # a count, and the size of each
        if self.at + size > len(self.chunk):
            raise ValueError("the array runs past the chunk")
        self.at += size
        return self.chunk[self.at - size : self.at]


def _next_ride(fields: _Fields, version: int, tail: int) -> tuple[int, Ride]:
    ride = fields.word()
    fields.skip(6)  # the ride's type and state
    name, number = fields.text(), fields.word()
    fields.array()  # prices
    fields.skip(2)
    track_colours = fields.array()
    fields.array()  # vehicles' colours
    fields.skip(1)
    fields.array()  # stations
    fields.skip(11 if version >= 5 else 10)  # version 5 added a word
    fields.array()  # vehicles
    capacity = fields.word()
    fields.skip(21)
    if fields.word() == 1:  # a measurement of the ride follows, with 4 words for each sample
        fields.skip(2)
        fields.skip(3 + 4 * fields.word())
    fields.at += tail
    # A maze keeps its wall where other rides keep the colour of their supports.
    (wall,) = struct.unpack_from("<8xI", track_colours)
    return ride, _ride(name, number, capacity, wall_numbered(wall))
