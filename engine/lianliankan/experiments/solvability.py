"""Where shuffles stop being solvable: by size and kinds (the *map*), and by mixing (the *curve*).

Each gives its surveys as they come.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from engine.lianliankan.board import Rules
from engine.lianliankan.experiments.survey import Survey, quick_survey, survey
from engine.lianliankan.generation.generate import Recipe
from engine.work import CORES, Progress, part_of, silent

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
            yield deque(running, maxlen=1)[0]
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
