"""Looking for a board in a band of difficulty.

Deal a board and measure it. If it is too easy, deal the next from a higher rung of the ladder, and
if it is too hard or has no solution, from a lower one. So the search settles where boards of the
band are common. Most boards are dismissed after a few plays.
"""

from typing import NamedTuple

from engine.intervals import Estimate, estimate_share
from engine.lianliankan.board import Board
from engine.lianliankan.core.position import lay_out
from engine.lianliankan.difficulty.risk import Band, count_openings, measure_risk, wins_in
from engine.lianliankan.generation.ladder import ladder
from engine.lianliankan.generation.methods import Deal, Job
from engine.lianliankan.solver.decide import QUICK_BUDGET

GLANCE, LOOK = 12, 100
"""The plays of the first two checks. A board that passes them is measured in full."""
BUDGET = QUICK_BUDGET // 50
"""It is cheaper to deal again than to decide a board that the solver finds hard."""


class Find(NamedTuple):
    """A solvable board. `miss` is above 0 if it is too easy for the band, and below if too hard."""

    deal: Deal
    miss: float
    extra_neighbours: int

    @property
    def distance(self) -> tuple[int, float]:
        return self.extra_neighbours, abs(self.miss)

    @property
    def in_band(self) -> bool:
        return self.distance == (0, 0)


def climb(job: Job, band: Band, seed: int) -> Find:
    """A board in the band, or else the nearest that was found within the job's budget."""
    rungs = ladder(job.recipe.pairs, band.max_neighbours)
    height, nearest = len(rungs) - 1, None
    for _ in job.each_attempt():
        find = _examine(job, rungs[height](job), band, seed)
        if find is None:
            height = max(height - (1 if nearest else 3), 0)
            continue
        if find.in_band:
            return find
        nearest = find if nearest is None or find.distance < nearest.distance else nearest
        height = min(max(height + (1 if find.miss >= 0 else -1), 0), len(rungs) - 1)
    return nearest or _sure_find(job, band, seed)


def _sure_find(job: Job, band: Band, seed: int) -> Find:
    find = _examine(job, ladder(job.recipe.pairs, 0)[0](job), band, seed)
    assert find, "the lowest rung comes with its plan"
    return find


def _examine(job: Job, deal: Deal, band: Band, seed: int) -> Find | None:
    """How near a deal is to the band, or None if no solution is known."""
    position = job.solver.position
    lay_out(position, deal.tiles)
    neighbours, _ = count_openings(position)
    extra = 0 if band.max_neighbours is None else max(neighbours - band.max_neighbours, 0)
    rate = _clear_rate(job, GLANCE)
    if deal.plan is None:
        solved = job.solved(deal.tiles, QUICK_BUDGET if rate.value else BUDGET)
        if solved is None:
            return None
        deal = solved
    if rate.low <= band.high and band.low <= rate.high:
        rate = _clear_rate(job, LOOK)
        if band.low <= rate.value <= band.high and not extra:
            return Find(deal, _miss_in_full(job, deal, band, seed), extra)
    return Find(deal, _miss(rate, band), extra)


def _clear_rate(job: Job, plays: int) -> Estimate:
    before = job.solver.steps
    wins = wins_in(job.solver.position, plays, job.random, job.carry_on)
    job.steps += job.solver.steps - before
    return estimate_share(wins, plays)


def _miss_in_full(job: Job, deal: Deal, band: Band, seed: int) -> float:
    board = Board(deal.tiles)
    difficulty = measure_risk(board, job.recipe.rules, seed, progress=job.carry_on)
    job.steps += 20 * difficulty.plays * board.tile_count
    return _miss(difficulty.random_clear, band)


def _miss(rate: Estimate, band: Band) -> float:
    """How far the interval sticks out of the band, so that new plays would hardly leave it."""
    over, under = max(rate.high - band.high, 0.0), max(band.low - rate.low, 0.0)
    return over if over > under else -under
