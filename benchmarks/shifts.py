"""How many shuffled boards the search over moves decides in a given time, under each shift."""

import statistics
import time

from benchmarks.measure import report
from engine.lianliankan import Board, Recipe, Rules, generate, solve
from engine.lianliankan.board import SHIFTS

SECONDS = 2


def main() -> None:
    boards = [generate(Recipe(8, 18, 36, "random"), seed).board for seed in range(500)]
    for shift in SHIFTS[1:]:
        rules, sample = Rules(shift=shift), boards if shift == "down" else boards[:50]
        solve(Board([[1, 2], [2, 1]]), rules)
        times = [seconds_to_decide(board, rules) for board in sample]
        share = 100 * sum(seconds <= SECONDS for seconds in times) / len(sample)
        median = statistics.median(times)
        typical = f"{1000 * median:,.1f} ms" if median <= SECONDS else "longer"
        detail = f"of {len(sample)} boards; the median takes {typical}"
        what = f"Shift {shift}, 8×18, 36 kinds: % decided in {SECONDS} s"
        report(what, share, detail, at_least=90 if shift == "down" else None)


def seconds_to_decide(board: Board, rules: Rules) -> float:
    start = time.perf_counter()
    verdict = solve(board, rules, seconds=SECONDS).verdict
    return float("inf") if verdict == "unknown" else time.perf_counter() - start


if __name__ == "__main__":
    main()
