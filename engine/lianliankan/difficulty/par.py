"""Par, the seconds that the model player needs for a board, and the time limits that follow."""

import math
from numbers import Real
from typing import NamedTuple

from engine.inputs import InputError
from engine.jit.random import stream
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.core.position import PIECE, Position, position_of
from engine.lianliankan.difficulty.model_player import time_plays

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
