from itertools import cycle

import pytest

from engine.inputs import InputError
from engine.lianliankan import (
    Recipe,
    Rules,
    generate,
    generate_graded,
    level_pack,
    measure_difficulty,
)
from engine.lianliankan.board import SHIFTS
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.sampling import allowance

PLAYS = 1000
LIMITS = {"easy": (0.8, 1), "medium": (0.3, 0.7), "hard": (0.01, 0.15), "expert": (0, 0.01)}


def check_band(rows, cols, band, **settings):
    graded = generate_graded(rows, cols, band, 1, **settings)
    board, rules = graded.level.board, graded.level.rules
    assert (graded.reached, graded.difficulty.band, graded.level.method) == (True, band, "graded")
    assert plain.clears(board, graded.level.solution, rules)
    low, high = LIMITS[band]
    again = measure_difficulty(board, rules, 12345, PLAYS).random_clear.value
    assert low - allowance(low, PLAYS) <= again <= high + allowance(high, PLAYS)
    assert band in ("easy", "medium") or plain.neighbouring_pairs(plain.grid_of(board)) <= 2
    return board


@pytest.mark.parametrize("band", LIMITS)
@pytest.mark.parametrize(("rows", "cols", "kinds"), [(8, 12, 24), (9, 16, 36), (8, 18, 36)])
def test_a_board_stays_in_its_band_with_new_seeds(rows, cols, kinds, band):
    assert check_band(rows, cols, band, kinds=kinds).tiles.max() == kinds


@pytest.mark.parametrize(
    ("rules", "band"),
    [
        *((Rules(outside=False), band) for band in LIMITS),
        *((Rules(shift="down"), band) for band in LIMITS),
        *zip((Rules(shift=shift) for shift in SHIFTS[2:]), cycle(LIMITS)),
    ],
    ids=str,
)
def test_bands_are_reached_under_each_rule(rules, band):
    check_band(6, 10, band, rules=rules)


def test_an_expert_board_comes_where_no_shuffle_is_solvable():
    check_band(10, 12, "expert", kinds=45)


@pytest.mark.parametrize(("kinds", "band"), [(8, "hard"), (1, "expert"), (1, "medium")])
def test_a_band_out_of_reach_gives_the_nearest_and_says_so(kinds, band):
    """With one kind, or two tiles of each, random play clears every solvable board."""
    graded = generate_graded(4, 4, band, 1, kinds=kinds)
    assert (graded.reached, graded.difficulty.band) == (False, "easy")
    assert plain.clears(graded.level.board, graded.level.solution, Rules())


def test_kinds_that_were_left_open_may_change_to_reach_a_band():
    assert not generate_graded(4, 6, "hard", 1, kinds=Recipe(4, 6).kinds).reached
    assert check_band(4, 6, "hard").tiles.max() > Recipe(4, 6).kinds


def test_a_rising_pack_goes_through_the_bands_and_each_seed_makes_its_level_again():
    pack = level_pack(Recipe(6, 10), 8, 3, band="rising")
    assert [graded.difficulty.band for graded in pack] == [band for band in LIMITS for _ in "ab"]
    assert generate_graded(6, 10, "hard", pack[4].level.seed) == pack[4]


def test_a_pack_of_a_method_has_different_boards_in_rising_difficulty():
    recipe = Recipe(6, 6, 10, "peel")
    pack = level_pack(recipe, 12, 3)
    rates = [graded.difficulty.random_clear.value for graded in pack]
    assert rates == sorted(rates, reverse=True) != rates[::-1]
    assert len({graded.level.board for graded in pack}) == 12
    assert all(generate(recipe, graded.level.seed) == graded.level for graded in pack)


def test_a_pack_larger_than_its_range_of_boards_is_refused():
    assert len(level_pack(Recipe(2, 2, 2), 4, 1)) == 4
    with pytest.raises(InputError, match="too few different boards: 4 were found"):
        level_pack(Recipe(2, 2, 2), 5, 1)


def test_an_unknown_band_is_refused():
    with pytest.raises(InputError, match="easy, medium, hard, expert, not 'rising'"):
        generate_graded(8, 12, "rising", 1)
    with pytest.raises(InputError, match="expert, rising, not 'tough'"):
        level_pack(Recipe(8, 12), 2, 1, band="tough")


@pytest.mark.parametrize(
    ("layout", "stones", "shift", "band"),
    [
        ("heart", 0, "none", "easy"),
        ("heart", 0, "none", "expert"),
        ("rectangle", 7, "none", "medium"),
        ("rectangle", 7, "none", "hard"),
        ("ring", 4, "down", "easy"),
        ("ring", 4, "down", "hard"),
    ],
)
def test_bands_are_reached_on_shapes_and_among_stones(layout, stones, shift, band):
    board = check_band(9, 11, band, layout=layout, stones=stones, rules=Rules(shift=shift))
    assert board.stone_count == stones


@pytest.mark.parametrize(("layout", "band"), [("ring", "hard"), ("frame", "expert")])
def test_a_shape_too_thin_for_any_shuffle_reaches_its_band_by_swaps(layout, band):
    check_band(8, 12, band, layout=layout)


def test_progress_rises_and_is_not_full_while_work_remains():
    shares = []
    generate_graded(12, 18, "expert", 1, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 1


@pytest.mark.parametrize(("band", "shift"), [("expert", "left"), ("hard", "down")])
def test_a_risky_board_too_large_to_find_is_refused_before_any_work(band, shift):
    shares = []
    with pytest.raises(InputError, match=r"at most 1,600 tiles, not 3,600"):
        generate_graded(60, 60, band, 1, rules=Rules(shift=shift), progress=shares.append)
    assert not any(shares)


def test_the_largest_board_may_still_be_asked_for_in_a_safer_band():
    def stop_once_under_way(share):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate_graded(60, 60, "easy", 1, rules=Rules(shift="left"), progress=stop_once_under_way)
