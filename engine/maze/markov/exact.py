"""The exact figures of a chain."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.maze.markov import wide
from engine.maze.markov.chain import Chain
from engine.maze.markov.elimination import Factors, factorise, totals_ahead, visits_from
from engine.work import Progress, silent


@dataclass(frozen=True, eq=False)
class Exact:
    """A solved chain."""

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
        """The share of guests who ever get out."""
        return float(self.chain.start @ self.escape_odds)

    @cached_property
    def steps_ahead(self) -> wide.WideArray:
        """For each state, the mean steps still to come."""
        return totals_ahead(self.factors, np.ones(len(self.chain)))

    @property
    def spread(self) -> float:
        """The standard deviation of the steps, over their mean."""
        # Summed over a walk of T steps, the steps still to come make T(T + 1) / 2.
        visited = self.step_share > 0
        ahead = wide.to_floats(self.steps_ahead[visited], self.log10_steps)
        square = 2 * float(self.step_share[visited] @ ahead) - 10**-self.log10_steps
        return math.sqrt(max(square - 1, 0))


def solve_exactly(chain: Chain, progress: Progress = silent) -> Exact:
    """The mean steps of a chain, where they are taken, and the odds of getting out."""
    factors = factorise(chain, progress=progress)
    visits = visits_from(factors, chain.start)
    log10_steps = wide.log10_of_sum(visits)
    escape_odds = np.ones(len(chain))
    if chain.doomed.any():
        escape_odds = wide.to_floats(totals_ahead(factors, chain.exit_odds)).clip(0, 1)
    return Exact(chain, factors, log10_steps, wide.to_floats(visits, log10_steps), escape_odds)
