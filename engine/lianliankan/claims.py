"""What the article says about its methods, beside what we measure.

The article names no size or kinds for its figures. We take the first size that it mentions, 8×12.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.intervals import Estimate, estimate_share
from engine.kernels import branch, stream
from engine.lianliankan.board import Rules, Tiles
from engine.lianliankan.generators import Recipe
from engine.lianliankan.making.growing import PATIENCE
from engine.lianliankan.making.methods import Job, make
from engine.lianliankan.solver import Solver
from engine.lianliankan.survey import quick_survey

CLAIM_COUNT = 9
SHARE = "share"
RANGE_BOARDS = 2000
"""The comparison of ranges keeps every board, so it takes no more than these."""


@dataclass(frozen=True)
class Claim:
    """A claim in our words, and a figure for one setting: a "share", or a mean in its `unit`."""

    quoted: str
    setting: str
    measured: Estimate
    unit: str
    boards: int


def article_claims(boards: int, seed: int) -> Iterator[Claim]:
    """CLAIM_COUNT figures. A claim comes more than once where it takes several to judge it."""
    yield _light_shuffle(boards, seed)
    yield from _even_shuffles(boards, seed)
    yield _four_failures(boards, seed)
    yield from _backtracks(boards, seed)
    yield from _range_of_boards(min(boards, RANGE_BOARDS), seed)


def _light_shuffle(boards: int, seed: int) -> Claim:
    found = quick_survey(Recipe(8, 12, 24, "random"), boards, seed, swaps=24)
    setting = "Solvable, at 8×12 with 24 kinds, after 24 swaps of pairs laid side by side"
    quoted = "Almost 100% of lightly shuffled boards are solvable"
    return Claim(quoted, setting, found.share("solvable"), SHARE, boards)


def _even_shuffles(boards: int, seed: int) -> Iterator[Claim]:
    for kinds, outside in (24, True), (32, True), (24, False):
        found = quick_survey(Recipe(8, 12, kinds, "random", Rules(outside)), boards, seed)
        setting = (
            f"Solvable, at 8×12 with {kinds} kinds{'' if outside else ' and no outside links'}"
        )
        quoted = "40% of well mixed boards are solvable"
        yield Claim(quoted, setting, found.share("solvable"), SHARE, boards)


def _four_failures(boards: int, seed: int) -> Claim:
    found = quick_survey(Recipe(8, 12, 24, "retry", Rules(outside=False)), boards, seed)
    setting = "Boards that took four failures or more, at 8×12 with 24 kinds and no outside links"
    quoted = "At that rate, method 3 (retry) never failed four times in a row"
    return Claim(quoted, setting, estimate_share(found.attempts.above(4), boards), SHARE, boards)


def _backtracks(boards: int, seed: int) -> Iterator[Claim]:
    backtracks = quick_survey(Recipe(8, 12, 24, "grow"), boards, seed).backtracks
    quoted = "Method 2 (grow) backtracks two or three times on average, at a guess"
    setting = f"The mean at 8×12, with a fresh start after every {PATIENCE}"
    yield Claim(quoted, setting, backtracks.mean, "backtracks", boards)
    few = estimate_share(boards - backtracks.above(3), boards)
    yield Claim(quoted, "Boards that took three backtracks or fewer, at 8×12", few, SHARE, boards)


def _range_of_boards(boards: int, seed: int) -> Iterator[Claim]:
    """How often a board was already among the first half: the narrower the range, the oftener."""
    for method in "grow", "retry":
        recipe, root = Recipe(4, 4, 8, method), stream(seed)
        solver = Solver(recipe.rules)
        deals = (make(Job(recipe, solver, branch(root, number))) for number in range(2 * boards))
        patterns = [_pattern(deal.tiles) for deal in deals if deal]
        known, later = set(patterns[:boards]), patterns[boards:]
        repeats = estimate_share(sum(pattern in known for pattern in later), len(later))
        quoted = "Method 2 (grow) reaches fewer different boards than the others"
        setting = f"4×4 boards with 8 kinds from {method} that repeat one of {boards:,} before them"
        yield Claim(quoted, setting, repeats, SHARE, len(later))


def _pattern(tiles: Tiles) -> bytes:
    """Which cells hold copies of each other, whatever their kinds are called."""
    return np.packbits(tiles.reshape(-1, 1) == tiles.reshape(1, -1)).tobytes()
