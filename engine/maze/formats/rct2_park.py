"""RCT2's saved games (.sv6) and scenarios (.sc6): a run of chunks, then a 4-byte checksum."""

import struct

import numpy as np

from engine.inputs import InputError
from engine.maze.formats.codings import CODINGS, RUNS, decode_chunk, encode_runs
from engine.maze.formats.found import cut_off, damaged
from engine.maze.formats.park_map import ORIGINAL_ELEMENT, Park
from engine.maze.formats.rides import RecordLayout, Ride, original_rides

_CHUNK_HEADER = struct.Struct("<BI")  # coding, length
_PARK_HEADER = struct.Struct("<BBH")  # kind of park, variant, packed objects
_SCENARIO = 1
_SV7_VARIANT = 0x0F
_OBJECT_NAME_BYTES = 16
_CHECKSUM_BYTES = 4
_MOST_CHUNKS_AFTER_MAP = 8
_MAP_SIDE = 256

_RIDES_AT = {".sv6": (1, 0x27453C), ".sv7": (1, 0x27453C + 1_280_000), ".sc6": (8, 0x21B4)}
"""Which chunk after the map holds the rides, and where in it their names start."""
_RECORD = RecordLayout(name_id=0x4A, number=0x4E, capacity=0xD0, wall=0x1C4)


def is_rct2_park(data: bytes) -> bool:
    """Whether the file starts with a chunk as short as a park's header."""
    if len(data) < _CHUNK_HEADER.size:
        return False
    coding, length = _CHUNK_HEADER.unpack_from(data)
    return coding in CODINGS and 0 < length < 256


def unpack_rct2_park(data: bytes) -> Park:
    """A park that is cut off raises `InputError`. A wrong checksum only gets a warning."""
    header = _decode(data, 0)
    if len(header) < _PARK_HEADER.size:
        raise damaged("park", "its header is too short")
    kind, variant, packed_objects = _PARK_HEADER.unpack_from(header)
    suffix = ".sc6" if kind == _SCENARIO else ".sv7" if variant == _SV7_VARIANT else ".sv6"
    at = _after(data, 0)
    if kind == _SCENARIO:
        at = _after(data, at)
    for _ in range(packed_objects):
        at = _after(data, at + _OBJECT_NAME_BYTES)
    date_at = _after(data, at)  # past the list of objects
    starts = [_after(data, date_at)]  # of the map, and of all that follows it
    plain = bytearray(_decode(data, starts[0]))
    while len(data) - starts[-1] > _CHECKSUM_BYTES and len(starts) <= 1 + _MOST_CHUNKS_AFTER_MAP:
        starts.append(_after(data, starts[-1]))

    def pack() -> bytes:
        coded = encode_runs(bytes(plain))
        chunk = _CHUNK_HEADER.pack(RUNS, len(coded)) + coded
        rest = data[_after(data, starts[0]) : -_CHECKSUM_BYTES]
        return with_sum(data[: starts[0]] + chunk + rest)

    is_intact = data == with_sum(data[:-_CHECKSUM_BYTES])
    warnings = () if is_intact else ("The park's checksum is wrong, so it may be damaged.",)
    elements = np.frombuffer(plain, ORIGINAL_ELEMENT, len(plain) // ORIGINAL_ELEMENT.itemsize)
    return Park(elements, _MAP_SIDE, _rides(data, starts, suffix), pack, suffix, warnings)


def _rides(data: bytes, starts: list[int], suffix: str) -> dict[int, Ride]:
    chunk, names_at = _RIDES_AT[suffix]
    try:
        return original_rides(_decode(data, starts[chunk]), names_at, _RECORD)
    except (IndexError, InputError):  # the mazes open without their names
        return {}


def with_sum(chunks: bytes) -> bytes:
    """A whole file: the chunks, and the sum of their bytes."""
    return chunks + struct.pack("<I", int(np.frombuffer(chunks, np.uint8).sum(dtype=np.uint32)))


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
