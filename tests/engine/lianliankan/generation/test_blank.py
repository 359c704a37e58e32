import pickle

import numpy as np
import pytest

from engine.lianliankan import Board, Recipe, Rules, Shape, WalledInError, generate, rearrange
from engine.lianliankan.board import SHIFTS
from tests.engine.lianliankan import plain


def shape_of(drawing):
    return Shape([["#.o".index(mark) - 1 for mark in row] for row in drawing.split()])


def dealt_on(shape, rules=None, seed=1, stones=0):
    rules = rules or Rules()
    recipe = Recipe(*shape.grid.shape, None, "peel", rules, layout=shape, stones=stones)
    level = generate(recipe, seed)
    assert plain.clears(level.board, level.solution, rules)
    return level.board


@pytest.mark.parametrize("shift", SHIFTS)
def test_any_number_of_stones_leaves_a_board_that_can_be_cleared(shift):
    for stones in range(0, 47, 3):
        board = dealt_on(Shape(np.ones((6, 8), int)), Rules(stones % 2 == 0, shift), stones, stones)
        assert (board.stone_count, board.tile_count) == (stones, (48 - stones) // 2 * 2)


def test_a_few_stones_mirror_each_other_and_follow_the_seed():
    one, other = (generate(Recipe(8, 12, stones=6), seed).board.tiles == -1 for seed in (1, 2))
    assert np.array_equal(one, np.fliplr(one))
    assert not np.array_equal(one, other)


@pytest.mark.parametrize("shift", SHIFTS)
def test_tiles_are_called_walled_in_just_where_brute_force_finds_no_way(shift):
    refused = 0
    for seed, grid in enumerate(plain.small_grids(40, shift, most_cells=16, stones=6)):
        rules, blank = Rules(seed % 2 == 0, shift), np.minimum(grid, 1)
        if plain.solvable(plain.grid_of(Board(blank)), rules):
            board, solution = rearrange(Board(grid), rules, seed)
            assert np.array_equal(np.minimum(board.tiles, 1), blank)
            assert plain.clears(board, solution, rules)
        else:
            with pytest.raises(WalledInError):
                rearrange(Board(grid), rules, seed)
            refused += 1
    assert 0 < refused < 40


@pytest.mark.parametrize(
    ("drawing", "cells"),
    [
        ("oo#oo o#o#o oo#oo ooooo", [(1, 2)]),
        ("o###o #ooo# o###o ooooo", [(1, 1), (1, 2), (1, 3)]),
        ("o#####o o#o.##o o##..#o o###.#o o###..o .oo###o", [(1, 2)]),  # by a winding way
    ],
)
def test_the_users_own_impossible_stones_are_named_by_cell(drawing, cells):
    with pytest.raises(WalledInError, match=f"row 2, column {cells[0][1] + 1}") as refusal:
        dealt_on(shape_of(drawing))
    assert list(pickle.loads(pickle.dumps(refusal.value)).cells) == cells


@pytest.mark.parametrize(
    ("size", "rules", "stones", "seed"),
    [((9, 13), Rules(outside=False), 46, 20), ((12, 18), Rules(shift="gather-cols"), 86, 139)],
)
def test_a_maze_of_stones_that_was_cleared_once_is_never_refused(size, rules, stones, seed):
    cleared = dealt_on(Shape(np.ones(size, int)), rules, seed, stones)
    for other_seed in range(1001, 1006):
        dealt_on(Shape(cleared.tiles), rules, other_seed)


def test_the_cell_that_an_odd_count_leaves_empty_is_the_one_walled_in():
    board = dealt_on(shape_of("o#ooo #o#oo o#ooo ooooo ooooo"))
    assert np.argwhere(board.tiles == 0).tolist() == [[1, 1]]
