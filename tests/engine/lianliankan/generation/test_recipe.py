import pickle
from dataclasses import replace

import pytest

from engine.inputs import InputError
from engine.lianliankan import Recipe, Shape


@pytest.mark.parametrize(
    "recipe",
    [Recipe(8, 12), Recipe(8, 12, 24), Recipe(2, 3, layout=Shape([[1, 0, 1], [1, -1, 1]]))],
)
def test_a_copy_is_equal(recipe):
    assert {replace(recipe), pickle.loads(pickle.dumps(recipe))} == {recipe}


def test_a_changed_copy_chooses_new_kinds_only_if_they_were_left_open():
    automatic = pickle.loads(pickle.dumps(Recipe(8, 12)))
    assert replace(automatic, rows=4) == Recipe(4, 12)
    assert replace(automatic, layout="ring", stones=2) == Recipe(8, 12, layout="ring", stones=2)
    assert replace(automatic, rows=4, kinds=24) == Recipe(4, 12, 24)
    assert replace(Recipe(8, 12, 24), rows=4) == Recipe(4, 12, 24)
    assert replace(Recipe(8, 12, 7), kinds=None) == automatic
    assert Recipe(4, 12, automatic.kinds) == Recipe(4, 12, 24)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ((1, 1), "no room for a pair"),
        ((4, 4, 9), "at most 8 kinds.*fewer kinds or a larger board"),
        ((4, 4, 0), "kinds must be a whole number from 1 to 8"),
        ((4, 4, "8"), "kinds must be a whole number from 1 to 8"),
        ((61, 4), "rows must be a whole number from 1 to 60"),
        ((4, 4, 4, "guess"), "one of random, repair, grow, retry, peel"),
    ],
)
def test_impossible_settings_say_what_to_change(settings, advice):
    with pytest.raises(InputError, match=advice):
        Recipe(*settings)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"layout": "blob"}, "one of rectangle, heart"),
        ({"layout": Shape([[1, 1]])}, "shape is 1×2, so the board can't be 4×4"),
        ({"layout": [[1, 1]]}, "name of a built-in shape, or a Shape"),
        ({"stones": 15}, "stones must be a whole number from 0 to 14"),
        ({"stones": 4, "kinds": 7}, "at most 6 kinds"),
    ],
)
def test_a_layout_or_stones_with_no_room_say_so(settings, advice):
    with pytest.raises(InputError, match=advice):
        Recipe(4, 4, **settings)
