"""Game files built byte by byte, with code that shares nothing with the readers."""

import gzip
import struct
from itertools import groupby
from pathlib import Path

import numpy as np
import zstandard
from hypothesis import strategies

from engine.maze.grid import Gate, Maze

SAMPLES = Path(__file__).parent / "samples"


def runs(plain):
    coded = bytearray()
    for byte, group in groupby(plain):
        count = len(list(group))
        for length in [128] * (count // 128) + [count % 128] * (count % 128 > 0):
            coded += bytes([0 if length == 1 else 257 - length, byte])
    return bytes(coded)


def copies(plain):
    """Each 8 bytes as one copy of the 8 before them, or as literals."""
    coded = bytearray()
    for at in range(0, len(plain), 8):
        block = plain[at : at + 8]
        if at and block == plain[at - 8 : at]:
            coded.append((32 - 8) << 3 | 7)
        else:
            coded += b"".join(bytes([0xFF, byte]) for byte in block)
    return bytes(coded)


def rotated(plain):
    turns = [(1 + 2 * index) % 8 for index in range(len(plain))]
    return bytes((b << n | b >> 8 - n) & 0xFF for b, n in zip(plain, turns, strict=True))


def sealed(coded, offset=0x1D4C1):
    total = 0
    for byte in coded:
        bits = f"{total >> 8:024b}{(total + byte) % 256:08b}"
        total = int(bits[3:] + bits[:3], 2)
    return coded + struct.pack("<I", (total - offset) % 2**32)


def design(maze, version=2, ride_type=20, offset=0x1D4C1, extra=b""):
    plain = bytearray({0: 0x38, 1: 0xC4}.get(version, 0xA3))
    plain[0], plain[7] = ride_type, version << 2
    for (x, y), hedges in zip(maze.tiles, maze.hedges, strict=True):
        plain += struct.pack("<bbH", x, y, hedges)
    if maze.entrance:
        plain += struct.pack("<bbBB", *maze.entrance, 0x08)
    for gate in maze.exits:
        plain += struct.pack("<bbBB", *gate, 0x80)
    return sealed(runs(plain + extra + bytes(4) + b"\xff" * (version >= 2)), offset)


def pieces(maze, ride, height=14, ghost=False):
    """(x, y, what, direction or hedges, ride, height, ghost) for each tile and gate."""
    found = [(x, y, "track", h) for (x, y), h in zip(maze.tiles.tolist(), maze.hedges, strict=True)]
    found += [(x, y, "exit", direction) for x, y, direction in maze.exits]
    if maze.entrance:
        found.append((*maze.entrance[:2], "entrance", maze.entrance.direction))
    return [(*piece, ride, height, ghost) for piece in found]


def _map(pieces, side, size):
    """Each tile has its pieces, then a surface that ends it."""
    rows = []
    for _, _, what, value, ride, height, ghost in pieces:
        is_track = what == "track"
        row = struct.pack("<BBBx", 8 if is_track else 16 | value, 0x10 * ghost, height)
        if size == 8:
            row += struct.pack("<BHB", 101 if is_track else what == "exit", value * is_track, ride)
        elif is_track:
            row += struct.pack("<xHH3xH2x", 101, value, ride)
        else:
            row += struct.pack("<xB4xH4x", what == "exit", ride)
        rows.append(row)
    surfaces = np.zeros((side * side, size), np.uint8)
    surfaces[:, 1] = 0x80
    extra = np.frombuffer(b"".join(rows), np.uint8).reshape(-1, size)
    return np.insert(surfaces, [x + side * y for x, y, *_ in pieces], extra, axis=0).tobytes()


def openrct2_park(pieces, compression=2):
    elements = _map(pieces, 1001, 16)
    chunk = struct.pack("<III", 256, 256, len(elements) // 16) + elements
    plain = b"before" + chunk + b"after"
    pack = [bytes, lambda data: gzip.compress(data, 1, mtime=0), zstandard.compress][compression]
    return park_around(pack(plain), compression, len(plain), len(chunk))


def park_around(packed, compression, size, map_length):
    header = struct.pack("<4sIIIQIQ28x", b"PARK", 59, 57, 2, size, compression, len(packed))
    return header + struct.pack("<IQQIQQ", 1, 0, 6, 0x30, 6, map_length) + packed


def chunk(coding, plain):
    coded = [bytes, runs, lambda data: runs(copies(data)), rotated][coding](plain)
    return struct.pack("<BI", coding, len(coded)) + coded


def rct2_park(pieces, coding=2, scenario=False, objects=0, leftovers=()):
    data = chunk(3, struct.pack("<BxH28x", scenario, objects))
    data += chunk(3, b"about the scenario") * scenario
    data += (b"an object's name" + chunk(1, b"its data")) * objects
    data += chunk(3, bytes(64)) + chunk(2, bytes(16))
    data += chunk(coding, _map(pieces, 256, 8) + _map(leftovers, 16, 8) + b"odd")
    return data + chunk(2, b"guests and rides") + bytes(4)


def moved(maze, dx, dy):
    def move(gate):
        return gate and Gate(gate.x + dx, gate.y + dy, gate.direction)

    tiles = maze.tiles + np.array([dx, dy])
    return Maze(tiles, maze.hedges, move(maze.entrance), tuple(map(move, maze.exits)))


@strategies.composite
def any_mazes(draw):
    """Any tiles with any bits, and gates anywhere: more than the game would ever write."""
    near = strategies.integers(-3, 3)
    tiles = draw(strategies.lists(strategies.tuples(near, near), min_size=1, unique=True))
    hedges = [draw(strategies.integers(0, 0xFFFF)) for _ in tiles]
    gates = strategies.builds(Gate, near, near, strategies.integers(0, 3))
    entrance, exits = draw(strategies.none() | gates), draw(strategies.sets(gates, max_size=3))
    return Maze(np.array(tiles), np.array(hedges), entrance, tuple(exits))
