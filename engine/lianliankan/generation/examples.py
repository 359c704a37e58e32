"""Boards on which a method has work to do. Most shuffles of the usual size need none."""

from dataclasses import replace
from itertools import count

from engine.lianliankan.generation.generate import generate
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.recipe import Level, Recipe
from engine.lianliankan.solver.decide import Verdict, solve

EXAMPLE = Recipe(6, 8, 18)
"""Small enough to follow, and with so many kinds that most shuffles can't be cleared."""
SETBACKS = range(2, 5)
"""Enough to show the idea, and few enough to show them all."""


def example_of(method: str) -> tuple[Recipe, int]:
    """A recipe, and the first seed with which the method shows what it does about bad luck."""
    recipe = replace(EXAMPLE, method=method)
    for seed in count(1):
        level = generate(recipe, seed)
        is_clear = METHOD_TABLE[method].setback is None or _setbacks(level) in SETBACKS
        if is_clear and had_work(level, solve(level.board).verdict):
            break
    return recipe, seed


def had_work(level: Level, verdict: Verdict) -> bool:
    """False if luck did the method's job. One that has no setbacks does the same work each time."""
    method = METHOD_TABLE[level.method]
    if not method.guarantees:
        return verdict != Verdict.SOLVABLE
    return method.setback is None or _setbacks(level) > 0


def _setbacks(level: Level) -> int:
    return level.work.attempts - 1 + level.work.swaps + level.work.backtracks
