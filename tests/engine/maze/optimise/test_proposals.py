import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from engine.inputs import InputError
from engine.maze import Gate, analyse, comb, propose_fixes, read_mazes
from engine.maze.editing import Side, remove_tile, set_hedges, with_open_sides
from engine.maze.grid import with_clear_gates
from engine.maze.optimise import proposals
from engine.maze.optimise.graph import graph_of
from engine.maze.optimise.proposals import corridors_in
from engine.maze.starters import blank_maze, example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise.plain import assert_ordinary, every_change, keeps, reach


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(proposals, "_BUDGET", 3_000_000)


def assert_fixed(first, fix, rule="openrct2", energy="queued", want_out=0.05, route=0.75):
    after = analyse(fix.maze, rule, energy)
    assert fix.meets_goal
    assert after.status == "ok"
    assert after.share_want_out <= want_out
    assert keeps(first, fix.maze, route)


@pytest.mark.parametrize(("maze", "most"), [(example_maze(), 3), (generate_maze(8, 8, seed=1), 50)])
def test_three_proposals_do_ever_more_and_the_last_meets_the_goal(maze, most):
    few, more, last = found = propose_fixes(maze)
    assert_fixed(maze, last)
    assert few.changes < more.changes < last.changes <= most
    shares = [each.analysis.share_want_out for each in found]
    assert analyse(maze, "openrct2", "queued").share_want_out > shares[0] > shares[1] > 0.05
    for each in found:
        assert_ordinary(each, maze)
        assert keeps(maze, each.maze)
        by_hand = maze
        for side in each.cut + each.grown:
            by_hand = set_hedges(by_hand, [side], side in each.grown)
        assert reach(by_hand) == reach(each.maze)


@pytest.mark.parametrize(
    "asked", [{"rule": "rct2"}, {"energy": "tiring"}, {"want_out": 0.01}, {"route": 1}]
)
@pytest.mark.usefixtures("small_budget")
def test_the_rule_the_guests_and_the_goal_are_followed(asked):
    assert_fixed(comb(7), propose_fixes(comb(7), **asked)[-1], **asked)


def test_a_maze_that_meets_the_goal_is_left_alone():
    (only,) = propose_fixes(comb(2))
    assert (only.maze, only.changes, only.meets_goal) == (comb(2), 0, True)


@pytest.mark.usefixtures("small_budget")
def test_a_seed_gives_the_same_on_any_number_of_cores():
    maze = generate_maze(6, 6, seed=3)
    first, again, other = (
        [each.maze for each in propose_fixes(maze, seed=seed, workers=workers)]
        for seed, workers in [(1, 1), (1, 3), (2, 1)]
    )
    assert first == again != other


@pytest.mark.parametrize("length", [45, 90])  # at 90, not even the shortest route is quick enough
@pytest.mark.usefixtures("small_budget")
def test_a_goal_out_of_reach_gives_the_nearest(length):
    first = comb(length)
    last = propose_fixes(first, energy=32, want_out=0, route=1)[-1]
    assert not last.meets_goal
    assert keeps(first, last.maze, route=1)
    assert last.analysis.log10_mean_steps < analyse(first, "openrct2").log10_mean_steps - 0.1


@settings(max_examples=25)
@given(oracle.small_mazes().map(with_clear_gates))
def test_traps_one_way_gaps_and_two_exits_are_freed_and_kept(maze):
    (fix,) = propose_fixes(maze, want_out=1)
    assert oracle.solve(fix.maze, "rct2")[0] == 1
    assert keeps(maze, fix.maze)
    assert (fix.changes == 0) == (oracle.solve(maze, "rct2")[0] == 1)


def test_a_blocked_maze_is_freed_by_one_cut_that_is_no_short_cut():
    blocked = set_hedges(comb(4), [Side(1, 7, 2)], grown=True)
    (fix,) = propose_fixes(blocked)
    assert_fixed(blocked, fix)
    assert fix.changes == 1
    assert reach(fix.maze)[1] >= 4  # the cells of the two gates lie side by side


@pytest.mark.usefixtures("small_budget")
def test_an_open_field_with_two_exits():
    field = blank_maze(8, 8)
    field = with_clear_gates(replace(field, exits=(*field.exits, Gate(0, 8, 3))))
    assert_fixed(field, propose_fixes(field)[-1])


def test_no_single_hedge_would_do_where_two_are_proposed():
    fix = propose_fixes(comb(3), "rct2")[-1]
    assert_fixed(comb(3), fix, "rct2")
    assert fix.changes == 2
    singles = [each for each in every_change(comb(3)) if keeps(comb(3), each)]
    assert min(analyse(each, "rct2", "queued").share_want_out for each in singles) > 0.05


def test_a_corridor_meets_the_goal_where_annealing_has_no_time_to(monkeypatch):
    monkeypatch.setattr(proposals, "_BUDGET", 100_000)
    maze = generate_maze(10, 10, seed=1)
    assert_fixed(maze, propose_fixes(maze)[-1])


@pytest.mark.usefixtures("small_budget")
def test_a_guest_with_a_hand_on_the_hedge():
    maze, asked = comb(20), {"rule": "left-hand", "energy": 32}
    assert analyse(maze, **asked).share_want_out > 0.05
    assert_fixed(maze, propose_fixes(maze, **asked)[-1], **asked)


@pytest.mark.parametrize(("name", "most"), [("faas", 6), ("phann_2", 1)])
def test_players_mazes(player_files, name, most):
    (found,) = read_mazes((player_files / "designs" / f"{name}.td6").read_bytes())
    fix = propose_fixes(found.maze)[-1]
    assert_fixed(found.maze, fix)
    assert fix.changes <= most


@pytest.mark.usefixtures("small_budget")
def test_progress_rises():
    shares = []
    propose_fixes(example_maze(), progress=shares.append)
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("maze", "asked", "reason"),
    [
        (remove_tile(blank_maze(3, 1), 1, 0), {}, "Join the entrance"),
        (replace(comb(2), exits=()), {}, "needs an exit"),
        (comb(1001), {}, "2,000 tiles"),
        (comb(2), {"want_out": 5}, "from 0 to 1"),
        (comb(2), {"route": math.nan}, "from 0 to 1"),
        (comb(2), {"seed": -1}, "seed"),
    ],
)
def test_refusals(maze, asked, reason):
    with pytest.raises(InputError, match=reason):
        propose_fixes(maze, **asked)


@pytest.mark.parametrize(
    "first", [generate_maze(6, 6, seed=1), example_maze(), remove_tile(blank_maze(5, 4), 2, 3)]
)
def test_a_corridor_reaches_every_cell_and_forks_only_at_the_gates(first):
    graphs = list(corridors_in(graph_of(first, "rct2"), np.random.default_rng(1)))
    assert graphs
    for graph in graphs:
        maze = with_open_sides(first, graph.open_sides)
        assert reach(maze)[0] == reach(first)[0]
        choices = oracle.decisions(maze, "openrct2").items()
        forks = {(x // 2, y // 2) for (x, y, _), moves in choices if len(moves) > 1}
        assert forks <= {gate.faced_tile for gate in maze.gates}
