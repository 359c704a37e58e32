import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Shape
from engine.lianliankan.editing.draft import BLANK, Draft

DRAFT = Draft([[1, 2, 0], [2, 1, -1]])


def test_a_draft_is_a_board_only_when_every_tile_has_a_kind_and_a_partner():
    assert DRAFT.board == Board(DRAFT.cells)
    odd = DRAFT.painted([2], 1)
    assert (odd.board, odd.odd_cells) == (None, [0, 2, 4])
    blank = DRAFT.painted([2], BLANK)
    assert (blank.board, blank.shape) == (None, Shape([[1, 1, 1], [1, 1, -1]]))
    assert Draft([[0, -1]]).board is None


def test_an_edit_gives_a_new_draft():
    assert DRAFT.swapped(0, 2).cells.tolist() == [[0, 2, 1], [2, 1, -1]]
    assert DRAFT.resized(3, 2).cells.tolist() == [[1, 2], [2, 1], [0, 0]]
    assert DRAFT.swapped(0, 4) == DRAFT != DRAFT.swapped(0, 1)


@pytest.mark.parametrize(("cells", "value"), [([6], 1), ([-1], 1), ([None], 1), ([0], -3)])
def test_a_senseless_edit_is_refused(cells, value):
    with pytest.raises(InputError):
        DRAFT.painted(cells, value)
