"""Playing by the rules: which moves are legal, the path of a link, and the board after a move."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Rules, Tiles
from engine.lianliankan.core.position import (
    NO_TILE,
    Position,
    bridges_in,
    cell_of,
    journeys,
    next_move,
    play,
    points_of,
    position_of,
    tiles_now,
)

Point = tuple[int, int]
"""A row and a column. Those of -1, or just past the last, are outside the board."""
Ends = tuple[Point, Point]
Slide = tuple[int, int, int, int]
"""The row and column that a tile leaves, and those at which it stops."""


def legal_moves(board: Board, rules: Rules = STANDARD_RULES) -> list[Move]:
    """Every pair that can be removed now.

    Args:
        board: The board as it stands.
        rules: Only `outside` matters here.

    Returns:
        Each pair once. The list is empty on a board that is cleared or stuck.

    Example:
        >>> legal_moves(Board([[1, 2, 2, 1]]), Rules(outside=False))
        [Move(row=0, col=1, other_row=0, other_col=2)]
    """
    position = position_of(board, rules)
    points = points_of(position.start[: board.tile_count]).tolist()
    return [Move(*points[tile], *points[other]) for tile, other in _legal_pairs(position)]


def play_move(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> Board:
    """Remove a pair, and let the other tiles close up if the rules have a shift.

    Args:
        board: The board as it stands. It is not changed.
        move: The two cells, in either order.
        rules: The rules that it is played by.

    Returns:
        The board after the move.

    Raises:
        InputError: The move is not legal. The message says why.

    Example:
        >>> play_move(Board([[1, 1, 2, 2]]), Move(0, 0, 0, 1), Rules(shift="left")).tiles.tolist()
        [[2, 2, 0, 0]]
    """
    return replay(board, [move], rules)


def link_path(board: Board, move: Move, rules: Rules = STANDARD_RULES) -> list[Point] | None:
    """The ends and corners of the shortest link with the fewest corners. Kinds are not compared."""
    start, end = _ends_of(board, move)
    cols, rows = bridges_in(position_of(board, rules), cell_of(*start), cell_of(*end))
    corners = [((start[0], col), (end[0], col)) for col in _places(cols, board.cols)]
    corners += [((row, start[1]), (row, end[1])) for row in _places(rows, board.rows)]
    paths = (_without_straights([start, *pair, end]) for pair in corners)
    return min(paths, key=lambda path: (len(path), _length(path)), default=None)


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
        play(position, *_legal_tiles(position, _ends_of(board, move)))
    return position


def _ends_of(board: Board, move: Move) -> Ends:
    """The two cells of a move, which must be different and on the board."""
    row, col, other_row, other_col = map(int, move)
    ends = (row, col), (other_row, other_col)
    if not all(0 <= row < board.rows and 0 <= col < board.cols for row, col in ends):
        raise InputError(f"That cell is not on this {board.rows}×{board.cols} board.")
    if ends[0] == ends[1]:
        raise InputError("A move needs two different tiles.")
    return ends


def _legal_tiles(position: Position, ends: Ends) -> list[int]:
    cells = [cell_of(*end) for end in ends]
    tiles = [int(position.tile_at[cell]) for cell in cells]
    if [position.cell[tile] for tile in tiles] != cells:
        raise InputError("That cell is empty, or holds a stone.")
    if position.first[tiles[0]] != position.first[tiles[1]]:
        raise InputError("Those tiles are of different kinds.")
    if not any(bridges_in(position, *cells)):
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
