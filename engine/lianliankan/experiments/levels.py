"""Surveying the levels of a game that shuffles, and finding a cure for each that deals badly.

A level is *bad* if more than 1 of its shuffles in 20 is proved unsolvable. Its *cure* is the least
change after which a survey's whole interval lies under that share.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from threading import Event
from typing import NamedTuple

from engine.inputs import MAX_SEED, InputError
from engine.intervals import Estimate, estimate_share
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.experiments.survey import Survey, check_survey, survey, verdicts_of
from engine.lianliankan.generation.generate import Recipe, generate
from engine.work import CORES, Progress, map_in_order, part_of, silent

WORST_SHARE = 1 / 20
CURE_BOARDS = 200
"""A cure is checked on so many boards. Of these, three may fail."""
METHOD_BOARDS = 80
"""A method should never fail, and so many boards without a failure show that well enough."""
RESHUFFLED_SHARE = 1 / 4
"""Reshuffling is the method to name if so many shuffles can be cleared. Else it is peeling."""
PAR_BOARDS = 4


class Cure(NamedTuple):
    """A changed recipe, and the share of so many of its `boards` that were proved solvable."""

    recipe: Recipe
    solvable: Estimate
    boards: int


@dataclass(frozen=True)
class LevelSurvey:
    """A level's plain shuffles, their mean par, and its cure if it is bad and has one.

    Its `number` and its time limit are those of its table.
    """

    shuffles: Survey
    par_seconds: float
    cure: Cure | None = None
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
    levels, trials = dict[Recipe, LevelSurvey](), _Trials(seed, workers)
    for index, recipe in enumerate(recipes):
        share = part_of(progress, index, len(recipes))
        try:
            if recipe not in levels:
                *_, shuffles = survey(recipe, count, seed, workers=workers, progress=share)
                level = LevelSurvey(shuffles, _mean_par(recipe, seed))
                cure = trials.cure_for(shuffles, share) if level.is_bad else None
                levels[recipe] = replace(level, cure=cure)
        except InputError as error:
            raise InputError(f"Level {index + 1}: {error}") from None
        yield levels[recipe]


def _mean_par(recipe: Recipe, seed: int) -> float:
    boards = (generate(recipe, (seed + at) % (MAX_SEED + 1)).board for at in range(PAR_BOARDS))
    return round(fmean(par_seconds(board, recipe.rules) for board in boards), 1)


class _Trials:
    """The changed recipes that were tried. Levels of one size mostly try the same ones."""

    def __init__(self, seed: int, workers: int) -> None:
        self._seed, self._workers = seed, workers
        self._tried: dict[Recipe, Cure | None] = {}

    def cure_for(self, shuffles: Survey, progress: Progress) -> Cure | None:
        """The most kinds that will do, down to half as many. Else a method that will."""
        recipe, is_found = shuffles.recipe, Event()

        def carry_on(_: float) -> None:
            if is_found.is_set():
                raise CancelledError

        fewer = range(recipe.kinds - 1, max((recipe.kinds - 1) // 2, 1), -1)
        changes = [replace(recipe, kinds=kinds) for kinds in fewer]
        can_reshuffle = shuffles.solvable >= RESHUFFLED_SHARE * shuffles.boards
        changes += [replace(recipe, method=name) for name in ["retry"] * can_reshuffle + ["peel"]]
        try:
            for cure in map_in_order(
                lambda each: self._try(each, carry_on), changes, self._workers
            ):
                progress(1.0)
                if cure:
                    return cure
        finally:
            is_found.set()
        return None

    def _try(self, recipe: Recipe, progress: Progress) -> Cure | None:
        """The recipe as a cure. Most fail, and are dropped after a few boards."""
        if recipe not in self._tried:
            boards, failures = CURE_BOARDS if recipe.method == "random" else METHOD_BOARDS, 0
            for verdict in islice(verdicts_of(recipe, self._seed, progress), boards):
                failures += verdict != "solvable"
                if estimate_share(failures, boards).high > WORST_SHARE:
                    return self._tried.setdefault(recipe, None)
            self._tried[recipe] = Cure(recipe, estimate_share(boards - failures, boards), boards)
        return self._tried[recipe]
