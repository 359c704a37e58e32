"""The head of the distribution: its first steps, found by moving the whole crowd on."""

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.maze.markov import Floats
from engine.maze.markov.chain import ESCAPED, Chain
from engine.work import Progress

_MOVES_A_PIECE = 30_000_000  # some tens of milliseconds
_STEPS_FOR_A_SLOPE = 32  # guests leave only on odd or on even steps, so one step won't do


class Head:
    """The crowd as a share of guests in each state, and the share that is out after each step."""

    def __init__(self, chain: Chain) -> None:
        self.moves, self.sources = chain.moves, chain.sources
        self.places = np.append(chain.start, [0.0, 0.0])  # and TRAPPED, ESCAPED
        self.shares = np.zeros(1)
        # States are in breadth-first order, so guests fill them from the front. `front` is the
        # last state that may hold any, and `reach[s]` the last that is one step from states 0 to s.
        self.reach = np.maximum.accumulate(self.moves.target).clip(min=1)[self.moves.first[1:] - 1]
        self.front = 1

    @property
    def steps(self) -> int:
        """How many steps the crowd has taken."""
        return len(self.shares) - 1

    @property
    def crowd(self) -> Floats:
        """The share of guests who are now in each state."""
        return self.places[:-2]

    def extend(self, steps: int, progress: Progress) -> None:
        """Move the crowd on by this many more steps."""
        first, target, odds = self.moves
        more = np.empty(steps)
        pieces = np.array_split(more, min(steps, 1 + steps * len(odds) // _MOVES_A_PIECE))
        for done, piece in enumerate(pieces):
            progress(done / len(pieces))
            for _ in piece:
                if self.front == (farther := self.reach[self.front]):
                    break
                self.front = farther
            live = first[self.front + 1]
            _iterate(self.sources[:live], target[:live], odds[:live], self.places, piece)
        self.shares = np.append(self.shares, more)


def final_slope(shares: Floats) -> float:
    """The share that leaves in one step, at the end of a head."""
    return float(shares[-1] - shares[-1 - _STEPS_FOR_A_SLOPE]) / _STEPS_FOR_A_SLOPE


@kernel
def _iterate(
    source: NDArray[np.int32], target: NDArray[np.int32], odds: Floats, places: Floats, out: Floats
) -> None:
    following = np.zeros(len(places), np.float64)
    used = min(len(places) - 2, source[-1] + 2)
    for move in range(len(odds)):
        used = max(used, target[move] + 1)
    for step in range(len(out)):
        for move in range(len(odds)):
            following[target[move]] += places[np.uint32(source[move])] * odds[move]
        for state in range(used):
            places[state], following[state] = following[state], 0.0
        out[step] = places[ESCAPED] + following[ESCAPED]
    places[ESCAPED] += following[ESCAPED]
