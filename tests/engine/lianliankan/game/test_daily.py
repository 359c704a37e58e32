from datetime import date

from engine.lianliankan.game.daily import daily_level
from engine.lianliankan.game.game import new_game


def test_each_day_has_a_board_of_its_own_that_can_be_cleared():
    levels = [daily_level(date(2026, 1, day)).level for day in range(5, 13)]
    assert len({level.board for level in levels}) == 8
    assert all(new_game(one.board, one.rules).play(*one.solution).won for one in levels)


def test_a_date_gives_the_same_board_in_every_release():
    """Players compare results by a link that holds only the date."""
    top_row = daily_level(date(2026, 1, 5)).level.board.tiles[0]
    assert top_row.tolist() == [15, 6, 18, 1, 10, 3, 19, 9]
