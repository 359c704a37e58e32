import math

import pytest

from engine.maze.article import claims as article
from engine.maze.article.growth import growth
from engine.maze.article.junction import junction
from engine.maze.rules import GAMES


@pytest.mark.parametrize(
    ("rule", "mirror", "turns_in", "turns_back"),
    [("rct2", False, 0.75, 0.375), ("rct2", True, 0.25, 0.125), ("openrct2", False, 0.5, 0.25)],
)
def test_junction_odds(rule, mirror, turns_in, turns_back):
    odds = junction(rule, mirror)
    assert (odds.turns_in, odds.turns_back) == (turns_in, turns_back)


def test_the_experiment_counts_what_the_mean_time_predicts():
    trials = article.run_experiment(10, seed=1)
    assert [trial.length for trial in trials] == [5, 6, 7, 8, 9, 10]
    for trial in trials:
        assert abs(trial.breakthroughs - trial.expected) < 5 * math.sqrt(trial.expected)
    # The game's own run of the 5-tile maze took a mean of 231,781 ticks.
    assert trials[0].expected == pytest.approx(10 * 2_000 * 131_072 / 231_781, rel=0.08)
    assert trials == article.run_experiment(10, seed=1) != article.run_experiment(10, seed=2)


def test_only_the_whole_park_figures_are_wrong():
    *others, clockwise, even = article.claims(*(growth(rule) for rule in GAMES))
    assert [claim.verdict[:5] for claim in others] == ["Right"] * 4 + ["Close"] * 5
    assert clockwise.verdict.startswith("Wrong")
    assert even.verdict.startswith("Wrong")
    assert 2_800 < even.log10_ratio < 2_834
