"""Making boards. Every method but `random` delivers only a board whose solution it has replayed."""

from functools import cache

from engine.inputs import InputError, check_seed
from engine.jit.random import stream
from engine.lianliankan.board import Board, Move, Rules, default_kinds
from engine.lianliankan.core.position import new_position
from engine.lianliankan.core.replay import moves_of
from engine.lianliankan.generation.methods import Deal, Job, make
from engine.lianliankan.generation.peeling import peel_again
from engine.lianliankan.generation.recipe import METHODS, Level, Recipe, Work
from engine.lianliankan.solver.decide import Solver
from engine.text import counted
from engine.work import Progress, silent

__all__ = ["METHODS", "GaveUpError", "Level", "Recipe", "Work", "generate", "rearrange"]


class GaveUpError(InputError):
    """A method ran out of budget. The message says what will work."""


def generate(recipe: Recipe, seed: int, *, progress: Progress = silent) -> Level:
    """One board. The same recipe and seed give the same board on every machine."""
    check_seed(seed)
    warm_up(recipe.method, recipe.rules)
    job = Job(recipe, Solver(recipe.rules), stream(seed), progress)
    deal = make(job)
    if deal is None:
        raise GaveUpError(_why_it_gave_up(job))
    return level_of(deal, job, recipe.method, seed)


def rearrange(board: Board, rules: Rules, seed: int) -> tuple[Board, tuple[Move, ...]]:
    """The same tiles on the same cells, in an order that can be cleared, with its solution."""
    check_seed(seed)
    tiles, plan = peel_again(new_position(rules), board.tiles, stream(seed, board.tile_count))
    return Board(tiles), moves_of(plan)


def level_of(deal: Deal, job: Job, method: str, seed: int) -> Level:
    solution = None if deal.plan is None else moves_of(deal.plan)
    return Level(Board(deal.tiles), job.recipe.rules, method, seed, solution, job.work)


@cache
def warm_up(method: str, rules: Rules) -> None:
    """Make a tiny board, so that loading a method's kernels doesn't count as work on a real one."""
    solver = Solver(rules)
    make(Job(Recipe(2, 2, 1, method, rules), solver, stream(0)))
    if method == "repair":
        solver.play_best_attempt()


def _why_it_gave_up(job: Job) -> str:
    recipe = job.recipe
    tries = f"{job.swaps:,} swaps" if recipe.method == "repair" else f"{job.attempts:,} attempts"
    advice = "the peel method, which can't fail"
    if recipe.method != "grow":
        usual = default_kinds(recipe.rows, recipe.cols, recipe.rules)
        advice += (
            f", or fewer kinds, such as {usual}" if usual < recipe.kinds else ", or fewer kinds"
        )
    return (
        f"The {recipe.method} method found no solvable {recipe.rows}×{recipe.cols} board with"
        f" {counted(recipe.kinds, 'kind')} in {tries}. Use {advice}."
    )
