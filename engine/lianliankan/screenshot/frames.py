"""The *frame* is what a game's tiles have in common: the outline, and the paper behind the face.

It is learnt from the cells that are surely tiles. Some games have none, only bare sprites.
"""

from typing import NamedTuple

import numpy as np

from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Mask

_SHARED = 0.7  # tiles have a frame if their rims correlate with the common rim this well
_OUTLINED = 0.75  # a cell has the outline if it reaches this share of the tiles' correlation
_TRACE = 0.25
SAME_COLOUR = 12  # of 255, which allows for a JPEG's noise


class Frames(NamedTuple):
    """Whether the game's tiles have a frame, and for each cell whether it has each part of it."""

    exist: bool
    outline: Mask
    trace: Mask  # of the outline, which is faint between tiles that touch
    paper: Mask

    @property
    def whole(self) -> Mask:
        """The cells that could be ordinary tiles. If tiles have no frame, any could."""
        return self.outline & self.paper if self.exist else np.ones_like(self.paper)


def find_frames(cells: Floats, sure: Mask, margin: int) -> Frames:
    """Compare each cell with the sure tiles. An outline is within `margin` pixels of a side."""
    outline = _outline_likeness(cells, sure, margin)
    usual = float(np.median(outline[sure]))
    misfit = _paper_misfit(cells[:, 2:-2, 2:-2], sure)
    paper = misfit < SAME_COLOUR + 2 * np.quantile(misfit[sure], 0.75)
    return Frames(usual > _SHARED, outline > _OUTLINED * usual, outline > _TRACE * usual, paper)


def _outline_likeness(cells: Floats, sure: Mask, margin: int) -> Floats:
    """The correlation of each cell's rim with the edges that the sure tiles share there."""
    edges = features.edges(features.grey(cells))
    edges[:, margin:-margin, margin:-margin] = 0
    rims = features.middle(edges, 0)
    shared, spread = rims[sure].mean(axis=0), rims[sure].var(axis=0)
    agreement = shared**2 / (shared**2 + spread + 1)
    rims, shared = rims * agreement, shared * agreement
    # A rim that is far fainter than the tiles' is only noise, or the slope of a background.
    strength = np.maximum(np.linalg.norm(rims, axis=1), np.linalg.norm(shared) / 6 + features.TINY)
    likeness: Floats = np.vecdot(rims, features.unit(shared)) / strength
    return likeness


def _paper_misfit(cells: Floats, sure: Mask) -> Floats:
    """How far each cell's colour is from the sure tiles', in the third where those agree most."""
    differences = np.abs(cells - np.median(cells[sure], axis=0)).max(axis=3).reshape(len(cells), -1)
    spread = differences[sure].mean(axis=0)
    misfit: Floats = np.median(differences[:, spread <= np.quantile(spread, 1 / 3)], axis=1)
    return misfit
