import csv
import math
from pathlib import Path

import pytest

from engine.inputs import InputError
from engine.maze import analyse, biased, comb
from engine.maze.article import slowdown
from engine.maze.markov.chain import build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.rules import rule_name

ROWS = list(csv.DictReader((Path(__file__).parent / "reference/comb_bias.csv").open()))


def mean_steps(maze, rule):
    return 10 ** solve_exactly(build_chain(maze, rule)).log10_steps


def test_biased_and_left_hand_guests_match_rational_arithmetic():
    for row in ROWS:
        rule = biased(float(row["bias"])) if row["rule"] == "bias" else row["rule"]
        maze = comb(int(row["tiles"]), row["mirror"] == "1")
        assert mean_steps(maze, rule) == pytest.approx(float(row["mean_steps"]), rel=1e-10), row


@pytest.mark.parametrize("bias", [0.25, 0.6, 1])
def test_each_dead_end_multiplies_the_mean_as_the_theory_says(bias):
    a_tile = mean_steps(comb(101), biased(bias)) / mean_steps(comb(100), biased(bias))
    assert a_tile == pytest.approx(((6 + bias) / (6 - bias)) ** 4)
    assert a_tile == pytest.approx(slowdown(biased(bias)) ** 4)


def test_a_bias_runs_on_the_clock_of_openrct2():
    def ticks(rule, energy):
        return analyse(comb(2), rule, energy).log10_mean_ticks

    assert ticks(biased(0), 70) == pytest.approx(ticks("openrct2", 70))
    assert ticks(biased(1), 70) < ticks("rct2", 70)  # only RCT2's guests jump at this energy
    assert ticks(biased(1), 90) == pytest.approx(ticks("rct2", 90))


@pytest.mark.parametrize("rule", ["rct3", "RCT2", "bias", "bias=", "bias=2", "bias=nan", 0.5, None])
def test_an_unknown_rule_is_refused(rule):
    with pytest.raises(InputError, match="rule must be"):
        analyse(comb(1), rule)


@pytest.mark.parametrize("bias", [1.01, -2, math.nan, math.inf, "0.5", None])
def test_a_bias_out_of_range_is_refused(bias):
    with pytest.raises(InputError, match="from -1 to 1"):
        biased(bias)


def test_rules_are_named():
    names = [rule_name(rule) for rule in ("rct2", biased(0.25), biased(-1), biased(-0.0))]
    assert names == ["RCT2", "Bias +0.25", "Bias −1", "No bias"]
