from collections import Counter
from itertools import cycle

import numpy as np
import pytest
from scipy.stats import chisquare

from engine.lianliankan import SHAPES, Board, GaveUpError, Recipe, Rules, generate, rearrange, solve
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.generation.methods import METHODS
from tests.engine.lianliankan import plain

SURE_METHODS = METHODS[1:]


def check_level(recipe, seed):
    level = generate(recipe, seed)
    counts = plain.kind_counts(plain.grid_of(level.board))
    assert (level.board.tiles.shape, counts.total()) == (recipe.shape, 2 * recipe.pairs)
    assert len(counts) == recipe.kinds
    assert max(counts.values()) - min(counts.values()) <= 2
    assert plain.clears(level.board, level.solution, recipe.rules)
    return level


@pytest.mark.parametrize("method", SURE_METHODS)
@pytest.mark.parametrize(
    "size", [(1, 2, 1), (2, 2, 2), (1, 8, 3), (5, 6, 7), (8, 12, 24), (16, 24, 48)]
)
def test_each_method_delivers_a_board_with_its_solution(size, method):
    for seed in range(3):
        check_level(Recipe(*size, method), seed)


@pytest.mark.parametrize("method", SURE_METHODS)
@pytest.mark.parametrize("shift", SHIFTS)
@pytest.mark.parametrize("outside", [True, False])
def test_each_method_delivers_under_each_rule(outside, shift, method):
    check_level(Recipe(5, 6, 8, method, Rules(outside, shift)), 1)


@pytest.mark.parametrize("shift", SHIFTS)
def test_the_default_kinds_let_retry_deliver_under_each_shift(shift):
    check_level(Recipe(16, 24, rules=Rules(shift=shift)), 1)


@pytest.mark.parametrize("method", ["grow", "peel"])
def test_grow_and_peel_deliver_where_no_shuffle_is_solvable(method):
    check_level(Recipe(16, 24, 96, method), 1)


def test_retry_gives_up_there_and_says_what_will_work():
    with pytest.raises(GaveUpError, match=r"1,000 attempts.*peel.*fewer kinds, such as 48"):
        generate(Recipe(16, 24, 96, "retry"), 1)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_decides_the_board(method):
    recipe = Recipe(6, 8, method=method)
    assert generate(recipe, 5) == generate(recipe, 5)
    assert generate(recipe, 5).board != generate(recipe, 6).board


def test_a_shuffle_is_even_and_has_no_solution():
    levels = [generate(Recipe(2, 3, 3, "random"), seed) for seed in range(1800)]
    counts = Counter(level.board for level in levels)
    assert len(counts) == 90  # 6! / 2³
    assert chisquare(list(counts.values())).pvalue > 0.001
    assert levels[0].solution is None


def test_retry_and_repair_start_from_the_shuffle_and_count_their_work():
    unsolvable = 0
    for seed in range(30):
        shuffle, retried, repaired = (
            generate(Recipe(6, 6, 18, method), seed) for method in ("random", "retry", "repair")
        )
        failed = solve(shuffle.board).verdict == "unsolvable"
        assert (retried.work.attempts > 1) == (repaired.work.swaps > 0) == failed
        assert (retried.board != shuffle.board) == failed
        assert (repaired.board.tiles != shuffle.board.tiles).sum() <= 2 * repaired.work.swaps
        unsolvable += failed
    assert 0 < unsolvable < 30


@pytest.mark.parametrize("method", ["repair", "grow", "retry"])
def test_progress_can_interrupt_a_method(method):
    def interrupt(share):
        if share > 0.002:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate(Recipe(16, 24, 96, method, Rules(outside=False)), 1, progress=interrupt)


@pytest.mark.parametrize("shift", SHIFTS)
def test_rearranging_keeps_cells_and_kinds_and_can_be_cleared(shift):
    for seed, grid in enumerate([((0, 0),), *plain.small_grids(20, shift, most_cells=40)]):
        rules = Rules(seed % 2 == 0, shift)
        board, solution = rearrange(
            Board([[7 * kind for kind in row] for row in grid]), rules, seed
        )
        assert plain.cells_of(plain.grid_of(board)) == plain.cells_of(grid)
        assert plain.kind_counts(board.tiles // 7) == plain.kind_counts(grid)
        assert plain.clears(board, solution, rules)


@pytest.mark.parametrize("method", SURE_METHODS)
def test_each_method_delivers_on_each_shape_with_stones(method):
    for number, (name, shift) in enumerate(zip(SHAPES * 3, cycle(SHIFTS))):
        recipe = Recipe(7, 9, 5, method, Rules(shift=shift), layout=name, stones=number % 4)
        tiles, cells = check_level(recipe, number).board.tiles, recipe.outline.grid > 0
        assert (tiles == -1).sum() == recipe.stones
        assert not tiles[~cells].any()
        assert (tiles[cells] == 0).sum() <= 1


@pytest.mark.parametrize("method", METHODS)
def test_an_odd_number_of_cells_leaves_the_centre_empty(method):
    tiles = generate(Recipe(11, 19, method=method), 1).board.tiles
    assert np.argwhere(tiles == 0).tolist() == [[5, 9]]
