import numpy as np
import pytest
from scipy import ndimage

from engine.inputs import InputError
from engine.lianliankan import SHAPES, Shape, built_in_shape

SIZES = (8, 12), (9, 11), (12, 8), (11, 19), (60, 60)


@pytest.mark.parametrize("size", SIZES)
def test_the_shapes_differ_are_symmetric_and_fill_their_board(size):
    grids = [built_in_shape(name, *size).grid for name in SHAPES]
    assert len({grid.tobytes() for grid in grids}) == len(SHAPES) > 12
    for grid in grids:
        assert np.array_equal(grid, np.fliplr(grid))
        assert grid.mean() > 0.45


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("name", "parts", "holes"),
    [("heart", 1, 0), ("ring", 1, 1), ("frame", 1, 1), ("islands", 4, 0)],
)
def test_a_shape_keeps_its_parts_and_holes_at_any_size(name, parts, holes, size):
    grid = np.pad(built_in_shape(name, *size).grid, 1)
    assert (ndimage.label(grid)[1], ndimage.label(grid == 0)[1] - 1) == (parts, holes)


def test_any_tile_marks_a_cell():
    assert Shape([[7, 0], [-1, 2]]) == Shape([[1, 0], [-1, 1]]) != Shape([[1, 0], [0, 1]])
    assert Shape([[True, False]]).cell_count == 1


@pytest.mark.parametrize("grid", [[[1], [1, 1]], [1, 1], [[-2, 1]], [["a"]], [[1] * 61], [[]]])
def test_what_is_no_shape_is_refused(grid):
    with pytest.raises(InputError):
        Shape(grid)
