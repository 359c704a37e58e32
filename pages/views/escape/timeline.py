"""One time axis for escapes that may be ages apart.

It is logarithmic, so a *place* on it is counted in powers of ten. Where no guest gets out for
many of those, the stretch is *squeezed*. Otherwise a maze of 100 tiles, whose two crowds lie 55
powers of ten apart, would show each as a sliver.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.maze.markov.clock import WANT_OUT_TICKS
from engine.reports.times import AGE_OF_THE_UNIVERSE, LIFETIME

LANDMARKS = {
    "“I want to get out”": math.log10(WANT_OUT_TICKS),
    "a lifetime": LIFETIME,
    "age of the universe": AGE_OF_THE_UNIVERSE,
}

# All in powers of ten.
_LONGEST_PLAIN_GAP = 4
_SQUEEZE = 0.03  # the room that a gap gets for each one beyond that
_LANDMARK_REACH = 2  # the axis grows this far to take in a landmark
_MARGIN = 0.15


@dataclass(frozen=True)
class Timeline:
    """Times (log10 of ticks) and their places. The axis is straight between them."""

    times: tuple[float, ...]
    places: tuple[float, ...]
    squeezed: tuple[tuple[float, float], ...]
    """The first and the last time of each squeezed stretch."""

    @property
    def width(self) -> float:
        return self.places[-1]

    def place(self, times: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.interp(np.asarray(times), self.times, self.places))

    def landmarks(self) -> dict[str, float]:
        """The place of each landmark that is on the axis."""
        shown = {name: t for name, t in LANDMARKS.items() if self.times[0] < t < self.times[-1]}
        return {name: float(self.place(time)) for name, time in shown.items()}


def timeline(spans: Iterable[tuple[float, float]]) -> Timeline:
    """An axis that shows each of these spans of time at full size."""
    starts, ends = np.transpose(sorted(spans))
    ends = np.maximum.accumulate(ends)
    near = [t for t in LANDMARKS.values() if 0 < t - ends[-1] < _LANDMARK_REACH]
    times, places, squeezed = [starts[0] - _MARGIN], [0.0], []
    for start, end in zip(ends[:-1] + _MARGIN, starts[1:] - _MARGIN, strict=True):
        if (excess := end - start - _LONGEST_PLAIN_GAP) > 0:
            first = places[-1] + start - times[-1]
            times += [start, end]
            places += [first, first + _LONGEST_PLAIN_GAP + _SQUEEZE * excess]
            squeezed.append((start, end))
    last = max([ends[-1], *near]) + _MARGIN
    return Timeline((*times, last), (*places, places[-1] + last - times[-1]), tuple(squeezed))
