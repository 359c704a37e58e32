import csv
import math
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine.maze import analyse, comb, read_mazes, sample_guests
from engine.maze.markov.clock import SUBSTEPS_BY_TURN, build_clock
from tests.engine.maze import oracle

RUNS = list(csv.DictReader((Path(__file__).parents[1] / "reference/maze_game_runs.csv").open()))


def assert_matches_the_game(runs, maze_of):
    errors = []
    for run in runs:
        energy = run["energy"] if run["energy"] == "tiring" else int(run["energy"])
        analysis = analyse(maze_of(run["file"]), run["rule"], energy)
        errors.append(10**analysis.log10_mean_ticks / float(run["ticks_mean"]) - 1)
        assert analysis.share_want_out == pytest.approx(float(run["share_want_out"]), abs=0.03)
    assert np.abs(errors).max() < 0.08
    assert np.sqrt(np.mean(np.square(errors))) < 0.035


def test_combs_take_as_long_as_in_the_game():
    runs = [run for run in RUNS if "comb" in run["file"]]
    assert_matches_the_game(runs, lambda name: comb(int(Path(name).stem[4]), "mirror" in name))


def test_players_mazes_take_as_long_as_in_the_game(player_files):
    assert_matches_the_game(
        RUNS, lambda name: read_mazes((player_files / name).read_bytes())[0].maze
    )


@pytest.mark.parametrize("first_energy", [65, 96, 128])
def test_a_tiring_guest_follows_a_tick_by_tick_count(first_energy):
    clock = build_clock("openrct2", "tiring", substeps=7.5, decisions=1)
    energy, steps = first_energy, 0.0
    for tick in range(1, 100_001):
        steps += energy / 256 / (7.5 + (24 * 2428 / 65536 if energy > 80 else 0))
        if tick > 51_200 and tick % 512 == 0:
            energy = max(32, energy - 2)
        if tick % 20_000 == 0:
            kind = first_energy - 65
            assert 10 ** clock.log10_steps(math.log10(tick))[kind] == pytest.approx(steps)
            assert 10 ** clock.log10_ticks(math.log10(steps), kind) == pytest.approx(tick)


@pytest.mark.parametrize("energy", ["tiring", 32, 128])
def test_mean_and_typical_times_agree_with_walked_guests(energy):
    analysis = analyse(comb(4), "rct2", energy)
    ticks = 10 ** sample_guests(analysis, 70_000, seed=2).log10_ticks
    assert abs(ticks.mean() - 10**analysis.log10_mean_ticks) < 4 * ticks.std() / len(ticks) ** 0.5
    faster = (ticks <= 10 ** analysis.log10_ticks_at(0.5)).mean()
    assert faster == pytest.approx(0.5, abs=4 * 0.5 / len(ticks) ** 0.5)


def test_a_queued_guest_is_a_tiring_one_who_starts_at_full_energy():
    queued, tiring = (build_clock("rct2", energy, 7.5, 1) for energy in ("queued", "tiring"))
    log10_steps = np.linspace(0, 6, 20)
    assert queued.log10_ticks(log10_steps)[:, 0] == pytest.approx(
        tiring.log10_ticks(log10_steps)[:, 128 - 65]
    )


def test_a_step_takes_as_long_as_in_the_game():
    """The game's ticks over its own steps leave out the luck of the run, and show the pace."""
    for run in RUNS:
        if "comb" in run["file"] and run["energy"] != "tiring":
            maze = comb(int(Path(run["file"]).stem[4]), "mirror" in run["file"])
            pace = analyse(maze, run["rule"], int(run["energy"])).clock.final_pace
            measured = float(run["ticks_mean"]) / float(run["steps_mean"])
            assert pace == pytest.approx(measured, rel=0.011)


def substeps_by_turn(offset):
    """Walk as the game does: 2 units at a time, to within 3 units of a centre 16 further on."""
    maze, random, counts = comb(3), Random(1), [[], [], [], []]
    decisions, state = oracle.decisions(maze, "openrct2"), oracle.OUT
    for _ in range(3_000):
        if state == oracle.OUT:
            state, left = random.choice(oracle.starts(maze)), np.array(offset)
        _, after, steps = random.choice(decisions[state])
        if steps and after != oracle.OUT:
            left, count = left + 16 * np.array(oracle.STEPS[after[2]]), 0
            while abs(left).sum() > 3:
                axis = abs(left).argmax()
                left[axis] -= 2 * np.sign(left[axis])
                count += 1
            counts[(after[2] - state[2]) % 4].append(count)
        state = after
    straight, right, back, left = counts
    return np.mean(straight), np.mean(right + left), np.mean(back)


def test_the_substeps_of_a_turn_are_near_the_mean_of_the_games_walk():
    """They depend on whether a guest stands an odd or an even number of units off centre."""
    walks = np.array([substeps_by_turn(offset) for offset in np.ndindex(2, 2)])
    assert walks.mean(axis=0) == pytest.approx(SUBSTEPS_BY_TURN[:3], abs=0.15)
    assert walks.min(axis=0) == pytest.approx([7.9, 6.6, 6.0], abs=0.1)
    assert walks.max(axis=0) == pytest.approx([8.0, 7.4, 8.0], abs=0.1)
