"""The time for a board of each difficulty, and a survey's use of cores and memory."""

import math
import statistics
import time
import tracemalloc
from collections import deque
from dataclasses import replace
from functools import partial
from itertools import product

from benchmarks.measure import best_seconds, report
from engine.lianliankan import Recipe, Rules, survey
from engine.lianliankan.board import MAX_SIDE
from engine.lianliankan.difficulty.risk import BANDS, measure_risk
from engine.lianliankan.generation.generate import generate_with_history
from engine.lianliankan.generation.grading import MAX_RISKY_TILES, make_level
from engine.lianliankan.generation.methods import METHODS
from engine.reports.levels import recipe_in_words
from engine.work import silent

SEEDS = 5
SURVEYED = Recipe(8, 12, 24, "random")


def main() -> None:
    for rules in Rules(), Rules(shift="down"):
        make_level(Recipe(8, 12, rules=rules, stones=20), "expert", SEEDS)  # loads the kernels
        for size in (8, 12, 24), (9, 16, 36), (8, 18, 36):
            graded_boards(Recipe(*size, rules=rules))
        graded_boards(Recipe(11, 15, rules=rules, layout="heart", stones=6))
    largest_graded_boards()
    recording()
    one, two = best_seconds(*(partial(run_survey, 5000, cores) for cores in (1, 2)), repeats=3)
    detail = f"{5000 / two:,.0f} against {5000 / one:,.0f} boards a second"
    report("Survey, 8×12, 24 kinds: two workers over one", one / two, detail, at_least=1.7)
    few, many = peak_bytes(2000), peak_bytes(20_000)
    detail = f"{many / 2**20:.1f} against {few / 2**20:.1f} MB"
    report("Survey: peak memory for ten times the boards", many / few, detail, at_most=1.2)


def graded_boards(recipe: Recipe) -> None:
    times, reached = [], 0
    for band in BANDS:
        for seed in range(SEEDS):
            start = time.process_time()
            reached += make_level(recipe, band, seed).reached
            times.append(time.process_time() - start)
    detail = (
        f"the median is {statistics.median(times):.2f}; {reached} of {len(times)} in their band"
    )
    what = f"Graded {recipe_in_words(recipe)}, {recipe.rules.shift}: most CPU s"
    report(what, max(times), detail, at_most=1)


def largest_graded_boards() -> None:
    """Most of the time goes on random plays, so one measurement of the board is the baseline."""
    rules = Rules(shift="left")
    for side, band in (math.isqrt(MAX_RISKY_TILES), "expert"), (MAX_SIDE, "easy"):
        start = time.process_time()
        level = make_level(Recipe(side, side, rules=rules), band, 1).level
        making = time.process_time() - start
        measure_risk(level.board, rules)
        measuring = time.process_time() - start - making
        what = f"Largest {band} board, {side}×{side}, left: making over measuring"
        report(what, making / measuring, f"{making:.1f} CPU s to make", at_most=5)


def recording() -> None:
    """A survey keeps no history. This is what keeping one would cost it."""

    def make_boards(is_recorded: bool) -> None:
        for method, seed in product(METHODS, range(100)):
            recipe = replace(SURVEYED, method=method)
            generate_with_history(recipe, seed, silent, [] if is_recorded else None)

    recorded, plain = best_seconds(partial(make_boards, True), partial(make_boards, False))
    report("Making boards, 8×12: with their history over without", recorded / plain, at_most=1.1)


def run_survey(count: int, workers: int) -> None:
    deque(survey(SURVEYED, count, 1, workers=workers), maxlen=0)


def peak_bytes(count: int) -> int:
    tracemalloc.start()
    run_survey(count, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    main()
