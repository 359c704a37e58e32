"""The exact analysis of one maze under one rule.

Figures that can pass the range of a float are held as their base-10 logarithm.
"""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.inputs import InputError
from engine.maze.grid import Maze
from engine.maze.markov import Floats
from engine.maze.markov.chain import build_chain, shortest_route
from engine.maze.markov.clock import (
    TICKS_A_SECOND,
    UNHAPPY_TICKS,
    WANT_OUT_TICKS,
    Clock,
    Energy,
    build_clock,
    mean_effort,
    read_energy,
)
from engine.maze.markov.distribution import Distribution, distribution
from engine.maze.markov.exact import solve_exactly
from engine.maze.rules import pathing_rule
from engine.work import Progress, part_of, silent

Row = dict[str, str | float | None]

_TIE = 1e-9  # shares this close are equal but for rounding
_LOG10_PRECISION = 1e-6
_SPAN_SHARES = 0.002, 0.9995  # on a logarithmic axis the early tail is the long one
_SPAN_MARGIN = 0.05  # in powers of ten


@dataclass(frozen=True, eq=False)
class Analysis:
    """How guests fare in a maze, as `analyse` gives it.

    Steps and odds are exact. Ticks (40 a second) are modelled. A maze that traps guests has no
    means. Cell 4t + q is quadrant q of `maze.tiles[t]`, and `maze.cells` has each cell's place.
    `steps` and `clock` serve the engine itself, and may change.
    """

    maze: Maze
    rule: str
    energy: Energy
    escape_probability: float
    """The share of guests who ever get out."""
    heat: Floats
    """The share of guests' steps taken from each cell, until they are out or trapped."""
    reachable_cells: NDArray[np.int32]
    """The cells that a guest can come to under this rule, in rising order."""
    trapped_cells: NDArray[np.int32]
    """The cells where a guest can be with no way out."""
    route: NDArray[np.int32]
    """The cells of a shortest escape, one for each step. Empty if nobody escapes."""
    log10_steps_inside: float
    """The mean steps until a guest is out or trapped."""
    steps: Distribution
    clock: Clock

    def __repr__(self) -> str:
        if (ticks := self.log10_median_ticks) is None or self.log10_mean_steps is None:
            outcome = f"traps guests, escape probability {self.escape_probability:.4g}"
        else:
            seconds = as_digits(ticks - math.log10(TICKS_A_SECOND))
            outcome = f"mean {as_digits(self.log10_mean_steps)} steps, median {seconds} seconds"
        setting = f"{self.maze.tile_count:,} tiles, {self.rule}, energy {self.energy}"
        return f"<Analysis of {setting}: {outcome}>"

    @property
    def status(self) -> Literal["ok", "traps"]:
        """Whether every guest gets out in the end, or some are trapped."""
        return "traps" if len(self.trapped_cells) else "ok"

    @property
    def route_steps(self) -> int | None:
        """The steps of the quickest escape that this rule allows. None if nobody escapes."""
        return len(self.route) or None

    @property
    def log10_mean_steps(self) -> float | None:
        """The mean steps to escape. None if some guests are trapped."""
        return self.log10_steps_inside if self.status == "ok" else None

    @cached_property
    def log10_mean_ticks(self) -> float | None:
        """The mean time to escape. None if some guests are trapped."""
        if self.status != "ok":
            return None
        # Take every step at the final pace, and add what a guest's first steps differ from that.
        clock = self.clock
        steps = np.arange(1, clock.steps.max() + 3)  # the last is past every bend of the clock
        odds = np.diff(self.steps.share_by(np.log10(steps[:-1])), prepend=0, append=1)
        knots = np.linspace(1, steps[-1], 128)  # enough for a curve this smooth
        ticks = (10 ** clock.log10_ticks(np.log10(knots))).mean(axis=-1)
        extra = np.interp(steps, knots, ticks - knots * clock.final_pace)
        return self.log10_steps_inside + math.log10(
            clock.final_pace + float(odds @ extra) * 10**-self.log10_steps_inside
        )

    @cached_property
    def log10_median_ticks(self) -> float | None:
        """The typical time, by which half are out. None unless more than half ever escape."""
        return self.log10_ticks_at(0.5)

    @property
    def share_unhappy(self) -> float:
        """The share of guests who are inside long enough to start losing happiness."""
        return 1 - float(self.share_out_by(math.log10(UNHAPPY_TICKS)))

    @property
    def share_want_out(self) -> float:
        """The share of guests who are inside long enough to think "I want to get out"."""
        return 1 - float(self.share_out_by(math.log10(WANT_OUT_TICKS)))

    def share_out_within(self, duration: timedelta | Sequence[timedelta] | ArrayLike) -> Floats:
        """The share of guests who escape within a real time, with the game at normal speed.

        `duration` is a `timedelta` from Python, NumPy or pandas, or several of them. A plain number
        doesn't say its unit, and raises `InputError`.
        """
        given = np.asarray(duration)
        seconds = np.reshape([_in_seconds(each) for each in given.flat], given.shape)
        ticks = np.maximum(TICKS_A_SECOND * seconds, 1)  # no step takes as little as one
        return self.share_out_by(np.log10(ticks))[()]

    def share_out_by(self, log10_ticks: ArrayLike) -> Floats:
        """The share of guests who escape within a time of any size, or within each of an array."""
        shares = self.steps.share_by(self.clock.log10_steps(log10_ticks))
        return np.asarray(shares.mean(axis=-1).clip(0, 1))

    def log10_ticks_at(self, share: float) -> float | None:
        """The time by which this share of guests is out. None if no more than it ever escapes."""
        steps = self.steps.log10_steps_at(share)
        if steps == np.inf or (self.status == "traps" and share > self.escape_probability - _TIE):
            return None
        # The fastest and the slowest kind of guest bracket it.
        ticks = self.clock.log10_ticks(steps)
        low, high = ticks.min(), ticks.max()
        while high - low > _LOG10_PRECISION:
            grid = np.linspace(low, high, 17)  # as quick as one halving, and worth four
            after = np.searchsorted(self.share_out_by(grid[1:-1]), share)
            low, high = grid[after : after + 2]
        return float(high)

    def log10_ticks_span(self) -> tuple[float, float]:
        """The times between which all but a few of the guests who escape do so."""
        shares = self.escape_probability * np.array(_SPAN_SHARES)
        ticks = self.clock.log10_ticks(self.steps.log10_steps_at(shares))
        return float(ticks.min()) - _SPAN_MARGIN, float(ticks.max()) + _SPAN_MARGIN

    def as_row(self) -> Row:
        """The figures of `deadends maze --json`. One that is undefined or too large is None."""
        return row_of(self.maze, self.rule, self.energy, self)


_FIGURES: dict[str, Callable[[Analysis], float | None]] = {
    "escape_probability": lambda analysis: analysis.escape_probability,
    "log10_mean_steps": lambda analysis: analysis.log10_mean_steps,
    "mean_steps": lambda analysis: as_float(analysis.log10_mean_steps),
    "mean_ticks": lambda analysis: as_float(analysis.log10_mean_ticks),
    "median_ticks": lambda analysis: as_float(analysis.log10_median_ticks),
    "share_want_out": lambda analysis: analysis.share_want_out,
    "share_unhappy": lambda analysis: analysis.share_unhappy,
    "route_steps": lambda analysis: analysis.route_steps,
    "reachable_cells": lambda analysis: len(analysis.reachable_cells),
}


def row_of(maze: Maze, rule: str, energy: Energy, analysis: Analysis | None) -> Row:
    """A maze's figures, with every key. One that lacks its entrance or exit has no `analysis`."""
    setting = {"tile_count": maze.tile_count, **rule_columns(rule), "energy": energy}
    figures = {key: figure(analysis) if analysis else None for key, figure in _FIGURES.items()}
    return {**setting, "status": analysis.status if analysis else "incomplete", **figures}


def _in_seconds(duration: object) -> float:
    if isinstance(duration, timedelta):
        return duration.total_seconds()
    if isinstance(duration, np.timedelta64) and not np.isnat(duration):
        return float(duration / np.timedelta64(1, "s"))
    raise InputError(f"Give the time as a timedelta, such as timedelta(hours=1), not {duration}.")


def as_float(log10: float | None) -> float | None:
    """The number with this logarithm, or None if a float can't hold it."""
    return None if log10 is None or log10 >= math.log10(sys.float_info.max) else 10**log10


def as_digits(log10: float) -> str:
    """The number with this logarithm, of any size, to four digits: 250.3 or 1.698e+59."""
    return f"{10 ** Decimal(log10):.4g}"


def rule_columns(rule: str) -> Row:
    """A rule in a row of figures. All biased rules go by "bias", and no other has a bias."""
    bias = pathing_rule(rule).bias
    return {"rule": rule if bias is None else "bias", "bias": bias}


def analyse(
    maze: Maze, rule: str, energy: Energy = "tiring", *, progress: Progress = silent
) -> Analysis:
    """Work out exactly how guests fare in a maze.

    Args:
        maze: A maze with an entrance and an exit.
        rule: How guests choose their way: "rct2", "openrct2", "left-hand" or `biased(b)`.
        energy: How fast they walk. A number from 32 to 128 stays level. "tiring" guests are
            new to the park, "queued" ones start fully rested, and both slow down in time.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        The mean, the whole distribution of escape times, and where guests spend their steps.

    Raises:
        InputError: If the maze lacks a gate, or the rule or the energy is unknown.

    Example:
        >>> from engine.maze import comb
        >>> round(10 ** analyse(comb(10), "openrct2").log10_mean_steps)
        1033
    """
    energy = read_energy(energy)
    chain = build_chain(maze, rule)
    exact = solve_exactly(chain, part_of(progress, 0, 2))
    cells = chain.states // 4
    return Analysis(
        maze,
        rule,
        energy,
        escape_probability=exact.escape_probability,
        heat=np.bincount(cells, exact.step_share, 4 * maze.tile_count).astype(float),
        reachable_cells=np.flatnonzero(np.bincount(cells)).astype(np.int32),
        trapped_cells=np.unique(cells[chain.doomed]),
        route=shortest_route(chain),
        log10_steps_inside=exact.log10_steps,
        steps=distribution(exact, part_of(progress, 1, 2)),
        clock=build_clock(rule, energy, *mean_effort(exact)),
    )
