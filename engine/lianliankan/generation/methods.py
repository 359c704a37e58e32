"""The methods of making a board. Each is a function of a `Job`, and an entry in the table below."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from engine.jit.random import random_below
from engine.lianliankan.board import Tiles
from engine.lianliankan.core.position import journeys, moves_played
from engine.lianliankan.generation.dealing import Pairs
from engine.lianliankan.generation.growing import grow
from engine.lianliankan.generation.job import Deal, Job, Painted, Shuffled, Swapped

SWAP_DRAWS = 50
"""After so many swaps that all lead back to a board already tried, `repair` shuffles afresh."""


class Method(NamedTuple):
    """A way to make a board."""

    deal: Callable[[Job], Deal | None]
    """Gives None if it gives up."""
    title: str
    """Its name in a player's words."""
    summary: str
    setback: Literal["attempts", "swaps", "backtracks"] | None = None
    """What it counts when a try fails."""
    in_article: int | None = None
    """Its number in the article "The Core algorithms of connected video games"."""
    guarantees: bool = True
    """Whether each board that it delivers can be cleared."""


def make(job: Job, method: str) -> Deal | None:
    deal = METHOD_TABLE[method].deal(job)
    return deal and job.replayed(deal)


def _random(job: Job) -> Deal:
    job.attempts = 1
    return Deal(_shuffle(job))


def _repair(job: Job) -> Deal | None:
    seen: set[bytes] = set()
    for _ in job.each_attempt():
        tiles: Tiles | None = _shuffle(job)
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
            job.note(Swapped(swapped, one, other))
            return swapped
    return None


def _grow(job: Job) -> Deal | None:
    """It lays the pairs as if nothing shifts, and the solver checks."""
    for _ in job.each_attempt():
        growth = grow(job.solver.position, job.blank, job.random)
        job.backtracks += growth.backtracks
        job.note(growth)
        if growth.pairs is not None:
            tiles = _paint(job, growth.pairs)
            if deal := job.solved(tiles):
                return deal
            if job.rules.shift == "none":  # too hard for the solver, but the way back is known
                rows_and_cols = np.divmod(growth.pairs[::-1], tiles.shape[1])
                return Deal(tiles, np.dstack(rows_and_cols).reshape(-1, 4))
    return None


def _retry(job: Job) -> Deal | None:
    for _ in job.each_attempt():
        if deal := job.solved(_shuffle(job)):
            return deal
    return None


def _peel(job: Job) -> Deal:
    job.attempts = 1
    peeled = job.peeled()
    job.note(peeled)
    return Deal(_paint(job, peeled.pairs), peeled.solution)


def _shuffle(job: Job) -> Tiles:
    tiles = job.shuffled()
    job.note(Shuffled(tiles))
    return tiles


def _paint(job: Job, pairs: Pairs) -> Tiles:
    tiles = job.painted(pairs)
    job.note(Painted(tiles, pairs))
    return tiles


METHOD_TABLE = {
    "random": Method(
        _random,
        "Plain shuffle",
        "Shuffle once, and don't check the board.",
        guarantees=False,
    ),
    "repair": Method(
        _repair,
        "Swap stuck tiles",
        "Shuffle, play to a dead end, swap two stuck tiles, and try again.",
        "swaps",
        in_article=1,
    ),
    "grow": Method(
        _grow,
        "Grow from the centre",
        "Lay pairs that link, and take some back when none fits.",
        "backtracks",
        in_article=2,
    ),
    "retry": Method(
        _retry,
        "Reshuffle until solvable",
        "Shuffle until the solver finds a way to clear the board.",
        "attempts",
        in_article=3,
    ),
    "peel": Method(
        _peel,
        "Play it backwards",
        "Clear a board of blank tiles, then give each pair that went together one picture.",
    ),
}
METHODS = tuple(METHOD_TABLE)
