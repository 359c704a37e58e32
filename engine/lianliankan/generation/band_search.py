"""Looking for a board in a band of risk, by an up-and-down *staircase*.

Deal a board and measure it. If it is too easy, mix the next one more. If it is too hard or has no
solution, mix it less. So the search settles where boards of the band are common. Most boards are
dismissed after a few plays.

A thin shape is nearly all edge, so that even its most mixed deals are safe. There the search goes
on by *hill climbing*: swap two tiles, and keep the swap if it brings the board nearer to the band.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.intervals import Estimate, estimate_share
from engine.lianliankan.board import Board, Tiles
from engine.lianliankan.core.position import lay_out
from engine.lianliankan.difficulty.risk import (
    Band,
    Difficulty,
    count_openings,
    measure_risk,
    wins_in,
)
from engine.lianliankan.generation.dealing import separate, swap_at_random
from engine.lianliankan.generation.job import Deal, Job, Measured
from engine.lianliankan.solver.decide import QUICK_BUDGET

FIRST_PLAYS, SECOND_PLAYS = 12, 100
"""The plays of the first two checks. A board that passes them is measured in full."""
BUDGET = QUICK_BUDGET // 50
"""It is cheaper to deal again than to decide a board that the solver finds hard."""
FIRST_STRIDE = 3
"""Until it has a solvable board, the search comes down so many degrees of mixing at a time."""
STEPS_A_TILE = 20
"""About what a random play costs for each tile. A full measurement is charged at this rate."""
LUCK = 0.02
"""A kept swap has often been lucky in its plays, so the next may seem this much worse."""

Distance = tuple[int, float]
"""From a band: first in neighbouring pairs, and then in clear rate."""


class Candidate(NamedTuple):
    """A solvable board. `miss` is above 0 if it is too easy for the band, and below if too hard."""

    deal: Deal
    miss: float
    extra_neighbours: int
    risk: Difficulty | None
    """Its full measurement, if it came so far."""

    @property
    def distance(self) -> Distance:
        return self.extra_neighbours, abs(self.miss)

    @property
    def in_band(self) -> bool:
        return self.distance == (0, 0)


def search_band(job: Job, band: Band, seed: int) -> Candidate:
    """A board in the band, or else the nearest that was found within the job's budget."""
    ways = dealers(len(job.deck), band.max_neighbours)
    degree, nearest = len(ways) - 1, None
    for _ in job.each_attempt():
        found = _examine(job, ways[degree](job), band, seed)
        if found is None:
            degree = max(degree - (1 if nearest else FIRST_STRIDE), 0)
            continue
        if found.in_band:
            return found
        nearest = found if nearest is None or found.distance < nearest.distance else nearest
        degree = min(max(degree + (1 if found.miss >= 0 else -1), 0), len(ways) - 1)
    nearest = nearest or _examine(job, surely_solvable(job), band, seed)
    assert nearest, "that deal comes with its solution"
    return nearest


def climb_to_band(job: Job, start: Candidate, band: Band, seed: int) -> Candidate:
    """A board in the band that swaps make of `start`, or else the nearest that they do."""
    nearest, deal = start, start.deal
    best = _rough_distance(job, deal.tiles, band, (start.extra_neighbours, 1.0))
    for _ in job.each_attempt():
        tiles = deal.tiles.copy()
        swap_at_random(tiles, 1, job.random)
        distance = _rough_distance(job, tiles, band, best)
        if distance <= best and (solved := job.solved(tiles, BUDGET)):
            deal, best = solved, (distance[0], distance[1] + LUCK)
            found = _examine(job, deal, band, seed, is_climbed=True)
            assert found, "it has its solution"
            nearest = min(nearest, found, key=lambda candidate: candidate.distance)
            if found.in_band:
                break
    return nearest


def _rough_distance(job: Job, tiles: Tiles, band: Band, to_beat: Distance) -> Distance:
    """From the middle of the band. A board that can't do as well as `to_beat` is soon dropped."""
    extra, gap = _lay_out(job, tiles, band), math.inf
    if extra <= to_beat[0]:
        middle, rate = (band.low + band.high) / 2, _clear_rate(job, FIRST_PLAYS)
        if max(rate.low - middle, middle - rate.high) <= to_beat[1]:
            gap = abs(_clear_rate(job, SECOND_PLAYS).value - middle)
    return extra, gap


def _lay_out(job: Job, tiles: Tiles, band: Band) -> int:
    """Set out a board for random play, and count its neighbouring pairs beyond those allowed."""
    lay_out(job.solver.position, tiles)
    neighbours, _ = count_openings(job.solver.position)
    return 0 if band.max_neighbours is None else max(neighbours - band.max_neighbours, 0)


def _examine(
    job: Job, deal: Deal, band: Band, seed: int, is_climbed: bool = False
) -> Candidate | None:
    """How near a deal is to the band, or None if no solution is known."""
    extra = _lay_out(job, deal.tiles, band)
    rate, risk = _clear_rate(job, FIRST_PLAYS), None
    if deal.solution is None:
        solved = job.solved(deal.tiles, QUICK_BUDGET if rate.value else BUDGET)
        if solved is None:
            job.note(Measured(deal.tiles))
            return None
        deal = solved
    if rate.low <= band.high and band.low <= rate.high:
        rate = _clear_rate(job, SECOND_PLAYS)
        if band.low <= rate.value <= band.high and not extra:
            risk = _risk_in_full(job, deal, seed)
            rate = risk.random_clear
    found = Candidate(deal, _miss(rate, band), extra, risk)
    job.note(Measured(deal.tiles, rate.value, found.miss, extra, is_climbed))
    return found


def _clear_rate(job: Job, plays: int) -> Estimate:
    before = job.solver.steps
    wins = wins_in(job.solver.position, plays, job.random, job.carry_on)
    job.steps += job.solver.steps - before
    return estimate_share(wins, plays)


def _risk_in_full(job: Job, deal: Deal, seed: int) -> Difficulty:
    board = Board(deal.tiles)
    risk = measure_risk(board, job.rules, seed, progress=job.carry_on)
    job.steps += STEPS_A_TILE * risk.plays * board.tile_count
    return risk


def _miss(rate: Estimate, band: Band) -> float:
    """How far the interval sticks out of the band, so that new plays would hardly leave it."""
    over, under = max(rate.high - band.high, 0.0), max(band.low - rate.low, 0.0)
    return over if over > under else -under


# Ways to deal a board, from the least mixed to the most. More mixing makes a harder board.

Dealer = Callable[[Job], Deal]

SWAP_RATIO = 1.5
"""Each dealer makes half as many swaps again as the one before, up to one for each tile."""
SWAP_COUNTS = 22
"""Enough to come down to no swap at all from the largest board: 1.5²¹ is over 3,600."""


def dealers(pairs: int, max_neighbours: int | None) -> list[Dealer]:
    """From an orderly board, by ever more swaps, to an even shuffle with few neighbouring pairs."""
    swaps = sorted({int(2 * pairs / SWAP_RATIO**power) for power in range(SWAP_COUNTS)})
    if max_neighbours is None:
        return [*(partial(_paired, count) for count in swaps), _shuffled, partial(_apart, 1)]
    return [
        *(partial(_peeled, count, max_neighbours) for count in swaps),
        partial(_apart, max_neighbours),
    ]


def surely_solvable(job: Job) -> Deal:
    """A deal that comes with its solution, so it serves even where the solver finds none."""
    return _peeled(0, 0, job)


def _paired(swaps: int, job: Job) -> Deal:
    return Deal(job.lightly_shuffled(swaps))


def _shuffled(job: Job) -> Deal:
    return Deal(job.shuffled())


def _apart(max_neighbours: int, job: Job) -> Deal:
    tiles = job.shuffled()
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles)


def _peeled(swaps: int, max_neighbours: int, job: Job) -> Deal:
    pairs, solution, _ = job.peeled()
    tiles = job.painted(pairs)
    separate(tiles, max_neighbours, job.random, pairs)
    if swaps == 0:
        return Deal(tiles, solution)
    swap_at_random(tiles, swaps, job.random)
    separate(tiles, max_neighbours, job.random)
    return Deal(tiles)
