"""Boards with their difficulty, and the search for a board in a chosen band of risk.

The search is an up-and-down *staircase*: deal a board and measure it. If it is too easy, mix the
next one more. If it is too hard or has no solution, mix it less. So the search settles where boards
of the band are common. Most boards are dismissed after a few plays.

A thin shape is nearly all edge, so that even its most mixed deals are safe. There the search goes
on by *hill climbing*: swap two tiles, and keep the swap if it brings the board nearer to the band.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from engine.inputs import InputError, check_seed
from engine.intervals import Estimate, estimate_share
from engine.jit.random import stream
from engine.lianliankan.board import STANDARD_RULES, Board, Rules, Tiles
from engine.lianliankan.core.position import lay_out
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import (
    BANDS,
    Band,
    Difficulty,
    count_openings,
    measure_risk,
    wins_in,
)
from engine.lianliankan.generation.dealing import deck, separate, swap_at_random
from engine.lianliankan.generation.generate import (
    RECTANGLE,
    Level,
    Recipe,
    generate_with_history,
    level_of,
    start_job,
    warm_up,
)
from engine.lianliankan.generation.job import Deal, Events, Job, Measured
from engine.lianliankan.generation.shapes import Shape
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solver
from engine.work import Progress, part_of, silent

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


KIND_CHANGES = 3
"""How often a search that misses its band may start again with other kinds."""
CLIMBS = 2
"""From how many of its nearest boards it then tries swaps."""
MORE_KINDS, FEWER_KINDS = 1.5, 0.7
"""More kinds make a board harder, and leave fewer copies side by side."""
RISKY_BANDS = "hard", "expert"
MAX_RISKY_TILES = 1_600
"""The most tiles in those bands under gravity. They take dozens of deals, each played often."""

_distance = attrgetter("distance")


@dataclass(frozen=True)
class GradedLevel:
    """A board with its measured difficulty.

    Attributes:
        level: The board, its rules and its solution.
        difficulty: Its risk and par.
        reached: False if a band was asked for, and this is only the nearest board found.
        time_limit_seconds: The limit that its plan gives, if any.
    """

    level: Level
    difficulty: Difficulty
    reached: bool = True
    time_limit_seconds: float | None = None


def generate_graded(
    rows: int,
    cols: int,
    band: str,
    seed: int,
    *,
    kinds: int | None = None,
    rules: Rules = STANDARD_RULES,
    layout: str | Shape = RECTANGLE,
    stones: int = 0,
    progress: Progress = silent,
) -> GradedLevel:
    """Make a solvable board with a chosen risk of getting stuck.

    Args:
        rows: The height of the board, up to 60.
        cols: Its width, up to 60.
        band: "easy", "medium", "hard" or "expert".
        seed: The same settings and seed give the same board on every machine.
        kinds: How many different tiles it has. By default the search may change the number.
        rules: The rules under which the board is to be cleared.
        layout: The name of a built-in shape, or a `Shape` of this size.
        stones: So many of the layout's cells get a stone.
        progress: Is told the share of the work that is done.

    Returns:
        A board in the band. If none was found it is the nearest, and `reached` is False.

    Raises:
        WalledInError: If the shape's own stones leave no way to clear it.
        InputError: If a value is out of range, or a hard or expert board with gravity has over
            1,600 tiles.

    Example:
        >>> generate_graded(9, 12, "hard", seed=1, layout="ring").difficulty.band
        'hard'
    """
    check_band(band, *BANDS)
    recipe = Recipe(rows, cols, kinds, rules=rules, layout=layout, stones=stones)
    return make_level(recipe, band, seed, progress)


def make_level(
    recipe: Recipe,
    band: str | None,
    seed: int,
    progress: Progress = silent,
    history: Events | None = None,
) -> GradedLevel:
    """A board in a band or, with none, one by the recipe's method."""
    progress(0.0)
    dealing, measuring = part_of(progress, 0, 2), part_of(progress, 1, 2)
    if band is None:
        return grade(generate_with_history(recipe, seed, dealing, history), progress=measuring)
    check_band(band, *BANDS)
    check_size_for_band(recipe, band)
    level, risk = _level_in_band(recipe, BANDS[band], seed, dealing, history)
    graded = grade(level, risk, progress=measuring)
    return replace(graded, reached=graded.difficulty.band == band)


def grade(
    level: Level, risk: Difficulty | None = None, *, progress: Progress = silent
) -> GradedLevel:
    """The level with its par, and with its risk, which is measured unless it is given."""
    risk = risk or measure_risk(level.board, level.rules, level.seed, progress=progress)
    return GradedLevel(level, replace(risk, par_seconds=par_seconds(level.board, level.rules)))


def check_band(band: str, *names: str) -> None:
    if band not in names:
        raise InputError(f"The difficulty must be one of {', '.join(names)}, not {band!r}.")


def check_size_for_band(recipe: Recipe, band: str) -> None:
    if band in RISKY_BANDS and recipe.rules.shift != "none" and 2 * recipe.pairs > MAX_RISKY_TILES:
        raise InputError(
            "With gravity, a board of high or extreme risk (hard or expert) has at most"
            f" {MAX_RISKY_TILES:,} tiles, not {2 * recipe.pairs:,}."
            " Make it smaller, or choose less risk."
        )


def _level_in_band(
    recipe: Recipe, band: Band, seed: int, progress: Progress, history: Events | None
) -> tuple[Level, Difficulty | None]:
    check_seed(seed)
    warm_up("retry", recipe.rules)
    whole = start_job(recipe, Solver(recipe.rules), stream(seed), history=history)
    # A full rectangle doesn't climb, because people's links rest on the boards that its seeds give.
    climbs = CLIMBS if 2 * recipe.pairs < recipe.rows * recipe.cols else 0
    kinds, rounds = recipe.kinds, 1 + (KIND_CHANGES if recipe.asked_kinds is None else 0)
    candidates: list[Candidate] = []

    def run(search: Callable[[Job], Candidate], part: int) -> Candidate:
        """One part of the search, with a budget of its own."""
        share = part_of(progress, part, rounds + climbs)
        job = replace(whole, deck=deck(recipe.pairs, kinds), progress=share, attempts=0)
        candidates.append(search(job))
        whole.attempts += job.attempts
        return candidates[-1]

    for part in range(rounds):
        found = run(partial(search_band, band=band, seed=seed), part)
        factor = MORE_KINDS if found.miss >= 0 else FEWER_KINDS
        tried, kinds = kinds, min(max(round(kinds * factor), 1), recipe.pairs)
        if found.in_band or kinds == tried:
            break
    for part, start in enumerate(sorted(candidates, key=_distance)[:climbs], rounds):
        if not candidates[-1].in_band:
            run(partial(climb_to_band, start=start, band=band, seed=seed), part)
    nearest = min(candidates, key=_distance)
    return level_of(whole.replayed(nearest.deal), whole, "graded", seed), nearest.risk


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
