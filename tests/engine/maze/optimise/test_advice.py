from itertools import combinations

import pytest
from hypothesis import given, settings, strategies

from engine.maze import analyse, comb, read_mazes
from engine.maze.editing import Side, set_hedges
from engine.maze.optimise.advice import advise
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze, example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise.plain import every_change, keeps


@pytest.mark.parametrize(
    ("maze", "rule", "route"),
    [(comb(4), "rct2", 0.75), (generate_maze(3, 3, seed=3), "openrct2", None)],
)
def test_the_first_is_the_best_of_trying_every_change(maze, rule, route):
    allowed = [each for each in every_change(maze) if route is None or keeps(maze, each, route)]
    least = min(analyse(each, rule, 32).share_want_out for each in allowed)
    advice = advise(analyse(maze, rule, 32), route, guests_inside=False)
    assert advice.tried == advice.possible
    assert advice.changes[0].analysis.share_want_out == pytest.approx(least, rel=0.05)


@settings(max_examples=12)
@given(oracle.small_mazes(), strategies.sampled_from(GAMES))
def test_keeps_the_maze_and_does_no_harm_with_one_way_gaps_and_traps(maze, rule):
    before = analyse(maze, rule, 32)
    for change in advise(before).changes:
        assert change.changes == 1
        assert keeps(maze, change.maze)
        assert change.analysis.share_want_out <= before.share_want_out + 1e-9
        assert oracle.solve(change.maze, rule)[0] >= oracle.solve(maze, rule)[0]


@pytest.mark.parametrize("route", [0.75, None])
@pytest.mark.parametrize("maze", [example_maze(), generate_maze(8, 8, seed=1), blank_maze(6, 6)])
def test_each_piece_still_helps_after_a_better_one(maze, route):
    before = analyse(maze, "openrct2", "queued")
    changes = advise(before, route, guests_inside=False).changes
    assert changes
    for better, other in combinations(changes, 2):
        both = set_hedges(better.maze, [(other.cut + other.grown)[0]], bool(other.grown))
        share = analyse(both, "openrct2", "queued").share_want_out
        assert share < better.analysis.share_want_out <= other.analysis.share_want_out + 0.01


def test_a_short_cut_is_advised_only_when_it_is_allowed():
    before = analyse(comb(10), "openrct2", "queued")
    assert all(keeps(comb(10), change.maze) for change in advise(before).changes)
    assert not keeps(comb(10), advise(before, route=None).changes[0].maze)


@pytest.mark.parametrize("route", [0.75, None])
def test_a_corridor_gets_no_fork_that_makes_guests_want_out(player_files, route):
    park = read_mazes((player_files / "parks" / "evergreen_gardens.park").read_bytes())
    before = analyse(next(found.maze for found in park if found.ride == 23), "rct2")
    for change in advise(before, route).changes:
        assert change.analysis.share_want_out <= before.share_want_out + 1e-9


def test_frees_trapped_guests():
    blocked = set_hedges(comb(4), [Side(1, 7, 2)], grown=True)
    change = advise(analyse(blocked, "rct2")).changes[0]
    assert oracle.solve(blocked, "rct2")[0] == 0
    assert oracle.solve(change.maze, "rct2")[0] == 1


def test_a_small_budget_tries_a_part_and_says_so():
    advice = advise(analyse(example_maze(), "rct2"), budget=500_000)
    assert 0 < advice.tried < advice.possible // 2


def test_shutting_trapped_guests_in_is_no_advice():
    blocked = comb(4)
    for side in Side(1, 7, 2), Side(0, 7, 2):
        blocked = set_hedges(blocked, [side], grown=True)
    for change in advise(analyse(blocked, "rct2"), route=None).changes:
        assert oracle.solve(change.maze, "rct2")[0] > 0
    assert oracle.solve(blocked, "rct2")[0] == 0
