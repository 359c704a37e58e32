from statistics import mean

import pytest

from engine.inputs import InputError
from engine.lianliankan import propose_plan


def check_smooth(pars, rates, starts=range(0, 1000, 10)):
    """From each ten levels to the next, par doesn't fall, and the rate falls by at most 0.3."""
    for start in starts:
        these, following = slice(start, start + 10), slice(start + 10, start + 20)
        if pars[following]:
            assert mean(pars[following]) >= mean(pars[these])
            assert 0 <= mean(rates[these]) - mean(rates[following]) <= 0.3


@pytest.mark.parametrize("count", [1, 2, 11, 15, 20, 35, 60, 205])
def test_the_targets_rise_smoothly(count):
    plan = propose_plan(count)
    assert len(plan) == count
    check_smooth([row.par_seconds for row in plan], [row.clear_rate for row in plan])


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("count", [30, 200])
def test_one_new_thing_comes_at_a_time(count, upright):
    plan, known = propose_plan(count, 2, upright=upright), set()
    for row in plan:
        traits = {(row.rows, row.cols), row.shape, row.rules.shift}
        traits |= {("stones", row.stones > 0), ("outside", row.rules.outside)}
        if known:
            assert len(traits - known) == ("new" in row.note.lower())
        known |= traits
    assert known >= {"heart", "down", ("stones", True)}
    assert (plan[0].rows, plan[0].cols, plan[0].shape, plan[0].stones) == (4, 4, "rectangle", 0)
    assert not upright or max(row.cols for row in plan) == 8


def test_a_breather_is_shorter_and_safer_than_the_level_before():
    plan = propose_plan(60)
    for before, breather in zip(plan[3::5], plan[4::5], strict=True):
        assert breather.note.startswith("Breather")
        assert breather.par_seconds < before.par_seconds
        assert breather.clear_rate > before.clear_rate


def test_a_seed_repeats_a_plan():
    assert propose_plan(30, 5) == propose_plan(30, 5) != propose_plan(30, 6)


@pytest.mark.parametrize("count", [0, 1001, 2.5])
def test_a_senseless_count_is_refused(count):
    with pytest.raises(InputError, match="number of levels"):
        propose_plan(count)
