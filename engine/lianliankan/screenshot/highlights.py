"""Seeing through what a game draws over its board, and listing the other ways to read a cell.

A hinted or just played pair is tinted, ringed, repainted or crossed by its link. It then looks like
a kind of its own, and the counts stay even. But the edges of its face are still those of its kind.
The link itself, and a burst where a pair has just gone, look like tiles without the frame.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from engine.lianliankan.board import EMPTY, STONE
from engine.lianliankan.screenshot import features
from engine.lianliankan.screenshot.pictures import Floats, Labels, Mask

_RIM = 6  # pixels, in which a ring shows
_NOISE = 5  # of 255, below which colours are the same
_LINK_PIXELS = 12  # about as many as a link covers where it crosses the rim
_CORNER = 3  # the most cells of a link that touch one of them
_SEVERAL = 5  # kinds, which are seldom all of one size by chance
_RARE, _FEW = 3, 5  # pairs
_MOST_COMPARED = 40  # doubtful tiles, past which a reading is too poor to have likely others

# These limits were set on pairs highlighted in 22 ways, on real and on drawn screenshots.
_ODD_FRAME = 2.5  # times the oddness of the usual tile
_USUAL_ODDNESS = 0.05  # or a face that is wider than the others would stand out
_ODD_SPOT = 1.3
_PERHAPS_ALIKE, _ALIKE, _FAIRLY_ALIKE = 0.45, 0.55, 0.6
_SOME_LEAD, _FAIR_LEAD, _CLEAR_LEAD, _WIDE_LEAD, _GREAT_LEAD = 0.12, 0.2, 0.3, 0.4, 0.65


_Change = tuple[Labels, int | Labels]
"""Some cells, and the labels that they may have instead."""


class Review(NamedTuple):
    """For each cell its label and whether that is in doubt, and other labellings that pair up."""

    labels: Labels
    doubtful: Mask
    alternatives: list[Labels]


class _Match(NamedTuple):
    """The kind that some cells are most like. `lead` is from 0 for a tie to 1 for no rival."""

    label: int
    likeness: float
    lead: float

    @property
    def is_likely(self) -> bool:
        return self.likeness > _ALIKE and self.lead > _SOME_LEAD


def review(
    cells: Floats, labels: Labels, doubtful: Mask, frameless: Mask, places: Labels
) -> Review:
    """Join a highlighted pair to its kind, and empty the cells of a link or a burst.

    `frameless` marks the cells that lack the tiles' frame, and `places` has their rows and columns.
    """
    looks, labels = _Looks(cells, labels), labels.copy()
    joined, changes = _join_highlighted_pairs(looks, labels, doubtful, places)
    changes += _empty_a_link(labels, frameless, joined, places)
    changes += _add_a_last_pair(looks, labels, frameless, places)
    changes += _close_calls(looks, labels, doubtful & ~joined)
    doubtful, alternatives = doubtful.copy(), [labels.copy() for _ in changes]
    for alternative, (changed, to) in zip(alternatives, changes, strict=True):
        alternative[changed], doubtful[changed] = to, True
    return Review(labels, doubtful, alternatives)


class _Looks:
    """How each cell compares with each kind, and with the frame that the tiles share."""

    def __init__(self, cells: Floats, labels: Labels) -> None:
        self._labels = labels.copy()
        self._kinds = np.unique(labels[labels > 0])
        self.left_out = np.flatnonzero(labels == EMPTY)
        faces = np.stack([cells[labels == kind].mean(axis=0) for kind in self._kinds])
        self.outlines, kinds = _outlines(cells), _outlines(faces)
        self._likeness = features.products(self.outlines, kinds)
        self._between_kinds = features.products(kinds, kinds)
        deviation = np.abs(cells - np.median(cells[labels > 0], axis=0)).max(axis=3)
        deviation /= np.quantile(deviation[labels > 0], 0.8, axis=0) + _NOISE  # wide on the face
        deviation[:, _RIM:-_RIM, _RIM:-_RIM] = 0
        oddness = np.clip(deviation - 1.5, 0, 3).mean(axis=(1, 2))
        self.oddness = oddness / (np.quantile(oddness[labels > 0], 0.8) + _USUAL_ODDNESS)
        self._spots = np.sort(deviation.reshape(len(cells), -1))[:, -_LINK_PIXELS:].mean(axis=1)

    def match(self, chosen: Labels) -> _Match:
        """Among the kinds other than the cells' own. With no other, the label is that of empty."""
        is_other = self._kinds != self._labels[chosen[0]]
        likeness = np.append(self._likeness[chosen].mean(axis=0)[is_other], [0, 0])
        best, rival = np.argsort(-likeness, kind="stable")[:2]
        lead = _lead(likeness[best], likeness[rival])
        return _Match(np.append(self._kinds[is_other], [EMPTY, EMPTY])[best], likeness[best], lead)

    def pairs(self) -> Iterator[Labels]:
        """The kinds of two tiles, and any two cells that were left out but are like one kind."""
        for kind in self._kinds:
            if len(tiles := np.flatnonzero(self._labels == kind)) == 2:
                yield tiles
        matches = [self.match(cell) for cell in self.left_out[:, None]]
        for kind in self._kinds:
            alike = [match.is_likely and match.label == kind for match in matches]
            if len(two := self.left_out[alike]) == 2:
                yield two

    def is_crossed(self, pair: Labels, others: Mask) -> bool:
        """Whether both have an odder spot on their rim than any of the others, as from a link."""
        usual = self._spots[np.setdiff1d(np.flatnonzero(others), pair)].max(initial=0)
        return bool(self._spots[pair].min() > _ODD_SPOT * usual)

    def lead_over_look_alikes(self, pair: Labels, match: _Match) -> float:
        """A match's lead if the likeness of any two other kinds counts as a rival too."""
        others = ~np.isin(self._kinds, [self._labels[pair[0]], match.label])
        rival = np.triu(self._between_kinds[others][:, others], 1).max(initial=0)
        return min(match.lead, _lead(match.likeness, rival))


def _lead(likeness: float, rival: float) -> float:
    return (likeness - rival) / (1 - rival + features.TINY)


def _outlines(cells: Floats) -> Floats:
    """Rows whose product is the mean of two correlations: of the edges, and of their strengths.

    The first outlasts a tint. The second also outlasts new paper, which can turn an edge round.
    """
    edges = features.evened_edges(cells)
    strength = features.middle(np.linalg.norm(edges, axis=3, keepdims=True), _RIM)
    parts = features.middle(edges, _RIM), strength - strength.mean(axis=1, keepdims=True)
    return features.unit(np.hstack([features.unit(part) for part in parts]))


def _join_highlighted_pairs(
    looks: _Looks, labels: Labels, doubtful: Mask, places: Labels
) -> tuple[Mask, list[_Change]]:
    """Change `labels`. Returns the tiles of the kinds that gained a pair, and the alternatives."""
    joined, changes = np.zeros(len(labels), bool), list[_Change]()
    is_full = np.prod(np.ptp(places[labels > 0], axis=0) + 1) == np.count_nonzero(labels)
    pairs = sorted(looks.pairs(), key=lambda pair: -looks.oddness[pair].min())
    are_rare = len(pairs) <= _RARE < len(np.unique(labels)) / 3  # so a kind of two is suspect
    for pair in pairs:
        if joined[pair].any():
            continue
        own, match, odd = labels[pair[0]], looks.match(pair), looks.oddness[pair] > _ODD_FRAME
        is_crossed = match.is_likely and looks.is_crossed(pair, labels > 0)
        is_marked = own == EMPTY or odd.all() or is_crossed
        is_uneven = doubtful[pair].any() and not odd.any()  # one odd tile is only selected
        if (
            (is_marked and match.is_likely)
            or (odd.all() and match.lead > _FAIR_LEAD)  # new paper lowers every likeness
            or (is_full and _evens_out(labels, pair, match.label))
            or (is_uneven and match.lead > _CLEAR_LEAD)
            or looks.lead_over_look_alikes(pair, match) > _GREAT_LEAD
        ):
            changes.append((pair, own))
            labels[pair] = match.label
            joined |= labels == match.label
        elif (
            is_marked
            or looks.lead_over_look_alikes(pair, match) > _CLEAR_LEAD
            or (are_rare and match.likeness > _PERHAPS_ALIKE)
            or (match.is_likely and match.lead > _WIDE_LEAD)
            or (match.is_likely and looks.is_crossed(pair, labels == match.label))
        ):
            changes.append((pair, match.label))
    return joined, changes


def _evens_out(labels: Labels, pair: Labels, label: int) -> bool:
    """Whether all of several kinds would have as many tiles, as on a board that was just dealt."""
    tiles = labels.copy()
    tiles[pair] = label
    sizes = np.unique(tiles[tiles > 0], return_counts=True)[1]
    return label != EMPTY and len(sizes) >= _SEVERAL and np.ptp(sizes) == 0


def _empty_a_link(labels: Labels, frameless: Mask, joined: Mask, places: Labels) -> list[_Change]:
    """Empty the kinds with no frame that lie in a thin chain. Returns the alternatives.

    Unlike a row of stones, a link ends in bursts of another look or at a highlighted pair.
    """
    unframed = (labels > 0) & ~joined & ~np.isin(labels, labels[~frameless])
    touching = cdist(places, places, "chebyshev") == 1
    _, chains = connected_components(touching & unframed & unframed[:, None])
    before, changes = labels.copy(), list[_Change]()
    for label in np.unique(labels[unframed]):
        kind = np.flatnonzero(labels == label)
        chain = chains == chains[kind[0]]
        is_thin = chain.sum() > 2 and touching[chain][:, chain].sum(axis=1).max() <= _CORNER
        has_ends = len(set(before[chain])) > 1 or touching[chain][:, joined].any()
        is_link = chain[kind].all() and is_thin and has_ends
        if is_link:
            labels[kind] = EMPTY
        if is_link or len(kind) == 2:  # two alone may be the bursts of a pair that has just gone
            changes.append((kind, label if is_link else EMPTY))
    return changes


def _add_a_last_pair(
    looks: _Looks, labels: Labels, frameless: Mask, places: Labels
) -> list[_Change]:
    """Give a new kind to two cells of the board that were left out, but are alike and framed.

    Others that are alike are in doubt, unless they are so many as to be the background.
    """
    tiles, cells = places[labels > 0], looks.left_out[labels[looks.left_out] == EMPTY]
    if len(tiles) == 0:
        return []
    cells = cells[((tiles.min(0) <= places[cells]) & (places[cells] <= tiles.max(0))).all(axis=1)]
    likeness, new = np.triu(looks.outlines[cells] @ looks.outlines[cells].T, 1), labels.max() + 1
    alike, perhaps = (cells[np.argwhere(likeness > at)] for at in (_FAIRLY_ALIKE, _PERHAPS_ALIKE))
    if len(alike) == 1 and not frameless[alike[0]].any():
        labels[alike[0]] = new
        return [(alike[0], EMPTY)]
    return next(([(pair, new) for pair in few] for few in (perhaps, alike) if len(few) <= _FEW), [])


def _close_calls(looks: _Looks, labels: Labels, doubtful: Mask) -> Iterator[_Change]:
    """Changes to doubtful cells that keep the counts even."""
    tiles = np.flatnonzero(doubtful & (labels > 0))[:_MOST_COMPARED]
    second = {tile: looks.match(np.array([tile])).label for tile in tiles}
    for one, other in combinations(tiles, 2):
        is_swap = (second[one], second[other]) == (labels[other], labels[one])
        if is_swap or (labels[one], second[one]) == (labels[other], second[other]):
            yield np.array([one, other]), np.array([second[one], second[other]])
    if len(empty := np.flatnonzero(doubtful & (labels == EMPTY))):
        yield empty, STONE
    for cell in empty[:_MOST_COMPARED]:  # a tile so changed that its twin was left out too
        others = np.flatnonzero(labels == EMPTY)
        likeness = np.where(others == cell, 0, looks.outlines[others] @ looks.outlines[cell])
        if likeness.max() > _PERHAPS_ALIKE:
            yield np.array([cell, others[likeness.argmax()]]), labels.max() + 1
