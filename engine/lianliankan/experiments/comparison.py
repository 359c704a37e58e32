"""Every method surveyed on the same settings."""

import time
from collections.abc import Iterator
from dataclasses import replace

from engine.lianliankan.experiments.survey import survey
from engine.lianliankan.experiments.survey_totals import Survey
from engine.lianliankan.generation.methods import METHODS
from engine.lianliankan.generation.recipe import Recipe
from engine.work import Progress, silent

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
