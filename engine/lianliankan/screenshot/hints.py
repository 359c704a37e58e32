"""A *hint* is a pair that the game has highlighted. It looks like a kind of its own."""

import numpy as np

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask

_RIM = 6  # pixels, in which a highlight shows
_MARGIN = 9  # pixels, which leave it out even where tiles have wide gaps around them
_STANDS_OUT = 1.3  # a hint's rims are at least this many times as odd as any other
_NOISE = 5  # of 255, below which rims are the same
_SAME, _PERHAPS_SAME = 0.95, 0.7  # the correlation of a hint's face with its kind's


def join_hint(cells: Floats, labels: Labels) -> tuple[Labels, Mask]:
    """The labels with any hint joined to its kind, and the cells that this leaves in doubt."""
    hint = _hint(cells, labels)
    if not hint.any():
        return labels, hint
    faces = features.unit(features.middle(features.edges(features.blurred(cells, 0.8)), _MARGIN))
    likeness = np.vecdot(faces, faces[hint][0]) * ((labels > 0) & ~hint)
    if likeness.max() > _SAME:
        labels = np.where(hint, labels[likeness.argmax()], labels)
    return labels, hint & (likeness.max() > _PERHAPS_SAME)


def _hint(cells: Floats, labels: Labels) -> Mask:
    """The kind of two tiles, if there is one, whose rims are unlike those of all the others."""
    tile = labels > 0
    rims = np.abs(cells - np.median(cells[tile], axis=0))
    rims[:, _RIM:-_RIM, _RIM:-_RIM] = 0
    spread = np.quantile(rims[tile], 0.8, axis=0) + _NOISE  # wide where the background shows
    oddity = (rims / spread).mean(axis=(1, 2, 3)) * tile
    kind: Mask = labels == labels[oddity.argmax()]
    stands_out = oddity[kind].min() > _STANDS_OUT * oddity[~kind].max(initial=0)
    return kind & bool(kind.sum() == 2 and stands_out)
