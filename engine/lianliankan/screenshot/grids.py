"""Placing a grid over a picture, unaided or from the box or the size that the user gives.

The *pitch* is the distance from one cell to the next, across and down. A board that is moved by a
whole number of cells lands with frames on frames and some tiles on their twins. So the picture's
autocorrelation peaks at each multiple of the pitch, like a comb.

At the right pitch and offset, the cells that hold tiles come in twins. At a wrong one, a cell
holds parts of several tiles, and seldom has a twin.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage

from engine.inputs import InputError
from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Picture, split
from engine.lianliankan.screenshot.reading import Box, Grid, NoBoardError, Reading

_PIXELS = 800_000  # the picture is reduced to this many
_SMALLEST_PITCH = 11  # in those pixels; no face can be made out in less
_PITCH_STEP = 1.0005  # a 2,000th of a cell, which adds up to little even over 60 cells
_LONGEST_CELL = 1.8  # as a multiple of its shorter side
_NEARBY = 161  # steps, or 4% either way: within that, only the best pitch is proposed
_PER_AXIS = 6  # widths and heights that are combined
_PER_VIEW = 5  # combinations that are proposed
_AROUND = 15  # pixels over which the local contrast and the level between peaks are taken

_SIDE = 12  # pixels to a cell, while grids are compared
_OFFSETS = range(0, _SIDE, 3)
_MOST_CELLS = 208  # only so many are compared, the most detailed
_TWIN_MISMATCH = 0.25  # twins differ by about this share of what other cells do, or less
_FAINT_TWIN = 0.08  # the likeness below which a cell has no twin at all
_FEWEST_TWINS = 4
_IN_LINE = 0.1  # added to the mismatch of cells in one row or column
_FEWER_CELLS = 0.2  # halving each cell must raise the score by 2 to this power, to be worth it

_SMALLEST_CELL = 6  # pixels
_LEEWAY = 0.45  # how far, in cells, a side of the user's box may be from the board's
_CLEARLY_BETTER = 1.1  # the user's box is moved only if its cells then pair up this much better
_STRAYS = 0.1  # the share of the tiles found that a given size may leave out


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
    found = [pitch for corners in _two_views(grey) for pitch in _best_pitches(corners)]
    pitches: list[Pitch] = []
    for x, y, strength in sorted(found, key=lambda pitch: -pitch.strength):
        pitch = Pitch(x * box.width / size[0], y * box.height / size[1], strength)
        if not any(np.allclose(pitch[:2], other[:2], rtol=0.003) for other in pitches):
            pitches.append(pitch)
    return pitches


def _two_views(grey: Floats) -> tuple[Floats, Floats]:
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


class Placing(NamedTuple):
    score: float
    grid: Grid
    twins: Labels  # two rows of cells, by their numbers in reading order


def best_grid(picture: Picture, box: Box, pitches: Iterable[Pitch]) -> Grid | None:
    """Of the grids with these pitches that cover a box, the one whose cells pair up best."""
    placings = (placing for pitch in pitches for placing in _placings(picture, box, pitch))
    best = max(placings, key=lambda placing: placing.score, default=None)
    if best is None or best.twins.shape[1] < _FEWEST_TWINS:
        return None
    return _centred(picture, best.grid, best.twins)


def pairing_score(picture: Picture, grid: Grid) -> float:
    """How well a grid's cells pair up, to be compared with other grids on this picture."""
    return _pair_up(grid, _corners(picture, grid)).score


def _placings(picture: Picture, box: Box, pitch: Pitch) -> Iterator[Placing]:
    rows = math.ceil(box.height / pitch.height) + 1
    cols = math.ceil(box.width / pitch.width) + 1
    corner = Grid(1, 1, Box(box.left - pitch.width, box.top - pitch.height, box.left, box.top))
    corners = _corners(picture, corner.part(0, 0, rows + 1, cols + 1))
    # Where few kinds let even double cells pair up, the strength of the pitch decides.
    trust = math.sqrt(max(pitch.strength, 0.3))
    for y, x in itertools.product(_OFFSETS, repeat=2):
        grid = corner.part(y / _SIDE, x / _SIDE, rows, cols)
        placing = _pair_up(grid, corners[y:, x:])
        yield placing._replace(score=placing.score * trust)


def _corners(picture: Picture, grid: Grid) -> Floats:
    pixels = picture.resampled(grid.box, grid.cols * _SIDE, grid.rows * _SIDE)
    return features.corners(np.pad(pixels, ((0, 1), (0, 1), (0, 0)), "edge").astype(np.float32))


def _pair_up(grid: Grid, corners: Floats) -> Placing:
    """Score a grid by how much of the picture's detail lies in cells that have a twin."""
    cells = features.middle(split(corners[: grid.rows * _SIDE, : grid.cols * _SIDE], _SIDE), 1)
    detail = np.abs(cells).mean(axis=1) + features.TINY
    chosen = np.argsort(-detail)[:_MOST_CELLS]
    chosen = chosen[detail[chosen] >= detail.max() / 10]
    twin, likeness = _nearest_twins(cells[chosen], *np.divmod(chosen, grid.cols))
    worth = detail[chosen] * likeness.astype(float) + features.TINY
    # Halves of tiles pair up as well as whole ones, so fewer cells are better.
    count = worth.sum() ** 2 / (worth**2).sum()
    score = worth.sum() * grid.cell_width * grid.cell_height / count**_FEWER_CELLS
    twins = np.stack([chosen, chosen[twin]])[
        :, (worth > worth.max() / 4) & (likeness > _FAINT_TWIN)
    ]
    return Placing(score, grid, twins)


def _nearest_twins(cells: Floats, row: Labels, col: Labels) -> tuple[Labels, Floats]:
    """For each cell the one most like it, and from 0 to 1 how far that stands out from the rest.

    In a wallpaper, or among cells that show mostly frames, all are alike and none stands out.
    """
    power = (cells**2).sum(axis=1) + 1
    mismatch = features.squared_distances(cells) / (power[:, None] + power) + 0.01
    rank = min(len(cells) // 3 + 2, len(cells) - 1)  # past the cell's own kind
    usual = np.partition(mismatch, rank, axis=1)[:, rank]
    mismatch[(row[:, None] == row) | (col[:, None] == col)] += _IN_LINE  # as in a window's borders
    np.fill_diagonal(mismatch, np.inf)
    return mismatch.argmin(axis=1), np.exp(-mismatch.min(axis=1) / usual / _TWIN_MISMATCH)


def _centred(picture: Picture, grid: Grid, twins: Labels) -> Grid:
    """The grid, moved onto the faces: the part of a cell in which only twins agree."""
    side = 2 * _SIDE
    for turn in range(3):  # each move may bring more of the face into the cell
        one, other = picture.cut(grid, side)[twins]
        if turn:  # chosen by the middle alone, twins no longer tend to have like neighbours
            distances = features.squared_distances(features.middle(one, side // 4))
            np.fill_diagonal(distances, np.inf)
            other = one[distances.argmin(axis=1)]
        usual = np.abs(one - np.roll(one, len(one) // 2, axis=0)).mean(axis=(0, 3))
        agreement = np.clip(1 - np.abs(one - other).mean(axis=(0, 3)) / (usual + 1), 0, 1)
        face = usual * agreement**6  # so high a power leaves out where twins agree by chance
        grid = grid.part(_middle(face.sum(axis=1)), _middle(face.sum(axis=0)), grid.rows, grid.cols)
    return grid


def _middle(profile: Floats) -> float:
    """How far the middle of a profile's bulk lies from its own middle, as a share of its length."""
    total = np.concatenate([[0], (profile + features.TINY).cumsum()])
    ends = np.interp([0.05, 0.95], total / total[-1], np.linspace(-0.5, 0.5, len(total)))
    return float(ends.mean())


def check_box(picture: Picture, box: Box, rows: int, cols: int) -> None:
    """Refuse a box that can't hold such a board. It may stick out by half a cell."""
    if not (all(map(math.isfinite, box)) and box.left < box.right and box.top < box.bottom):
        raise InputError("A box is left, top, right, bottom, with right and bottom the greater.")
    grid = Grid(rows, cols, box)
    x, y = grid.cell_width / 2, grid.cell_height / 2
    room = picture.width - box.right + x, picture.height - box.bottom + y
    if min(box.left + x, box.top + y, *room) < 0:
        raise InputError(f"The box must lie in the picture of {picture.width}×{picture.height}.")
    if min(grid.cell_width, grid.cell_height) < _SMALLEST_CELL:
        raise InputError(f"The box is too small: a cell needs {_SMALLEST_CELL} pixels each way.")


def grid_in(picture: Picture, box: Box) -> Grid:
    """The grid of the tiles in a box."""
    grid = best_grid(picture, box, likely_pitches(picture, box))
    if grid is None:
        raise NoBoardError
    return _nearest_part(grid, box)


def fitted(picture: Picture, rough: Grid) -> Grid:
    """A grid that was drawn by hand, moved onto the tiles if it is a little off."""
    pitches = [
        pitch
        for pitch in likely_pitches(picture, rough.box)
        if abs(rough.cell_width / pitch.width - 1) * rough.cols < 2 * _LEEWAY
        and abs(rough.cell_height / pitch.height - 1) * rough.rows < 2 * _LEEWAY
    ]
    if found := best_grid(picture, rough.box, pitches):
        grid = _nearest_part(found, rough.box)
        better = pairing_score(picture, grid) / pairing_score(picture, rough)
        if grid[:2] == rough[:2] and better > _CLEARLY_BETTER:
            return grid
    return rough


def resized(picture: Picture, found: Reading, rows: int, cols: int) -> Grid:
    """The grid of a given size that holds the most tiles found, and is nearest to the middle."""
    tiles = np.pad(found.cells > 0, ((rows, rows), (cols, cols)))
    held = sliding_window_view(tiles, rows, 0).sum(axis=2)
    held = sliding_window_view(held, cols, 1).sum(axis=2)
    if held.max() < (1 - _STRAYS) * tiles.sum():
        raise NoBoardError(
            f"The picture seems to show {found.grid.rows}×{found.grid.cols} cells, "
            f"not {rows}×{cols}."
        )
    places = np.argwhere(held == held.max()) - (rows, cols)
    return min(
        (found.grid.part(row, col, rows, cols) for row, col in places.tolist()),
        key=lambda grid: math.dist(grid.box, picture.box),
    )


def _nearest_part(grid: Grid, box: Box) -> Grid:
    left, right = (round((x - grid.box.left) / grid.cell_width) for x in (box.left, box.right))
    top, bottom = (round((y - grid.box.top) / grid.cell_height) for y in (box.top, box.bottom))
    return grid.part(top, left, bottom - top, right - left)
