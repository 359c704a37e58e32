"""Sampling guests, set-up included, against a plain C loop that only counts their steps."""

import ctypes
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import best_seconds, report
from engine.maze import analyse, comb, sample_guests
from engine.maze.markov.chain import Chain, build_chain

# Tiles, rule, guests, and the target. The first is the home page's default. The app walks at most
# 10^8 steps, and draws the times from the exact distribution beyond that.
CASES = [
    (10, "openrct2", 10_000, 5),
    (5, "rct2", 2_000, 5),
    (30, "openrct2", 1_000, 5),
    (100, "openrct2", 100, 5),
    (10, "openrct2", 96_000, 10),
    (5, "rct2", 19_000, 10),
    (30, "openrct2", 10_000, 10),
    (100, "openrct2", 900, 10),
    (1, "openrct2", 1_000_000, None),  # eight steps each: the time goes into each guest's clock
]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("plain_walker.c"), f"{folder}/walker.so"
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", "-o", library, source], check=True)
        plain_walk = ctypes.CDLL(library).walk
    plain_walk.restype = ctypes.c_int64
    plain_walk.argtypes = [np.ctypeslib.ndpointer(np.int32), ctypes.c_int64]

    for length, rule, guests, target in CASES:
        analysis = analyse(comb(length), rule)
        plain = partial(plain_walk, four_draws(build_chain(analysis.maze, rule)), guests)
        ours = partial(sample_guests, analysis, guests, seed=1, workers=1)
        assert ours().method == "walked"
        plain_steps, our_steps = plain(), (10 ** ours().log10_steps).sum()
        plain_seconds, our_seconds = best_seconds(plain, ours, repeats=9)
        report(
            f"{guests:,} guests, {length} tiles, {rule}: speed over plain C",
            (our_steps / our_seconds) / (plain_steps / plain_seconds),
            f"{our_steps:.1e} steps in {1000 * our_seconds:.1f} ms",
            at_least=target,
        )


def four_draws(chain: Chain) -> NDArray[np.int32]:
    """The chain with its odds rounded to quarters, which changes only those at the entrance."""
    _, target, odds = chain.moves
    draws = np.arange(4 * len(chain)) / 4 + 1 / 8
    return target[np.searchsorted(odds.cumsum(), draws)]


if __name__ == "__main__":
    main()
