"""A *plan* is a list of moves as kernels see it: an array with four numbers in each row."""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import lean_kernel
from engine.lianliankan.board import Move
from engine.lianliankan.core.links import cell_at, linked, row_and_col
from engine.lianliankan.core.play import play
from engine.lianliankan.core.position import Position, restart

Plan = NDArray[np.int64]


def plan_of(position: Position) -> Plan:
    """The moves that have been played in a position."""
    plan = np.empty(((position["count"] - position["left"]) // 2, 4), np.int64)
    _trace(position, plan)
    return plan


def moves_of(plan: Plan) -> tuple[Move, ...]:
    return tuple(map(Move, *plan.T.tolist()))


@lean_kernel
def _trace(position: Position, plan: Plan) -> None:
    """Play the same tiles again from the start, to see where they lie when their turn comes."""
    restart(position)
    for move in range(len(plan)):
        tile, other = position.played[2 * move], position.played[2 * move + 1]
        plan[move, 0], plan[move, 1] = row_and_col(position.cell[tile])
        plan[move, 2], plan[move, 3] = row_and_col(position.cell[other])
        play(position, tile, other)


@lean_kernel
def clears(position: Position, plan: Plan) -> bool:
    """Play a plan, and tell whether each move was legal and the board is empty."""
    for move in range(len(plan)):
        cell = cell_at(plan[move, 0], plan[move, 1])
        other_cell = cell_at(plan[move, 2], plan[move, 3])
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
