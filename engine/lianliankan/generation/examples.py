"""A board on which every method has work to do. Most shuffles of the usual size need none."""

from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.recipe import Level, Recipe
from engine.lianliankan.solver.decide import Verdict

EXAMPLE = Recipe(8, 12)
EXAMPLE_SEED = 9083
"""With it each method has from two to four setbacks: enough to see the idea, and few to watch."""


def had_work(level: Level, verdict: Verdict) -> bool:
    """Whether there is something to watch: False if the method's first try happened to succeed."""
    method, work = METHOD_TABLE[level.method], level.work
    if not method.guarantees:
        return verdict != Verdict.SOLVABLE
    return method.setback is None or work.attempts - 1 + work.swaps + work.backtracks > 0
