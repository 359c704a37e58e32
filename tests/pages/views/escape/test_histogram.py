import numpy as np
import pytest

from engine.maze import analyse, comb, sample_guests
from engine.maze.rules import GAMES
from engine.reports.times import LIFETIME
from pages.views.escape.histogram import histogram_chart, timeline


def test_near_spans_get_a_plain_axis_that_reaches_the_next_landmark():
    axis = timeline([(3, 5), (6, LIFETIME - 1)])
    assert not axis.squeezed
    assert np.diff(axis.place([3, 4, 9])) == pytest.approx([1, 5])
    assert list(axis.landmarks()) == ["“I want to get out”", "a lifetime"]


def test_a_long_gap_is_squeezed_and_the_spans_are_not():
    axis = timeline([(58, 62), (3, 9), (5, 7)])
    assert np.diff(axis.place([3, 9, 58, 62])) == pytest.approx([6, 5.6, 4], abs=0.1)
    assert axis.place(9) < axis.landmarks()["age of the universe"] < axis.place(58)


@pytest.mark.parametrize("length", [10, 20, 100])
def test_both_rules_are_readable_and_apart_on_one_axis(length):
    analyses = [analyse(comb(length), rule) for rule in GAMES]
    chart = histogram_chart(analyses, [sample_guests(a, 10_000, 1) for a in analyses], [])
    rct2, openrct2 = (trace for trace in chart["data"] if trace.get("type") == "bar")
    _, width = chart["layout"]["xaxis"]["range"]
    assert np.median(rct2["x"]) - np.median(openrct2["x"]) > 0.3 * width
    for bars in rct2, openrct2:
        assert sum(bars["y"]) == 10_000
        assert np.ptp(bars["x"]) > 0.15 * width
