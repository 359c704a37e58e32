"""What the article says about its methods, beside what we measure.

The article names no size or kinds for its figures. We take the first size that it mentions, 8×12.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from engine.intervals import Estimate, estimate_share
from engine.jit.random import branch, stream
from engine.lianliankan.board import Rules, Tiles
from engine.lianliankan.experiments.survey import quick_survey
from engine.lianliankan.experiments.survey_totals import Survey
from engine.lianliankan.generation.generate import start_job
from engine.lianliankan.generation.growing import PATIENCE
from engine.lianliankan.generation.methods import make
from engine.lianliankan.generation.recipe import Recipe
from engine.lianliankan.solver.decide import Solver
from engine.work import CORES, Progress, part_of, silent

CLAIM_COUNT = 9
"""The figures that `article_claims` gives, among which its progress is divided."""
SHARE = "share"
RANGE_BOARDS = 2000
"""Looking for repeated boards keeps them all in memory, so it takes no more than these."""

Look = Callable[[Recipe, int | None], Survey]
"""Surveys a recipe or, given a number of swaps, its pairs so lightly shuffled."""


@dataclass(frozen=True)
class Claim:
    """A claim in our words, and a figure for one setting: a "share", or a mean in its `unit`."""

    quoted: str
    setting: str
    measured: Estimate
    unit: str
    boards: int


def article_claims(
    boards: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Iterator[Claim]:
    """CLAIM_COUNT figures. A claim comes more than once where it takes several to judge it."""
    done = 0

    def look(recipe: Recipe, swaps: int | None) -> Survey:
        return quick_survey(
            recipe, boards, seed, workers, part_of(progress, done, CLAIM_COUNT), swaps
        )

    of_range = _range_of_boards(
        min(boards, RANGE_BOARDS), seed, lambda _: progress(done / CLAIM_COUNT)
    )
    for claim in chain(_shuffles(look), _four_failures(look), _backtracks(look), of_range):
        done += 1
        yield claim


def _shuffles(look: Look) -> Iterator[Claim]:
    found = look(Recipe(8, 12, 24, "random"), 24)
    quoted = "Almost 100% of lightly shuffled boards are solvable"
    setting = "Solvable, at 8×12 with 24 kinds, after 24 swaps of pairs laid side by side"
    yield Claim(quoted, setting, found.share("solvable"), SHARE, found.boards)
    quoted = "40% of well mixed boards are solvable"
    for kinds, outside in (24, True), (32, True), (24, False):
        found = look(Recipe(8, 12, kinds, "random", Rules(outside)), None)
        setting = (
            f"Solvable, at 8×12 with {kinds} kinds{'' if outside else ' and no outside links'}"
        )
        yield Claim(quoted, setting, found.share("solvable"), SHARE, found.boards)


def _four_failures(look: Look) -> Iterator[Claim]:
    attempts = look(Recipe(8, 12, 24, "retry", Rules(outside=False)), None).attempts
    quoted = "At that rate, method 3 never failed four times in a row"
    setting = "Boards that took four failures or more, at 8×12 with 24 kinds and no outside links"
    unlucky = estimate_share(attempts.above(4), attempts.total)
    yield Claim(quoted, setting, unlucky, SHARE, attempts.total)


def _backtracks(look: Look) -> Iterator[Claim]:
    backtracks = look(Recipe(8, 12, 24, "grow"), None).backtracks
    boards = backtracks.total
    quoted = "Method 2 backtracks two or three times on average, at a guess"
    setting = f"The mean at 8×12, with a fresh start after every {PATIENCE}"
    yield Claim(quoted, setting, backtracks.mean, "backtracks", boards)
    few = estimate_share(boards - backtracks.above(3), boards)
    yield Claim(quoted, "Boards that took three backtracks or fewer, at 8×12", few, SHARE, boards)


def _range_of_boards(boards: int, seed: int, progress: Progress) -> Iterator[Claim]:
    """The narrower a method's range, the more of its boards repeat one that it has made before."""
    quoted = "Method 2 reaches fewer different boards than the others"
    root, solver = stream(seed), Solver(Rules())
    for method, number in ("grow", 2), ("retry", 3):
        recipe = Recipe(4, 4, 8, method)
        jobs = (
            start_job(recipe, solver, branch(root, each), progress) for each in range(2 * boards)
        )
        patterns = [_pattern(deal.tiles) for job in jobs if (deal := make(job, method))]
        known, later = set(patterns[:boards]), patterns[boards:]
        repeats = estimate_share(sum(pattern in known for pattern in later), len(later))
        setting = f"4×4 boards from method {number} that repeat one of {boards:,} before them"
        yield Claim(quoted, setting, repeats, SHARE, len(later))


def _pattern(tiles: Tiles) -> bytes:
    """Which cells hold copies of each other, whatever their kinds are called."""
    return np.packbits(tiles.reshape(-1, 1) == tiles.reshape(1, -1)).tobytes()
