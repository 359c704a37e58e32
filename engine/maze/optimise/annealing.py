"""Simulated annealing of a draft's hedges toward an aim.

A *trial* changes a few hedges at random. It is dropped if it traps guests or passes the limits,
kept if it lowers the *cost*, and otherwise kept with odds that fall with the temperature. The cost
is the miss plus a *toll* for each changed hedge. Once the aim has been met, every hedge from that
many on costs more, which presses the search toward meeting it with fewer.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream
from engine.maze.optimise.aim import Aim, miss_of
from engine.maze.optimise.draft import WORK_A_PIECE, Draft, count_changes
from engine.maze.optimise.neighbourhood import change_at_random, random_share, weigh_sides
from engine.maze.optimise.routes import Limits, count_trapped, find_routes, is_within
from engine.work import Progress, silent

_MOST_ROWS = 512
_WORK_A_CELL = 20  # of drawing a change, and again of checking it
_SPARE_MISS = 0.3  # beating a ceiling by this much is worth a hedge or two, and by more is not


class Front(NamedTuple):
    """The Pareto front: for each number of changed hedges, the best draft that has been met.

    The last row stands for that many changes or more.
    """

    misses: NDArray[np.float64]
    open_sides: NDArray[np.uint8]

    def fewest(self, miss: float) -> int | None:
        """The fewest changes that miss by no more than this."""
        rows = np.flatnonzero(self.misses <= miss)
        return int(rows[0]) if len(rows) else None

    def nearest(self, toll: float, most_changes: int = _MOST_ROWS) -> int:
        """The number of changes with the lowest cost."""
        misses = self.misses[: most_changes + 1]
        return int((misses + toll * np.arange(len(misses))).argmin())


def blank_front(draft: Draft) -> Front:
    rows = min(len(draft.near) + 1, _MOST_ROWS)
    return Front(np.full(rows, np.inf), np.zeros((rows, len(draft.open_sides)), np.uint8))


def merged(*fronts: Front) -> Front:
    misses = np.array([front.misses for front in fronts])
    best = enumerate(misses.argmin(axis=0))
    return Front(misses.min(axis=0), np.array([fronts[i].open_sides[row] for row, i in best]))


class Prices(NamedTuple):
    """All in units of the miss."""

    temperature: float
    toll: float
    surcharge: float
    """The further toll on each change past `most_changes`."""
    most_changes: int = _MOST_ROWS


class Annealer:
    """One walk through the mazes of a footprint, from a draft that traps nobody."""

    def __init__(self, draft: Draft, aim: Aim, limits: Limits, random: Stream) -> None:
        self.draft = draft._replace(open_sides=draft.open_sides.copy())
        self.aim, self.limits, self.random = aim, limits, random
        self.front, self.trials = blank_front(draft), 1
        self.miss, self.work = miss_of(draft, find_routes(draft), aim)
        _record(self.front, self.draft, self.miss)

    def walk(
        self, work: float, prices: Prices, enough: float = -math.inf, progress: Progress = silent
    ) -> "Annealer":
        """Go on for this much more work. A miss of `enough` meets the aim."""
        first = self.work
        while (done := self.work - first) < work:
            progress(done / work)
            if (fewest := self.front.fewest(enough)) is not None:
                prices = prices._replace(most_changes=min(prices.most_changes, fewest - 1))
            piece = int(min(WORK_A_PIECE, work - done + 1))
            self.miss, trials, spent = _anneal(
                self.draft, self.miss, self.aim, self.limits, prices, self.front, piece, self.random
            )
            self.trials, self.work = self.trials + trials, self.work + spent
        return self


@kernel
def _anneal(
    draft: Draft,
    miss: float,
    aim: Aim,
    limits: Limits,
    prices: Prices,
    front: Front,
    budget: int,
    random: Stream,
) -> tuple[float, int, int]:
    """Returns the miss of the draft as it is left, the mazes scored and the work."""
    kept_sides, routes = draft.open_sides.copy(), find_routes(draft)
    weights, cost = weigh_sides(draft, routes), max(miss, -_SPARE_MISS) + _tolls(draft, prices)
    trials = work = 0
    while work < budget:
        change_at_random(draft, routes, weights, random)
        tolls, allowed = (
            _tolls(draft, prices),
            cost - prices.temperature * math.log(random_share(random)),
        )
        work += _WORK_A_CELL * len(kept_sides)
        if tolls - _SPARE_MISS * aim.is_ceiling <= allowed:
            new_routes = find_routes(draft)
            work += _WORK_A_CELL * len(kept_sides)
            if is_within(new_routes, limits) and count_trapped(new_routes) == 0:
                new_miss, more = miss_of(draft, new_routes, aim)
                trials, work = trials + 1, work + more
                _record(front, draft, new_miss)
                new_cost = max(new_miss, -_SPARE_MISS) + tolls
                if new_cost <= allowed:
                    miss, cost, routes = new_miss, new_cost, new_routes
                    weights = weigh_sides(draft, routes)
                    _copy(draft.open_sides, kept_sides)
        _copy(kept_sides, draft.open_sides)
    return miss, trials, work


@inline_kernel
def _tolls(draft: Draft, prices: Prices) -> float:
    changes = count_changes(draft)
    return prices.toll * changes + prices.surcharge * max(0, changes - prices.most_changes)


@inline_kernel
def _record(front: Front, draft: Draft, miss: float) -> None:
    row = min(count_changes(draft), len(front.misses) - 1)
    if miss < front.misses[row]:
        front.misses[row] = miss
        _copy(draft.open_sides, front.open_sides[row])


@inline_kernel
def _copy(source: NDArray[np.uint8], target: NDArray[np.uint8]) -> None:
    """A slice assignment would take seconds to compile."""
    for index in range(len(source)):
        target[index] = source[index]
