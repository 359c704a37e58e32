"""Dealing tiles, with no thought of whether the board can be cleared.

Tiles are dealt on a *blank* board, which has 1 in each cell that gets one. The *deck* has the kind
of each pair. Two copies side by side are a *neighbouring pair*.
"""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below
from engine.lianliankan.board import Tiles

Numbers = NDArray[np.int32]
Cells = NDArray[np.int64]
"""Cells as places in the flattened board: 13 is the second cell of row 2, with 12 columns."""
Pairs = NDArray[np.int64]
"""The two cells of each pair."""
Whole = TypeVar("Whole", np.int32, np.int64)

DRAWS_A_CELL = 16
"""A search by random draws gives up after so many for each cell or tile that it could draw."""


def shuffled(numbers: NDArray[Whole], random: Stream) -> NDArray[Whole]:
    """A copy of a row of numbers, in which every order is as likely as any other."""
    copy = numbers.astype(np.int32)  # one type of number, so that the kernel is compiled once
    _shuffle(copy, random)
    return copy.astype(numbers.dtype, copy=False)


@lru_cache(maxsize=64)
def deck(pairs: int, kinds: int) -> Numbers:
    """The kinds are dealt in turn, so their counts differ by at most one pair."""
    kind_of_pair = np.arange(pairs, dtype=np.int32) % kinds + 1
    kind_of_pair.setflags(write=False)
    return kind_of_pair


def deal_evenly(blank: Tiles, cells: Cells, kinds: Numbers, random: Stream) -> Tiles:
    """An even shuffle: a pair of each of these kinds, in any order on the cells."""
    tiles = blank.copy()
    tiles.ravel()[cells] = shuffled(kinds.repeat(2), random)
    return tiles


def deal_onto(blank: Tiles, pairs: Pairs, kinds: Numbers, random: Stream) -> Tiles:
    """A board on which each pair of cells gets one of these kinds."""
    tiles = blank.copy()
    tiles.ravel()[pairs] = shuffled(kinds, random)[:, None]
    return tiles


def deal_lightly(blank: Tiles, kinds: Numbers, swaps: int, vertical: bool, random: Stream) -> Tiles:
    """Lay each pair side by side, along the rows or the columns, and then make some swaps."""
    lines = blank.T.copy() if vertical else blank
    snake = np.arange(lines.size).reshape(lines.shape)
    snake[1::2] = snake[1::2, ::-1].copy()  # to and fro, so that lines of odd length join up
    pairs = snake[lines.ravel()[snake] > 0].reshape(-1, 2)
    tiles = deal_onto(lines, pairs, kinds, random)
    tiles = tiles.T.copy() if vertical else tiles
    swap_at_random(tiles, swaps, random)
    return tiles


def swap_at_random(tiles: Tiles, swaps: int, random: Stream) -> None:
    kinds = tiles[tiles > 0]
    _swap_at_random(kinds, swaps, random)
    tiles[tiles > 0] = kinds


@kernel
def _shuffle(numbers: Numbers, random: Stream) -> None:
    for place in range(1, len(numbers)):
        other = random_below(random, place + 1)
        numbers[place], numbers[other] = numbers[other], numbers[place]


@kernel
def _swap_at_random(numbers: Numbers, swaps: int, random: Stream) -> None:
    for _ in range(swaps):
        one, other = random_below(random, len(numbers)), random_below(random, len(numbers))
        numbers[one], numbers[other] = numbers[other], numbers[one]


def separate(tiles: Tiles, most: int, random: Stream, pairs: Pairs | None = None) -> None:
    """Swap tiles until at most so many neighbouring pairs are left, as far as that goes.

    Given `pairs`, it swaps the kinds of whole pairs, which keeps their solution.
    """
    mates = np.arange(tiles.size)
    if pairs is not None:
        mates[pairs] = pairs[:, ::-1]
    _separate(tiles.reshape(-1), tiles.shape[1], mates, most, random)


@kernel
def _separate(tiles: Numbers, cols: int, mates: Pairs, most: int, random: Stream) -> None:
    touching = 0  # twice the number of neighbouring pairs
    for cell in range(len(tiles)):
        touching += _copies_beside(tiles, cols, cell)
    for _ in range(DRAWS_A_CELL * len(tiles)):
        if touching <= 2 * most:
            return
        cell, other = random_below(random, len(tiles)), random_below(random, len(tiles))
        if tiles[other] > 0 and _copies_beside(tiles, cols, cell):
            change = _swap_kinds(tiles, cols, mates, cell, other)
            if change > 0:
                change += _swap_kinds(tiles, cols, mates, cell, other)
            touching += 2 * change


@kernel
def _swap_kinds(tiles: Numbers, cols: int, mates: Pairs, cell: int, other: int) -> int:
    """Swap the kinds of two cells and their mates. Tell how many neighbouring pairs that adds."""
    kind, other_kind, change = tiles[cell], tiles[other], 0
    for turn, at in enumerate((cell, mates[cell], other, mates[other])):
        change -= _copies_beside(tiles, cols, at)
        tiles[at] = other_kind if turn < 2 else kind
        change += _copies_beside(tiles, cols, at)
    return change


@inline_kernel
def _copies_beside(tiles: Numbers, cols: int, cell: int) -> int:
    kind, col = tiles[cell], cell % cols
    if kind <= 0:
        return 0
    return (
        int(col > 0 and tiles[cell - 1] == kind)
        + int(col < cols - 1 and tiles[cell + 1] == kind)
        + int(cell >= cols and tiles[cell - cols] == kind)
        + int(cell + cols < len(tiles) and tiles[cell + cols] == kind)
    )
