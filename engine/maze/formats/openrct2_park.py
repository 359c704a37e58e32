"""OpenRCT2's parks (.park): a header, a table of chunks, and the chunks packed as one stream."""

import gzip
import io
import struct
import zlib
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from engine.inputs import MEGABYTE, InputError
from engine.maze.formats.found import check_unpacked_size, cut_off, damaged, wall_numbered
from engine.maze.formats.packing import fnv1a
from engine.maze.formats.park import LAST_OF_TILE, Park, Ride, element_layout, ride_of

MAGIC = b"PARK"
NEWEST_VERSION = 61
"""The last that is known. Most new versions leave the map alone, so later ones are tried too."""

_HEADER = struct.Struct("<4sIIIQIQQ20s")
_CHUNK = struct.Struct("<IQQ")  # id, offset, length
_MAP_CHUNK, _RIDES_CHUNK = 0x30, 0x32
_MAP_HEADER = struct.Struct("<III")  # width, height, element count
_MAP_SIDE = 1001
_ELEMENT = element_layout(
    16,
    track=("<u2", 5),
    hedges=("<u2", 7),
    track_ride=("<u2", 12),
    gate=("u1", 5),
    gate_ride=("<u2", 10),
)
_PLAIN, _GZIP, _ZSTD = range(3)

_MOST_RIDES = 4_096  # a bound on the work that a damaged count can cause
_TAIL_BYTES = (412, 404, 396, *range(380, 460, 4))
"""What follows the fields that we read of a ride. The sizes of known versions come first."""


class _Header(NamedTuple):
    magic: bytes
    version: int
    least_version: int
    """The oldest version of the format whose readers understand this file."""
    chunk_count: int
    unpacked_size: int
    compression: int
    packed_size: int
    checksum: int
    padding: bytes


def unpack_openrct2_park(data: bytes) -> Park:
    """Unpack a .park. One that is cut off, damaged or too new to read raises `InputError`."""
    if len(data) < _HEADER.size:
        raise cut_off("park")
    header = _Header._make(_HEADER.unpack_from(data))
    try:
        return _park(header, data)
    except InputError:
        if header.least_version <= NEWEST_VERSION:
            raise
        raise InputError(
            f"The park needs version {header.least_version} of OpenRCT2's format. Dead Ends knows "
            f"up to {NEWEST_VERSION} and can't read this one. Update Dead Ends, or save the maze "
            "as a design."
        ) from None


def _park(header: _Header, data: bytes) -> Park:
    packed_at = _HEADER.size + header.chunk_count * _CHUNK.size
    if packed_at + header.packed_size > len(data):
        raise cut_off("park")
    table = data[_HEADER.size : packed_at]
    plain = _unpack(header, data[packed_at : packed_at + header.packed_size])
    if header.version and fnv1a(plain) != header.checksum:  # version 0 had no checksum yet
        raise damaged("park", "its checksum is wrong")

    def pack() -> bytes:
        if header.compression == _GZIP:
            packed = gzip.compress(plain, compresslevel=6, mtime=0)  # the game's level
        else:
            packed = zstandard.compress(plain) if header.compression == _ZSTD else bytes(plain)
        renewed = header._replace(packed_size=len(packed), checksum=fnv1a(plain))
        return _HEADER.pack(*renewed) + table + packed

    def chunk(wanted: int) -> memoryview:
        entries = [entry for entry in _CHUNK.iter_unpack(table) if entry[0] == wanted]
        _, start, length = entries[0] if entries else (wanted, 0, 0)
        return memoryview(plain)[start : start + length]

    elements = _elements(chunk(_MAP_CHUNK), is_newer=header.least_version > NEWEST_VERSION)
    rides = _rides(bytes(chunk(_RIDES_CHUNK)), header.version)
    return Park(elements, _MAP_SIDE, rides, pack, ".park")


def _elements(chunk: memoryview, is_newer: bool) -> NDArray[np.void]:
    """The map's elements. In a newer park they must fill the chunk, and a map of the usual size."""
    if len(chunk) < _MAP_HEADER.size:
        raise damaged("park", "its map is missing")
    width, height, count = _MAP_HEADER.unpack_from(chunk)
    if (spare := len(chunk) - _MAP_HEADER.size - count * _ELEMENT.itemsize) < 0:
        raise damaged("park", "its map is too short")
    elements = np.frombuffer(chunk, _ELEMENT, count, _MAP_HEADER.size)
    if is_newer:
        tiles = np.count_nonzero(elements["flags"] & LAST_OF_TILE)
        if spare or tiles != _MAP_SIDE**2 or max(width, height) > _MAP_SIDE:
            raise damaged("park", "its map has other sizes")
    return elements


def _unpack(header: _Header, packed: bytes) -> bytearray:
    """Unpack a piece at a time, so that memory is taken only for data that is really there."""
    check_unpacked_size(header.unpacked_size)
    if header.compression == _PLAIN:
        return bytearray(packed)
    if header.compression not in (_GZIP, _ZSTD):
        raise InputError("The park is packed in a way that is newer than this program, or damaged.")
    opener = gzip.open if header.compression == _GZIP else zstandard.open
    plain = bytearray()
    try:
        with opener(io.BytesIO(packed)) as stream:
            while len(plain) <= header.unpacked_size and (piece := stream.read(MEGABYTE)):
                plain += piece
    except (OSError, EOFError, zlib.error, zstandard.ZstdError):
        raise damaged("park", "it can't be unpacked") from None
    if len(plain) != header.unpacked_size:
        raise damaged("park", "it is not of the size that it says")
    return plain


def _rides(chunk: bytes, version: int) -> dict[int, Ride]:
    """The rides of a .park. The size of a record's tail is the one that ends the chunk exactly."""
    for tail in _TAIL_BYTES:
        stream = io.BytesIO(chunk)
        with suppress(struct.error, ValueError, OverflowError):
            count, _ = struct.unpack("<II", stream.read(8))
            rides = dict(_next_ride(stream, version, tail) for _ in range(min(count, _MOST_RIDES)))
            if stream.tell() == len(chunk):
                return rides
    return {}


def _next_ride(stream: io.BytesIO, version: int, tail: int) -> tuple[int, Ride]:
    def word(skipped: int = 0) -> int:
        """The next word of 4 bytes, after this many others."""
        stream.seek(4 * skipped, io.SEEK_CUR)
        return int(struct.unpack("<I", stream.read(4))[0])

    def array(skipped: int = 0) -> bytes:
        return stream.read(word(skipped) * word())  # a count, and the size of each

    ride, _ = word(), word(5)  # then its type and state
    name = stream.read(stream.getvalue().index(0, stream.tell()) + 1 - stream.tell())[:-1]
    number, _prices, track_colours, _vehicle_colours = word(), array(), array(2), array()
    _stations, _vehicles = array(1), array(11 if version >= 5 else 10)  # version 5 added a word
    capacity = word()
    if word(21) == 1:  # a measurement of the ride follows, with 4 words for each sample
        word(2 + 4 * word(2))
    stream.seek(tail, io.SEEK_CUR)
    # A maze keeps its wall where other rides keep the colour of their supports.
    (wall,) = struct.unpack_from("<8xI", track_colours)
    return ride, ride_of(name.decode(errors="replace"), number, capacity, wall_numbered(wall))
