"""Surveying the levels of a game that shuffles, and finding a cure for each that deals badly.

A level is *bad* if more than 1 of its shuffles in 20 is proved unsolvable. Its *cure* is the least
change after which a survey's whole interval lies under that share.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

from engine.inputs import MAX_SEED, InputError
from engine.intervals import Estimate, estimate_share
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.experiments.survey import Survey, check_survey, survey
from engine.lianliankan.generation.generate import Recipe, generate
from engine.work import CORES, Progress, part_of, silent

WORST_SHARE = 1 / 20
CURE_BOARDS = 200
"""A cure is checked on so many boards. Of these, three may fail."""
METHOD_BOARDS = 80
"""A method should never fail, and so many boards without a failure show that well enough."""
RESHUFFLED_SHARE = 1 / 4
"""Reshuffling is the method to name if so many shuffles can be cleared. Else it is peeling."""
PAR_BOARDS = 4


@dataclass(frozen=True)
class LevelSurvey:
    """A level's plain shuffles, their mean par, and a survey of its cure, if it has one.

    Its `number` and its time limit are those of its table.
    """

    shuffles: Survey
    par_seconds: float
    cure: Survey | None = None
    number: int = 0
    time_limit_seconds: float | None = None

    @property
    def stuck(self) -> Estimate:
        """The share of careless plays that get stuck."""
        clears = self.shuffles.random_clear
        return Estimate(1 - clears.value, 1 - clears.high, 1 - clears.low)

    @property
    def is_bad(self) -> bool:
        return self.shuffles.unsolvable > WORST_SHARE * self.shuffles.boards

    @property
    def is_undecided(self) -> bool:
        """Whether it would be bad if the boards that the solver left open were unsolvable."""
        failures = self.shuffles.boards - self.shuffles.solvable
        return not self.is_bad and failures > WORST_SHARE * self.shuffles.boards


def survey_levels(
    recipes: Sequence[Recipe],
    count: int,
    seed: int,
    *,
    workers: int = CORES,
    progress: Progress = silent,
) -> Iterator[LevelSurvey]:
    """Each level in turn, with the figures that `survey` gives for its recipe and this seed."""
    check_survey(count, seed, workers)

    @cache  # levels of one size mostly try the same changes
    def cured(change: Recipe) -> Survey | None:
        return _as_a_cure(change, seed, workers, lambda _: share(1.0))

    @cache
    def surveyed(recipe: Recipe) -> LevelSurvey:
        *_, shuffles = survey(recipe, count, seed, workers=workers, progress=share)
        level = LevelSurvey(shuffles, _mean_par(recipe, seed))
        cures = map(cured, _changes(shuffles) if level.is_bad else ())
        return replace(level, cure=next(filter(None, cures), None))

    for index, recipe in enumerate(recipes):
        share = part_of(progress, index, len(recipes))
        try:
            yield surveyed(recipe)
        except InputError as error:
            raise InputError(f"Level {index + 1}: {error}") from None


def _mean_par(recipe: Recipe, seed: int) -> float:
    boards = (generate(recipe, (seed + at) % (MAX_SEED + 1)).board for at in range(PAR_BOARDS))
    return round(fmean(par_seconds(board, recipe.rules) for board in boards), 1)


def _changes(shuffles: Survey) -> list[Recipe]:
    """The least first: fewer kinds, down to half as many, and then other methods."""
    recipe = shuffles.recipe
    fewer = range(recipe.kinds - 1, max((recipe.kinds - 1) // 2, 1), -1)
    methods = ["retry"] * (shuffles.solvable >= RESHUFFLED_SHARE * shuffles.boards) + ["peel"]
    changes = [replace(recipe, kinds=kinds) for kinds in fewer]
    return changes + [replace(recipe, method=method) for method in methods]


def _as_a_cure(recipe: Recipe, seed: int, workers: int, progress: Progress) -> Survey | None:
    """Its survey, unless too many boards fail. Most changes are dropped after a few."""
    boards = CURE_BOARDS if recipe.method == "random" else METHOD_BOARDS
    for found in survey(recipe, boards, seed, workers=workers, progress=progress):
        if estimate_share(found.boards - found.solvable, boards).high > WORST_SHARE:
            return None
    return found
