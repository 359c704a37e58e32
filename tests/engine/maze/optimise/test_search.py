import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, strategies

from engine.inputs import InputError
from engine.maze import analyse, comb, write_drawing
from engine.maze.editing import remove_tile, with_clear_gates
from engine.maze.grid import open_sides
from engine.maze.optimise import search as searching
from engine.maze.optimise.hedging import quick_layout, slow_layout, without_traps
from engine.maze.optimise.search import search_slowest, search_target
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze, example_maze, generate_maze
from engine.work import silent
from tests.engine.maze import oracle

MINUTE = 2_400


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(searching, "_SLOWEST_PIECES", 5)
    monkeypatch.setattr(searching, "_TARGET_ROUNDS", 2)


def mean_steps(maze, rule):
    return sum(oracle.solve(maze, rule)[1].values())


def assert_ordinary(maze, first):
    """The same footprint and gates, and hedges that the game's own editor could make."""
    assert replace(maze, hedges=first.hedges) == first
    assert with_clear_gates(maze) == maze
    _title, _key, *rows = write_drawing(maze).splitlines()
    assert set("".join(rows)) <= set("#./EX")


def test_beats_the_impossible_maze_from_a_blank_footprint():
    blank = blank_maze(2, 10)
    result = search_slowest(blank, "rct2", seed=1)
    assert_ordinary(result.maze, blank)
    steps = mean_steps(result.maze, "rct2")
    assert steps > 1.35 * mean_steps(comb(10), "rct2")
    assert result.log10_mean_steps == pytest.approx(math.log10(steps), 1e-12)


@pytest.mark.usefixtures("small_budget")
def test_a_seed_repeats_a_search():
    first, again, other = (search_slowest(example_maze(), "openrct2", seed) for seed in (1, 1, 2))
    assert first == again
    assert first.trials != other.trials


def test_the_slow_layout_of_a_large_footprint_is_nearly_all_comb():
    layout = slow_layout(generate_maze(12, 12, seed=1), "rct2", silent)
    assert_ordinary(layout, blank_maze(12, 12))
    one_long_comb = analyse(comb(72), "rct2").log10_mean_steps
    assert analyse(layout, "rct2").log10_mean_steps > 0.85 * one_long_comb


def test_the_quick_layout_leaves_no_branch():
    layout = quick_layout(example_maze(), "rct2")
    analysis = analyse(layout, "rct2")
    assert np.count_nonzero(analysis.heat) <= len(analysis.route) + 2  # the gates' other cells


@given(oracle.small_mazes(), strategies.sampled_from(GAMES))
def test_layouts_let_every_guest_out_of_any_maze_that_can_be_mended(maze, rule):
    try:
        mended = without_traps(maze, rule)
    except InputError:
        assume(False)
    for layout in mended, quick_layout(mended, rule):
        assert oracle.solve(layout, rule)[0] == 1


@pytest.mark.parametrize(
    ("rule", "minutes", "most_changes"), [("openrct2", 2, 5), ("rct2", 30, 10), ("rct2", 1e5, 150)]
)
def test_reaches_a_target_with_few_changes(rule, minutes, most_changes):
    first = example_maze()
    result = search_target(first, rule, minutes * MINUTE, seed=1)
    assert_ordinary(result.maze, first)
    assert 10 ** analyse(result.maze, rule).log10_mean_ticks == pytest.approx(
        minutes * MINUTE, rel=0.021
    )
    differences = np.bitwise_count(open_sides(first) ^ open_sides(result.maze)).sum()
    assert differences / 2 == result.changes <= most_changes


@pytest.mark.usefixtures("small_budget")
def test_a_target_out_of_reach_gives_the_nearest():
    first = generate_maze(3, 3, seed=1)
    quick, slow = (search_target(first, "rct2", ticks, seed=1).maze for ticks in (1, 1e30))
    assert mean_steps(quick, "rct2") < mean_steps(first, "rct2") / 3
    assert mean_steps(slow, "rct2") > 3 * mean_steps(first, "rct2")


@pytest.mark.usefixtures("small_budget")
def test_starts_from_a_maze_that_traps_everyone():
    blank = blank_maze(3, 2)
    hedges = np.where((blank.tiles == (1, 0)).all(axis=1), 0xFFFF, blank.hedges)
    walled = replace(blank, hedges=np.where(blank.tiles[:, 1] == 1, 0xFFFF, hedges))
    assert oracle.solve(walled, "rct2")[0] == 0
    assert oracle.solve(search_slowest(walled, "rct2", seed=1).maze, "rct2")[0] == 1


def test_progress_rises_and_can_cancel():
    shares = []

    def watch(share):
        shares.append(share)
        if share > 0.02:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search_slowest(comb(3), "rct2", seed=1, progress=watch)
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("maze", "ticks", "effort", "reason"),
    [
        (remove_tile(blank_maze(3, 1), 1, 0), 100, 1, "Join the entrance"),
        (comb(2), 0, 1, "more than zero"),
        (comb(2), math.nan, 1, "more than zero"),
        (comb(2), 100, 0, "effort"),
        (replace(comb(2), exits=()), 100, 1, "needs an exit"),
    ],
)
def test_refusals(maze, ticks, effort, reason):
    with pytest.raises(InputError, match=reason):
        search_target(maze, "rct2", ticks, seed=1, effort=effort)


def test_a_tiny_maze_does_not_spend_the_whole_budget():
    assert search_slowest(blank_maze(1, 1), "rct2", seed=1).trials < 100_000
