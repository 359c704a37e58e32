"""Making boards. Every method but `random` delivers only a board whose solution it has replayed."""

import time
from functools import cache

import numpy as np

from engine.inputs import InputError, check_seed
from engine.jit.random import Stream, stream
from engine.lianliankan.board import Board, Moves, Rules, Tiles
from engine.lianliankan.core.position import Position, new_position
from engine.lianliankan.core.replay import moves_of
from engine.lianliankan.generation.blank import blank_board, walled_in
from engine.lianliankan.generation.dealing import deal_onto, deck
from engine.lianliankan.generation.history import History
from engine.lianliankan.generation.job import Deal, Job
from engine.lianliankan.generation.methods import METHOD_TABLE, make
from engine.lianliankan.generation.peeling import peel
from engine.lianliankan.generation.recipe import Level, Recipe
from engine.lianliankan.solver.decide import Solver
from engine.text import counted
from engine.work import Progress, silent


class GaveUpError(InputError):
    """A method ran out of budget. The message says what will work."""


def generate(recipe: Recipe, seed: int, *, progress: Progress = silent) -> Level:
    """Make one board.

    Args:
        recipe: The board to make, and the method.
        seed: From 0 to 2³² - 1. A recipe and a seed give the same board on every machine.
        progress: Is told how much of the method's budget is spent.

    Returns:
        The board with its solution. The "random" method gives none.

    Raises:
        GaveUpError: If the method found no solvable board. "peel" never gives up.
        WalledInError: If the shape's own stones leave no way to clear it.
        InputError: If the seed is out of range.

    Example:
        >>> level = generate(Recipe(8, 12, stones=4), seed=1)
        >>> len(level.solution)
        46
    """
    return generate_with_history(recipe, seed, progress)


def generate_with_history(
    recipe: Recipe, seed: int, progress: Progress, history: History | None = None
) -> Level:
    """`generate`, which also adds what it does to a `history`."""
    check_seed(seed)
    warm_up(recipe.method, recipe.rules)
    job = start_job(recipe, Solver(recipe.rules), stream(seed), progress, history)
    deal = make(job, recipe.method)
    if deal is None:
        raise GaveUpError(_why_it_gave_up(recipe, job))
    return level_of(deal, job, recipe.method, seed)


def rearrange(board: Board, rules: Rules, seed: int) -> tuple[Board, Moves]:
    """Put a board's tiles into an order that can be cleared, as a game does at a dead end.

    Args:
        board: Any board. Its stones and empty cells stay as they are.
        rules: The rules under which it is to be cleared.
        seed: Decides the new order.

    Returns:
        A board with the same tiles on the same cells, and the moves that clear it.

    Raises:
        WalledInError: If stones leave no such order.
        InputError: If the seed is out of range.

    Example:
        >>> board, moves = rearrange(Board([[1, 2], [2, 1]]), Rules(), seed=1)
        >>> len(moves)
        2
    """
    check_seed(seed)
    tiles, solution = peel_again(new_position(rules), board.tiles, stream(seed, board.tile_count))
    assert solution is not None
    return Board(tiles), moves_of(solution)


def peel_again(position: Position, tiles: Tiles, random: Stream) -> Deal:
    """The same tiles on the same cells, dealt by peeling."""
    blank = np.minimum(tiles, 1)
    pairs, solution, stuck = peel(position, blank, random)
    if len(stuck):
        raise walled_in(position, blank, stuck)
    return Deal(deal_onto(blank, pairs, np.sort(tiles[tiles > 0])[::2], random), solution)


def start_job(
    recipe: Recipe,
    solver: Solver,
    random: Stream,
    progress: Progress = silent,
    history: History | None = None,
) -> Job:
    started = time.thread_time()
    blank = blank_board(recipe.outline, recipe.stones, solver.position, random)
    kinds = deck(len(blank.cells) // 2, recipe.kinds)
    return Job(blank, kinds, recipe.rules, solver, random, progress, history, started)


def level_of(deal: Deal, job: Job, method: str, seed: int) -> Level:
    solution = None if deal.solution is None else moves_of(deal.solution)
    return Level(Board(deal.tiles), job.rules, method, seed, solution, job.work)


@cache
def warm_up(method: str, rules: Rules) -> None:
    """Make a tiny board, so that loading a method's kernels doesn't count as work on a real one."""
    solver = Solver(rules)
    make(start_job(Recipe(2, 2, 1, method, rules), solver, stream(0)), method)
    if METHOD_TABLE[method].setback == "swaps":  # a tiny board has no dead end to play to
        solver.play_best_attempt()


def _why_it_gave_up(recipe: Recipe, job: Job) -> str:
    setback = METHOD_TABLE[recipe.method].setback
    tries = f"{job.swaps:,} swaps" if setback == "swaps" else f"{job.attempts:,} attempts"
    advice = f"{_name_of('peel')}, which can't fail"
    if setback != "backtracks":  # growing doesn't look at the kinds
        advice += ", or fewer kinds"
        if recipe.usual_kinds < recipe.kinds:
            advice += f", such as {recipe.usual_kinds}"
    return (
        f"{_name_of(recipe.method)} found no solvable {recipe.rows}×{recipe.cols} board with"
        f" {counted(recipe.kinds, 'kind')} in {tries}. Use {advice}."
    )


def _name_of(method: str) -> str:
    """Both names, since the message is shown on pages and on the command line."""
    return f"“{METHOD_TABLE[method].title}” ({method})"
