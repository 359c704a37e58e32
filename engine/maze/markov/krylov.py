"""Where a crowd will be after very many steps, without taking them.

Arnoldi's method on (I − P + shift × I)⁻¹ finds the few slow *modes* in which the crowd drains
away. The shift sets the time *scale* that they describe best (the shift-and-invert method), and a
*window* is the stretch of time around one scale. The modes are trusted only at the times where
more of them no longer change the answer.
"""

from typing import NamedTuple

import numpy as np

from engine.maze.markov import Floats, extended
from engine.maze.markov.exact import Factors, visits_from
from engine.work import Progress

AGREEMENT = 4e-6
"""How close three estimates in a row must be. It is a small part of a share's tolerance."""

_MOST_MODES = 48  # where these don't agree, a window on another scale does better than more
_ROUNDING = 1e-14  # of a vector of length 1
_LOG10_SMOOTH = 8  # over 10^8 steps, (1 − r)ᵗ and exp(−rt) differ by less than `AGREEMENT`
_MODES_BETWEEN_CHECKS = 4
_POINTS_BETWEEN_CHECKS = 16


class Window(NamedTuple):
    """The factors for a time scale. Their shift is one over the scale, or none."""

    factors: Factors
    log10_scale: float
    shifted: bool


def forecast(
    window: Window, crowd: Floats, weights: Floats, times: Floats, progress: Progress
) -> Floats:
    """crowd × Pᵗ × weights for each t of `times`, in units of the scale. NaN if not trusted."""
    basis = np.empty((_MOST_MODES + 1, len(crowd)))
    hessenberg = np.zeros((_MOST_MODES + 1, _MOST_MODES))
    norm = np.linalg.norm(crowd)
    basis[0] = crowd / norm

    def estimate(modes: int, times: Floats) -> Floats:
        readout = norm * (basis[:modes] @ weights)
        return _drain(window, hessenberg[:modes, :modes], readout, times)

    checkpoints = np.append(times[::_POINTS_BETWEEN_CHECKS], times[-1])
    estimates = [np.full(len(checkpoints), np.nan)] * 2
    for modes in range(1, _MOST_MODES + 1):
        progress(modes / _MOST_MODES)
        vector = extended.to_floats(
            visits_from(window.factors, basis[modes - 1]), window.log10_scale
        )
        for _ in range(2):  # one pass of Gram-Schmidt leaves rounding error along the basis
            overlap = basis[:modes] @ vector
            vector -= overlap @ basis[:modes]
            hessenberg[:modes, modes - 1] += overlap
        hessenberg[modes, modes - 1] = length = np.linalg.norm(vector)
        if length < _ROUNDING:  # what is left is too fast to show at this scale
            return estimate(modes, times)
        basis[modes] = vector / length
        if modes % _MODES_BETWEEN_CHECKS == 0:
            estimates.append(estimate(modes, checkpoints))
            agree = np.ptp(estimates[-3:], axis=0) < AGREEMENT
            if agree.all():
                break
    trusted = np.repeat(agree[:-1] & agree[1:], _POINTS_BETWEEN_CHECKS)[: len(times)]
    return np.where(trusted, estimate(modes, times), np.nan)


def _drain(window: Window, hessenberg: Floats, readout: Floats, times: Floats) -> Floats:
    """The sum of the modes of `hessenberg`, each decayed for each of `times`."""
    lifetimes, vectors = np.linalg.eig(hessenberg.astype(complex))
    amplitudes = (readout @ vectors) * np.linalg.pinv(vectors)[:, 0]
    with np.errstate(all="ignore"):
        rates = 1 / lifetimes - window.shifted
        if window.log10_scale < _LOG10_SMOOTH:
            scale = 10**window.log10_scale
            rates = -scale * np.log(1 - rates / scale)
        kept = np.isfinite(rates) & (rates.real > -1e-9)  # a growing mode is rounding noise
        return np.asarray((np.exp(-np.outer(times, rates[kept])) @ amplitudes[kept]).real)
