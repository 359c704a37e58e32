"""Par, the seconds that a model player needs for a board, and the time limits that follow.

Each legal move has a *visibility*: 1 for two tiles side by side, and less the farther apart they
are and the more corners their link has. A pair 7 cells apart with one corner has 0.5 × 0.7 = 0.35.
The player plays one of them, the more visible the likelier. A sweep of the whole board would find
any pair, and takes longer with more tiles and more kinds to tell apart. The moves in sight cut it
short: ten moves of 0.35 divide it by 1 + 3.5.

No people were timed for these constants. They rank boards, and a maker's playtests set the scale.
"""

import math
from numbers import Real
from typing import NamedTuple

from engine.inputs import InputError
from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below, stream
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.core.links import bridges, row_and_col
from engine.lianliankan.core.position import (
    GONE,
    NO_TILE,
    PIECE,
    Position,
    play,
    position_of,
    restart,
)

TAP_SECONDS = 1.2
"""To pick two tiles, once they are found."""
GLANCE_SECONDS = 0.02
"""To look at one tile. With four times the kinds, that takes twice as long."""
HALF_SIGHT = 6
"""A pair with so many cells between its tiles is half as visible as one with none."""
CORNER_FACTOR = 0.7
"""Each corner of a link leaves this share of its visibility."""
COPIES_IN_MIND = 11
"""A tile is compared with at most so many of the copies that follow it in reading order."""

_LOTS = 2**30  # a random share is a whole number of so many parts


@kernel
def time_plays(position: Position, random: Stream, plays: int, steps: int) -> float:
    """The mean seconds of so many plays from the start, or of those that take about `steps`."""
    seconds, played, until = 0.0, 0, position.steps + steps
    kinds = 0
    for tile in range(position.count):
        kinds += position.first[tile] == tile
    glance = GLANCE_SECONDS * math.sqrt(kinds)
    while played < plays and position.steps < until:
        restart(position)
        while position.left:
            tile, other, in_sight = _spot_move(position, random)
            if tile == NO_TILE:
                tile, other = _rescue(position)
            seconds += TAP_SECONDS + glance * position.left / (1 + in_sight)
            play(position, tile, other)
        played += 1
    return seconds / played


@inline_kernel
def _spot_move(position: Position, random: Stream) -> tuple[int, int, float]:
    """A legal move drawn by its visibility, or NO_TILE twice, and the visibility of them all."""
    spotted, spotted_other, in_sight = NO_TILE, NO_TILE, 0.0
    for tile in range(position.count):
        cell, compared = position.cell[tile], 0
        if cell == GONE:
            continue
        for other in range(tile + 1, position.end[tile]):
            if position.cell[other] == GONE:
                continue
            visibility = _visibility_of_link(position, cell, position.cell[other])
            in_sight += visibility
            if visibility and random_below(random, _LOTS) * in_sight < _LOTS * visibility:
                spotted, spotted_other = tile, other
            compared += 1
            if compared == COPIES_IN_MIND:
                break
        position.steps += compared
    return spotted, spotted_other, in_sight


@inline_kernel
def _rescue(position: Position) -> tuple[int, int]:
    """At a dead end the game helps out, and takes the first pair away.

    So every play lasts to the end, and par is the time of a whole board whatever its risk.
    """
    tile = 0
    while position.cell[tile] == GONE:
        tile += 1
    other = tile + 1
    while position.cell[other] == GONE:
        other += 1
    return tile, other


@inline_kernel
def _visibility_of_link(position: Position, cell: int, other: int) -> float:
    """0 if no link joins the two cells."""
    cols, rows = bridges(position.lines, cell, other)
    if cols | rows == 0:
        return 0.0
    (row, col), (other_row, other_col) = row_and_col(cell), row_and_col(other)
    between = abs(row - other_row) + abs(col - other_col) - 1
    nearness = HALF_SIGHT / (HALF_SIGHT + between)
    # A bridge in the line of one of the tiles saves a corner. Bit 0 of a mask is the outside.
    if not cols & (2 << col | 2 << other_col) and not rows & (2 << row | 2 << other_row):
        return nearness * CORNER_FACTOR * CORNER_FACTOR
    return nearness if row == other_row or col == other_col else nearness * CORNER_FACTOR


PLAYS = 16
"""Par is the mean of so many plays. A board so large that each takes long gets fewer."""
MIN_SCALE, MAX_SCALE = 0.1, 10.0

TWO_STARS, LIMIT = 1.5, 2.5
"""In pars. Three stars are for par itself, and one is for any time within the limit."""


class TimeLimits(NamedTuple):
    """The most whole seconds that earn three stars, that earn two, and that a level allows."""

    three_stars: int
    two_stars: int
    limit: int

    def stars(self, seconds: float) -> int:
        """From 1 to 3, for a board that was cleared in this time."""
        return 1 + (seconds <= self.two_stars) + (seconds <= self.three_stars)


def par_seconds(board: Board, rules: Rules = STANDARD_RULES, *, scale: float = 1.0) -> float:
    """How long a model player takes to clear a board. A board always gets the same figure.

    Args:
        board: Any board. At a dead end the player is helped on, so it need not be solvable.
        rules: The rules that it is played by.
        scale: Your players' time as a multiple of the model's, from 0.1 to 10.

    Returns:
        Seconds, to a tenth.

    Raises:
        InputError: If the scale is out of range.

    Example:
        >>> par_seconds(Board([[1, 1]]))
        1.2
    """
    return scaled(par_of(position_of(board, rules)), scale)


def par_of(position: Position) -> float:
    """The par of the board from which a position started."""
    return round(time_plays(position, stream(0), PLAYS, PIECE), 1)


def scaled(par: float, scale: float) -> float:
    check_scale(scale)
    return round(par * scale, 1)


def check_scale(scale: float) -> None:
    if not isinstance(scale, Real) or not MIN_SCALE <= scale <= MAX_SCALE:
        raise InputError(
            f"The scale of par must be a number from {MIN_SCALE:g} to {MAX_SCALE:g}, not {scale}."
        )


def time_limits(par: float) -> TimeLimits:
    """Each is rounded up, and at least a second above the one before."""
    three_stars = max(math.ceil(par), 1)
    two_stars = max(math.ceil(TWO_STARS * par), three_stars + 1)
    return TimeLimits(three_stars, two_stars, max(math.ceil(LIMIT * par), two_stars + 1))
