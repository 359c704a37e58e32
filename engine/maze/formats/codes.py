"""Mazes as a short code of letters and digits, for a link or for a browser to keep.

A code is its version, a dot, and 32-bit numbers in the codec of `engine.codes`.
For each maze they are: how many tiles, entrances and exits it has; each gate's x, y and direction;
and for its tiles all the x, all the y and all the hedges. An x or y is the step from the last one.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.codes import from_code, to_code
from engine.inputs import MEGABYTE, InputError
from engine.maze.formats.found import MAX_GATES
from engine.maze.grid import Gate, Maze

VERSION = 1

_MOST_BYTES = 16 * MEGABYTE  # a million tiles, which is all the track that a park may have
_MOST_MAZES = 1_000
_DAMAGED = "The maze’s code is cut off or damaged. Copy the whole link again."


def write_code(mazes: Iterable[Maze]) -> str:
    """The code that `read_code` turns back into these mazes."""
    parts = [
        part
        for maze in mazes
        for part in (
            [maze.tile_count, maze.entrance is not None, len(maze.exits)],
            maze.gates,
            np.diff(maze.tiles, axis=0, prepend=0).T,
            maze.hedges,
        )
    ]
    plain = b"".join(np.asarray(part, "<i4").tobytes() for part in parts)
    return f"{VERSION}.{to_code(plain)}"


def read_code(code: str) -> list[Maze]:
    """The mazes of a code, of which there is at least one. A damaged code raises `InputError`."""
    numbers = _numbers(code)
    mazes: list[Maze] = []
    while len(numbers) >= 3 and len(mazes) < _MOST_MAZES:
        tiles, entrances, exits = numbers[:3].tolist()
        fits = 3 * (1 + entrances + exits + tiles) <= len(numbers)
        if not (fits and tiles > 0 and entrances in (0, 1) and 0 <= exits <= MAX_GATES):
            break
        sizes = 3, 3 * (entrances + exits), 2 * tiles, tiles
        _, places, steps, hedges, numbers = np.split(numbers, np.cumsum(sizes))
        gates = [Gate(*gate) for gate in places.reshape(-1, 3).tolist()]
        entrance = gates.pop(0) if entrances else None
        mazes.append(Maze(steps.reshape(2, -1).cumsum(axis=1).T, hedges, entrance, tuple(gates)))
    if len(numbers) or not mazes:
        raise InputError(_DAMAGED)
    return mazes


def _numbers(code: str) -> NDArray[Any]:
    version, _, text = code.partition(".")
    if version != str(VERSION):
        is_newer = version.isdecimal() and text
        raise InputError("The link is from a newer version of Dead Ends." if is_newer else _DAMAGED)
    plain = from_code(text, _MOST_BYTES, _DAMAGED)
    if len(plain) % 4:
        raise InputError(_DAMAGED)
    return np.frombuffer(plain, "<i4")
