"""RCT Classic's scenarios (.sea): an RCT2 scenario, enciphered with its own file name."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.maze.formats.rct2_park import with_sum

_MASK_BYTES = 4096
_WORD = 0xFFFFFFFF


def decipher(data: bytes, file_name: str) -> bytes:
    """The .sc6 inside, if `file_name` (without its folder) is the one that the game gave it."""
    cipher = np.frombuffer(data[:-4], np.uint8)
    mask, index = _mask(file_name.encode(errors="replace")), np.arange(_MASK_BYTES)
    less, flipped, more = (
        np.resize(mask[at % _MASK_BYTES], len(cipher))
        for at in (7 * index + 1, 3 * index, 7 * index)
    )
    return with_sum((((cipher - less) ^ flipped) + more).tobytes())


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
    total = 0
    for byte in name:
        total = (33 * total ^ byte) & _WORD
    return total


def _rotated_left(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _WORD
