import pickle

import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Rules


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        ([[1, 1], [2]], "same number of cells"),
        ([1, 1], "rows of whole numbers"),
        ([[1.5, 1.5]], "whole numbers"),
        ([[-2, -2]], "whole numbers"),
        ([[2**31, 2**31]], "whole numbers"),
        ([[]], "number of columns"),
        ([[1, 1]] * 61, "from 1 to 60"),
        ([[7, 7, 7, 1, 1]], r"Kind 7 has an odd number of tiles \(3\)"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(tiles, cause):
    with pytest.raises(InputError, match=cause):
        Board(tiles)


def test_an_unknown_shift_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"gather-rows.*'sideways'"):
        Rules(shift="sideways")


def test_a_shift_in_the_place_of_the_outside_rule_is_refused():
    with pytest.raises(InputError, match=r"True or False.*shift='down'"):
        Rules("down")


def test_stones_are_no_tiles_and_need_no_partner():
    board = Board([[7, -1, 7], [0, -1, -1]])
    assert (board.tile_count, board.stone_count) == (2, 3)
    assert board.ranks.tolist() == [[1, -1, 1], [0, -1, -1]]


def test_a_board_is_a_value():
    board = Board([[900, 0, 5], [5, 0, 900]])
    copy = pickle.loads(pickle.dumps(board))
    assert {board, copy} == {Board(board.tiles.tolist())}
    assert board != Board(board.tiles.reshape(3, 2))
    assert board.ranks.tolist() == [[2, 0, 1], [1, 0, 2]]
    with pytest.raises(ValueError, match="read-only"):
        copy.tiles[0, 0] = 1
