from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from engine.inputs import InputError
from engine.maze import analyse, comb, sample_guests
from engine.maze.editing import Side, set_hedges

ANALYSIS = analyse(comb(10), "openrct2")


@pytest.mark.parametrize(
    "time", [timedelta(minutes=5), np.timedelta64(5, "m"), pd.Timedelta("5min")]
)
def test_the_share_out_within_a_duration_is_that_of_walked_guests(time):
    guests = 20_000
    walked = (10 ** sample_guests(ANALYSIS, guests, seed=1).log10_ticks <= 5 * 60 * 40).mean()
    share = ANALYSIS.share_out_within(time)
    assert isinstance(share, float)
    assert share == pytest.approx(walked, abs=4 * 0.5 / guests**0.5)


def test_several_durations_from_before_the_start_to_the_longest():
    times = [timedelta(-1), timedelta(0), timedelta.max]
    assert ANALYSIS.share_out_within(times) == pytest.approx([0, 0, 1])
    series = pd.Series(pd.to_timedelta(["0s", "9 days"]))
    assert ANALYSIS.share_out_within(series) == pytest.approx([0, 1])


@pytest.mark.parametrize("time", [3_600, [1.5], "1h", np.timedelta64("NaT", "s")])
def test_anything_but_a_duration_is_refused(time):
    with pytest.raises(InputError):
        ANALYSIS.share_out_within(time)


def test_displays_are_one_line_for_figures_of_any_size_and_for_traps():
    trapping = analyse(set_hedges(comb(4), [Side(1, 7, 2)], grown=True), "rct2")
    assert "e+585 steps" in repr(analyse(comb(1_000), "rct2"))
    assert repr(trapping).endswith("traps guests, escape probability 0>")
    assert repr(sample_guests(trapping, 5, seed=1)).endswith("some are trapped>")
