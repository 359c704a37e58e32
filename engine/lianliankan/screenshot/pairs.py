"""Completing pairs. Tiles come in pairs, so a kind of odd size lacks a tile that looks different.

That tile is usually selected, and so tinted, darkened or enlarged, or it lies under the pointer.
"""

import numpy as np

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask

_MARGIN = 6  # pixels, which leave out a ring drawn around a selected tile
_ENLARGED = (1, 1.08, 1.16, 1.25)
# Two are joined if they correlate by the sum of what each needs.
_TILE_NEEDS, _PLAUSIBLE_NEEDS, _OTHER_NEEDS = 0.17, 0.27, 0.5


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
    edges = features.edges(features.blurred(faces, 0.8))
    strength = np.linalg.norm(edges, axis=3, keepdims=True)
    # Bold edges are evened out, so that a white pointer doesn't outweigh a darkened face.
    edges /= strength + strength.mean(axis=(1, 2), keepdims=True) + features.TINY
    sizes = [features.correlations(edges, _shrunk(edges, by), _MARGIN) for by in _ENLARGED]
    likeness: Floats = np.max(sizes, axis=0)
    return likeness


def _shrunk(faces: Floats, by: float) -> Floats:
    """The faces, made smaller about their middle."""
    side = faces.shape[1]
    places = (np.arange(side) - (side - 1) / 2) * by + (side - 1) / 2
    shares = np.maximum(1 - np.abs(places[:, None] - np.arange(side)), 0).astype(np.float32)
    shrunk: Floats = (shares @ faces.transpose(0, 3, 1, 2) @ shares.T).transpose(0, 2, 3, 1)
    return shrunk
