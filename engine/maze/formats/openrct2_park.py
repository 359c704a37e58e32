"""OpenRCT2's parks (.park): a header, a table of chunks, and the chunks packed as one stream."""

import gzip
import io
import struct
import zlib
from collections.abc import Callable

import numpy as np
import zstandard

from engine.inputs import MEGABYTE, InputError
from engine.maze.formats.found import FoundMaze, check_unpacked_size, cut_off, damaged
from engine.maze.formats.park_map import element_layout, find_mazes

MAGIC = b"PARK"

_HEADER = struct.Struct("<12xIQIQ28x")  # chunk count, unpacked size, compression, packed size
_CHUNK = np.dtype([("id", "<u4"), ("offset", "<u8"), ("length", "<u8")])
_MAP_CHUNK = 0x30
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


def read_openrct2_park(data: bytes) -> list[FoundMaze]:
    if len(data) < _HEADER.size:
        raise cut_off("park")
    chunk_count, unpacked_size, compression, packed_size = _HEADER.unpack_from(data)
    check_unpacked_size(unpacked_size)
    packed_at = _HEADER.size + chunk_count * _CHUNK.itemsize
    if packed_at + packed_size > len(data):
        raise cut_off("park")
    chunks = np.frombuffer(data, _CHUNK, chunk_count, _HEADER.size)
    maps = chunks[chunks["id"] == _MAP_CHUNK]
    _, start, length = maps[0].tolist() if len(maps) else (0, 0, 0)
    read = _unpacker(compression, data[packed_at : packed_at + packed_size])
    try:
        chunk = _keep_part(read, start, length)
    except (OSError, EOFError, zlib.error, zstandard.ZstdError):
        raise damaged("park", "it can't be unpacked") from None
    if len(chunk) < max(length, _MAP_HEADER.size):
        raise damaged("park", "its map is missing")
    (count,) = _MAP_HEADER.unpack_from(chunk)
    if _MAP_HEADER.size + count * _ELEMENT.itemsize > len(chunk):
        raise damaged("park", "its map is too short")
    return find_mazes(np.frombuffer(chunk, _ELEMENT, count, _MAP_HEADER.size), _MAP_SIDE)


def _unpacker(compression: int, packed: bytes) -> Callable[[int], bytes]:
    """A function that gives the next so many unpacked bytes."""
    if compression == _PLAIN:
        return io.BytesIO(packed).read
    if compression == _GZIP:
        return gzip.GzipFile(fileobj=io.BytesIO(packed)).read
    if compression == _ZSTD:
        return zstandard.ZstdDecompressor().stream_reader(packed).read
    raise InputError("The park is packed in a way that is newer than this program, or damaged.")


def _keep_part(read: Callable[[int], bytes], start: int, length: int) -> bytearray:
    """Unpack all of the stream, whatever size its header claims, and keep only one part."""
    part, size = bytearray(), 0
    while piece := read(MEGABYTE):
        part += piece[max(0, start - size) : max(0, start + length - size)]
        size += len(piece)
        check_unpacked_size(size)
    return part
