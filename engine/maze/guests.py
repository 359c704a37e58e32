"""A sample of guests and their escape times."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.inputs import check_range, check_seed
from engine.intervals import mean_factors
from engine.maze.analysis import Analysis, as_digits
from engine.maze.markov import Floats
from engine.maze.markov.chain import build_chain
from engine.maze.markov.walker import walk
from engine.work import CORES, Progress, silent

MAX_GUESTS = 1_000_000
MOST_WALKED_STEPS = 10**8  # some tens of milliseconds


@dataclass(frozen=True, eq=False)
class Sample:
    """Guests as `sample_guests` gives them. A trapped guest's steps and ticks are infinite."""

    method: Literal["walked", "drawn"]
    """Whether they went through the maze step by step, or came from the exact distribution."""
    first_energies: NDArray[np.int64]
    log10_steps: Floats
    log10_ticks: Floats
    spread: float = 1.0
    """The exact standard deviation of a guest's steps, over their mean."""

    def __repr__(self) -> str:
        mean = self.log10_mean_steps
        outcome = "some are trapped" if mean is None else f"mean {as_digits(mean)} steps"
        return f"<Sample of {len(self.log10_steps):,} guests, {self.method}: {outcome}>"

    @property
    def log10_mean_steps(self) -> float | None:
        """The mean steps of these guests. None if one is trapped."""
        most = float(self.log10_steps.max())
        if most == math.inf:
            return None
        return most + math.log10((10 ** (self.log10_steps - most)).mean())

    @property
    def log10_mean_steps_interval(self) -> tuple[float, float] | None:
        """A 95% interval for the true mean steps, even from one guest. None if one is trapped."""
        if (mean := self.log10_mean_steps) is None:
            return None
        low, high = mean_factors(self.spread, len(self.log10_steps))
        return mean + math.log10(low), mean + math.log10(high)

    @property
    def margin(self) -> float | None:
        """The longer arm of that interval, as a share of the mean. None for a single guest."""
        if self.log10_mean_steps is None or len(self.log10_steps) == 1:
            return None
        return mean_factors(self.spread, len(self.log10_steps))[1] - 1


def check_guests(guests: int) -> None:
    """Raise `InputError` unless this many guests can be sampled."""
    check_range("The number of guests", guests, 1, MAX_GUESTS)


def sample_guests(
    analysis: Analysis, guests: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Sample:
    """Send guests through a maze, and note how long each takes.

    They are walked step by step if that takes at most 10^8 steps in all. Otherwise their steps
    are drawn from the exact distribution.

    Args:
        analysis: The maze, rule and energy, from `analyse`.
        guests: How many, from 1 to 1,000,000.
        seed: From 0 to 2^32 - 1. The same seed gives the same guests.
        workers: The threads that may walk them. It doesn't change the result.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        Each guest's first energy, steps and time.

    Raises:
        InputError: If the number of guests or the seed is out of range.

    Example:
        >>> from engine.maze import analyse, comb
        >>> sample_guests(analyse(comb(5), "openrct2"), guests=1_000, seed=1).method
        'walked'
    """
    check_guests(guests)
    check_seed(seed)
    random = np.random.default_rng(seed)
    kinds = random.integers(len(analysis.clock.first_energies), size=guests)
    walked = analysis.log10_steps_inside <= math.log10(MOST_WALKED_STEPS / guests)
    if walked:
        chain = build_chain(analysis.maze, analysis.rule)
        log10_steps = np.log10(
            walk(chain, guests, 10**analysis.log10_steps_inside, seed, workers, progress)
        )
    else:
        log10_steps = analysis.steps.log10_steps_at(1 - random.random(guests))
    return Sample(
        "walked" if walked else "drawn",
        analysis.clock.first_energies[kinds],
        log10_steps,
        analysis.clock.log10_ticks(log10_steps, kinds),
        analysis.steps.spread,
    )


def bin_shares(analysis: Analysis, width: float) -> tuple[Floats, Floats]:
    """The edges of a histogram's bins in log10 ticks, and the exact share of guests in each.

    Edges are multiples of `width`. A few guests in a thousand lie beyond the first and the last.
    """
    low, high = analysis.log10_ticks_span()
    edges: Floats = np.arange(math.floor(low / width), math.ceil(high / width) + 1.0) * width
    return edges, np.diff(analysis.share_out_by(edges))


def bin_counts(sample: Sample, edges: Floats) -> NDArray[np.int64]:
    """The sampled guests in each bin of `bin_shares`. The end bins also hold those beyond."""
    times = sample.log10_ticks[sample.log10_ticks < np.inf]
    bins = ((times - edges[0]) / (edges[1] - edges[0])).astype(int)
    return np.bincount(bins.clip(0, len(edges) - 2), minlength=len(edges) - 1)
