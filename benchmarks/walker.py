"""The walker against a plain C loop, and on two cores against one."""

import ctypes
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import best_seconds, report
from engine.maze.layouts import comb
from engine.maze.markov.chain import Chain, build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.markov.walker import walk

PLAIN_STEPS, OUR_STEPS = 2e8, 1e10


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("plain_walker.c"), f"{folder}/walker.so"
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", "-o", library, source], check=True)
        plain_walk = ctypes.CDLL(library).walk
    plain_walk.restype = ctypes.c_int64
    plain_walk.argtypes = [np.ctypeslib.ndpointer(np.int32), ctypes.c_int64]

    for length, rule in (5, "rct2"), (7, "rct2"), (20, "openrct2"), (100, "openrct2"):
        chain = build_chain(comb(length), rule)
        mean = 10 ** solve_exactly(chain).log10_steps
        plain = partial(plain_walk, four_draws(chain), int(PLAIN_STEPS / mean))
        ours = partial(walk, chain, int(OUR_STEPS / mean), 1)
        plain_seconds, one, two = best_seconds(plain, partial(ours, 1), partial(ours, 2))
        plain_rate, our_rate = plain() / plain_seconds, ours(1).sum() / one
        name = f"Walker, {length} tiles, {rule}"
        detail = f"{our_rate / 1e9:.1f} against {plain_rate / 1e9:.2f} billion steps a second"
        report(f"{name}: speed over plain C", our_rate / plain_rate, detail, at_least=8)
        report(f"{name}: two cores over one", one / two, at_least=1.7)


def four_draws(chain: Chain) -> NDArray[np.int32]:
    """The chain with its odds rounded to quarters, which changes only those at the entrance."""
    _, target, odds = chain.moves
    draws = np.arange(4 * len(chain)) / 4 + 1 / 8
    return target[np.searchsorted(odds.cumsum(), draws)]


if __name__ == "__main__":
    main()
