"""The exact figures of a chain."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.maze.markov import wide
from engine.maze.markov.chain import Chain
from engine.maze.markov.elimination import Factors, factorise, totals_ahead, visits_from
from engine.work import Progress, silent


@dataclass(frozen=True, eq=False)
class Exact:
    chain: Chain
    factors: Factors
    log10_steps: float
    """The mean steps until a guest is out or trapped."""
    step_share: NDArray[np.float64]
    """The share of those steps that start in each state."""
    escape_odds: NDArray[np.float64]
    """For each state, the odds of ever getting out."""

    @property
    def escape_probability(self) -> float:
        return float(self.chain.start @ self.escape_odds)


def solve_exactly(chain: Chain, progress: Progress = silent) -> Exact:
    factors = factorise(chain, progress=progress)
    visits = visits_from(factors, chain.start)
    log10_steps = wide.log10_of_sum(visits)
    escape_odds = np.ones(len(chain))
    if chain.doomed.any():
        escape_odds = wide.to_floats(totals_ahead(factors, chain.exit_odds)).clip(0, 1)
    return Exact(chain, factors, log10_steps, wide.to_floats(visits, log10_steps), escape_odds)
