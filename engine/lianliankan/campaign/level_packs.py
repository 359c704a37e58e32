"""Packs of different boards that share one recipe."""

from collections.abc import Iterator
from dataclasses import replace

from engine.inputs import MAX_SEED, InputError, check_range, check_seed
from engine.jit.random import random_below, stream
from engine.lianliankan.board import Board
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.generation.generate import Recipe
from engine.lianliankan.generation.grading import (
    GradedLevel,
    check_band,
    check_size_for_band,
    make_level,
)
from engine.lianliankan.solver.decide import solve
from engine.work import Progress, part_of, silent

MAX_LEVELS = 100_000
RISING = "rising"
REPEATS = 100
"""After so many boards in a row that it has already, a pack gives up."""


def level_pack(
    recipe: Recipe, count: int, seed: int, *, band: str | None = None, progress: Progress = silent
) -> list[GradedLevel]:
    """Different boards of one recipe, the least risky first.

    Args:
        recipe: The size, kinds, rules and method.
        count: How many levels, up to 100,000.
        seed: The seed of the pack. Each level has a seed of its own, which makes it again.
        band: A band of risk for all the levels, or "rising" for all four in turn. With None,
            the boards come from the recipe's method.
        progress: Told the share of the work that is done.

    Returns:
        The levels. Only the `random` method can deal one that can't be cleared. Such a level has
        no solution and no band, and `difficulty.verdict` says why.

    Raises:
        InputError: If an argument is out of range, or the recipe allows too few boards.
        GaveUpError: If the recipe's method finds no solvable board.

    Example:
        >>> [graded.difficulty.band for graded in level_pack(Recipe(6, 10), 2, 1, band="rising")]
        ['easy', 'expert']
    """
    check_range("The number of levels", count, 1, MAX_LEVELS)
    check_seed(seed)
    if band is not None:
        check_band(band, *BANDS, RISING)
        check_size_for_band(recipe, _rising_band(count - 1, count) if band == RISING else band)
    seeds = _seeds_from(seed)
    levels: dict[Board, GradedLevel] = {}
    for index in range(count):
        wanted = _rising_band(index, count) if band == RISING else band
        for _ in range(REPEATS):
            graded = make_level(recipe, wanted, next(seeds), part_of(progress, index, count))
            if levels.setdefault(graded.level.board, graded) is graded:
                break
        else:
            raise InputError(
                f"These settings give too few different boards: {index:,} were found."
                " Ask for fewer levels, or use a larger board or more kinds."
            )
    ordered = sorted(levels.values(), key=_hardness)
    return [decided(graded, lambda _: progress(1.0)) for graded in ordered]


def decided(graded: GradedLevel, progress: Progress = silent) -> GradedLevel:
    """The level with the solver's verdict, and with a solution if there is one."""
    level, difficulty = graded.level, graded.difficulty
    if level.solution is not None or difficulty.verdict is not None:
        return graded
    solution = solve(level.board, level.rules, progress=progress)
    if solution.verdict == "solvable":
        level = replace(level, solution=solution.moves)
    return replace(graded, level=level, difficulty=replace(difficulty, verdict=solution.verdict))


def _seeds_from(seed: int) -> Iterator[int]:
    random = stream(seed, MAX_LEVELS)
    while True:
        yield seed
        seed = random_below(random, MAX_SEED + 1)


def _rising_band(index: int, count: int) -> str:
    """The bands in equal parts, or for two or three levels spread from the first to the last."""
    names = list(BANDS)
    if 1 < count < len(names):
        return names[index * (len(names) - 1) // (count - 1)]
    return names[index * len(names) // count]


def _hardness(graded: GradedLevel) -> tuple[float, int]:
    return -graded.difficulty.random_clear.value, -graded.difficulty.opening_moves
