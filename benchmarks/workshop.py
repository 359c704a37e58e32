"""Opening and writing a park against its packing, and the worst maze against SciPy.

Name any .park files on the command line to measure those too.
"""

import gzip
import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import zstandard

from benchmarks.exact import against_scipy
from benchmarks.measure import best_seconds, report
from engine.maze import read_mazes, write_mazes
from engine.maze.formats.openrct2_park import NEWEST_VERSION
from engine.maze.formats.packing import fnv1a
from engine.maze.markov.chain import build_chain
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze

_GZIP, _ZSTD = 1, 2
_MAP_SIDE, _LAND_SIDE = 1001, 150


def main(paths: Sequence[str] = ()) -> None:
    parks = {"gzip": _park(_GZIP, gzip.compress), "zstd": _park(_ZSTD, zstandard.compress)}
    parks |= {Path(path).stem: Path(path).read_bytes() for path in paths}
    for name, park in parks.items():
        _opening(name, park)
        _writing(name, park)

    for rule in GAMES:
        against_scipy(f"Open field, 2,000 tiles, {rule}", build_chain(blank_maze(50, 40), rule), 5)


def _opening(name: str, park: bytes) -> None:
    """Against the least that any reader must do, which is to unpack it and find its checksum."""
    unpack = _unpacker(park)
    ours, least = best_seconds(partial(read_mazes, park), lambda: fnv1a(unpack()), repeats=9)
    detail = f"{1000 * ours:.0f} against {1000 * least:.0f} ms"
    report(
        f"Opening a park, {name}: time over unpacking and checksum", ours / least, detail, at_most=5
    )


def _writing(name: str, park: bytes) -> None:
    """From the user's file to the fixed one, which takes reading it twice and packing it once."""
    changed = {
        found.ride: replace(found.maze, hedges=~found.maze.hedges) for found in read_mazes(park)
    }
    unpack = _unpacker(park)
    is_gzip = struct.unpack_from("<24xI", park) == (_GZIP,)
    pack = partial(gzip.compress, compresslevel=6) if is_gzip else zstandard.compress
    ours, packing = best_seconds(partial(write_mazes, park, changed), lambda: pack(unpack()))
    detail = f"{1000 * ours:.0f} against {1000 * packing:.0f} ms"
    report(f"Writing a park, {name}: time over repacking", ours / packing, detail)


def _park(compression: int, pack: Callable[[bytes], bytes]) -> bytes:
    """Rough land with 100 tiles of maze, on a map that is otherwise empty, as real ones are."""
    rng = np.random.default_rng(1)
    elements = np.zeros((_MAP_SIDE, _MAP_SIDE, 16), np.uint8)
    elements[..., 1] = 0x80  # each is the last of its tile
    elements[:_LAND_SIDE, :_LAND_SIDE, 2:6] = rng.integers(0, 16, (_LAND_SIDE, _LAND_SIDE, 4))
    elements[10:20, 10:20, [0, 2, 5]] = 8, 14, 101  # track, at one height, of a maze
    chunk = struct.pack("<III", _LAND_SIDE, _LAND_SIDE, _MAP_SIDE**2) + elements.tobytes()
    packed = pack(chunk)
    sizes = len(chunk), compression, len(packed), fnv1a(chunk)
    header = struct.pack("<4sIIIQIQQ20x", b"PARK", NEWEST_VERSION, NEWEST_VERSION, 1, *sizes)
    return header + struct.pack("<IQQ", 0x30, 0, len(chunk)) + packed


def _unpacker(park: bytes) -> Callable[[], bytes]:
    chunk_count, size, compression, packed_size = struct.unpack_from("<12xIQIQ", park)
    packed = park[64 + 20 * chunk_count :][:packed_size]
    if compression == _GZIP:
        return partial(gzip.decompress, packed)
    return partial(zstandard.decompress, packed, size)


if __name__ == "__main__":
    main(sys.argv[1:])
