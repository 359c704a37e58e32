import pytest

from engine.lianliankan.game.journey import journey, novelties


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
