"""A sample of guests and their escape times."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.inputs import check_range, check_seed
from engine.intervals import estimate_mean
from engine.maze.analysis import Analysis
from engine.maze.markov.chain import build_chain
from engine.maze.markov.clock import Floats
from engine.maze.markov.walker import walk
from engine.work import CORES, Progress, silent

MAX_GUESTS = 1_000_000
MOST_WALKED_STEPS = 10**8


@dataclass(frozen=True, eq=False)
class Sample:
    """One entry for each guest. A trapped guest's steps and ticks are infinite."""

    method: Literal["walked", "drawn"]
    first_energies: NDArray[np.int64]
    log10_steps: Floats
    log10_ticks: Floats

    @property
    def log10_mean_steps(self) -> float | None:
        """None if a guest is trapped."""
        most = float(self.log10_steps.max())
        if most == math.inf:
            return None
        return most + math.log10((10 ** (self.log10_steps - most)).mean())

    @property
    def margin(self) -> float | None:
        """Half the 95% interval of the mean steps, as a share of it. None if there is none."""
        if (mean := self.log10_mean_steps) is None or len(self.log10_steps) == 1:
            return None
        ratios = 10 ** (self.log10_steps - mean)
        return estimate_mean(0, float(ratios.var(ddof=1)), len(ratios)).high


def check_guests(guests: int) -> None:
    check_range("The number of guests", guests, 1, MAX_GUESTS)


def sample_guests(
    analysis: Analysis, guests: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Sample:
    """Walk the guests, or draw their times from the distribution if that walk is too long."""
    check_guests(guests)
    check_seed(seed)
    random = np.random.default_rng(seed)
    kinds = random.integers(len(analysis.clock.first_energies), size=guests)
    walked = analysis.log10_steps_inside <= math.log10(MOST_WALKED_STEPS / guests)
    if walked:
        chain = build_chain(analysis.maze, analysis.rule)
        log10_steps = np.log10(walk(chain, guests, 10**analysis.log10_steps_inside, seed, workers, progress))
    else:
        log10_steps = analysis.steps.log10_steps_at(1 - random.random(guests))
    return Sample(
        "walked" if walked else "drawn",
        analysis.clock.first_energies[kinds],
        log10_steps,
        analysis.clock.log10_ticks(log10_steps, kinds),
    )


@dataclass(frozen=True, eq=False)
class Histogram:
    """A sample in bins of log10 ticks. Its size doesn't depend on the number of guests."""

    edges: Floats
    counts: NDArray[np.int64]
    expected: Floats
    """The count that the exact distribution gives each bin."""
    method: str
    log10_mean_steps: float | None
    margin: float | None


def histogram(analysis: Analysis, sample: Sample, bins: int = 40) -> Histogram:
    """The first and the last bin also hold the few guests beyond them."""
    edges = np.linspace(*analysis.log10_ticks_span(), bins + 1)
    times = sample.log10_ticks[sample.log10_ticks < np.inf]
    counts = np.bincount(np.searchsorted(edges[1:-1], times), minlength=bins)
    shares = analysis.share_out_by(edges[1:-1])
    expected = len(sample.log10_ticks) * np.diff(
        shares, prepend=0, append=analysis.escape_probability
    )
    return Histogram(edges, counts, expected, sample.method, sample.log10_mean_steps, sample.margin)
