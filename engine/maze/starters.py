"""Mazes to start from: an example, a generated one and a blank one."""

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError, check_range, check_seed
from engine.maze.formats.drawing import read_drawing
from engine.maze.grid import EAST, MAX_EDITOR_TILES, NORTH, SOUTH, STEP, Gate, Maze, carve

MAX_SIDE = 100
EXAMPLE_NAME = "Example garden"

_EXAMPLE = """Dead Ends maze, version 1
////#####################.X.#####
////#.....#.....#.......#.......#
////#####.#.#.#.#.#####.###.#.#.#
////#...#...#.#.#.#...#...#.#.#.#
#####.#.#####.#.#.#.#####.###.#.#
#.....#.......#.#.#.....#.#...#.#
#.###.#########.#.#.###.#.#.###.#
#.#.#.....#.......#...#.#.#.#...#
#.#.#####.###########.#.#.#.#####
#...#...#...#///////#.#.#.#.....#
###.#.#.#.#.#///////###.#.#.###.#
#.#.#.#.#.#.#///////#...#.#...#.#
#.#.#.#.###.#///////#.###.###.#.#
#...#.#...#.#///////#.#...#...#.#
#####.###.#.#///////#.#.#######.#
#.....#...#.#///////#.#.#.......#
#.#####.###.#########.#.#.#.###.#
#.#...#.....#.#...#.....#.#.#...#
#.#.#########.#.#.#.#######.#.###
#.#...#.......#.#...#.......#...#
#.###.#.#####.#.#########.#######
#...#.#...#.#.#.#.......#...#////
###.#.###.#.#.#.###.###.###.#////
#...#.......#.......#.......#////
#####.E.#####################////
"""


def example_maze() -> Maze:
    """A garden round a pond. It looks harmless, and many of its guests want to get out."""
    return read_drawing(_EXAMPLE).maze


def generate_maze(width: int, height: int, seed: int) -> Maze:
    """`width` × `height` tiles of winding paths, dug depth first."""
    check_seed(seed)
    tiles = _rectangle(width, height)
    passages = _dig(2 * width, 2 * height, np.random.default_rng(seed))
    return carve(tiles, passages, *_gates(width, height))


def blank_maze(width: int, height: int) -> Maze:
    """`width` × `height` tiles of lawn, with only the outer hedge."""
    tiles = _rectangle(width, height)
    rightward = np.mgrid[: 2 * width - 1, : 2 * height, EAST : EAST + 1].reshape(3, -1)
    upward = np.mgrid[: 2 * width, : 2 * height - 1, NORTH : NORTH + 1].reshape(3, -1)
    return carve(tiles, np.hstack([rightward, upward]).T, *_gates(width, height))


def _rectangle(width: int, height: int) -> NDArray[np.int64]:
    check_range("The width", width, 1, MAX_SIDE)
    check_range("The height", height, 1, MAX_SIDE)
    if width * height > MAX_EDITOR_TILES:
        raise InputError(
            f"{width} × {height} is {width * height:,} tiles, and the editor holds "
            f"{MAX_EDITOR_TILES:,}. Choose a smaller width or height."
        )
    return np.argwhere(np.ones((width, height)))


def _gates(width: int, height: int) -> tuple[Gate, Gate]:
    """The entrance at the bottom right and the exit at the bottom left, as in the comb."""
    exit_ = Gate(0, -1, NORTH) if width > 1 else Gate(0, height, SOUTH)
    return Gate(width - 1, -1, NORTH), exit_


def _dig(columns: int, rows: int, rng: np.random.Generator) -> list[tuple[int, int, int]]:
    """Passages that join all the cells of a rectangle without a loop."""
    unseen = set(np.ndindex(columns, rows))
    trail, passages, steps = [(0, 0)], [], STEP.tolist()
    while trail:
        x, y = trail[-1]
        unseen.discard((x, y))
        if ways := [way for way, (dx, dy) in enumerate(steps) if (x + dx, y + dy) in unseen]:
            way = ways[rng.integers(len(ways))]
            passages.append((x, y, way))
            trail.append((x + steps[way][0], y + steps[way][1]))
        else:
            trail.pop()
    return passages
