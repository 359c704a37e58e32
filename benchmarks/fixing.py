"""Proposals against their goal and their five seconds, the advice, and the search.

Name maze files, or folders of them, on the command line to measure players' mazes too.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.measure import best_seconds, report
from engine.inputs import InputError
from engine.maze import Analysis, Maze, analyse, comb, propose_fixes, read_mazes
from engine.maze.markov.clock import TICKS_A_SECOND
from engine.maze.optimise.advice import advise
from engine.maze.optimise.changes import Goal
from engine.maze.optimise.search import search_slowest, search_target
from engine.maze.starters import blank_maze, example_maze, generate_maze

_SUFFIXES = {".td6", ".park", ".sv6", ".sc6", ".sv4"}
_SECONDS_A_FIX, _SECONDS_A_QUICK_SEARCH = 5, 15


def main(paths: Sequence[str] = ()) -> None:
    mazes = {example_maze(): "the example garden"}
    mazes |= {generate_maze(8, 8, seed): f"generated 8 × 8, seed {seed}" for seed in range(1, 7)}
    mazes |= dict(_in_need_of_a_fix(paths))
    propose_fixes(example_maze())  # loads the kernels, or compiles them
    met = [_proposals(name, maze) for maze, name in mazes.items()]
    report("Proposals: mazes that meet the goal", sum(met), at_least=len(met))
    _advice()
    _searches()


def _in_need_of_a_fix(paths: Sequence[str]) -> Iterator[tuple[Maze, str]]:
    for path in map(Path, paths):
        inside = sorted(each for each in path.rglob("*") if each.suffix.lower() in _SUFFIXES)
        for file in inside if path.is_dir() else [path]:
            with suppress(InputError):  # a park with no maze, or another kind of ride
                for found in read_mazes(file.read_bytes(), file.name):
                    maze = found.maze
                    if maze.is_complete and not Goal().is_met_by(_figures(maze)):
                        yield maze, f"{file.name}, ride {found.ride}"


def _proposals(name: str, maze: Maze) -> bool:
    """Report one maze, and judge the last proposal by figures worked out anew."""
    start, start_of_cpu = time.perf_counter(), time.process_time()
    proposals = propose_fixes(maze)
    seconds, cpu = time.perf_counter() - start, time.process_time() - start_of_cpu
    before, after = _figures(maze), _figures(proposals[-1].maze)
    detail = (
        f"{cpu:.1f} s of CPU; {', '.join(str(each.changes) for each in proposals)} hedges; "
        f"{before.share_want_out:.0%} to {after.share_want_out:.1%} want out"
    )
    report(f"Proposals, {name}: seconds", seconds, detail, at_most=_SECONDS_A_FIX)
    return (
        Goal().is_met_by(after)
        and set(before.reachable_cells) <= set(after.reachable_cells)
        and len(after.route) >= Goal.route * len(before.route)
    )


def _advice() -> None:
    for name, maze in ("paths", generate_maze(10, 5, seed=1)), ("open field", blank_maze(10, 5)):
        before = _figures(maze)
        advice, figures = best_seconds(partial(advise, before), partial(_figures, maze))
        detail = f"{advise(before).tried} changes in {1000 * advice:.0f} ms"
        report(f"Advice, 50 tiles, {name}: time over one analysis", advice / figures, detail)


def _searches() -> None:
    slowest = search_slowest(analyse(blank_maze(2, 10), "rct2"), seed=1)
    gain = slowest.change.analysis.log10_steps_inside - analyse(comb(10), "rct2").log10_steps_inside
    detail = f"{slowest.trials:,} mazes tried"
    report("Slowest 2 × 10 maze: mean steps over the comb's", 10**gain, detail, at_least=1.35)

    field = _figures(blank_maze(40, 50))
    figures, *searches = best_seconds(
        partial(_figures, field.maze),
        partial(search_target, field, 120 * TICKS_A_SECOND, seed=1),
        partial(search_slowest, field, seed=1),
        repeats=1,
    )
    for name, seconds in zip(("two minutes", "the slowest"), searches, strict=True):
        what = f"Quick search, blank 40 × 50, for {name}: seconds"
        detail = f"{seconds / figures:.1f} times one analysis"
        report(what, seconds, detail, at_most=_SECONDS_A_QUICK_SEARCH)


def _figures(maze: Maze) -> Analysis:
    return analyse(maze, "openrct2", "queued")


if __name__ == "__main__":
    main(sys.argv[1:])
