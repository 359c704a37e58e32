"""The distribution of the steps to escape, as the *share* of all guests who are out by each.

The *head*, the first thousands of steps, is found by moving the whole crowd on step by step. The
*tail* is a table on a logarithmic grid, filled in from windows. Shares only rise, so the error
between two points of the table is at most their difference.

Arnoldi's method on (I − P + shift × I)⁻¹ finds the few slow *modes* in which the crowd drains
away. The shift sets the time *scale* that they describe best (the shift-and-invert method), and a
*window* is the stretch of time around one scale. The modes are trusted only at the times where
more of them no longer change the answer.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.jit.kernels import kernel
from engine.maze.markov import Floats, extended
from engine.maze.markov.chain import ESCAPED, Chain
from engine.maze.markov.exact import Exact, Factors, factorise, visits_from
from engine.maze.markov.walker import walk
from engine.work import Progress, silent

TOLERANCE = 1e-4
"""The error that a share is meant to stay within."""

_SHORTEST_HEAD = 2560  # the longest comb of the sliders leaks at a steady rate by then
_HEAD_BUDGET = 10**9  # moves × steps
_MOVES_A_PIECE = 30_000_000  # some tens of milliseconds
_STEPS_FOR_A_SLOPE = 32  # guests leave only on odd or on even steps, so one step won't do
_MOST_WINDOWS = 24  # each spans several decades; real mazes need one or two
_WINDOWS_BUDGET = 3 * 10**7  # entries of the factors × windows
_WALK_BUDGET = 5 * 10**8  # steps
_MOST_WALKED_GUESTS = 100_000
_STEADY_WITHIN = 0.02  # of the rate at which guests leave
_GRID = 1 / 400  # of a decade, which is a power of ten
_WINDOW_DECADES = -6, 1.6  # around its scale; by 10^1.6 lifetimes, e^-40 of a mode is left

_AGREEMENT = 4e-6
"""How close three estimates in a row must be. It is a small part of a share's tolerance."""

_MOST_MODES = 48  # where these don't agree, a window on another scale does better than more
_ROUNDING = 1e-14  # of a vector of length 1
_LOG10_SMOOTH = 8  # over 10^8 steps, (1 − r)ᵗ and exp(−rt) differ by less than `_AGREEMENT`
_MODES_BETWEEN_CHECKS = 4
_POINTS_BETWEEN_CHECKS = 16


class _Window(NamedTuple):
    """The factors for a time scale. Their shift is one over the scale, or none."""

    factors: Factors
    log10_scale: float
    shifted: bool


@dataclass(frozen=True, eq=False)
class Distribution:
    """The share of guests who are out by each number of steps."""

    head: Floats
    """The share by step 0, 1, 2 and so on."""
    log10_steps: Floats
    shares: Floats
    """The tail. It starts at the head's last point and ends at the escape probability."""
    error: float
    """The largest error of a share. It passes `TOLERANCE` only for some park-sized mazes."""
    spread: float
    """The standard deviation of the steps over their mean: 1 for a steady leak. It is exact."""
    sampled: bool = False
    """Whether the tail comes from walked guests, with `error` as its 95% band."""

    @property
    def smallest_share(self) -> float:
        """The least share whose leading digits are right: any, if guests leave at a steady rate."""
        at_that_rate = _final_slope(self.head) * (len(self.head) - 1)
        rise = self.share_by(self.log10_steps[0] + math.log10(2)) - self.head[-1]
        is_steady = abs(rise - at_that_rate) < _STEADY_WITHIN * at_that_rate
        return 0.0 if is_steady else max(self.error, TOLERANCE)

    def share_by(self, log10_steps: ArrayLike) -> Floats:
        """The share of guests who escape in at most 10^`log10_steps` steps."""
        at, xs = np.asarray(log10_steps, float), self.log10_steps
        whole_steps = (10 ** np.minimum(at, xs[0]) + 1e-6).astype(int)  # not one short by rounding
        after = np.searchsorted(xs, at).clip(1, len(xs) - 1)
        # Linear in the steps, not in their logarithm: that is how a steady trickle adds up.
        left = 10 ** (xs[after - 1] - xs[after])
        way = ((10 ** np.minimum(at - xs[after], 0) - left) / (1 - left)).clip(0, 1)
        tail = self.shares[after - 1] + way * (self.shares[after] - self.shares[after - 1])
        return np.asarray(np.where(at <= xs[0], self.head[whole_steps], tail))

    def log10_steps_at(self, shares: ArrayLike) -> Floats:
        """The inverse of `share_by`. It is infinite for a share that is never reached."""
        wanted, xs = np.asarray(shares, float), self.log10_steps
        head = np.log10(np.searchsorted(self.head, wanted).clip(min=1))
        after = np.searchsorted(self.shares, wanted).clip(1, len(xs) - 1)
        low, high = self.shares[after - 1], self.shares[after]
        with np.errstate(all="ignore"):
            way = (wanted - low) / (high - low)
            tail = xs[after] + np.log10(way + (1 - way) * 10 ** (xs[after - 1] - xs[after]))
        reached = [wanted <= self.head[-1], wanted <= high]
        return np.asarray(np.select(reached, [head, tail], np.inf))


class _Head:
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
        return len(self.shares) - 1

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
            used = 1 + int(max(self.front, self.reach[self.front]))
            moves = self.sources[:live], target[:live], odds[:live]
            _iterate(moves, self.places, np.zeros_like(self.places), used, piece)
        self.shares = np.append(self.shares, more)


def _final_slope(shares: Floats) -> float:
    """The share that leaves in one step, at the end of a head."""
    return float(shares[-1] - shares[-1 - _STEPS_FOR_A_SLOPE]) / _STEPS_FOR_A_SLOPE


def distribution(exact: Exact, progress: Progress = silent) -> Distribution:
    """Iterate the head, and fill in the tail to within `TOLERANCE` if the budgets allow."""
    head = _Head(exact.chain)
    longest_head = max(_SHORTEST_HEAD, _HEAD_BUDGET // len(exact.chain.moves.odds))
    head.extend(_SHORTEST_HEAD, progress)
    while True:
        # The tail is smooth, so it may start only where one step more makes little difference.
        while _final_slope(head.shares) > TOLERANCE / 2 and head.steps < longest_head:
            head.extend(head.steps // 4, progress)
        result = _with_tail(exact, head, progress)
        if result.error < TOLERANCE:
            return result
        # A crowd that leaves all at once has no slow modes. Outlast it, or else walk it.
        if 2 * head.steps > longest_head or exact.log10_steps > math.log10(longest_head):
            return _walked_if_better(exact, result, progress)
        head.extend(max(head.steps, round(10**exact.log10_steps) - head.steps), progress)


def _with_tail(exact: Exact, head: _Head, progress: Progress) -> Distribution:
    """Open a window on the slowest scale, then on each stretch whose shares are still unknown."""
    crowd, start, final = head.places[:-2], math.log10(head.steps), exact.escape_probability
    slowest = extended.log10_of_largest(exact.steps_ahead)
    end = max(start + _GRID, slowest + _WINDOW_DECADES[1])
    xs, shares = np.array([start, end]), np.array([min(head.shares[-1], final), final])
    window = _Window(exact.factors, slowest, shifted=False)
    gap, middle = _worst_gap(xs, shares)
    tried: set[float] = set()  # the middles of the stretches that have had a window of their own
    entries = max(1, exact.factors.bounds[-1])
    for opened in range(min(_MOST_WINDOWS, 1 + _WINDOWS_BUDGET // entries)):
        if gap <= _AGREEMENT or middle in tried:
            break
        if opened:
            tried.add(middle)
            scale = middle - 1  # a window sees best a decade past its scale
            window = _Window(
                factorise(exact.chain, extended.from_log10(-scale), progress), scale, True
            )
        low, high = np.clip(window.log10_scale + np.array(_WINDOW_DECADES), start, end)
        grid = start + _GRID * np.arange((low - start) // _GRID + 1, (high - start) // _GRID)
        grid = grid[~np.isin(grid, xs)]
        if len(grid):
            times = 10 ** (grid - window.log10_scale) - 10 ** (start - window.log10_scale)
            found = final - _forecast(window, crowd, exact.escape_odds, times, progress)
            xs, order = np.unique(np.append(xs, grid[~np.isnan(found)]), return_index=True)
            shares = np.append(shares, found[~np.isnan(found)])[order]
            shares = np.maximum.accumulate(shares.clip(shares[0], final))
        gap, middle = _worst_gap(xs, shares)
    error = gap + 2 * _AGREEMENT + _roughness(xs, shares)
    return Distribution(head.shares, xs, shares, error, exact.spread)


def _worst_gap(xs: Floats, shares: Floats) -> tuple[float, float]:
    """The largest rise across missing grid points, and the middle of that stretch."""
    rises = np.where(np.diff(xs) > 1.5 * _GRID, np.diff(shares), 0)  # that is, two or more apart
    worst = rises.argmax()
    return float(rises[worst]), float(xs[worst : worst + 2].mean())


def _roughness(xs: Floats, shares: Floats) -> float:
    """The error from straight lines between grid points, and from smoothing over single steps."""
    rises = np.diff(shares)
    rises_a_step = rises * 10 ** -xs[1:] / (1 - 10 ** -np.diff(xs))
    # A chord strays from its curve by an eighth of the second difference.
    return float(np.abs(np.diff(rises)).max(initial=0) / 8 + rises_a_step.max())


def _walked_if_better(exact: Exact, solved: Distribution, progress: Progress) -> Distribution:
    """The tail from walked guests, if as many as the budget allows give a smaller error."""
    guests = int(min(_MOST_WALKED_GUESTS, 10 ** (math.log10(_WALK_BUDGET) - exact.log10_steps)))
    error = math.sqrt(math.log(2 / 0.05) / max(2 * guests, 1))  # Dvoretzky, Kiefer and Wolfowitz
    if error > solved.error:
        return solved
    walked = walk(exact.chain, guests, 10**exact.log10_steps, seed=0, workers=1, progress=progress)
    steps = np.sort(np.log10(walked))
    start, final = solved.log10_steps[0], solved.shares[-1]
    xs = np.unique(steps[(start < steps) & (steps < np.inf)])
    shares = (np.searchsorted(steps, xs, side="right") / guests).clip(solved.shares[0], final)
    return replace(
        solved,
        log10_steps=np.hstack([start, xs, xs.max(initial=start) + _GRID]),
        shares=np.hstack([solved.shares[0], shares, final]),
        error=error,
        sampled=True,
    )


@kernel
def _iterate(
    moves: tuple[Any, ...], places: Floats, following: Floats, used: int, out: Floats
) -> None:
    """Fill `out` with the share that is out after each step. Only `used` states hold guests."""
    source, target, odds = moves
    for step in range(len(out)):
        for move in range(len(odds)):
            following[target[move]] += places[np.uint32(source[move])] * odds[move]
        for state in range(used):
            places[state], following[state] = following[state], 0.0
        out[step] = places[ESCAPED] + following[ESCAPED]
    places[ESCAPED] += following[ESCAPED]


def _forecast(
    window: _Window, crowd: Floats, weights: Floats, times: Floats, progress: Progress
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
            agree = np.ptp(estimates[-3:], axis=0) < _AGREEMENT
            if agree.all():
                break
    trusted = np.repeat(agree[:-1] & agree[1:], _POINTS_BETWEEN_CHECKS)[: len(times)]
    return np.where(trusted, estimate(modes, times), np.nan)


def _drain(window: _Window, hessenberg: Floats, readout: Floats, times: Floats) -> Floats:
    """The sum of the modes of `hessenberg`, each decayed for each of `times`."""
    lifetimes, vectors = np.linalg.eig(hessenberg.astype(complex))
    amplitudes = (readout @ vectors) * np.linalg.pinv(vectors)[:, 0]
    with np.errstate(all="ignore"):
        rates = 1 / lifetimes - window.shifted
        if window.log10_scale < _LOG10_SMOOTH:
            scale = 10**window.log10_scale
            rates = -scale * np.log(1 - rates / scale)
        kept = np.isfinite(rates) & (rates.real > -1e-9)  # a growing mode is rounding noise
        # Not a matrix product, after which BLAS keeps every core spinning for a tenth of a second.
        return np.asarray((np.exp(-np.outer(times, rates[kept])) * amplitudes[kept]).real.sum(1))
