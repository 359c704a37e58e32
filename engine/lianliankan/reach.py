"""Links as a person would look for them: where a tile can reach, and what is in its way.

These are for pictures. Whether two tiles link is decided by `core/links.py` alone.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.lianliankan.board import EMPTY, STANDARD_RULES, STONE, Board, Move, Rules
from engine.lianliankan.moves import Point, check_on_board, ends_of, paths_through

MAX_CORNERS = 2
_DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


class Wave(NamedTuple):
    """What a breadth-first search from a tile first reaches with a certain number of corners."""

    free: list[Point]
    """Empty cells, those of the outside included."""
    hit: list[Point]
    """Tiles and stones. The start links to each of these tiles, if it is of the same kind."""
    rays: list[tuple[Point, Point]]
    """The straight runs that lead there, each from a corner, or the start, to its last new cell."""


class Obstruction(NamedTuple):
    """The path that comes nearest to linking two tiles, and the tiles and stones that lie on it."""

    path: list[Point]
    blockers: list[Point]


def reach(board: Board, start: Point, rules: Rules = STANDARD_RULES) -> list[Wave]:
    """The three waves from a cell: with no corner, with one, and with two."""
    check_on_board(board, start)
    cells = _cells(board, rules)
    seen, corners, waves = {start}, [start], []
    for _ in range(MAX_CORNERS + 1):
        wave = Wave([], [], [])
        for corner in corners:
            for direction in _DIRECTIONS:
                new = [point for point in _ray(cells, corner, direction) if point not in seen]
                seen.update(new)
                wave.free.extend(point for point in new if cells[point] == EMPTY)
                wave.hit.extend(point for point in new if cells[point] != EMPTY)
                wave.rays.extend((corner, last) for last in new[-1:])
        waves.append(wave)
        corners = wave.free
    return waves


def obstruction(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> Obstruction | None:
    """What keeps two cells from linking, or None if nothing does. Kinds are not compared.

    The nearest path has the fewest stones, since those never go, and then the fewest tiles.
    """
    cells, margin = _cells(board, rules), int(rules.outside)
    rows, cols = (range(-margin, size + margin) for size in board.tiles.shape)
    ends = ends_of(board, move)
    options = [
        Obstruction(path, [at for at in _along(path) if cells[at] != EMPTY and at not in ends])
        for path in paths_through(ends, rows, cols)
    ]
    nearest = min(
        options,
        key=lambda option: (
            sum(cells[point] == STONE for point in option.blockers),
            len(option.blockers),
        ),
    )
    return nearest if nearest.blockers else None


def _cells(board: Board, rules: Rules) -> dict[Point, int]:
    """What lies in each cell that a link may enter or end on."""
    outside = range(-1, board.rows + 1) if rules.outside else ()
    cells = {(row, col): EMPTY for row in outside for col in range(-1, board.cols + 1)}
    for row, line in enumerate(board.tiles.tolist()):
        cells.update(((row, col), value) for col, value in enumerate(line))
    return cells


def _ray(cells: dict[Point, int], start: Point, direction: Point) -> Iterator[Point]:
    """The cells in one direction, up to and including the first that is not empty."""
    point = start
    while (point := (point[0] + direction[0], point[1] + direction[1])) in cells:
        yield point
        if cells[point] != EMPTY:
            return


def _along(path: list[Point]) -> Iterator[Point]:
    """Every cell of a path after its first."""
    for (row, col), (to_row, to_col) in pairwise(path):
        down, right = (to_row > row) - (to_row < row), (to_col > col) - (to_col < col)
        for step in range(1, abs(to_row - row) + abs(to_col - col) + 1):
            yield row + step * down, col + step * right
