"""Making and measuring many boards.

Each board draws from a stream of its own, known by the seed and the board's number, and every
budget counts steps. So the result doesn't depend on how the boards are cut into *batches*, nor on
where those run.
"""

import time
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from dataclasses import dataclass
from functools import partial
from threading import Event

from engine.inputs import check_range, check_seed
from engine.jit.random import branch, stream
from engine.lianliankan.core.position import lay_out
from engine.lianliankan.difficulty.risk import count_openings, wins_in
from engine.lianliankan.experiments.survey_totals import PLAYS, Survey
from engine.lianliankan.experiments.tally import Tally
from engine.lianliankan.generation.generate import start_job, warm_up
from engine.lianliankan.generation.job import Deal, Job
from engine.lianliankan.generation.methods import make
from engine.lianliankan.generation.recipe import Recipe
from engine.lianliankan.solver.decide import DEFAULT_BUDGET, QUICK_BUDGET, Solver
from engine.work import CORES, Progress, map_in_order, silent

MAX_BOARDS = 10**12
MAX_WORKERS = 10_000
BATCH_SECONDS = 0.1
EXECUTOR_BATCH_SECONDS = 1.0
"""About how long a batch takes on our own threads, and on an executor, where each costs more."""
GROWTH = 4
"""A batch has at most so many times the boards that are done, whose time is all we know."""


@dataclass(frozen=True)
class Sampling:
    """Which boards to make. With `swaps` they are not the recipe's, but lightly shuffled pairs."""

    recipe: Recipe
    seed: int
    budget: int
    swaps: int | None = None


def survey(
    recipe: Recipe,
    count: int,
    seed: int,
    *,
    workers: int = CORES,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Iterator[Survey]:
    """Make many boards, decide each, and play each 20 times at random.

    Args:
        recipe: The boards to make, and the method.
        count: How many. Memory doesn't grow with it.
        seed: Gives the same result, but for the time taken, with any workers.
        workers: The threads to use or, with an executor, the number of its workers.
        executor: Runs the work instead of our own threads, perhaps on other machines.
        progress: Is told the share of the boards that are done.

    Returns:
        Running totals, of which the last is the result. The work stops when you stop reading.

    Raises:
        WalledInError: If the shape's own stones leave no way to clear it.
        InputError: If a number is out of range.

    Example:
        >>> *_, result = survey(Recipe(8, 12, method="random"), count=300, seed=1)
        >>> result.solvable
        287
    """
    # Under a shift few large boards can be proved unsolvable, and each would spend all it is given.
    budget = DEFAULT_BUDGET if recipe.rules.shift == "none" else QUICK_BUDGET
    _check(count, seed, workers)
    return _running_totals(Sampling(recipe, seed, budget), count, workers, executor, progress)


def quick_survey(
    recipe: Recipe,
    count: int,
    seed: int,
    workers: int,
    progress: Progress,
    swaps: int | None = None,
) -> Survey:
    """The result for one point of a study, in which a board that takes long stays unknown."""
    _check(count, seed, workers)
    sampling = Sampling(recipe, seed, QUICK_BUDGET, swaps)
    return deque(_running_totals(sampling, count, workers, None, progress), maxlen=1).pop()


def _check(count: int, seed: int, workers: int) -> None:
    check_range("The number of boards", count, 1, MAX_BOARDS)
    check_range("The number of workers", workers, 1, MAX_WORKERS)
    check_seed(seed)


def _running_totals(
    sampling: Sampling, count: int, workers: int, executor: Executor | None, progress: Progress
) -> Iterator[Survey]:
    total, seconds, dropped = Survey(sampling.recipe), 0.0, Event()
    if executor is None:
        workers = min(workers, 2 * CORES)  # more threads would only cost memory

    def batches() -> Iterator[range]:
        """Single boards at first, so that results come at once, and small ones at the end."""
        first, aim = 0, EXECUTOR_BATCH_SECONDS if executor else BATCH_SECONDS
        while first < count:
            fitting = int(aim * total.boards / seconds) if seconds else count
            size = max(min(fitting, GROWTH * total.boards, (count - first) // (2 * workers)), 1)
            yield range(first, first + size)
            first += size

    def carry_on(_: float) -> None:
        """Only a lone worker runs on the caller's thread, and may report from within a batch."""
        if workers == 1:
            progress(total.boards / count)
        elif dropped.is_set():
            raise CancelledError

    run = partial(_run_batch, sampling, silent if executor else carry_on)
    try:
        for found, spent in map_in_order(run, batches(), workers, executor):
            total, seconds = total + found, seconds + spent
            progress(total.boards / count)
            yield total
    finally:
        dropped.set()


def _run_batch(sampling: Sampling, progress: Progress, numbers: range) -> tuple[Survey, float]:
    recipe, root = sampling.recipe, stream(sampling.seed)
    warm_up(recipe.method, recipe.rules)
    started, solver = time.thread_time(), Solver(recipe.rules)
    counts: Counter[str] = Counter()
    works, figures = [], []
    for number in numbers:
        progress(0.0)
        job = start_job(recipe, solver, branch(root, number), progress)
        deal = _deal(job, sampling)
        works.append(job.work)
        verdict = _verdict(job, deal, sampling.budget)
        first = job.first_verdict or verdict
        counts[verdict] += 1
        counts["first_try"] += first == "solvable" and job.attempts == 1 and job.backtracks == 0
        counts["first_unknown"] += first == "unknown"
        if deal:
            figures.append(_measure(job, deal, verdict))
    found = Survey(
        recipe,
        **counts,
        attempts=Tally.of(work.attempts for work in works),
        swaps=Tally.of(work.swaps for work in works),
        backtracks=Tally.of(work.backtracks for work in works),
        clears=Tally.of(clears for clears, _, _ in figures),
        neighbouring_pairs=Tally.of(pairs for _, pairs, _ in figures),
        opening_moves=Tally.of(moves for _, _, moves in figures),
        seconds=sum(work.seconds for work in works),
    )
    return found, time.thread_time() - started


def _deal(job: Job, sampling: Sampling) -> Deal | None:
    if sampling.swaps is None:
        return make(job, sampling.recipe.method)
    job.attempts = 1
    return Deal(job.lightly_shuffled(sampling.swaps))


def _verdict(job: Job, deal: Deal | None, budget: int) -> str:
    if deal is None:
        return "gave_up"
    if deal.solution is not None:
        return "solvable"
    return job.solver.decide(deal.tiles, budget, job.progress)


def _measure(job: Job, deal: Deal, verdict: str) -> tuple[int, int, int]:
    """The wins of random play, the neighbouring pairs and the opening moves."""
    position = job.solver.position
    lay_out(position, deal.tiles)
    neighbouring_pairs, opening_moves = count_openings(position)
    clears = 0 if verdict == "unsolvable" else wins_in(position, PLAYS, job.random, job.progress)
    return clears, neighbouring_pairs, opening_moves
