"""Between a level as it is dealt (`GradedLevel`) and as a file gives it (`Puzzle`)."""

from dataclasses import replace

from engine.inputs import MAX_SEED
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.campaign.level_packs import decided
from engine.lianliankan.difficulty.par import MAX_SCALE, MIN_SCALE, par_seconds
from engine.lianliankan.difficulty.risk import measure_difficulty
from engine.lianliankan.formats.packs import difficulty_of, level_figures
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.generation.grading import GradedLevel
from engine.lianliankan.generation.job import Work
from engine.lianliankan.generation.methods import METHODS
from engine.lianliankan.generation.recipe import Level
from engine.work import Progress, silent

_METHODS = (*METHODS, "graded", "campaign", "hand")


def puzzle_of_level(graded: GradedLevel, par_scale: float = 1.0) -> Puzzle:
    figures = level_figures(graded, par_scale).items()
    details = {key: value for key, value in figures if value is not None}
    level = graded.level
    return Puzzle(level.board, rules=level.rules, solution=level.solution, details=details)


def graded_level_of(puzzle: Puzzle, progress: Progress = silent) -> GradedLevel:
    """With the file's own figures, and par unscaled. Only what it lacks is worked out."""
    board, rules = puzzle.board, puzzle.rules or STANDARD_RULES
    seed, method = _count(puzzle, "seed"), str(puzzle.details.get("method"))
    work = Work(_count(puzzle, "attempts"))
    level = Level(
        board, rules, method if method in _METHODS else "hand", seed, puzzle.solution, work
    )
    difficulty = difficulty_of(puzzle)
    if difficulty is None:
        difficulty = measure_difficulty(board, rules, seed, progress=progress)
    else:
        par = (difficulty.par_seconds or 0) / par_scale_of(puzzle) or par_seconds(board, rules)
        difficulty = replace(difficulty, par_seconds=par)
    return decided(GradedLevel(level, difficulty), progress)


def played_by(puzzle: Puzzle, rules: Rules) -> Puzzle:
    """With these rules, unless it has its own."""
    if puzzle.rules:
        return puzzle
    return replace(puzzle, rules=rules, solution=puzzle.solution_under(rules))


def par_scale_of(puzzle: Puzzle) -> float:
    scale = puzzle.details.get("par_scale")
    return scale if isinstance(scale, int | float) and MIN_SCALE <= scale <= MAX_SCALE else 1.0


def _count(puzzle: Puzzle, key: str) -> int:
    value = puzzle.details.get(key)
    return value if type(value) is int and 0 <= value <= MAX_SEED else 0
