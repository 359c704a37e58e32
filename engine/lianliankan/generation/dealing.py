"""Dealing tiles, with no thought of whether the board can be cleared.

The *deck* has the kind of each pair. Two copies side by side are a *neighbouring pair*.
Here a cell is its place in the flattened board.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import Stream, random_below
from engine.lianliankan.board import PULLS, Tiles
from engine.lianliankan.generation.recipe import Recipe

Numbers = NDArray[np.int32]
Pairs = NDArray[np.int64]
"""The two cells of each pair."""


def shuffled(numbers: Numbers, random: Stream) -> Numbers:
    """A copy, of the same shape, in which every order is as likely as any other."""
    copy = numbers.copy()
    _shuffle(copy.reshape(-1), random)
    return copy


@lru_cache(maxsize=64)
def deck(pairs: int, kinds: int) -> Numbers:
    """The kinds are dealt in turn, so their counts differ by at most one pair."""
    kind_of_pair = np.arange(pairs, dtype=np.int32) % kinds + 1
    kind_of_pair.setflags(write=False)
    return kind_of_pair


def deal_evenly(recipe: Recipe, random: Stream) -> Tiles:
    tiles = deck(recipe.pairs, recipe.kinds).repeat(2)
    _shuffle(tiles, random)
    return tiles.reshape(recipe.shape)


def deal_onto(pairs: Pairs, kinds: Numbers, shape: tuple[int, ...], random: Stream) -> Tiles:
    """A board on which each pair of cells gets one of these kinds."""
    tiles = np.zeros(shape, np.int32)
    tiles.reshape(-1)[pairs] = shuffled(kinds, random)[:, None]
    return tiles


def deal_lightly(recipe: Recipe, swaps: int, random: Stream) -> Tiles:
    """Lay each pair side by side, along the shift if there is one, and then make some swaps."""
    cells = np.arange(2 * recipe.pairs).reshape(recipe.shape)
    lines = cells.T if PULLS[recipe.rules.shift].vertical else cells
    lines[1::2] = lines[1::2, ::-1].copy()  # a snake, so that lines of odd length join up
    tiles = deal_onto(lines.reshape(-1, 2), deck(recipe.pairs, recipe.kinds), (cells.size,), random)
    swap_at_random(tiles, swaps, random)
    return tiles.reshape(cells.shape)


@lean_kernel
def _shuffle(numbers: Numbers, random: Stream) -> None:
    for place in range(1, len(numbers)):
        other = random_below(random, place + 1)
        numbers[place], numbers[other] = numbers[other], numbers[place]


@lean_kernel
def swap_at_random(numbers: Numbers, swaps: int, random: Stream) -> None:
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


@lean_kernel
def _separate(tiles: Numbers, cols: int, mates: Pairs, most: int, random: Stream) -> None:
    touching = 0  # twice the number of neighbouring pairs
    for cell in range(len(tiles)):
        touching += _copies_beside(tiles, cols, cell)
    for _ in range(16 * len(tiles)):
        if touching <= 2 * most:
            return
        cell, other = random_below(random, len(tiles)), random_below(random, len(tiles))
        if _copies_beside(tiles, cols, cell):
            change = _swap_kinds(tiles, cols, mates, cell, other)
            if change > 0:
                change += _swap_kinds(tiles, cols, mates, cell, other)
            touching += 2 * change


@lean_kernel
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
    return (
        int(col > 0 and tiles[cell - 1] == kind)
        + int(col < cols - 1 and tiles[cell + 1] == kind)
        + int(cell >= cols and tiles[cell - cols] == kind)
        + int(cell + cols < len(tiles) and tiles[cell + cols] == kind)
    )
