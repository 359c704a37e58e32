"""Game files built byte by byte, with code that shares nothing with the readers."""

import gzip
import io
import struct
import zipfile
from functools import reduce
from pathlib import Path

import numpy as np
import zstandard
from hypothesis import strategies

from engine.maze.grid import Gate, Maze

SAMPLES = Path(__file__).parent / "samples"


def runs(plain):
    coded = bytearray()
    values = np.frombuffer(plain, np.uint8)
    starts = np.flatnonzero(np.diff(values.astype(np.int16), prepend=-1))
    counts = np.diff(starts, append=len(values))
    for byte, count in zip(values[starts].tolist(), counts.tolist(), strict=True):
        for length in [128] * (count // 128) + [count % 128] * (count % 128 > 0):
            coded += bytes([0 if length == 1 else 257 - length, byte])
    return bytes(coded)


def expanded(coded):
    plain, at = bytearray(), 0
    while at < len(coded):
        count = coded[at] + 1 if coded[at] < 128 else 1
        plain += coded[at + 1 : at + 1 + count] * (1 if coded[at] < 128 else 257 - coded[at])
        at += 1 + count
    return bytes(plain)


def unpacked(data):
    """All that a design or an RCT1 park holds."""
    return expanded(data[:-4])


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
        top_three, rest = divmod(total - total % 256 + (total + byte) % 256, 2**29)
        total = 8 * rest + top_three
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


def _map(pieces, side, size, rows):
    """Each tile has its pieces, then a surface that ends it. Fewer rows keep the tests quick."""
    elements = []
    for _, _, what, value, ride, height, ghost in pieces:
        is_track = what == "track"
        row = struct.pack("<BBBx", 8 if is_track else 16 | value, 0x10 * ghost, height)
        if size == 8:
            row += struct.pack("<BHB", 101 if is_track else what == "exit", value * is_track, ride)
        elif is_track:
            row += struct.pack("<xHH3xH2x", 101, value, ride)
        else:
            row += struct.pack("<xB4xH4x", what == "exit", ride)
        elements.append(row)
    surfaces = np.zeros((side * rows, size), np.uint8)
    surfaces[:, 1] = 0x80
    extra = np.frombuffer(b"".join(elements), np.uint8).reshape(-1, size)
    return np.insert(surfaces, [x + side * y for x, y, *_ in pieces], extra, axis=0).tobytes()


def fnv1a(plain):
    total = 0xCBF29CE484222325
    for (word,) in struct.iter_unpack("<Q", plain + bytes(-len(plain) % 8)):
        total = (total ^ word) * 0x100000001B3 % 2**64
    return total


def openrct2_park(pieces, compression=2, rides=b"", version=59, rows=0, width=256, more=b""):
    elements = _map(pieces, 1001, 16, rows or 1 + max((y for _, y, *_ in pieces), default=0))
    chunk = struct.pack("<III", width, 256, len(elements) // 16) + elements + more
    plain = b"before" + chunk + rides + b"after"
    pack = [bytes, lambda data: gzip.compress(data, 1, mtime=0), zstandard.compress][compression]
    table = [(1, 0, 6), (0x30, 6, len(chunk)), (0x32, 6 + len(chunk), len(rides))]
    return park_around(pack(plain), compression, len(plain), table, fnv1a(plain), version)


def park_around(packed, compression, size, table, checksum=0, version=59):
    fields = (
        b"PARK",
        version,
        version - 2 * (version > 2),
        len(table),
        size,
        compression,
        len(packed),
    )
    header = struct.pack("<4sIIIQIQQ20x", *fields, checksum)
    return header + b"".join(struct.pack("<IQQ", *entry) for entry in table) + packed


def openrct2_rides(rides, version=59, tail=412):
    """`rides` maps a ride to its (name, n, capacity, wall). Every other one has a measurement."""

    def words(*values):
        return struct.pack(f"<{len(values)}I", *values)

    def filler(count):
        return words(*[7] * count)

    chunk = words(len(rides), 0)
    for ride, (name, number, capacity, wall) in rides.items():
        chunk += words(ride, 20) + filler(5) + name.encode() + b"\0" + words(number)
        chunk += words(2, 8) + filler(4) + filler(2) + words(2, 12, 9, 9, wall, 9, 9, 9)
        chunk += words(1, 12) + filler(3) + filler(1) + words(1, 8) + filler(2)
        chunk += filler(11 if version >= 5 else 10) + words(0, 0) + words(capacity) + filler(21)
        chunk += words(1, 7, 7, 2, 7, 7, 7) + filler(8) if ride % 2 else words(0)
        chunk += b"\7" * tail
    return chunk


def original_rides(rides, names_at, fields):
    """The same for RCT1 and RCT2, with the name in bytes, at the end of a block of zeros."""
    state = bytearray(names_at + 0x8004 + 255 * 0x260)
    for slot, (ride, (name, number, capacity, wall)) in enumerate(rides.items()):
        state[names_at + 32 * slot : names_at + 32 * slot + len(name)] = name
        at = names_at + 0x8004 + 0x260 * ride
        state[at] = 20
        values = 0x8400 + slot if name else 1, number, capacity, wall
        for offset, form, value in zip(fields, "HHBB", values, strict=False):
            struct.pack_into(f"<{form}", state, at + offset, value)
    return bytes(state)


def chunk(coding, plain):
    coded = [bytes, runs, lambda data: runs(copies(data)), rotated][coding](plain)
    return struct.pack("<BI", coding, len(coded)) + coded


def rct2_park(pieces, coding=2, scenario=False, objects=0, leftovers=(), rides=None, classic=False):
    data = chunk(3, struct.pack("<BBH28x", scenario, 0x0F * classic, objects))
    data += chunk(3, b"about the scenario") * scenario
    data += (b"an object's name" + chunk(1, b"its data")) * objects
    data += chunk(3, bytes(64)) + chunk(2, bytes(16))
    rows = 256 if leftovers else 1 + max((y for _, y, *_ in pieces), default=0)
    data += chunk(coding, _map(pieces, 256, 8, rows) + _map(leftovers, 16, 8, 16) + b"odd")
    data += chunk(2, b"guests") * 7 * scenario
    names_at = 0x21B4 if scenario else 0x27453C + 1_280_000 * classic
    state = original_rides(rides, names_at, (0x4A, 0x4E, 0xD0, 0x1C4)) if rides else b"no rides"
    data += chunk(1, state)
    return data + struct.pack("<I", sum(data))


def rct1_park(pieces, rides=None, version=108_000, scenario=False):
    plain = bytearray(original_rides(rides or {}, 0x19B89C, (0x22, 0x26, 0x80)))
    plain += bytes(0x1F850C - len(plain))
    elements = _map(pieces, 128, 8, 128)
    plain[0x10 : 0x10 + len(elements)] = elements
    if scenario and version >= 110_000:
        words = np.frombuffer(plain[0x60018:0x1F8354], "<u4")
        fours = (words >> 9 | words << 23).view(np.uint8).reshape(-1, 4)
        fours[:, 1] = fours[:, 1] << 3 | fours[:, 1] >> 5
        plain[0x60018:0x1F8354] = (fours ^ 0x9C).tobytes()
    return sealed(runs(plain), version if scenario else -version)


def classic_park(scenario, name):
    def hashed(text):
        return reduce(lambda total, byte: (33 * total ^ byte) % 2**32, text, 0)

    def turned(word, bits):
        digits = f"{word:032b}"
        return int(digits[bits:] + digits[:bits], 2)

    a, b, mask = hashed(name.encode()[::-1]), hashed(name.encode()), []
    for _ in range(1024):
        old, a, b = a, (turned(b ^ 0xF7654321, 25) + a) % 2**32, turned(a, 29)
        mask += [part % 256 for part in (old >> 3, old >> 11, old >> 19, b >> 24)]
    return bytes(
        (((byte - mask[7 * i % 4096]) ^ mask[3 * i % 4096]) + mask[(7 * i + 1) % 4096]) % 256
        for i, byte in enumerate(scenario)
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return stream.getvalue()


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
