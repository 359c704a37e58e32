from datetime import date

import pytest

from engine.lianliankan.game.game import new_game
from engine.lianliankan.game.levels import daily_level, journey, novelties


@pytest.mark.parametrize("upright", [False, True])
def test_stones_a_shape_and_gravity_come_within_a_quarter_of_an_hour(upright):
    plan = journey(upright)
    (stones, _), (shape, name), (gravity, word), *_ = novelties(upright).items()
    assert [level.stones > 0 for level in plan].index(True) == stones - 1
    assert [level.shape for level in plan].index(name) == shape - 1
    assert [level.rules.shift != "none" for level in plan].index(True) == gravity - 1
    assert word == "gravity"
    assert sum(level.par_seconds for level in plan[:gravity]) <= 15 * 60


def test_a_phones_journey_is_upright_and_at_most_eight_tiles_wide():
    assert all(level.cols <= min(level.rows, 8) for level in journey(upright=True))


def test_each_day_has_a_board_of_its_own_that_can_be_cleared():
    levels = [daily_level(date(2026, 1, day)).level for day in range(5, 13)]
    assert len({level.board for level in levels}) == 8
    assert all(new_game(one.board, one.rules).play(*one.solution).won for one in levels)


def test_a_date_gives_the_same_board_in_every_release():
    """Players compare results by a link that holds only the date."""
    top_row = daily_level(date(2026, 1, 5)).level.board.tiles[0]
    assert top_row.tolist() == [15, 6, 18, 1, 10, 3, 19, 9]
