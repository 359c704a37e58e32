"""From a picture to its reading, with as much of the grid as the user gives."""

import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import EMPTY, MAX_SIDE, STONE, check_size
from engine.lianliankan.screenshot import grids, kinds
from engine.lianliankan.screenshot.grids import likely_pitches
from engine.lianliankan.screenshot.highlights import Review, review
from engine.lianliankan.screenshot.kinds import aligned_cells, complete_pairs
from engine.lianliankan.screenshot.pictures import Labels, Mask, Picture
from engine.lianliankan.screenshot.reading import (
    Alternative,
    Box,
    Grid,
    NoBoardError,
    Reading,
    cells_where,
)
from engine.lianliankan.screenshot.tiles import find_tiles

_FEWEST_TILES = 6  # fewer like things than this turn up in pictures of anything
_FEWEST_KINDS = 3
_MOST_ALTERNATIVES = 8  # each costs a solve
_REGULAR = 0.6  # on a shuffled board of three kinds, a third of the tiles share an offset


def read_picture(picture: Picture, size: tuple[int, int] | None, box: Box | None) -> Reading:
    """The board in a picture. Its size (rows, columns) and its box are found unless given."""
    if size:
        check_size(*size)
    if box:
        grids.check_box(picture, box, *size or (3, 3))
        grid = grids.fitted(picture, Grid(*size, box)) if size else grids.grid_in(picture, box)
        return _read_board(picture, grid)
    try:
        found = _find_board(picture)
    except NoBoardError:
        if not size:
            raise
        return read_picture(picture, size, picture.box)  # it may be cropped to the board
    _check_found_size(found.grid)
    if not size or tuple(size) == found.cells.shape:
        return found
    return _read_board(picture, grids.resized(picture, found, *size))


def _find_board(picture: Picture) -> Reading:
    """Try the grid that pairs up best, and then that of the strongest pitch, if it leaves no doubt.

    Where tiles are much alike, blocks of them can pair up better than single ones.
    """
    pitches = likely_pitches(picture, picture.box)
    try:
        return _board_on(picture, grids.best_grid(picture, picture.box, pitches))
    except NoBoardError:
        return _board_on(picture, grids.best_grid(picture, picture.box, pitches[:1]), True)


def _board_on(picture: Picture, grid: Grid | None, must_be_sure: bool = False) -> Reading:
    """The board that lies somewhere on a grid over the whole picture."""
    if grid is None:
        raise NoBoardError
    read, doubtful = _read_cells(picture, grid, None)
    labels = read.labels
    rows, cols = np.nonzero(labels)
    if len(rows) < _FEWEST_TILES:
        raise NoBoardError
    board = np.s_[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    grid = grid.part(int(rows.min()), int(cols.min()), *labels[board].shape)
    sure = labels[~doubtful & (labels > 0)]
    is_scant = len(sure) < max(_FEWEST_TILES, doubtful.sum()) or len(set(sure)) < _FEWEST_KINDS
    if is_scant or _is_pattern(np.where(doubtful, 0, labels)):
        raise NoBoardError
    reading = _reading(picture, grid, read, board)
    if must_be_sure and (doubtful[board].any() or reading.odd_cells):
        raise NoBoardError
    return reading


def _is_pattern(labels: Labels) -> bool:
    """Whether twins mostly lie at one offset, as in a repeated word or the corners of icons."""
    places, tiles = np.argwhere(labels), labels[labels > 0]
    one, other = np.nonzero(np.triu(tiles[:, None] == tiles, 1))
    commonest = np.unique(places[one] - places[other], axis=0, return_counts=True)[1].max(initial=0)
    return bool(commonest > max(_REGULAR * min(len(one), len(tiles)), 2))


def _read_board(picture: Picture, grid: Grid) -> Reading:
    """Read a known grid. A ring of cells around it shows what the background looks like."""
    _check_found_size(grid)
    wider = grid.part(-1, -1, grid.rows + 2, grid.cols + 2)
    board = np.pad(np.ones((grid.rows, grid.cols), bool), 1)
    read, _ = _read_cells(picture, wider, board.ravel())
    return _reading(picture, grid, read, np.s_[1:-1, 1:-1])


def _check_found_size(grid: Grid) -> None:
    if max(grid.rows, grid.cols) > MAX_SIDE:
        raise NoBoardError(
            f"The picture seems to show {grid.rows}×{grid.cols} cells, which is more than the "
            f"limit of {MAX_SIDE}×{MAX_SIDE}."
        )


def _read_cells(picture: Picture, grid: Grid, board: Mask | None) -> tuple[Review, Mask]:
    """The cells as read, and those that grouped badly. A highlight is no sign of a wrong grid."""
    found = find_tiles(picture, grid, board)
    if found is None or found.tile.sum() < 2:
        raise NoBoardError
    if found.tile.sum() > MAX_SIDE**2:
        raise InputError(f"The picture shows more tiles than the limit of {MAX_SIDE}×{MAX_SIDE}.")
    chosen = found.tile | found.spare
    cells = aligned_cells(picture, grid, chosen, found.tile, kinds.SIDE)
    labels, doubtful = np.zeros(len(chosen), np.intp), found.doubtful.copy()
    labels[found.tile] = 1
    for _ in range(2):  # spare cells that turn out to be tiles are then sorted with the rest
        grouped, close_calls = kinds.group_kinds(cells, labels[chosen] > 0)
        labels[chosen], moved = complete_pairs(cells, grouped, found.plausible[chosen])
        doubtful[chosen] |= close_calls | moved
        if not labels[found.spare].any():
            break
    places = np.argwhere(chosen.reshape(grid[:2]))
    seen = review(cells, labels[chosen], doubtful[chosen], found.frameless[chosen], places)
    unclear = doubtful.reshape(grid[:2]).copy()
    doubtful[chosen] = seen.doubtful

    def on_grid(of_chosen: Labels) -> Labels:
        labels[chosen] = of_chosen
        return labels.reshape(grid[:2]).copy()

    others = list(map(on_grid, seen.alternatives[:_MOST_ALTERNATIVES]))
    return Review(on_grid(seen.labels), doubtful.reshape(grid[:2]), others), unclear


def _reading(picture: Picture, grid: Grid, read: Review, board: tuple[slice, slice]) -> Reading:
    """Number the kinds in reading order, and take each one's face from a tile that is sure.

    Of those it takes the most usual in brightness, which a selected tile is not.
    """
    labels, doubtful = read.labels[board], read.doubtful[board]
    if not labels.any():
        raise NoBoardError
    brightness = picture.cut(grid, 1).mean(axis=3).reshape(labels.shape)
    oddity = doubtful + np.abs(brightness - np.median(brightness[labels > 0])) / 256
    cells, faces, kind_of = np.zeros(labels.shape, np.int32), {}, {EMPTY: EMPTY, STONE: STONE}
    for kind, label in enumerate(dict.fromkeys(labels[labels > 0].tolist()), 1):
        cells[labels == label] = kind_of[label] = kind
        faces[kind] = picture.face(grid, *min(cells_where(cells == kind), key=oddity.item))
    alternatives = []
    for other in (each[board] for each in read.alternatives):
        if changed := cells_where(other != labels):
            new = (kind_of.get(other[cell], len(faces) + 1) for cell in changed)
            alternatives.append(Alternative(changed, tuple(new)))
    others = tuple(dict.fromkeys(alternatives))
    return Reading(grid, cells, faces, doubtful=cells_where(doubtful), alternatives=others)
