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
_CHUNK = np.dtype([("id", "<u4"), ("offset", "<u8"), ("length", "<u8")])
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
    packed_at = _HEADER.size + header.chunk_count * _CHUNK.itemsize
    if packed_at + header.packed_size > len(data):
        raise cut_off("park")
    table = data[_HEADER.size : packed_at]
    plain = _unpack(header, data[packed_at : packed_at + header.packed_size])
    if header.version and fnv1a(plain) != header.checksum:  # version 0 had no checksum yet
        raise damaged("park", "its checksum is wrong")

    def pack() -> bytes:
        packed = _pack(header.compression, plain)
        renewed = header._replace(packed_size=len(packed), checksum=fnv1a(plain))
        return _HEADER.pack(*renewed) + table + packed

    elements = _elements(chunk := _chunk(table, plain, _MAP_CHUNK))
    if header.least_version > NEWEST_VERSION and not _has_known_sizes(chunk, elements):
        raise InputError("The map is laid out in a new way.")
    rides = _rides(bytes(_chunk(table, plain, _RIDES_CHUNK)), header.version)
    return Park(elements, _MAP_SIDE, rides, pack, ".park")


def _chunk(table: bytes, plain: bytearray, wanted: int) -> memoryview:
    """The chunk with this id. It is empty if there is none."""
    chunks = np.frombuffer(table, _CHUNK)
    for _, start, length in chunks[chunks["id"] == wanted][:1].tolist():
        return memoryview(plain)[start : start + length]
    return memoryview(b"")


def _elements(chunk: memoryview) -> NDArray[np.void]:
    if len(chunk) < _MAP_HEADER.size:
        raise damaged("park", "its map is missing")
    *_, count = _MAP_HEADER.unpack_from(chunk)
    if _MAP_HEADER.size + count * _ELEMENT.itemsize > len(chunk):
        raise damaged("park", "its map is too short")
    return np.frombuffer(chunk, _ELEMENT, count, _MAP_HEADER.size)


def _has_known_sizes(chunk: memoryview, elements: NDArray[np.void]) -> bool:
    """Whether the elements fill the map's chunk exactly, and make a map of the usual size."""
    width, height, _ = _MAP_HEADER.unpack_from(chunk)
    return (
        _MAP_HEADER.size + elements.nbytes == len(chunk)
        and 0 < min(width, height) <= max(width, height) <= _MAP_SIDE
        and np.count_nonzero(elements["flags"] & LAST_OF_TILE) == _MAP_SIDE**2
    )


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


def _pack(compression: int, plain: bytearray) -> bytes:
    if compression == _GZIP:
        return gzip.compress(plain, compresslevel=6, mtime=0)  # the game's level
    return zstandard.compress(plain) if compression == _ZSTD else bytes(plain)


def _rides(chunk: bytes, version: int) -> dict[int, Ride]:
    """The rides of a .park. The size of a record's tail is the one that ends the chunk exactly."""
    for tail in _TAIL_BYTES:
        fields = _Fields(chunk)
        with suppress(struct.error, ValueError):
            count, _ = min(fields.word(), _MOST_RIDES), fields.word()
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
    return ride, ride_of(name, number, capacity, wall_numbered(wall))
