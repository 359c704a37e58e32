"""The five methods. Each takes a `Job`, and gives a board with its plan, or None if it gives up."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.jit.random import Stream, random_below
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.position import journeys, lay_out
from engine.lianliankan.core.replay import MoveArray, clears, moves_played
from engine.lianliankan.generation.dealing import Pairs, deal_evenly, deal_onto, deck
from engine.lianliankan.generation.growing import grow
from engine.lianliankan.generation.peeling import peel
from engine.lianliankan.generation.recipe import Recipe, Work
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solver
from engine.work import Progress, silent

MAX_STEPS = 300_000_000
MAX_TRIES = 1_000
"""A job gives up after so many steps of search, or so many attempts and swaps."""
SWAP_DRAWS = 50


class Deal(NamedTuple):
    tiles: Tiles
    plan: MoveArray | None


@dataclass
class Job:
    """The making of one board: its tools, and the work done so far."""

    recipe: Recipe
    solver: Solver
    random: Stream
    progress: Progress = silent
    attempts: int = 0
    swaps: int = 0
    backtracks: int = 0
    steps: int = 0
    first_verdict: str | None = None
    started: float = field(default_factory=time.thread_time)

    @property
    def spent(self) -> float:
        """The share of its budget that the job has used."""
        return min(max(self.steps / MAX_STEPS, (self.attempts + self.swaps) / MAX_TRIES), 1.0)

    @property
    def work(self) -> Work:
        return Work(self.attempts, self.swaps, self.backtracks, time.thread_time() - self.started)

    def each_attempt(self) -> Iterator[None]:
        while self.spent < 1:
            self.carry_on()
            self.attempts += 1
            yield

    def carry_on(self, _share_of_a_part: float = 0.0) -> None:
        """Report progress, which lets the caller cancel."""
        self.progress(self.spent)

    def solved(self, tiles: Tiles, budget: int = QUICK_BUDGET) -> Deal | None:
        """The board with its plan, if the solver soon finds one."""
        verdict = self.solver.decide(tiles, budget, self.carry_on)
        self.steps += self.solver.steps
        self.first_verdict = self.first_verdict or verdict
        return Deal(tiles, moves_played(self.solver.position)) if verdict == "solvable" else None

    def checked(self, deal: Deal) -> Deal:
        """The same deal, once its plan has been played through."""
        if deal.plan is not None:
            lay_out(self.solver.position, deal.tiles)
            if not clears(self.solver.position, deal.plan):
                raise AssertionError("A board was dealt with a solution that doesn't clear it.")
        return deal


def make(job: Job) -> Deal | None:
    deal = _METHODS[job.recipe.method](job)
    return deal and job.checked(deal)


def _random(job: Job) -> Deal:
    job.attempts = 1
    return Deal(deal_evenly(job.recipe, job.random), None)


def _repair(job: Job) -> Deal | None:
    """The article's method 1: swap two tiles of the smallest dead end, and solve again."""
    seen: set[bytes] = set()
    for _ in job.each_attempt():
        tiles: Tiles | None = deal_evenly(job.recipe, job.random)
        while tiles is not None and job.spent < 1:
            if deal := job.solved(tiles):
                return deal
            seen.add(tiles.tobytes())
            if job.solver.play_best_attempt():
                return Deal(tiles, moves_played(job.solver.position))
            tiles = _swap_stuck_tiles(job, tiles, seen)
            job.carry_on()
    return None


def _swap_stuck_tiles(job: Job, tiles: Tiles, seen: set[bytes]) -> Tiles | None:
    stuck, _ = journeys(job.solver.position)
    for _ in range(SWAP_DRAWS):
        one, other = (tuple(stuck[random_below(job.random, len(stuck))]) for _ in range(2))
        swapped = tiles.copy()
        swapped[one], swapped[other] = tiles[other], tiles[one]
        if swapped.tobytes() not in seen:
            job.swaps += 1
            return swapped
    return None


def _grow(job: Job) -> Deal | None:
    """The article's method 2. It lays the pairs as if nothing shifts, and the solver checks."""
    recipe = job.recipe
    for _ in job.each_attempt():
        pairs, backtracks = grow(job.solver.position, recipe.rows, recipe.cols, job.random)
        job.backtracks += backtracks
        if pairs is not None:
            tiles = _with_kinds(job, pairs)
            if deal := job.solved(tiles):
                return deal
            if recipe.rules.shift == "none":  # too hard for the solver, but the way back is known
                return Deal(tiles, np.dstack(np.divmod(pairs[::-1], recipe.cols)).reshape(-1, 4))
    return None


def _retry(job: Job) -> Deal | None:
    """The article's method 3: shuffle until the solver finds a solution."""
    for _ in job.each_attempt():
        if deal := job.solved(deal_evenly(job.recipe, job.random)):
            return deal
    return None


def _peel(job: Job) -> Deal:
    job.attempts = 1
    tiles, _, plan = peeled(job)
    return Deal(tiles, plan)


def peeled(job: Job) -> tuple[Tiles, Pairs, MoveArray]:
    pairs, plan = peel(job.solver.position, np.ones(job.recipe.shape, np.bool_), job.random)
    return _with_kinds(job, pairs), pairs, plan


def _with_kinds(job: Job, pairs: Pairs) -> Tiles:
    return deal_onto(pairs, deck(job.recipe.pairs, job.recipe.kinds), job.recipe.shape, job.random)


_METHODS: dict[str, Callable[[Job], Deal | None]] = {
    "random": _random,
    "repair": _repair,
    "grow": _grow,
    "retry": _retry,
    "peel": _peel,
}
