"""Grouping tiles into kinds, by average-linkage clustering of their faces."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask

SIDE = 32  # pixels to a tile
_MARGIN = 3  # of those, left out
_NOISE = 0.1  # as a share of the mean distance: steps well below it mean nothing
# A cut's score is the logarithm of its step. From that, these are taken off:
_ODD_GROUP = 0.12  # for each group of odd size
_HIGH_CUT = 0.8  # times the logarithm of its height, since joining two even kinds leaves no trace
_CLOSE_CALL = 0.7  # a tile's distance to its own kind, as a share of that to the next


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
