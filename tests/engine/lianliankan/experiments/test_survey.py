import json
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import cycle, islice
from types import ModuleType

import pytest

from engine.inputs import InputError
from engine.lianliankan import Recipe, Rules, Survey, survey
from engine.lianliankan.experiments.survey import Tally, mean_work
from engine.lianliankan.generation.methods import METHODS
from tests.engine.lianliankan.sampling import SIGMAS, allowance


def result(recipe, count, seed=1, **options):
    return list(survey(recipe, count, seed, **options))[-1]


def near(estimate, figure, rounding):
    """The estimate's own interval is about two standard errors on each side."""
    return abs(estimate.value - figure) <= SIGMAS * (estimate.high - estimate.low) / 4 + rounding


# Even shuffles, decided by another solver: how many, the shares that were solvable and that random
# play cleared, and the mean neighbouring pairs and opening moves. Then how many boards we take.
@pytest.mark.parametrize(
    ("size", "outside", "theirs", "solvable", "figures", "ours"),
    [
        ((4, 4, 8), True, 50_000, 0.6686, (0.669, 1.6, 2.4), 1000),
        ((6, 6, 18), True, 50_000, 0.2791, (0.279, 1.7, 2.9), 1000),
        ((6, 6, 9), True, 100_000, 0.9996, (0.935, 5.1, 8.6), 1000),
        ((8, 12, 24), True, 50_000, 0.9527, (0.632, 5.4, 10.2), 500),
        ((8, 12, 24), False, 20_000, 0.4247, (0.263, 5.5, 5.5), 500),
        ((9, 16, 36), True, 50_000, 0.756, (), 200),
        ((8, 18, 36), True, 20_000, 0.9170, (0.412, 5.5, 12.1), 200),
        ((12, 24, 72), True, 30_000, 0.0117, (0.0, 5.6, 12.1), 200),
        ((16, 24, 48), True, 3715, 0.9954, (0.484, 13.3, 26.4), 50),
        ((16, 24, 96), True, 93_555, 0.0, (0.0, 5.7, 11.3), 500),
    ],
)
def test_shuffles_agree_with_the_reference_table(size, outside, theirs, solvable, figures, ours):
    found = result(Recipe(*size, "random", Rules(outside)), ours)
    assert (found.boards, found.unknown, found.first_try) == (ours, 0, found.solvable)
    assert abs(found.solvable / ours - solvable) <= allowance(solvable, ours, theirs)
    measured = found.random_clear, found.neighbouring_pairs.mean, found.opening_moves.mean
    assert all(map(near, measured, figures, (0.0005, 0.05, 0.05)))


@pytest.mark.parametrize(
    ("method", "first_try"), [("retry", 0.9527), ("repair", 0.9527), ("grow", 0.16), ("peel", 1)]
)
def test_a_method_delivers_every_board_and_counts_its_first_tries(method, first_try):
    found = result(Recipe(8, 12, 24, method), 200)
    assert found.solvable == 200
    assert abs(found.first_try / 200 - first_try) <= allowance(first_try, 200)
    assert (found.random_clear.low > 0.85) == (method in ("grow", "peel"))


@pytest.mark.parametrize(("method", "shift"), [*zip(METHODS, cycle(["none", "down"]))])
def test_the_result_is_the_same_for_any_workers(method, shift):
    recipe = Recipe(6, 6, 14, method, Rules(shift=shift))
    with ThreadPoolExecutor(2) as executor:
        lent = result(recipe, 40, workers=5, executor=executor)
    assert result(recipe, 40, workers=1) == result(recipe, 40, workers=3) == lent
    assert result(recipe, 40, seed=2) != lent


def test_the_result_is_the_same_in_another_process(monkeypatch):
    # A page's test may have left its script as the main module, which a new process would run.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    recipe = Recipe(6, 6, 14)
    here = result(recipe, 200)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert result(recipe, 200, workers=1, executor=executor) == here


def test_the_result_is_the_same_as_on_the_machine_that_wrote_this_test():
    found = result(Recipe(8, 12, 24, "random"), 300)
    assert (found.solvable, found.clears.counts[20], found.opening_moves.most) == (287, 54, 18)


def test_a_billion_boards_start_at_once_and_can_be_dropped():
    totals = [found.boards for found in islice(survey(Recipe(4, 4), 10**9, 1, workers=2), 12)]
    assert totals[0] == 1
    assert totals == sorted(set(totals))


def test_a_lone_worker_can_be_interrupted_within_a_board():
    def interrupt(share):
        shares.append(share)
        if len(shares) == 20:
            raise KeyboardInterrupt

    shares = []
    with pytest.raises(KeyboardInterrupt):
        next(survey(Recipe(16, 24, 96), 1, 1, workers=1, progress=interrupt))


def test_unknown_is_not_counted_as_unsolvable():
    found = result(Recipe(12, 24, 72, "random", Rules(shift="left")), 3)
    assert found.unknown == found.first_unknown > 0
    assert found.solvable + found.unsolvable == 3 - found.unknown


def test_giving_up_is_counted_and_leaves_no_difficulty():
    row = json.loads(json.dumps(result(Recipe(10, 10, 50, rules=Rules(False)), 2).as_row()))
    assert (row["boards"], row["gave_up"], row["unsolvable"], row["solvable"]) == (2, 2, 0, 0)
    assert (row["mean_attempts"], row["random_clear_rate"]) == (1000, None)


def test_boards_that_are_all_alike_still_leave_doubt():
    clear = Survey(Recipe(4, 4), solvable=10, clears=Tally.of([20] * 10)).random_clear
    assert clear.low < 0.8 < clear.value == clear.high == 1


def test_work_is_in_doubt_unless_the_method_has_no_use_for_it():
    lucky = result(Recipe(2, 2, 1, "retry"), 20)
    attempts, swaps = mean_work(lucky, "attempts"), mean_work(lucky, "swaps")
    assert attempts.low == attempts.value == 1 < attempts.high
    assert swaps.low == swaps.high == 0


@pytest.mark.parametrize(("count", "seed", "workers"), [(0, 1, 1), (1, -1, 1), (1, 1, 0)])
def test_bad_settings_are_refused_before_the_first_result(count, seed, workers):
    with pytest.raises(InputError, match="must be a whole number"):
        survey(Recipe(4, 4), count, seed, workers=workers)
