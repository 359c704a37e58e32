"""RCT1's saved games (.sv4) and scenarios (.sc4): one stream of runs, then a 4-byte checksum."""

import numpy as np

from engine.maze.formats.codings import checksum_offset, decode_start, encode_runs, with_checksum
from engine.maze.formats.park_map import ORIGINAL_ELEMENT, Park
from engine.maze.formats.rides import RecordLayout, original_rides

_UNPACKED_BYTES = 0x1F850C
_MAP_AT, _ELEMENTS, _MAP_SIDE = 0x10, 0xC000, 128
_NAMES_AT = 0x19B89C
_RECORD = RecordLayout(name_id=0x22, number=0x26, capacity=0x80, wall=None)
_SCRAMBLED = slice(0x60018, 0x1F8354)
_FIRST_EXPANSION = 110_000
"""The checksum's offset is the game's version: as it is in a scenario, and negated in a save."""


def is_rct1_park(data: bytes) -> bool:
    """Whether it unpacks to the one size that they all have."""
    return decode_start(data[:-4], 0)[1] == _UNPACKED_BYTES


def unpack_rct1_park(data: bytes) -> Park:
    """For a file that `is_rct1_park`."""
    plain = bytearray(decode_start(data[:-4], _UNPACKED_BYTES)[0])
    offset = checksum_offset(data)
    is_scenario = offset < 2**31
    state = _unscrambled(plain) if is_scenario and offset >= _FIRST_EXPANSION else bytes(plain)
    return Park(
        np.frombuffer(plain, ORIGINAL_ELEMENT, _ELEMENTS, _MAP_AT),
        _MAP_SIDE,
        original_rides(state, _NAMES_AT, _RECORD),
        pack=lambda: with_checksum(encode_runs(bytes(plain)), offset),
        suffix=".sc4" if is_scenario else ".sv4",
    )


def _unscrambled(plain: bytearray) -> bytes:
    """The expansions scramble their scenarios, but for the map."""
    state = np.array(plain, np.uint8)
    part = state[_SCRAMBLED]
    part ^= 0x9C
    part[1::4] = part[1::4] >> 3 | part[1::4] << 5
    words = part.view("<u4")
    words[:] = words << 9 | words >> 23
    return state.tobytes()
