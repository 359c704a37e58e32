"""Making and measuring many boards.

Each board draws from a stream of its own, known by the seed and the board's number, and every
budget counts steps. So the result doesn't depend on how the boards are cut into *batches*, nor on
where those run.
"""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, Executor
from dataclasses import dataclass, field, fields, replace
from functools import partial
from threading import Event
from typing import Any

from engine.inputs import check_range, check_seed
from engine.intervals import Estimate, estimate_share
from engine.jit.random import branch, stream
from engine.lianliankan.core.position import lay_out
from engine.lianliankan.difficulty.risk import count_openings, wins_in
from engine.lianliankan.generation.generate import Recipe, start_job, warm_up
from engine.lianliankan.generation.job import Deal, Job
from engine.lianliankan.generation.methods import METHOD_TABLE, make
from engine.lianliankan.solver.decide import DEFAULT_BUDGET, QUICK_BUDGET, Solver
from engine.work import CORES, Progress, map_in_order, silent


@dataclass(frozen=True)
class Tally:
    """How often each value came up, by rising value. Tallies add up exactly, in any order.

    Its memory grows with the range of the values, and not with their count.
    """

    counts: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, values: Iterable[int]) -> "Tally":
        return cls(dict(sorted(Counter(values).items())))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(dict(sorted((Counter(self.counts) + Counter(other.counts)).items())))

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def most(self) -> int:
        return max(self.counts, default=0)

    @property
    def mean(self) -> Estimate:
        """The mean, with its 95% interval. It is 0 for an empty tally."""
        return self.mean_within(0)

    def mean_within(self, least: int, most: float | None = None) -> Estimate:
        """The mean of values that lie within these bounds, with its 95% interval.

        A small sample often lacks the rare values that weigh most, and the normal interval then
        misses. So each end is worked out as if one more value had come up, at that bound. This is
        Gaffke's interval. For values of 0 and 1 it is Clopper and Pearson's.
        """
        most = self._likely_limit if most is None else most
        if not self.counts:
            return Estimate(least, least, most)
        mean = sum(value * count for value, count in self.counts.items()) / self.total
        shares = Counter({(value - least) / (most - least): n for value, n in self.counts.items()})
        low = _quantile_of_mean(shares + Counter([0.0]), 0.025)
        high = _quantile_of_mean(shares + Counter([1.0]), 0.975)
        return Estimate(mean, least + low * (most - least), least + high * (most - least))

    @property
    def _likely_limit(self) -> float:
        """A bound for values that have none: well above the most seen, and more so if few were.

        The numbers are chosen so that intervals hold on real surveys, from 20 boards up.
        """
        return (self.most + 2) * (1.5 + 10 / max(self.total, 1))

    def above(self, limit: int) -> int:
        return sum(count for value, count in self.counts.items() if value > limit)


def _quantile_of_mean(shares: Counter[float], level: float) -> float:
    """Of the mean under uniformly random weights, by the beta distribution with its two moments."""
    from scipy.special import betaincinv  # most commands never need to load it

    total = shares.total()
    mean = sum(share * count for share, count in shares.items()) / total
    spread = sum((share - mean) ** 2 * count for share, count in shares.items()) / total
    if spread == 0:
        return mean
    size = mean * (1 - mean) * (total + 1) / spread - 1
    return float(betaincinv(mean * size, (1 - mean) * size, level))


PLAYS = 20
"""The random plays on each board of a survey."""
SHARES = ("solvable", "unsolvable", "unknown", "gave_up", "first_try")
WORK = ("attempts", "swaps", "backtracks")


@dataclass(frozen=True)
class Survey:
    """The totals of a survey. Those of two surveys of one recipe can be added.

    Attributes:
        recipe: What was made.
        solvable: Boards that were delivered and can be cleared.
        unsolvable: Those that are proved not to be.
        unknown: Those that the solver left undecided.
        gave_up: Those that the method failed to deliver.
        first_try: Those that were solvable with no second attempt, swap or backtrack.
        first_unknown: Those whose first try the solver left undecided.
        attempts: How often each number of attempts came up, over all the boards.
        swaps: Likewise for swaps.
        backtracks: Likewise for backtracks.
        clears: How often each number of wins in 20 random plays came up, over delivered boards.
        neighbouring_pairs: Likewise for copies side by side.
        opening_moves: Likewise for the moves that are legal at the start.
        seconds: The processor time that went into making the boards, not into measuring them.
    """

    recipe: Recipe
    solvable: int = 0
    unsolvable: int = 0
    unknown: int = 0
    gave_up: int = 0
    first_try: int = 0
    first_unknown: int = 0
    attempts: Tally = field(default_factory=Tally)
    swaps: Tally = field(default_factory=Tally)
    backtracks: Tally = field(default_factory=Tally)
    clears: Tally = field(default_factory=Tally)
    neighbouring_pairs: Tally = field(default_factory=Tally)
    opening_moves: Tally = field(default_factory=Tally)
    seconds: float = field(default=0.0, compare=False)

    def __add__(self, other: "Survey") -> "Survey":
        names = [each.name for each in fields(self) if each.name != "recipe"]
        return replace(self, **{name: getattr(self, name) + getattr(other, name) for name in names})

    @property
    def boards(self) -> int:
        """How many boards were asked of the method so far."""
        return self.solvable + self.unsolvable + self.unknown + self.gave_up

    def share(self, name: str) -> Estimate:
        """The share of the boards that one of the counts makes up.

        Args:
            name: "solvable", "unsolvable", "unknown", "gave_up" or "first_try".

        Returns:
            The share, with its 95% interval.
        """
        return estimate_share(getattr(self, name), self.boards)

    @property
    def random_clear(self) -> Estimate:
        """The share of random plays that win, with its 95% interval.

        Plays on one board are not independent, so the interval treats each board as one trial.
        """
        wins = self.clears.mean_within(0, PLAYS)
        return Estimate(wins.value / PLAYS, wins.low / PLAYS, wins.high / PLAYS)

    def as_row(self) -> dict[str, object]:
        """Plain values for JSON and CSV. A figure that no board has contributed to is None."""
        recipe = self.recipe
        row: dict[str, object] = {"method": recipe.method, "boards": self.boards}
        row |= {name: getattr(self, name) for name in (*SHARES, "first_unknown")}
        row |= {"rows": recipe.rows, "cols": recipe.cols, "kinds": recipe.kinds}
        row |= {"outside": recipe.rules.outside, "shift": recipe.rules.shift}
        row |= {"shape": recipe.layout if isinstance(recipe.layout, str) else None}
        row |= {"stones": recipe.stones}
        for name in SHARES:
            row |= _with_interval(f"{name}_share", self.share(name), self.boards)
        row |= _with_interval("random_clear_rate", self.random_clear, self.clears.total)
        for name in (*WORK, "neighbouring_pairs", "opening_moves"):
            tally: Tally = getattr(self, name)
            row[f"mean_{name}"] = tally.mean.value if tally.total else None
        return row | {"mean_seconds": self.seconds / self.boards if self.boards else None}


def mean_work(found: Survey, name: str) -> Estimate:
    """The mean attempts, swaps or backtracks. It is exact if the method has no use for more."""
    tally: Tally = getattr(found, name)
    least = int(name == "attempts")
    if tally.most == least and name != METHOD_TABLE[found.recipe.method].setback:
        return Estimate(least, least, least)
    return tally.mean_within(least)


def _with_interval(key: str, estimate: Estimate, sample: int) -> dict[str, object]:
    figures = {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return {name: figure if sample else None for name, figure in figures.items()}


MAX_BOARDS = 10**12
MAX_WORKERS = 10_000
BATCH_SECONDS = 0.1
EXECUTOR_BATCH_SECONDS = 1.0
"""About how long a batch takes on our own threads, and on an executor, where each costs more."""
GROWTH = 4
"""A batch has at most so many times the boards that are done, whose time is all we know."""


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
    check_survey(count, seed, workers)
    # Under a shift few large boards can be proved unsolvable, and each would spend all it has.
    budget = DEFAULT_BUDGET if recipe.rules.shift == "none" else QUICK_BUDGET
    run = partial(_run_batch, recipe, seed, budget, None)
    return _running_totals(recipe, run, count, workers, executor, progress)


def quick_survey(
    recipe: Recipe,
    count: int,
    seed: int,
    workers: int,
    progress: Progress,
    swaps: int | None = None,
) -> Survey:
    """The result for one point of a study, in which a board that takes long stays unknown.

    With `swaps` the boards are not those of the recipe's method, but lightly shuffled pairs.
    """
    check_survey(count, seed, workers)
    run = partial(_run_batch, recipe, seed, QUICK_BUDGET, swaps)
    return deque(_running_totals(recipe, run, count, workers, None, progress), maxlen=1).pop()


def check_survey(count: int, seed: int, workers: int) -> None:
    check_range("The number of boards", count, 1, MAX_BOARDS)
    check_range("The number of workers", workers, 1, MAX_WORKERS)
    check_seed(seed)


def _running_totals(
    recipe: Recipe,
    run: Callable[[Progress, range], tuple[Survey, float]],
    count: int,
    workers: int,
    executor: Executor | None,
    progress: Progress,
) -> Iterator[Survey]:
    total, seconds, dropped = Survey(recipe), 0.0, Event()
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

    run = partial(run, silent if executor else carry_on)
    try:
        for found, spent in map_in_order(run, batches(), workers, executor):
            total, seconds = total + found, seconds + spent
            progress(total.boards / count)
            yield total
    finally:
        dropped.set()


def _run_batch(
    recipe: Recipe, seed: int, budget: int, swaps: int | None, progress: Progress, numbers: range
) -> tuple[Survey, float]:
    warm_up(recipe.method, recipe.rules)
    started, root, solver = time.thread_time(), stream(seed), Solver(recipe.rules)
    counts, values, seconds = Counter[str](), defaultdict[str, list[int]](list), 0.0
    for number in numbers:
        progress(0.0)
        job = start_job(recipe, solver, branch(root, number), progress)
        if swaps is None:
            deal = make(job, recipe.method)
        else:
            job.attempts, deal = 1, Deal(job.lightly_shuffled(swaps))
        work, verdict = job.work, _verdict(job, deal, budget)
        first, seconds = job.first_verdict or verdict, seconds + work.seconds
        counts[verdict] += 1
        counts["first_try"] += first == "solvable" and job.attempts == 1 and job.backtracks == 0
        counts["first_unknown"] += first == "unknown"
        figures = {name: getattr(work, name) for name in WORK}
        for name, value in (figures | _measure(job, deal, verdict) if deal else figures).items():
            values[name].append(value)
    totals: dict[str, Any] = {**counts, **{name: Tally.of(values[name]) for name in values}}
    return Survey(recipe, **totals, seconds=seconds), time.thread_time() - started


def _verdict(job: Job, deal: Deal | None, budget: int) -> str:
    if deal is None:
        return "gave_up"
    if deal.solution is not None:
        return "solvable"
    return job.solver.decide(deal.tiles, budget, job.progress)


def _measure(job: Job, deal: Deal, verdict: str) -> dict[str, int]:
    position = job.solver.position
    lay_out(position, deal.tiles)
    pairs, moves = count_openings(position)
    clears = 0 if verdict == "unsolvable" else wins_in(position, PLAYS, job.random, job.progress)
    return {"clears": clears, "neighbouring_pairs": pairs, "opening_moves": moves}
