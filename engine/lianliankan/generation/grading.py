"""Boards with their difficulty, and boards of a chosen difficulty."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

from engine.inputs import InputError, check_seed
from engine.jit.random import stream
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import BANDS, Band, Difficulty, measure_risk
from engine.lianliankan.generation.band_search import Candidate, climb_to_band, search_band
from engine.lianliankan.generation.dealing import deck
from engine.lianliankan.generation.generate import (
    RECTANGLE,
    Level,
    Recipe,
    generate_with_history,
    level_of,
    start_job,
    warm_up,
)
from engine.lianliankan.generation.job import History, Job
from engine.lianliankan.generation.shapes import Shape
from engine.lianliankan.solver.decide import Solver
from engine.work import Progress, part_of, silent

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
    """

    level: Level
    difficulty: Difficulty
    reached: bool = True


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
    history: History | None = None,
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
    recipe: Recipe, band: Band, seed: int, progress: Progress, history: History | None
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
