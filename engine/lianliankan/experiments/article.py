"""Measuring the article's methods: how they compare, how often a game must rearrange its tiles,
whether the article's claims hold, and where shuffles stop being solvable.

The article names no size or kinds for its figures. We take the first size that it mentions, 8×12.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from engine.inputs import InputError, check_range, check_seed
from engine.intervals import Estimate, estimate_share
from engine.jit.random import Stream, branch, stream
from engine.lianliankan.board import Rules, Tiles
from engine.lianliankan.core.position import Position, lay_out, tiles_now
from engine.lianliankan.difficulty.risk import play_randomly
from engine.lianliankan.experiments.survey import MAX_BOARDS, Survey, Tally, quick_survey, survey
from engine.lianliankan.generation.dealing import shuffled
from engine.lianliankan.generation.generate import Recipe, peel_again, start_job
from engine.lianliankan.generation.growing import PATIENCE
from engine.lianliankan.generation.methods import METHODS, make
from engine.lianliankan.solver.decide import Solver
from engine.work import CORES, Progress, part_of, silent

TRIAL = 5
"""A method that gives up on all of its first so many boards is asked for no more.

Giving up takes its whole budget, which is seconds for each large board.
"""


def compare_methods(
    recipe: Recipe, boards: int, seed: int, progress: Progress = silent
) -> Iterator[list[Survey]]:
    """Running totals of each method that has made a board so far, in the order of `METHODS`.

    The methods take turns by the time that they have had, so a slow one holds up no other.
    """
    found = {method: Survey(replace(recipe, method=method)) for method in METHODS}
    seconds = dict.fromkeys(METHODS, 0.0)

    def report(_: float) -> None:
        """The work ends with the method that is furthest behind."""
        progress(min(found[method].boards for method in seconds) / boards)

    running = {method: _totals(each.recipe, boards, seed, report) for method, each in found.items()}
    while seconds:
        method, started = min(seconds, key=seconds.__getitem__), time.thread_time()
        if total := next(running[method], None):
            found[method] = total
            seconds[method] += time.thread_time() - started
            yield [each for each in found.values() if each.boards]
        else:
            del seconds[method]


def _totals(recipe: Recipe, boards: int, seed: int, progress: Progress) -> Iterator[Survey]:
    for trial in survey(recipe, min(boards, TRIAL), seed, workers=1, progress=progress):
        yield trial
    if trial.gave_up < TRIAL:
        whole = survey(recipe, boards, seed, workers=1, progress=progress)
        yield from (total for total in whole if total.boards > TRIAL)


PAIRS_A_BATCH = 2_000
"""A running total comes after games with about so many pairs in all."""


@dataclass(frozen=True)
class Rearrangements:
    """How often random play was stuck in a game, with two ways of going on.

    `ours` rearranges the tiles so that the rest can be cleared. The `article` shuffles them until
    one pair can go.
    """

    ours: Tally
    article: Tally

    @property
    def games(self) -> int:
        return self.ours.total


def rearrangements_needed(recipe: Recipe, games: int, seed: int) -> Iterator[Rearrangements]:
    """Running totals over games on even shuffles. Both ways go on from the same first dead end."""
    check_range("The number of games", games, 1, MAX_BOARDS)
    check_seed(seed)
    if recipe.stones or recipe.outline.stone_count:
        raise InputError("Stones can wall in the last tiles, and then no shuffle frees them.")
    solver, root = Solver(recipe.rules), stream(seed)
    position = solver.position
    total, batch = Rearrangements(Tally(), Tally()), max(PAIRS_A_BATCH // recipe.pairs, 1)
    for first in range(0, games, batch):
        ours, article = [], []
        for game in range(first, min(first + batch, games)):
            random = branch(root, game)
            stuck = _dead_end(position, start_job(recipe, solver, random).shuffled(), random)
            ours.append(_rearrangements_our_way(position, stuck, random))
            article.append(_rearrangements_by_shuffling(position, stuck, random))
        total = Rearrangements(total.ours + Tally.of(ours), total.article + Tally.of(article))
        yield total


def _dead_end(position: Position, tiles: Tiles, random: Stream) -> Tiles:
    lay_out(position, tiles)
    play_randomly(position, random)
    return tiles_now(position, tiles)


def _rearrangements_our_way(position: Position, tiles: Tiles, random: Stream) -> int:
    count = 0
    while tiles.any():
        tiles = _dead_end(position, peel_again(position, tiles, random).tiles, random)
        count += 1
    return count


def _rearrangements_by_shuffling(position: Position, tiles: Tiles, random: Stream) -> int:
    """A shuffle that leaves no move is made again, and doesn't count."""
    count = 0
    while tiles.any():
        mixed = tiles.copy()
        mixed[tiles > 0] = shuffled(tiles[tiles > 0], random)
        tiles = _dead_end(position, mixed, random)
        count += int(position.left < position.count)
    return count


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
        share = part_of(progress, done, CLAIM_COUNT)
        return quick_survey(recipe, boards, seed, workers, share, swaps)

    of_range = _range_of_boards(boards, seed, lambda _: progress(done / CLAIM_COUNT))
    for claim in chain(_shuffles(look), _setbacks(look), of_range):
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
        setting = f"Solvable, at 8×12 with {kinds} kinds" + " and no outside links" * (not outside)
        yield Claim(quoted, setting, found.share("solvable"), SHARE, found.boards)


def _setbacks(look: Look) -> Iterator[Claim]:
    attempts = look(Recipe(8, 12, 24, "retry", Rules(outside=False)), None).attempts
    quoted = "At that rate, method 3 never failed four times in a row"
    setting = "Boards that took four failures or more, at 8×12 with 24 kinds and no outside links"
    unlucky = estimate_share(attempts.above(4), attempts.total)
    yield Claim(quoted, setting, unlucky, SHARE, attempts.total)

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
    root, solver, boards = stream(seed), Solver(Rules()), min(boards, RANGE_BOARDS)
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


# Where shuffles stop being solvable: by size and kinds (the *map*), and by mixing (the *curve*)

MAP_SIZES = ((6, 6), (6, 10), (8, 12), (9, 16), (10, 18), (12, 24), (16, 24))
MAP_KINDS = (12, 18, 24, 36, 48, 72, 96)
USUAL_BOOST = 10
"""The cells with four tiles of each kind get so many times the boards of the others."""
CURVE = (0, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1, 3 / 2, 2, 4)
"""The points of the shuffle curve, in swaps for each tile."""


def map_recipes(rules: Rules) -> list[Recipe]:
    """The cells of the map: each size with each number of kinds for which it has room."""
    return [
        Recipe(rows, cols, count, "random", rules)
        for rows, cols in MAP_SIZES
        for count in MAP_KINDS
        if count <= rows * cols // 2
    ]


def solvability_map(
    boards: int, seed: int, rules: Rules, *, workers: int = CORES, progress: Progress = silent
) -> Iterator[Survey]:
    """A survey of even shuffles for each cell. Boards that take the solver long stay unknown.

    The usual cells show the cliff, so they get a full survey of `USUAL_BOOST` times the boards.
    """
    recipes = map_recipes(rules)
    for index, recipe in enumerate(recipes):
        share = part_of(progress, index, len(recipes))
        if is_usual(recipe):
            running = survey(recipe, USUAL_BOOST * boards, seed, workers=workers, progress=share)
            yield deque(running, maxlen=1).pop()
        else:
            yield quick_survey(recipe, boards, seed, workers, share)


def is_usual(recipe: Recipe) -> bool:
    """Whether it has four tiles of each kind, and no shift."""
    return recipe.pairs == 2 * recipe.kinds and recipe.rules.shift == "none"


def curve_swaps(recipe: Recipe) -> list[int]:
    return sorted({round(share * 2 * recipe.pairs) for share in CURVE})


def shuffle_curve(
    recipe: Recipe, boards: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Iterator[tuple[int, Survey]]:
    """A survey for each number of random swaps made in a board whose pairs lay side by side."""
    points, unchecked = curve_swaps(recipe), replace(recipe, method="random")
    for index, swaps in enumerate(points):
        part = part_of(progress, index, len(points))
        yield swaps, quick_survey(unchecked, boards, seed, workers, part, swaps)
