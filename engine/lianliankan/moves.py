"""Playing by the rules: which moves are legal, the path of a link, and the board after a move."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Rules, Tiles
from engine.lianliankan.core.links import bridges, cell_at, linked
from engine.lianliankan.core.play import next_move, play
from engine.lianliankan.core.position import (
    NO_TILE,
    Position,
    journeys,
    points_of,
    position_of,
    tiles_now,
)

Point = tuple[int, int]
"""A row and a column. Those of -1, or just past the last, are outside the board."""
Ends = tuple[Point, Point]
Slide = tuple[int, int, int, int]
"""The row and column that a tile leaves, and those at which it stops."""


def link_path(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> list[Point] | None:
    """The ends and corners of the shortest link with the fewest corners. Kinds are not compared."""
    ends = ends_of(board, move)
    cols, rows = bridges(position_of(board, rules).lines, *(cell_at(*end) for end in ends))
    paths = paths_through(ends, _places(rows, board.rows), _places(cols, board.cols))
    return paths[0] if paths else None


def paths_through(ends: Ends, rows: Iterable[int], cols: Iterable[int]) -> list[list[Point]]:
    """The paths whose middle segment is in one of these rows or columns, the plainest first."""
    (row, col), (other_row, other_col) = ends
    corners = [((row, at), (other_row, at)) for at in cols]
    corners += [((at, col), (at, other_col)) for at in rows]
    paths = (_without_straights([ends[0], *pair, ends[1]]) for pair in corners)
    return sorted(paths, key=lambda path: (len(path), _length(path)))


def legal_moves(board: Board, rules: Rules = STANDARD_RULES) -> list[Move]:
    position = position_of(board, rules)
    points = points_of(position.start[: board.tile_count]).tolist()
    return [Move(*points[tile], *points[other]) for tile, other in _legal_pairs(position)]


def play_move(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> Board:
    """The board after a move. An illegal one is refused with the reason."""
    return replay(board, [move], rules)


def replay(board: Board, moves: Iterable[Move], rules: Rules = STANDARD_RULES) -> Board:
    """The board after these moves, each of which is checked."""
    return Board(tiles_now(_position_after(board, moves, rules), board.tiles))


def slides(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> list[Slide]:
    """The tiles that shift after this move."""
    sources, targets = journeys(_position_after(board, [move], rules))
    moved = (sources != targets).any(axis=1)
    return list(map(tuple, np.hstack([sources, targets])[moved].tolist()))


def origins_after(board: Board, moves: Iterable[Move], rules: Rules = STANDARD_RULES) -> Tiles:
    """For each cell after these moves, the cell on which its tile started, or -1 for no tile.

    Those cells are counted row by row. Each move is checked.
    """
    sources, targets = journeys(_position_after(board, moves, rules))
    origins = np.full_like(board.tiles, -1)
    origins[*targets.T] = sources[:, 0] * board.cols + sources[:, 1]
    return origins


def _position_after(board: Board, moves: Iterable[Move], rules: Rules) -> Position:
    position = position_of(board, rules)
    for move in moves:
        play(position, *_legal_tiles(position, ends_of(board, move)))
    return position


def check_on_board(board: Board, point: Point) -> None:
    if not (0 <= point[0] < board.rows and 0 <= point[1] < board.cols):
        raise InputError(f"That cell is not on this {board.rows}×{board.cols} board.")


def ends_of(board: Board, move: Move) -> Ends:
    """The two cells of a move, which must be different and on the board."""
    row, col, other_row, other_col = map(int, move)
    ends = (row, col), (other_row, other_col)
    for end in ends:
        check_on_board(board, end)
    if ends[0] == ends[1]:
        raise InputError("A move needs two different tiles.")
    return ends


def _legal_tiles(position: Position, ends: Ends) -> list[int]:
    cells = [cell_at(*end) for end in ends]
    tiles = [int(position.tile_at[cell]) for cell in cells]
    if [position.cell[tile] for tile in tiles] != cells:
        raise InputError("That cell is empty, or holds a stone.")
    if position.first[tiles[0]] != position.first[tiles[1]]:
        raise InputError("Those tiles are of different kinds.")
    if not linked(position.lines, *cells):
        raise InputError("There is no path with at most two corners between those tiles.")
    return tiles


def _legal_pairs(position: Position) -> Iterator[tuple[int, int]]:
    pair = next_move(position, NO_TILE, NO_TILE)
    while pair[0] != NO_TILE:
        yield pair
        pair = next_move(position, *pair)


def _places(mask: int, size: int) -> list[int]:
    return [place for place in range(-1, size + 1) if mask >> (place + 1) & 1]


def _without_straights(points: list[Point]) -> list[Point]:
    points = [point for point, _ in groupby(points)]
    corners = [
        point
        for before, point, after in zip(points, points[1:], points[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [points[0], *corners, points[-1]]


def _length(path: list[Point]) -> int:
    return sum(abs(one[0] - other[0]) + abs(one[1] - other[1]) for one, other in pairwise(path))
