"""Grouping tiles into kinds, in three steps.

1. A game rounds each row and column to whole pixels, and our pitch is never exact. That moves twins
   apart by as much as two like kinds differ. So each row and column is *aligned* by its own shift.
2. The faces are grouped by average-linkage clustering.
3. Tiles come in pairs, so a kind of odd size lacks a tile that looks different. That tile is
   usually selected, and so tinted, darkened or enlarged, or it lies under the pointer.
"""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask, Picture
from engine.lianliankan.screenshot.reading import Grid

SIDE = 32  # pixels to a tile
_ROUNDS = 2
_ALIGNED = 0.05  # pixels: twins that lie no further apart, on average, are left as they are
_MOST_GUIDES = 600  # tiles, which are ten for each row of the largest board
_PARTNERS = 3  # each tile is compared with so many, the most like it
_STIFFNESS = 0.01  # the pull towards no shift, where a pair of twins pulls by up to 1
_MARGIN = 3  # of those, left out
_NOISE = 0.1  # as a share of the mean distance: steps well below it mean nothing
# A cut's score is the logarithm of its step. From that, these are taken off:
_ODD_GROUP = 0.12  # for each group of odd size
_HIGH_CUT = 0.8  # times the logarithm of its height, since joining two even kinds leaves no trace
_CLOSE_CALL = 0.7  # a tile's distance to its own kind, as a share of that to the next


_RING = 6  # pixels, which leave out a ring drawn around a selected tile
_ENLARGED = (1, 1.08, 1.16, 1.25)
# Two are joined if they correlate by the sum of what each needs.
_TILE_NEEDS, _PLAUSIBLE_NEEDS, _OTHER_NEEDS = 0.17, 0.27, 0.5


def aligned_cells(picture: Picture, grid: Grid, chosen: Mask, tile: Mask, side: int) -> Floats:
    """The `chosen` cells as squares of `side` pixels. `tile` marks those that show the way."""
    rows, cols = np.divmod(np.flatnonzero(chosen), grid.cols)
    guides = np.random.default_rng(0).permutation(np.flatnonzero(tile[chosen]))[:_MOST_GUIDES]
    places = np.stack([rows, cols]).astype(float)
    cells = picture.cut(grid, side)[chosen]
    for _ in range(_ROUNDS):
        pairs, offsets, trust = _offsets(cells[guides])
        if np.average(np.hypot(*offsets), weights=trust) < _ALIGNED:
            break
        for axis, lines in enumerate([rows, cols]):
            shifts = _shifts(lines[guides][pairs], offsets[axis], trust, grid[:2][axis])
            places[axis] += shifts[lines] / side
        cells = picture.cut_at(grid, places, side)
    return cells


def _offsets(cells: Floats) -> tuple[Labels, Floats, Floats]:
    """Pairs of like cells, how far each first lies from its second, and how well they then match.

    The distance is in pixels, down and across, by the method of Lucas and Kanade.
    """
    cells, margin = features.blurred(cells, 1.2), cells.shape[1] // 8
    faces = features.middle(cells, margin)
    slopes = np.stack([features.middle(each, margin) for each in features.slopes(cells)], axis=1)
    distances = features.squared_distances(faces)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances)[:, : min(_PARTNERS, len(cells) - 1)]
    one, other = np.repeat(np.arange(len(cells)), nearest.shape[1]), nearest.ravel()
    slope, change = (slopes[one] + slopes[other]) / 2, (faces[other] - faces[one])[..., None]
    offsets = np.linalg.solve(slope @ slope.mT + np.eye(2, dtype=np.float32), slope @ change)
    misfit = ((change - slope.mT @ offsets) ** 2).sum(axis=(1, 2)) / (
        (slope**2).sum(axis=(1, 2)) + 1
    )
    usual = np.quantile(misfit, 1 / _PARTNERS) + 0.02  # twins are seldom closer than that
    return np.stack([one, other]), offsets[..., 0].T, np.exp(-misfit / usual / 2)


def _shifts(lines: Labels, offsets: Floats, trust: Floats, count: int) -> Floats:
    """The shift of each row, or each column, that best explains the offsets of these pairs."""
    signs = np.eye(count)[lines[0]] - np.eye(count)[lines[1]]
    weighted = signs.T * trust
    pulls = weighted @ signs + _STIFFNESS * np.eye(count)
    shifts: Floats = np.linalg.solve(pulls, weighted @ offsets)
    return shifts


def group_kinds(cells: Floats, tile: Mask) -> tuple[Labels, Mask]:
    """A label for each cell, the same for tiles of one kind, and which labels are doubtful.

    `tile` marks the cells that are tiles. The others get the label 0.
    """
    cells = features.blurred(cells, 0.7)
    # Taking away most of the local colour leaves a kind the same on a lighter or darker paper.
    faces = cells[tile] - 0.8 * features.blurred(cells[tile], 3)
    distances = _distances(faces * _face_weights(faces))
    labels, doubtful = np.zeros(len(cells), np.intp), np.zeros(len(cells), bool)
    labels[tile] = _cluster(distances)
    doubtful[tile] = _close_calls(labels[tile], distances)
    return labels, doubtful


def _face_weights(faces: Floats) -> Floats:
    """For each pixel, from 0 to 1, how well twins agree on it. In the gaps, they may not."""
    distances = features.squared_distances(features.middle(faces, SIDE // 5))
    np.fill_diagonal(distances, np.inf)
    noise = ((faces - faces[distances.argmin(axis=1)]) ** 2).mean(axis=(0, 3), keepdims=True)
    signal = faces.var(axis=0, keepdims=True).mean(axis=3, keepdims=True)
    weights: Floats = (
        np.clip(1 - features.blurred(noise, 1) / (features.blurred(signal, 1) + 1), 0, 1) ** 2
    )
    return weights


def _distances(faces: Floats) -> Floats:
    """The root mean square of the difference between each two faces."""
    rows = features.middle(faces, _MARGIN)
    distances: Floats = np.sqrt(features.squared_distances(rows) / rows.shape[1])
    np.fill_diagonal(distances, 0)
    return distances


def _cluster(distances: Floats) -> Labels:
    """Join the nearest groups in turn, and stop before a large step that leaves them even."""
    tree = hierarchy.linkage(squareform(distances, checks=False), "average")
    heights = np.log(tree[:, 2] + _NOISE * (distances.mean() + 1))
    sizes = np.concatenate([np.ones(len(distances)), tree[:, 3]])
    both_odd = (sizes[tree[:, :2].astype(int)] % 2).all(axis=1)
    odd_groups = len(distances) - 2 * both_odd.cumsum()
    steps = np.diff(heights, append=heights[-1])
    scores = steps - _ODD_GROUP * odd_groups - _HIGH_CUT * heights
    return hierarchy.fcluster(tree, tree[scores.argmax(), 2], "distance").astype(np.intp)


def _close_calls(labels: Labels, distances: Floats) -> Mask:
    """The tiles that are nearly as like another kind as their own, or unusually unlike it."""
    same = labels[:, None] == labels
    own = (distances * same).sum(axis=1) / np.maximum(same.sum(axis=1) - 1, 1)
    close: Mask = own > _CLOSE_CALL * np.where(same, np.inf, distances).min(axis=1)
    far: Mask = own > 2 * np.median(own) + _NOISE * distances.mean() / 2
    return close | far


def complete_pairs(cells: Floats, labels: Labels, plausible: Mask) -> tuple[Labels, Mask]:
    """Join the kinds of odd size and the cells labelled 0, two by two, the most alike first.

    `plausible` marks those of the latter that look the part. Returns the new labels,
    and the cells that were moved or are left alone in their kind.
    """
    spare = labels == 0
    groups = np.where(spare, labels.max() + spare.cumsum(), labels)
    sizes = np.bincount(groups)
    odd = np.flatnonzero(sizes % 2)
    labels, doubtful = labels.copy(), (sizes[groups] == 1) & ~spare
    if len(odd) < 2:
        return labels, doubtful
    likeness = _likeness(np.stack([cells[groups == group].mean(axis=0) for group in odd]))
    needed = np.zeros(len(sizes))
    needed[groups] = np.select([~spare, plausible], [_TILE_NEEDS, _PLAUSIBLE_NEEDS], _OTHER_NEEDS)
    likeness -= needed[odd, None] + needed[odd]
    np.fill_diagonal(likeness, 0)
    while likeness.max() > 0:
        pair = list(np.unravel_index(likeness.argmax(), likeness.shape))
        smaller, larger = sorted(odd[pair], key=lambda group: (sizes[group], -group))
        labels[np.isin(groups, odd[pair])] = larger
        doubtful |= groups == smaller
        likeness[pair], likeness[:, pair] = 0, 0
    return labels, doubtful


def _likeness(faces: Floats) -> Floats:
    """The correlation of each two faces' edges, whatever their tint, brightness and size."""
    edges = features.evened_edges(faces)
    sizes = [features.correlations(edges, _shrunk(edges, by), _RING) for by in _ENLARGED]
    likeness: Floats = np.max(sizes, axis=0)
    return likeness


def _shrunk(faces: Floats, by: float) -> Floats:
    """The faces, made smaller about their middle."""
    side = faces.shape[1]
    places = (np.arange(side) - (side - 1) / 2) * by + (side - 1) / 2
    shares = np.maximum(1 - np.abs(places[:, None] - np.arange(side)), 0).astype(np.float32)
    shrunk: Floats = (shares @ faces.transpose(0, 3, 1, 2) @ shares.T).transpose(0, 2, 3, 1)
    return shrunk
