"""How the games pack their files: run-length codings and checksums.

A *run* is a count and either that many literal bytes or one byte to repeat. A *copy* repeats up
to 8 of the last 32 bytes. Each decoder fills as much of its output as fits and returns the whole
size, so a first pass with no output measures a file before any memory is taken for it.
"""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.formats.found import check_unpacked_size, damaged

Bytes = NDArray[np.uint8]

_PLAIN, RUNS, _RUNS_AND_COPIES, _ROTATED = CODINGS = range(4)
_FNV_BASIS, _FNV_PRIME = 0xCBF29CE484222325 - 2**64, 0x100000001B3  # as signed 64-bit words


def decode_chunk(coding: int, coded: bytes) -> bytes:
    """A chunk of an RCT2 park."""
    if coding == _PLAIN:
        return coded
    if coding == RUNS:
        return _decode(_expand_runs, coded)
    if coding == _RUNS_AND_COPIES:
        return _decode(_expand_copies, _decode(_expand_runs, coded))
    if coding == _ROTATED:
        values = np.frombuffer(coded, np.uint8)
        turns = np.tile(np.array([1, 3, 5, 7], np.uint8), len(values) // 4 + 1)[: len(values)]
        return (values >> turns | values << 8 - turns).tobytes()
    raise damaged("park", "a part of it has an unknown coding")


def decode_start(coded: bytes, count: int) -> tuple[bytes, int]:
    """The first `count` bytes that these runs stand for, and how many there are in all."""
    start = np.empty(count, np.uint8)
    size = _expand_runs(np.frombuffer(coded, np.uint8), start)
    return start[:size].tobytes(), size


def encode_runs(plain: bytes) -> bytes:
    """Code bytes as runs of at most 125, as the game does."""
    coded = bytearray()
    for run in re.finditer(rb"(.)\1{1,124}|(?:(.)(?!\2)){1,125}", plain, re.DOTALL):
        length = len(run[0])
        coded += bytes([257 - length]) + run[1] if run[1] else bytes([length - 1]) + run[0]
    return bytes(coded)


def checksum_offset(data: bytes) -> int:
    """How far the last four bytes of a design or an RCT1 park fall short of its rotating sum.

    Each kind of file, and each version of RCT1, has an offset of its own.
    """
    total = _rotating_sum(np.frombuffer(data[:-4], np.uint8))
    return (total - int.from_bytes(data[-4:], "little")) % 2**32


def with_checksum(coded: bytes, offset: int) -> bytes:
    """The whole file whose `checksum_offset` is this."""
    total = _rotating_sum(np.frombuffer(coded, np.uint8))
    return coded + ((total - offset) % 2**32).to_bytes(4, "little")


def fnv1a(plain: bytes | bytearray) -> int:
    """A .park's checksum: FNV-1a of 64 bits, over 8-byte words of which zeros fill the last."""
    whole = len(plain) // 8
    total = _fnv1a(np.frombuffer(memoryview(plain).toreadonly(), "<i8", whole), _FNV_BASIS)
    if rest := plain[8 * whole :]:
        total = (total ^ int.from_bytes(rest, "little")) * _FNV_PRIME
    return total % 2**64


def _decode(expand: Callable[[Bytes, Bytes], int], coded: bytes) -> bytes:
    source = np.frombuffer(coded, np.uint8)
    size = expand(source, np.empty(0, np.uint8))
    if size < 0:
        raise damaged("park", "a part of it can't be unpacked")
    check_unpacked_size(size)
    plain = np.empty(size, np.uint8)
    expand(source, plain)
    return plain.tobytes()


@kernel
def _expand_runs(coded: Bytes, plain: Bytes) -> int:
    """Decode runs: a code n below 128 has n + 1 literals, and any other 257 - n repeats."""
    at = size = 0
    while at + 1 < len(coded):
        code = int(coded[at])
        is_literal = code < 128
        count = min(code + 1, len(coded) - at - 1) if is_literal else 257 - code
        for index in range(min(count, len(plain) - size)):
            plain[size + index] = coded[at + 1 + index * is_literal]
        at += 1 + (count if is_literal else 1)
        size += count
    return size


@kernel
def _expand_copies(coded: Bytes, plain: Bytes) -> int:
    """Decode copies: 0xFF has a literal, and any other code is 5 bits of place and 3 of length.

    Returns -1 if a copy reaches outside the data.
    """
    at = size = 0
    while at < len(coded):
        code = int(coded[at])
        is_literal = code == 0xFF
        count, back = 1 if is_literal else (code & 7) + 1, 32 - (code >> 3)
        at += 1 + is_literal
        if at > len(coded) or (back > size and not is_literal):
            return -1
        for index in range(size, min(size + count, len(plain))):
            plain[index] = coded[at - 1] if is_literal else plain[index - back]
        size += count
    return size


@kernel
def _rotating_sum(coded: Bytes) -> int:
    total = 0
    for byte in coded:
        total = total & 0xFFFFFF00 | (total + byte) & 0xFF
        total = (total << 3 | total >> 29) & 0xFFFFFFFF
    return total


@kernel
def _fnv1a(words: NDArray[np.int64], total: int) -> int:
    for word in words:
        total = (total ^ word) * _FNV_PRIME
    return total
