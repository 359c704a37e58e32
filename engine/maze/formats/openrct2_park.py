"""OpenRCT2's parks (.park): a header, a table of chunks, and the chunks packed as one stream."""

import gzip
import io
import struct
import zlib
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from engine.inputs import MEGABYTE, InputError
from engine.maze.formats.codings import fnv1a
from engine.maze.formats.found import check_unpacked_size, cut_off, damaged
from engine.maze.formats.park_map import Park, element_layout
from engine.maze.formats.rides import openrct2_rides

MAGIC = b"PARK"
NEWEST_VERSION = 61

_HEADER = struct.Struct("<4sIIIQIQQ20s")
_CHUNK = np.dtype([("id", "<u4"), ("offset", "<u8"), ("length", "<u8")])
_MAP_CHUNK, _RIDES_CHUNK = 0x30, 0x32
_MAP_HEADER = struct.Struct("<8xI")  # element count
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
    """A park that is cut off, damaged or too new raises `InputError`."""
    if len(data) < _HEADER.size:
        raise cut_off("park")
    header = _Header._make(_HEADER.unpack_from(data))
    if header.least_version > NEWEST_VERSION:
        raise InputError(
            f"The park needs version {header.least_version} of OpenRCT2's format, and Dead Ends "
            f"knows up to {NEWEST_VERSION}. Update Dead Ends, or save the maze as a design."
        )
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

    elements = _elements(_chunk(table, plain, _MAP_CHUNK))
    rides = openrct2_rides(bytes(_chunk(table, plain, _RIDES_CHUNK)), header.version)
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
    (count,) = _MAP_HEADER.unpack_from(chunk)
    if _MAP_HEADER.size + count * _ELEMENT.itemsize > len(chunk):
        raise damaged("park", "its map is too short")
    return np.frombuffer(chunk, _ELEMENT, count, _MAP_HEADER.size)


def _unpack(header: _Header, packed: bytes) -> bytearray:
    """A piece at a time, so that memory is taken only for data that is both claimed and there."""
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
