"""What a change of hedges is for, as one number to bring down.

A maze's *score* is the natural logarithm of either the odds that a guest is late (a share of 20%
is odds of 1 to 4, so -1.39) or the mean steps. Its *loss* is how far that lies from the target.
So a loss that falls by 0.01 is a gain of about 1%, whichever the score is.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.analysis import Analysis
from engine.maze.markov.clock import WANT_OUT_TICKS
from engine.maze.optimise.graph import MazeGraph
from engine.maze.optimise.in_time import share_in_time
from engine.maze.optimise.mean_steps import log10_mean_steps
from engine.maze.optimise.routes import Routes

LN_10 = math.log(10)

SMALLEST_SHARE = 1e-9
"""Any less is rounding, and counts as nobody."""
_NOBODY_IN_TIME = 1_000.0  # above the score of any share that a float can hold


class Objective(NamedTuple):
    """A score, and the value that it should have."""

    deadlines: NDArray[np.float64]
    """As `share_in_time` takes them. With none, the score is that of the mean steps."""
    target: float
    is_ceiling: bool
    """Whether a score below the target is welcome, and so a loss below zero."""


def mean_steps_objective(log10_steps: float) -> Objective:
    """Guests take this many steps on average. With 0, as few as can be."""
    return Objective(np.zeros(0), LN_10 * log10_steps, False)


def want_out_objective(analysis: Analysis, share: float, least_route: int) -> Objective:
    """At most this share wants out, by the clock of the analysed maze.

    Where nobody could walk even `least_route` in time, fewer steps are all there is to gain.
    """
    steps = 10 ** analysis.clock.log10_steps(math.log10(WANT_OUT_TICKS))
    if least_route >= steps.max():
        return mean_steps_objective(0)
    last_beats = (steps.astype(np.int64) - 1) // 2  # see `in_time`
    return Objective(np.bincount(last_beats) / len(last_beats), log_odds(share), True)


def log_odds(share: float) -> float:
    """The score of a share. It is finite even for 0 and 1."""
    return math.log(max(share, SMALLEST_SHARE) / max(1 - share, SMALLEST_SHARE))


@kernel
def evaluate(graph: MazeGraph, routes: Routes, objective: Objective) -> tuple[float, int]:
    """The loss, and the work."""
    if len(objective.deadlines):
        in_time, work = share_in_time(graph, routes, objective.deadlines)
        if in_time > 0:
            score = math.log(max(1 - in_time, SMALLEST_SHARE)) - math.log(in_time)
        else:
            score = _NOBODY_IN_TIME + routes.steps  # a shorter route is a start
    else:
        log10_steps, work = log10_mean_steps(graph)
        score = LN_10 * log10_steps
    return score - objective.target if objective.is_ceiling else abs(score - objective.target), work
