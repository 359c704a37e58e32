"""`survey --plan` on a game of 100 levels, against the same surveys run one by one."""

import json
import time
from collections.abc import Callable

from benchmarks.measure import report
from engine.lianliankan import survey
from engine.lianliankan.formats.plans import read_plan_table
from engine.reports.surveys import checked_levels

BOARDS = 200
SIZES = (4, 6), (6, 6), (6, 8), (6, 10), (8, 8), (8, 10), (8, 12), (8, 14), (9, 16), (10, 16)


def main() -> None:
    # No two levels are alike, and in each size they run from safe to mostly unwinnable.
    levels = [
        {
            "rows": rows,
            "cols": cols,
            "kinds": rows * cols // 6 + step * max(rows * cols // 60, 1) - 1,
        }
        for rows, cols in SIZES
        for step in range(10)
    ]
    text = json.dumps(levels)
    recipes = [planned.shuffle for planned in read_plan_table(text).plan]
    bad = sum(level.is_bad for level in checked_levels(read_plan_table(text), BOARDS, 2))
    ours = seconds(lambda: list(checked_levels(read_plan_table(text), BOARDS, 1)))
    direct = seconds(lambda: [list(survey(recipe, BOARDS, 1)) for recipe in recipes])
    for clock, own, other in zip(("time", "CPU"), ours, direct, strict=True):
        detail = f"{own:.1f} s against {other:.1f} s, with cures for about {bad} levels"
        what = f"Check a game of {len(levels)} levels: {clock} over its surveys"
        report(what, own / other, detail, at_most=1.5)


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


if __name__ == "__main__":
    main()
