import numpy as np
import pytest

from engine.inputs import InputError
from engine.maze import analyse
from engine.maze.grid import open_sides
from engine.maze.starters import blank_maze, example_maze, generate_maze


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 9), (9, 1), (6, 5), (100, 2)])
@pytest.mark.parametrize("make", [blank_maze, lambda *size: generate_maze(*size, seed=7)])
def test_guests_reach_every_cell_and_get_out(make, width, height):
    maze = make(width, height)
    analysis = analyse(maze, "openrct2")
    assert (maze.tile_count, analysis.status) == (width * height, "ok")
    assert analysis.heat.all()


def test_a_seed_gives_one_maze():
    assert generate_maze(5, 5, 1) == generate_maze(5, 5, 1) != generate_maze(5, 5, 2)


def test_a_blank_maze_has_only_its_outer_hedge():
    shut = 4 - np.bitwise_count(open_sides(blank_maze(4, 3)))
    assert shut.sum() == 2 * (8 + 6) - 4  # each gate opens two sides


def test_the_example_needs_fixing():
    assert analyse(example_maze(), "openrct2").share_want_out > 0.5


@pytest.mark.parametrize("size", [(0, 5), (5, 101), (50, 41)])
def test_sizes_past_the_limits(size):
    with pytest.raises(InputError, match=r"width|height"):
        blank_maze(*size)
