"""Whole games as kernels see them: reading off the moves played, and checking a solution."""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import lean_kernel
from engine.lianliankan.board import Move, Moves
from engine.lianliankan.core.links import cell_at, linked, row_and_col
from engine.lianliankan.core.play import play
from engine.lianliankan.core.position import Position, restart

MoveArray = NDArray[np.int64]
"""A row for each move, with the four numbers of a `Move`."""


def moves_played(position: Position) -> MoveArray:
    """The moves that have been played in a position."""
    moves = np.empty(((position.count - position.left) // 2, 4), np.int64)
    trace_moves(position, moves)
    return moves


def moves_of(moves: MoveArray) -> Moves:
    return tuple(map(Move, *moves.T.tolist()))


@lean_kernel
def trace_moves(position: Position, moves: MoveArray) -> int:
    """Fill in the moves played, and count them. A replay shows where the tiles lay each time."""
    length = (position.count - position.left) // 2
    restart(position)
    for move in range(length):
        tile, other = position.played[2 * move], position.played[2 * move + 1]
        moves[move, 0], moves[move, 1] = row_and_col(position.cell[tile])
        moves[move, 2], moves[move, 3] = row_and_col(position.cell[other])
        play(position, tile, other)
    return length


@lean_kernel
def clears(position: Position, moves: MoveArray) -> bool:
    """Play the moves, and tell whether each move was legal and the board is empty."""
    for move in range(len(moves)):
        cell = cell_at(moves[move, 0], moves[move, 1])
        other_cell = cell_at(moves[move, 2], moves[move, 3])
        tile, other = position.tile_at[cell], position.tile_at[other_cell]
        if (
            tile == other
            or position.cell[tile] != cell
            or position.cell[other] != other_cell
            or position.first[tile] != position.first[other]
            or not linked(position.lines, cell, other_cell)
        ):
            return False
        play(position, tile, other)
    return bool(position.left == 0)
