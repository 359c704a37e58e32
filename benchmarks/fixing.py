"""Proposals against their goal and their five seconds, the advice, and the search.

Name any maze files on the command line to measure their mazes too.
"""

import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.measure import best_seconds, report
from engine.maze import Maze, analyse, comb, propose_fixes, read_mazes
from engine.maze.optimise.advice import advise
from engine.maze.optimise.goal import Goal
from engine.maze.optimise.search import search_slowest, search_target
from engine.maze.starters import blank_maze, example_maze, generate_maze

_SECONDS = 5
_TICKS_A_MINUTE = 2_400


def main(paths: Sequence[str] = ()) -> None:
    mazes = {"the example garden": example_maze()}
    mazes |= {f"generated 8 × 8, seed {seed}": generate_maze(8, 8, seed) for seed in range(1, 7)}
    for path in map(Path, paths):
        found = read_mazes(path.read_bytes(), path.name)
        mazes |= {f"{path.name}, ride {f.ride}": f.maze for f in found if f.maze.is_complete}
    propose_fixes(example_maze())  # loads the kernels, or compiles them
    met = [_propose(name, maze) for name, maze in mazes.items()]
    report("Proposals: mazes that meet the goal", sum(met), at_least=len(met))

    for name, maze in ("paths", generate_maze(10, 5, seed=1)), ("open field", blank_maze(10, 5)):
        before = analyse(maze, "rct2", "queued")
        advice, figures = best_seconds(partial(advise, before), partial(analyse, maze, "rct2"))
        detail = f"{advise(before).tried} changes in {1000 * advice:.0f} ms"
        report(f"Advice, 50 tiles, {name}: time over one analysis", advice / figures, detail)

    slowest = search_slowest(analyse(blank_maze(2, 10), "rct2"), seed=1)
    gain = slowest.change.analysis.log10_steps_inside - analyse(comb(10), "rct2").log10_steps_inside
    detail = f"{slowest.trials:,} mazes tried"
    report("Slowest 2 × 10 maze: mean steps over the comb's", 10**gain, detail, at_least=1.35)

    field = blank_maze(40, 50)
    before = analyse(field, "openrct2", "queued")
    figures, timed, slow = best_seconds(
        partial(analyse, field, "openrct2", "queued"),
        partial(search_target, before, 2 * _TICKS_A_MINUTE, seed=1),
        partial(search_slowest, before, seed=1),
        repeats=1,
    )
    for name, seconds in ("two minutes", timed), ("the slowest", slow):
        detail = f"{seconds / figures:.1f} times one analysis"
        report(f"Quick search, blank 40 × 50, for {name}: seconds", seconds, detail, at_most=15)


def _propose(name: str, maze: Maze) -> bool:
    """Report one maze, and judge the last proposal by figures worked out anew."""
    start, start_of_cpu = time.perf_counter(), time.process_time()
    proposals = propose_fixes(maze)
    seconds, cpu = time.perf_counter() - start, time.process_time() - start_of_cpu
    before, after = (analyse(each, "openrct2", "queued") for each in (maze, proposals[-1].maze))
    detail = (
        f"{cpu:.1f} s of CPU; {', '.join(str(each.changes) for each in proposals)} hedges; "
        f"{before.share_want_out:.0%} to {after.share_want_out:.1%} want out"
    )
    report(f"Proposals, {name}: seconds", seconds, detail, at_most=_SECONDS)
    return (
        Goal().is_met_by(after)
        and set(before.reachable_cells) <= set(after.reachable_cells)
        and (after.route_steps or 0) >= Goal.route * (before.route_steps or 0)
    )


if __name__ == "__main__":
    main(sys.argv[1:])
