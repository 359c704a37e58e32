"""The game's clock: from steps, which are exact, to ticks, which are modelled.

A step is made of *sub-steps*, and one takes 256 / energy ticks. The model gives each step the
mean sub-steps of its maze, so a guest's time depends only on its steps and its first energy.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.inputs import InputError
from engine.maze.grid import neighbours, open_sides
from engine.maze.markov import Floats
from engine.maze.markov.chain import nowhere_sides
from engine.maze.markov.exact import Exact
from engine.maze.rules import pathing_rule, step_table

Energy = int | Literal["tiring", "queued"]
"""A level that stays, or guests who tire: new ones, or ones whom a queue has fully rested."""

TICKS_A_SECOND = 40
TICKS_A_GAME_YEAR = 8 * 16_384  # eight months, from March to October
UNHAPPY_TICKS = 7_900
"""After this long in a maze, a guest starts to lose happiness."""
WANT_OUT_TICKS = 11_490
"""After this long in a maze, a guest thinks "I want to get out"."""
TIRING_TICKS = 51_200
"""After this long, a guest's energy starts to fall."""
MIN_ENERGY, MAX_ENERGY = 32, 128
ENERGIES: dict[str, Energy] = {"tiring": "tiring", "queued": "queued"}
ENERGIES |= {str(level): level for level in range(MAX_ENERGY, MIN_ENERGY - 1, -1)}

SUBSTEPS_BY_TURN = np.array([8, 7.1, 6.9, 7.1])
"""Straight on, right, back and left. Turns cut corners, so theirs are averages (docs/maze.md)."""

_ENERGY_A_SUBSTEP = 256  # each tick adds a guest's energy to a counter, and it moves at this count
_SUBSTEPS_A_LOST_TURN = 1
_JUMP_ODDS, _SUBSTEPS_A_JUMP = 2_428 / 65_536, 24
_FIRST_ENERGIES = {
    "tiring": np.arange(65, MAX_ENERGY + 1),  # those that the game gives to a new guest
    "queued": np.array([MAX_ENERGY]),
}
_TICKS_A_DROP, _ENERGY_A_DROP = 512, 2  # once a guest is tiring

_LOG10_LARGE = 15  # from here on, ticks are in proportion to steps as far as a float can tell


@dataclass(frozen=True, eq=False)
class Clock:
    """Steps against ticks for each *kind* of guest, that is each first energy, evenly likely.

    The lines are straight between their knots. After the last, all guests have `final_pace`.
    """

    first_energies: NDArray[np.int64]
    ticks: Floats
    steps: Floats
    """Both by [kind, knot]."""
    final_pace: float
    """Ticks a step."""

    def log10_ticks(self, log10_steps: ArrayLike, kinds: ArrayLike | None = None) -> Floats:
        """The time that steps take guests of these `kinds`, or each kind along a new last axis."""
        return _along(self.steps, self.ticks, self.final_pace, log10_steps, kinds)

    def log10_steps(self, log10_ticks: ArrayLike) -> Floats:
        """The steps that each kind takes in a time, along a new last axis."""
        return _along(self.ticks, self.steps, 1 / self.final_pace, log10_ticks, None)


def _along(
    xs: Floats, ys: Floats, final_slope: float, log10_x: ArrayLike, lines: ArrayLike | None
) -> Floats:
    """Follow `lines` (or each line) through their knots, with logarithms in and out."""
    log10_x = np.asarray(log10_x, float)
    if lines is None:
        log10_x, lines = log10_x[..., None], np.arange(len(xs))
    x = np.exp(np.minimum(log10_x, _LOG10_LARGE) * math.log(10))
    x, lines = np.broadcast_arrays(x, np.asarray(lines))
    # Most points lie before the first bend or after the last, where a line needs no search.
    first_slopes = ys[:, 1] / xs[:, 1] if xs.shape[1] > 1 else np.zeros(len(xs))
    beyond = x - xs[:, -1].take(lines)
    y = np.where(
        beyond < 0, x * first_slopes.take(lines), ys[:, -1].take(lines) + beyond * final_slope
    )
    if (bent := (beyond < 0) & (x > xs[:, 1:].min(initial=np.inf))).any():
        # Laid end to end, the lines make one that a single interpolation can follow.
        offsets = (xs.max() + 1) * np.arange(len(xs))
        joined = (xs + offsets[:, None]).ravel()
        y[bent] = np.interp(x[bent] + offsets.take(lines[bent]), joined, ys.ravel())
    with np.errstate(divide="ignore"):
        return np.asarray(np.log10(y) + np.maximum(log10_x - _LOG10_LARGE, 0))


def read_energy(spelled: object) -> Energy:
    """An energy from a number, or from its text in a URL or on the command line."""
    if str(spelled) not in ENERGIES:
        raise InputError(
            f"Energy must be from {MIN_ENERGY} to {MAX_ENERGY}, 'tiring' or 'queued', "
            f"not {spelled!r}."
        )
    return ENERGIES[str(spelled)]


def mean_effort(exact: Exact) -> tuple[float, float]:
    """The sub-steps and the decisions of the mean step in this maze, jumps aside."""
    maze, table = exact.chain.maze, step_table(exact.chain.rule)
    cell, heading = np.divmod(exact.chain.states, 4)
    situation = open_sides(maze)[cell], nowhere_sides(neighbours(maze))[cell], heading
    turns = (np.arange(4) - np.arange(4)[:, None]) % 4  # by [heading, direction]
    substeps = (table.odds * SUBSTEPS_BY_TURN[turns]).sum(axis=-1)[situation] @ exact.step_share
    lost_turns = table.lost_turns[situation] @ exact.step_share
    substeps = max(substeps, SUBSTEPS_BY_TURN.min())  # a walled-in guest has no steps to go by
    return float(substeps + lost_turns * _SUBSTEPS_A_LOST_TURN), float(1 + lost_turns)


def build_clock(rule: str, energy: Energy, substeps: float, decisions: float) -> Clock:
    """The clock for steps of this `mean_effort`."""
    if isinstance(energy, str):
        drops = np.arange((MAX_ENERGY - MIN_ENERGY) // _ENERGY_A_DROP + 1)
        energies = np.maximum(_FIRST_ENERGIES[energy][:, None] - _ENERGY_A_DROP * drops, MIN_ENERGY)
        ticks = np.append(0.0, TIRING_TICKS + _TICKS_A_DROP * drops[1:])
    else:
        energies, ticks = np.array([[energy]]), np.zeros(1)
    jumps = (energies > pathing_rule(rule).jumps_above) * decisions * _JUMP_ODDS
    paces = (substeps + jumps * _SUBSTEPS_A_JUMP) * _ENERGY_A_SUBSTEP / energies
    steps = np.cumulative_sum(np.diff(ticks) / paces[:, :-1], axis=1, include_initial=True)
    return Clock(energies[:, 0], np.broadcast_to(ticks, steps.shape), steps, float(paces[0, -1]))
