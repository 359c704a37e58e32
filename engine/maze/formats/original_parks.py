"""The parks of the original games.

| Game | Endings | Layout |
|---|---|---|
| RCT2 | .sv6, .sc6, .sv7 | A run of chunks, then a 4-byte checksum |
| RCT1 | .sv4, .sc4 | One stream of runs, then a 4-byte checksum |
| RCT Classic | .sea | An RCT2 scenario, enciphered with its own file name |
"""

import re
import struct
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError
from engine.maze.formats.design import has_design_checksum
from engine.maze.formats.found import MAZE_RIDE, USUAL_WALL, cut_off, damaged, wall_numbered
from engine.maze.formats.packing import (
    CODINGS,
    RUNS,
    checksum_offset,
    decode_chunk,
    decode_start,
    encode_runs,
    with_checksum,
)
from engine.maze.formats.park import Park, Ride, element_layout, ride_of


class _RecordLayout(NamedTuple):
    """Where the original games keep each field in a ride's record."""

    name_id: int
    number: int
    """The n of "Maze n"."""
    capacity: int
    wall: int | None


_ELEMENT = element_layout(
    8, track=("u1", 4), hedges=("<u2", 5), track_ride=("u1", 7), gate=("u1", 4), gate_ride=("u1", 7)
)

_RECORDS, _RECORD_BYTES = 255, 0x260
_NAMES, _NAME_BYTES = 1024, 32
_NAMES_TO_RECORDS = 0x8004
_OWN_NAME_IDS = range(0x8000, 0x9000)
_WIDE_CHARACTER = re.compile("\xff(..)", re.DOTALL)
_CHECKSUM_BYTES = 4

# RCT2
_CHUNK_HEADER = struct.Struct("<BI")  # coding, length
_PARK_HEADER = struct.Struct("<BBH")  # kind of park, variant, packed objects
_SCENARIO = 1
_CLASSIC_VARIANT, _CLASSIC_EXTRA_BYTES = 0x0F, 1_280_000
"""A save from RCT Classic has this much more before its rides."""
_SAVED_RIDES_AT, _SCENARIO_RIDES_AT = (1, 0x27453C), (8, 0x21B4)
"""Which chunk after the map holds the rides, and where in it their names start."""
_OBJECT_NAME_BYTES = 16
_MOST_CHUNKS_AFTER_MAP = 8
_RCT2_SIDE = 256
_RCT2_RECORD = _RecordLayout(name_id=0x4A, number=0x4E, capacity=0xD0, wall=0x1C4)

# RCT1
_RCT1_BYTES = 0x1F850C
_RCT1_MAP_AT, _RCT1_ELEMENTS, _RCT1_SIDE = 0x10, 0xC000, 128
_RCT1_NAMES_AT = 0x19B89C
_RCT1_RECORD = _RecordLayout(name_id=0x22, number=0x26, capacity=0x80, wall=None)
_SCRAMBLED = slice(0x60018, 0x1F8354)
_FIRST_EXPANSION = 110_000
"""The checksum's offset is the game's version: as it is in a scenario, and negated in a save."""

# RCT Classic
_MASK_BYTES = 4096
_WORD = 0xFFFFFFFF


def unpack_original_park(data: bytes, name: str) -> Park | None:
    """The park in a file, or None if it is none of theirs."""
    if _is_rct2_park(data) and not has_design_checksum(data):
        return _unpack_rct2_park(data)
    if name.lower().endswith(".sea"):
        if _is_rct2_park(scenario := _decipher(data, name)):
            return _unpack_rct2_park(scenario)
        raise InputError(
            "A .sea file opens only under the exact name that the game gave it. If this one was "
            "renamed, give it its name back."
        )
    is_rct1_park = decode_start(data[:-4], 0)[1] == _RCT1_BYTES  # they all have one size
    return _unpack_rct1_park(data) if is_rct1_park else None


def _is_rct2_park(data: bytes) -> bool:
    """Whether the file starts with a chunk as short as a park's header."""
    if len(data) < _CHUNK_HEADER.size:
        return False
    coding, length = _CHUNK_HEADER.unpack_from(data)
    return coding in CODINGS and 0 < length < 256


def _unpack_rct2_park(data: bytes) -> Park:
    """Unpack a park. One that is cut off raises `InputError`, and a wrong sum gets a warning."""
    header = _decode(data, 0)
    if len(header) < _PARK_HEADER.size:
        raise damaged("park", "its header is too short")
    kind, variant, packed_objects = _PARK_HEADER.unpack_from(header)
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
        return _with_sum(data[: starts[0]] + chunk + rest)

    is_intact = data == _with_sum(data[:-_CHECKSUM_BYTES])
    warnings = () if is_intact else ("The park's checksum is wrong, so it may be damaged.",)
    elements = np.frombuffer(plain, _ELEMENT, len(plain) // _ELEMENT.itemsize)
    chunk, names_at = _SCENARIO_RIDES_AT if kind == _SCENARIO else _SAVED_RIDES_AT
    names_at += _CLASSIC_EXTRA_BYTES * (kind != _SCENARIO and variant == _CLASSIC_VARIANT)
    try:
        rides = _rides(_decode(data, starts[chunk]), names_at, _RCT2_RECORD)
    except (IndexError, InputError):  # the mazes open without their names
        rides = {}
    suffix = ".sc6" if kind == _SCENARIO else ".sv6"
    return Park(elements, _RCT2_SIDE, rides, pack, suffix, warnings)


def _with_sum(chunks: bytes) -> bytes:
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


def _unpack_rct1_park(data: bytes) -> Park:
    plain = bytearray(decode_start(data[:-4], _RCT1_BYTES)[0])
    offset = checksum_offset(data)
    is_scenario = offset < 2**31
    state = _unscrambled(plain) if is_scenario and offset >= _FIRST_EXPANSION else bytes(plain)
    return Park(
        np.frombuffer(plain, _ELEMENT, _RCT1_ELEMENTS, _RCT1_MAP_AT),
        _RCT1_SIDE,
        _rides(state, _RCT1_NAMES_AT, _RCT1_RECORD),
        pack=lambda: with_checksum(encode_runs(bytes(plain)), offset),
        suffix=".sc4" if is_scenario else ".sv4",
    )


def _unscrambled(plain: bytearray) -> bytes:
    """A scenario of the expansions, which scramble all but the map, as plain data."""
    state = np.array(plain, np.uint8)
    part = state[_SCRAMBLED]
    part ^= 0x9C
    part[1::4] = part[1::4] >> 3 | part[1::4] << 5
    words = part.view("<u4")
    words[:] = words << 9 | words >> 23
    return state.tobytes()


def _decipher(data: bytes, file_name: str) -> bytes:
    """The .sc6 inside, if `file_name` (without its folder) is the one that the game gave it."""
    cipher = np.frombuffer(data[:-4], np.uint8)
    mask, index = _mask(file_name.encode(errors="replace")), np.arange(_MASK_BYTES)
    less, flipped, more = (
        np.resize(mask[at % _MASK_BYTES], len(cipher))
        for at in (7 * index + 1, 3 * index, 7 * index)
    )
    return _with_sum((((cipher - less) ^ flipped) + more).tobytes())


def _mask(name: bytes) -> NDArray[np.uint8]:
    """The cipher's key stream. Every number here is the game's own, and has no other meaning."""
    first, second = _hash(reversed(name)), _hash(name)
    mask: list[int] = []
    while len(mask) < _MASK_BYTES:
        old = first
        first = (_rotated_left(second ^ 0xF7654321, 25) + old) & _WORD
        second = _rotated_left(old, 29)
        mask += old >> 3, old >> 11, old >> 19, second >> 24
    return np.array(mask).astype(np.uint8)


def _hash(name: Iterable[int]) -> int:
    return reduce(lambda total, byte: (33 * total ^ byte) & _WORD, name, 0)


def _rotated_left(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _WORD


def _rides(state: bytes, names_at: int, layout: _RecordLayout) -> dict[int, Ride]:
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
        rides[ride] = ride_of(_original_text(name), number, state[at + layout.capacity], wall)
    return rides


def _original_text(name: bytes) -> str:
    """A name in the game's characters, which are Latin-1, or 0xFF and two bytes."""
    text = _WIDE_CHARACTER.sub(
        lambda wide: chr(ord(wide[1][0]) << 8 | ord(wide[1][1])), name.decode("latin-1")
    )
    return text.partition("\0")[0]
