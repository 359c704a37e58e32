"""RCT2's saved games (.sv6) and scenarios (.sc6): a run of chunks, then a 4-byte checksum."""

import struct

import numpy as np

from engine.maze.formats.codings import CODINGS, decode_chunk
from engine.maze.formats.found import FoundMaze, cut_off, damaged
from engine.maze.formats.park_map import element_layout, find_mazes

_CHUNK_HEADER = struct.Struct("<BI")  # coding, length
_PARK_HEADER = struct.Struct("<BxH")  # kind of park, packed objects
_SCENARIO = 1
_OBJECT_NAME_BYTES = 16
_CHECKSUM_BYTES = 4
_MOST_CHUNKS_AFTER_MAP = 8
_MAP_SIDE = 256
_ELEMENT = element_layout(
    8, track=("u1", 4), hedges=("<u2", 5), track_ride=("u1", 7), gate=("u1", 4), gate_ride=("u1", 7)
)


def is_rct2_park(data: bytes) -> bool:
    """Whether the file starts with a chunk as short as a park's header."""
    if len(data) < _CHUNK_HEADER.size:
        return False
    coding, length = _CHUNK_HEADER.unpack_from(data)
    return coding in CODINGS and 0 < length < 256


def read_rct2_park(data: bytes) -> list[FoundMaze]:
    header = _decode(data, 0)
    if len(header) < _PARK_HEADER.size:
        raise damaged("park", "its header is too short")
    kind, packed_objects = _PARK_HEADER.unpack_from(header)
    at = _after(data, 0)
    if kind == _SCENARIO:
        at = _after(data, at)
    for _ in range(packed_objects):
        at = _after(data, at + _OBJECT_NAME_BYTES)
    date_at = _after(data, at)  # past the list of objects
    map_at = at = _after(data, date_at)
    for _ in range(1 + _MOST_CHUNKS_AFTER_MAP):  # unused, but a cut among them is still a cut
        if len(data) - at > _CHECKSUM_BYTES:
            at = _after(data, at)
    chunk = _decode(data, map_at)
    return find_mazes(np.frombuffer(chunk, _ELEMENT, len(chunk) // _ELEMENT.itemsize), _MAP_SIDE)


def _after(data: bytes, at: int) -> int:
    """Where the chunk that starts at `at` ends."""
    start = at + _CHUNK_HEADER.size
    end = start + int.from_bytes(data[at + 1 : start], "little")
    if end > len(data):
        raise cut_off("park")
    return end


def _decode(data: bytes, at: int) -> bytes:
    end = _after(data, at)
    return decode_chunk(data[at], data[at + _CHUNK_HEADER.size : end])
