import math
from dataclasses import replace

import numpy as np
import pytest

from engine.inputs import InputError
from engine.maze import analyse, comb
from engine.maze.editing import remove_tile
from engine.maze.optimise import search
from engine.maze.optimise.search import reaches, search_slowest, search_target
from engine.maze.starters import blank_maze, example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise.plain import assert_ordinary, keeps

MINUTE = 2_400


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(search, "WORK_AN_EFFORT", 100_000_000)


def mean_steps(maze, rule):
    return sum(oracle.solve(maze, rule)[1].values())


def test_beats_the_impossible_maze_from_a_blank_footprint():
    blank = blank_maze(2, 10)
    change = search_slowest(analyse(blank, "rct2"), seed=1).change
    assert_ordinary(change, blank)
    assert mean_steps(change.maze, "rct2") > 1.35 * mean_steps(comb(10), "rct2")


@pytest.mark.usefixtures("small_budget")
def test_a_seed_repeats_a_search():
    before = analyse(example_maze(), "openrct2")
    first, again, other = (search_slowest(before, seed) for seed in (1, 1, 2))
    assert (first.change.maze, first.trials) == (again.change.maze, again.trials)
    assert first.trials != other.trials


@pytest.mark.usefixtures("small_budget")
def test_the_slowest_maze_of_a_large_footprint_is_nearly_all_comb():
    change = search_slowest(analyse(generate_maze(12, 12, seed=1), "rct2"), seed=1).change
    assert change.analysis.log10_mean_steps > 0.85 * analyse(comb(72), "rct2").log10_mean_steps


@pytest.mark.parametrize(
    ("rule", "minutes", "most_changes"), [("openrct2", 2, 10), ("rct2", 30, 15), ("rct2", 1e5, 150)]
)
def test_reaches_a_target_with_few_changes_and_keeps_the_maze(rule, minutes, most_changes):
    first = example_maze()
    change = search_target(analyse(first, rule), minutes * MINUTE, seed=1).change
    assert_ordinary(change, first)
    assert keeps(first, change.maze)
    assert change.changes <= most_changes
    ticks = 10 ** analyse(change.maze, rule).log10_mean_ticks
    assert ticks == pytest.approx(minutes * MINUTE, rel=0.021)


@pytest.mark.usefixtures("small_budget")
def test_thirty_seconds_shuts_a_maze_off_only_if_that_is_allowed():
    first = generate_maze(8, 8, seed=1)
    before = analyse(first, "openrct2", "queued")
    kept, ruined = (
        search_target(before, MINUTE / 2, 1, route, guests_inside=False).change
        for route in (0.75, None)
    )
    assert keeps(first, kept.maze)
    assert not reaches(kept.analysis, MINUTE / 2)
    assert (
        ruined.analysis.log10_mean_ticks < kept.analysis.log10_mean_ticks < before.log10_mean_ticks
    )
    assert not keeps(first, ruined.maze)


@pytest.mark.usefixtures("small_budget")
def test_starts_from_a_maze_that_traps_everyone():
    blank = blank_maze(3, 2)
    hedges = np.where((blank.tiles == (1, 0)).all(axis=1), 0xFFFF, blank.hedges)
    walled = replace(blank, hedges=np.where(blank.tiles[:, 1] == 1, 0xFFFF, hedges))
    before = analyse(walled, "rct2")
    assert oracle.solve(walled, "rct2")[0] == 0
    for result in search_slowest(before, seed=1), search_target(before, MINUTE, seed=1):
        assert oracle.solve(result.change.maze, "rct2")[0] == 1


@pytest.mark.usefixtures("small_budget")
def test_the_budget_bounds_the_trials_in_a_large_field():
    assert search_slowest(analyse(blank_maze(15, 15), "openrct2"), seed=1).trials < 1_000


def test_progress_rises_and_can_cancel():
    shares = []

    def watch(share):
        shares.append(share)
        if share > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search_slowest(analyse(comb(3), "rct2"), seed=1, progress=watch)
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("maze", "ticks", "effort", "reason"),
    [
        (remove_tile(blank_maze(3, 1), 1, 0), 100, 1, "Join the entrance"),
        (comb(2), 0, 1, "more than zero"),
        (comb(2), math.nan, 1, "more than zero"),
        (comb(2), 100, 0, "effort"),
    ],
)
def test_refusals(maze, ticks, effort, reason):
    with pytest.raises(InputError, match=reason):
        search_target(analyse(maze, "rct2"), ticks, seed=1, effort=effort)


def test_a_tiny_maze_does_not_spend_the_whole_budget():
    assert search_slowest(analyse(blank_maze(1, 1), "rct2"), seed=1).trials < 100_000
