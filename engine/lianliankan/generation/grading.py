"""Boards of a chosen difficulty."""

from dataclasses import dataclass, replace

from engine.inputs import InputError, check_seed
from engine.jit.random import stream
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.difficulty.risk import BANDS, Difficulty, measure_difficulty
from engine.lianliankan.generation.climbing import climb
from engine.lianliankan.generation.generate import Level, Recipe, generate, level_of, warm_up
from engine.lianliankan.generation.methods import Job
from engine.lianliankan.solver.decide import Solver
from engine.work import Progress, part_of, silent

KIND_CHANGES = 3
"""How often a search that misses its band may start again with other kinds."""


@dataclass(frozen=True)
class GradedLevel:
    """`reached` is False if a band was asked for, and this is only the nearest board found."""

    level: Level
    difficulty: Difficulty
    reached: bool = True


def grade(level: Level, *, progress: Progress = silent) -> GradedLevel:
    difficulty = measure_difficulty(level.board, level.rules, level.seed, progress=progress)
    return GradedLevel(level, difficulty)


def generate_graded(
    rows: int,
    cols: int,
    band: str,
    seed: int,
    *,
    kinds: int | None = None,
    rules: Rules = STANDARD_RULES,
    progress: Progress = silent,
) -> GradedLevel:
    """A solvable board in the band, or the nearest. Without `kinds`, it may choose other kinds."""
    check_seed(seed)
    check_band(band, *BANDS)
    recipe, solver, finds = Recipe(rows, cols, kinds, rules=rules), Solver(rules), []
    warm_up(recipe.method, rules)
    rounds = 1 + (KIND_CHANGES if kinds is None else 0)
    whole = Job(recipe, solver, stream(seed))
    for index in range(rounds):
        job = Job(recipe, solver, whole.random, part_of(progress, index, rounds))
        finds.append(climb(job, BANDS[band], seed))
        whole.attempts += job.attempts
        other_kinds = _other_kinds(recipe, finds[-1].miss)
        if finds[-1].in_band or other_kinds == recipe.kinds:
            break
        recipe = replace(recipe, kinds=other_kinds)
    nearest = min(finds, key=lambda find: find.distance)
    level = level_of(whole.checked(nearest.deal), whole, "graded", seed)
    graded = grade(level, progress=lambda _: progress(1.0))
    return replace(graded, reached=graded.difficulty.band == band)


def check_band(band: str, *names: str) -> None:
    if band not in names:
        raise InputError(f"The difficulty must be one of {', '.join(names)}, not {band!r}.")


def _other_kinds(recipe: Recipe, miss: float) -> int:
    """More kinds make a board harder, and leave fewer copies side by side."""
    factor = 1.5 if miss >= 0 else 0.7
    return min(max(round(recipe.kinds * factor), 1), recipe.pairs)


def make_level(recipe: Recipe, band: str | None, seed: int, progress: Progress) -> GradedLevel:
    """A board of the `band` or, with none, by the recipe's method."""
    progress(0.0)
    if band is None:
        level = generate(recipe, seed, progress=part_of(progress, 0, 2))
        return grade(level, progress=part_of(progress, 1, 2))
    return generate_graded(
        *recipe.shape, band, seed, kinds=recipe.asked_kinds, rules=recipe.rules, progress=progress
    )
