from itertools import combinations

import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Recipe, Rules, generate, repair
from tests.engine.lianliankan import plain


def swapped(grid, swaps):
    rows = [list(row) for row in grid]
    for a, b, c, d in swaps:
        assert rows[a][b] > 0 < rows[c][d]
        rows[a][b], rows[c][d] = rows[c][d], rows[a][b]
    return tuple(map(tuple, rows))


def checked_swaps(grid, rules):
    fix = repair(Board(grid), rules)
    assert plain.grid_of(fix.board) == swapped(grid, fix.swaps)
    assert plain.clears(fix.board, fix.solution, rules)
    return len(fix.swaps)


@pytest.mark.parametrize("rules", [Rules(), Rules(False), Rules(False, "down")])
def test_no_fewer_swaps_would_do_on_small_boards(rules):
    counts = []
    for grid in plain.small_grids(30, 2, most_cells=14):
        counts.append(checked_swaps(grid, rules))
        assert (counts[-1] == 0) == plain.solvable(grid, rules)
        if counts[-1] > 1:
            singles = ((*one, *other) for one, other in combinations(plain.cells_of(grid), 2))
            assert not any(plain.solvable(swapped(grid, [swap]), rules) for swap in singles)
    assert {0, 1} <= set(counts)


def test_each_walled_off_knot_takes_one_swap():
    grid = ((1, 2, -1, 3, 4, -1, 5, 6), (2, 1, -1, 4, 3, -1, 6, 5))
    assert checked_swaps(grid, Rules(False)) == 3


def test_a_board_that_is_far_from_solvable_needs_few_swaps():
    board = generate(Recipe(12, 24, 72, "random"), 0).board
    assert 1 <= checked_swaps(plain.grid_of(board), Rules()) <= 8


def test_tiles_that_stones_keep_apart_are_beyond_repair():
    with pytest.raises(InputError, match="stones wall in"):
        repair(Board([[1, -1, 1]]), Rules(False))
