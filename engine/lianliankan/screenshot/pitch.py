"""Proposing pitches. The *pitch* is the distance from one cell to the next, across and down.

A board that is moved by a whole number of cells lands with frames on frames and some tiles on
their twins. So the picture's autocorrelation peaks at each multiple of the pitch, like a comb.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import fft, ndimage

from engine.lianliankan.screenshot.pictures import Floats, Picture
from engine.lianliankan.screenshot.reading import Box

_PIXELS = 800_000  # the picture is reduced to this many
_SMALLEST_PITCH = 11  # in those pixels; no face can be made out in less
_PITCH_STEP = 1.0005  # a 2,000th of a cell, which adds up to little even over 60 cells
_LONGEST_CELL = 1.8  # as a multiple of its shorter side
_NEARBY = 161  # steps, or 4% either way: within that, only the best pitch is proposed
_PER_AXIS = 6  # widths and heights that are combined
_PER_VIEW = 5  # combinations that are proposed
_AROUND = 15  # pixels over which the local contrast and the level between peaks are taken


class Pitch(NamedTuple):
    """The size of a cell in pixels, and how strongly the picture repeats at it, from 0 to 1."""

    width: float
    height: float
    strength: float = 1


def likely_pitches(picture: Picture, box: Box) -> list[Pitch]:
    """A few pitches at which the picture repeats within a box."""
    scale = min(1, math.sqrt(_PIXELS / (box.width * box.height)))
    size = math.ceil(box.width * scale), math.ceil(box.height * scale)
    if min(size) < 3 * _SMALLEST_PITCH:
        return []
    grey = picture.resampled(box, *size).mean(axis=2, dtype=np.float32)
    found = [pitch for corners in _corners(grey) for pitch in _best_pitches(corners)]
    pitches: list[Pitch] = []
    for x, y, strength in sorted(found, key=lambda pitch: -pitch.strength):
        pitch = Pitch(x * box.width / size[0], y * box.height / size[1], strength)
        if not any(np.allclose(pitch[:2], other[:2], rtol=0.003) for other in pitches):
            pitches.append(pitch)
    return pitches


def _corners(grey: Floats) -> tuple[Floats, Floats]:
    """Two views of the mixed derivative, which is blind to a window's straight lines.

    The first keeps only what is bold, and so passes over a wallpaper. The second evens out the
    contrast, and so finds a pale board in a loud window.
    """
    mixed = ndimage.gaussian_filter(grey, 1, order=1)
    power = ndimage.uniform_filter(mixed**2, _AROUND).clip(0)
    bold = np.quantile(power[::4, ::4], 0.95) + 0.25  # 0.25 is above the noise of a JPEG
    return mixed * power / (power + bold) ** 1.5, mixed / np.sqrt(power + bold / 10)


def _best_pitches(corners: Floats) -> list[Pitch]:
    across, down = map(_best_combs, _repeats(corners))
    pitches = [
        Pitch(x, y, x_score * y_score)
        for x, x_score in across
        for y, y_score in down
        if max(x / y, y / x) <= _LONGEST_CELL
    ]
    return sorted(pitches, key=lambda pitch: -pitch.strength)[:_PER_VIEW]


def _repeats(corners: Floats) -> tuple[Floats, Floats]:
    """How well the picture matches itself at each distance across, and at each distance down."""
    height, width = corners.shape
    padded = [fft.next_fast_len(2 * side, real=True) for side in corners.shape]
    power = np.abs(fft.rfft2(corners, padded)) ** 2
    correlation = fft.irfft(fft.ihfft(power, axis=0)[:height], padded[1])  # only moves downwards
    peaks = np.maximum(correlation / (correlation[0, 0] + 1), 0)
    peaks *= peaks**2  # a few tall peaks outweigh the noise of many low ones
    folded = peaks[:, :width] + np.roll(peaks[:, ::-1], 1, axis=1)[:, :width]
    # Moves along one axis alone are left out, since text and buttons repeat in that way.
    apart = _SMALLEST_PITCH - 1
    return np.sqrt(folded[apart:].sum(axis=0)), np.sqrt(folded[:, apart:].sum(axis=1))


def _best_combs(repeats: Floats) -> list[tuple[float, float]]:
    """The pitches whose multiples fall on the tallest peaks, and their scores, the best being 1."""
    peaks = repeats - ndimage.median_filter(repeats, _AROUND)
    peaks = ndimage.gaussian_filter1d(peaks, 0.7)
    pitches = np.exp(np.arange(*np.log([_SMALLEST_PITCH, len(peaks) / 2.5, _PITCH_STEP])))
    teeth = np.arange(1, len(peaks) // _SMALLEST_PITCH + 1)
    heights = np.interp(np.outer(pitches, teeth), np.arange(len(peaks)), peaks, right=0)
    # The comb may end at any tooth, as the board may. Dividing by the root of the number of
    # teeth makes both half and twice the true pitch score less than it does.
    scores = (heights.cumsum(axis=1) / np.sqrt(teeth)).max(axis=1)
    tops = np.flatnonzero((scores == ndimage.maximum_filter1d(scores, _NEARBY)) & (scores > 0))
    best = tops[np.argsort(-scores[tops])][:_PER_AXIS]
    return [(float(pitches[top]), float(scores[top] / scores.max())) for top in best]
