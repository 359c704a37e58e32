"""The exact mean against SciPy's sparse solver, and how its cost grows with the maze."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from benchmarks.measure import best_seconds, report
from engine.inputs import MEGABYTE
from engine.maze.layouts import comb
from engine.maze.markov.chain import Chain, build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.rules import GAMES

_WHOLE_PARK = """
import resource, time
from deadends.cli import deadends
start = time.perf_counter()
deadends(["maze", "--whole-park", "--json"], standalone_mode=False)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, time.perf_counter() - start)
"""


def main() -> None:
    for rule in GAMES:
        for length in 1_000, 8_000:
            against_scipy(
                f"Exact mean, {length:,} tiles, {rule}", build_chain(comb(length), rule), 3
            )
        small, large = (partial(_solve_comb, length, rule) for length in (1_000, 10_000))
        short, long = best_seconds(small, large)
        name = f"Exact mean, ten times the maze, {rule}"
        report(f"{name}: time", long / short, f"{long:.3f} s", at_most=15)
        little, much = _peak_bytes(small), _peak_bytes(large)
        report(f"{name}: memory", much / little, f"{much / MEGABYTE:.0f} MB", at_most=15)

    output = subprocess.check_output([sys.executable, "-c", _WHOLE_PARK], text=True)
    gigabytes, seconds = map(float, output.splitlines()[-1].split())
    report(
        "Whole park, every figure, both rules: peak GB", gigabytes, f"{seconds:.1f} s", at_most=1
    )


def against_scipy(name: str, chain: Chain, at_most: float) -> None:
    """SciPy is given its matrix ready made, and isn't asked for the right answer."""
    inner, size = chain.moves.target >= 0, len(chain)
    places = chain.sources[inner], chain.moves.target[inner]
    onward = sparse.csc_array((chain.moves.odds[inner], places), (size, size))
    matrix = sparse.csc_array(sparse.eye_array(size) - onward)
    ours, theirs = best_seconds(
        partial(solve_exactly, chain), lambda: spsolve(matrix, np.ones(size))
    )
    detail = f"{1000 * ours:.0f} against {1000 * theirs:.0f} ms"
    report(f"{name}: time over spsolve", ours / theirs, detail, at_most=at_most)


def _solve_comb(length: int, rule: str) -> None:
    solve_exactly(build_chain(comb(length), rule))


def _peak_bytes(work: Callable[[], None]) -> int:
    """Python's tracer sees the arrays of both NumPy and numba."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    main()
