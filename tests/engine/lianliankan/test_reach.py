from itertools import combinations, product

import numpy as np
import pytest

from engine.lianliankan import Board, Move, Rules
from engine.lianliankan.moves import link_path
from engine.lianliankan.reach import obstruction, reach
from tests.engine.lianliankan import plain

GRIDS = [
    plain.grid_of(Board(np.random.default_rng(seed).permutation(cells).reshape(4, 6)))
    for seed, cells in enumerate([[1] * n + [-1] * 3 + [0] * (21 - n) for n in (6, 10, 14, 18)])
]


@pytest.mark.parametrize("outside", [True, False])
def test_each_cell_is_in_the_wave_of_its_fewest_corners(outside):
    for grid in GRIDS:
        for start in plain.cells_of(grid):
            waves = reach(Board(grid), start, Rules(outside))
            found = [(at, n) for n, wave in enumerate(waves, 1) for at in wave.free + wave.hit]
            cells = set(product(range(-1, 5), range(-1, 7))) - {start}
            needed = {at: plain.segments_needed(grid, start, at, outside) for at in cells}
            assert sorted(found) == sorted((at, n) for at, n in needed.items() if n)
            assert all(grid[row][col] for wave in waves for row, col in wave.hit)


@pytest.mark.parametrize("outside", [True, False])
def test_a_pair_links_once_its_blockers_are_gone(outside):
    rules = Rules(outside)
    for grid in GRIDS:
        for one, other in combinations(plain.cells_of(grid), 2):
            found = obstruction(Board(grid), Move(*one, *other), rules)
            assert (found is None) == bool(link_path(Board(grid), Move(*one, *other), rules))
            if found:
                opened = np.array(grid)
                opened[*np.transpose(found.blockers)] = 0
                assert plain.segments_needed(opened.tolist(), one, other, outside)


def test_a_path_that_tiles_block_is_nearer_than_one_that_a_stone_blocks():
    found = obstruction(Board([[1, -1, 1], [2, 0, 2]]), Move(0, 0, 0, 2), Rules(outside=False))
    assert found == ([(0, 0), (1, 0), (1, 2), (0, 2)], [(1, 0), (1, 2)])
