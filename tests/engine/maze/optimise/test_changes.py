"""Guests who are already inside, against plain reachability over cells and headings."""

from itertools import combinations
from unittest.mock import Mock

import pytest
from hypothesis import example, given, settings, strategies
from scipy.optimize import milp

from engine.maze import analyse, comb, propose_fixes, read_mazes
from engine.maze.editing import Side, changed_sides, free_sides, set_hedges
from engine.maze.grid import with_clear_gates
from engine.maze.optimise import proposals, search
from engine.maze.optimise.advice import advise
from engine.maze.optimise.changes import shut_in_cells, with_fewest_cuts
from engine.maze.starters import example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise.plain import shut_in

ONE_WAY_TRAP = read_mazes("""Dead Ends maze, version 1
#########
#...>...#
#.#.#####
#.#.#####
#.#.#####
#...#...#
#.#####.#
#.......#
#.X.#.E.#
""")[0].maze
ONE_WAY_LOOP = read_mazes("""Dead Ends maze, version 1
#.X.#
#...#
###.#
#...#
#v#^#
#...#
#.#.#
#...#
#.E.#
""")[0].maze


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(search, "WORK_AN_EFFORT", 3_000_000)
    monkeypatch.setattr(proposals, "_BUDGET", 100_000)


def cells_of(maze, cells):
    return set(map(tuple, maze.cells[cells].tolist()))


def sides_of(maze):
    return [Side(*maze.cells[cell].tolist(), way) for cell, way in free_sides(maze).tolist()]


@strategies.composite
def edits(draw, mazes):
    """A maze, and the same with some hedges grown or cut."""
    first = maze = draw(mazes)
    sides = sides_of(first)
    for side in draw(strategies.lists(strategies.sampled_from(sides), max_size=8)) if sides else []:
        maze = set_hedges(maze, [side], grown=draw(strategies.integers(0, 3)) > 0)
    return first, maze


@settings(max_examples=150)
@given(edits(oracle.small_mazes()))
def test_shut_in_cells_are_found_and_opened_by_cuts_alone(edit):
    first, maze = edit
    assert cells_of(maze, shut_in_cells(first, maze)) == shut_in(first, maze)
    opened = with_fewest_cuts(first, maze)
    cut, grown = changed_sides(maze, opened)
    assert (shut_in(first, opened), grown, bool(cut)) == (set(), (), bool(shut_in(first, maze)))


@settings(max_examples=60)
@given(edits(oracle.small_mazes().filter(lambda maze: maze.tile_count <= 4)))
@example((ONE_WAY_LOOP, set_hedges(ONE_WAY_LOOP, [Side(0, 2, 2), Side(1, 2, 1)], grown=True)))
def test_no_fewer_cuts_would_do(edit):
    first, maze = edit
    cut, _ = changed_sides(maze, with_fewest_cuts(first, maze))
    hedges = [side for side in sides_of(maze) if set_hedges(maze, [side], grown=False) != maze]
    for count in range(len(cut)):
        for fewer in combinations(hedges, count):
            assert shut_in(first, set_hedges(maze, fewer, grown=False))


@pytest.mark.parametrize("count", [1, 2, 5])
def test_each_part_that_is_shut_off_takes_one_cut_and_the_new_hedges_stay(count):
    grown = [Side(0, 2 * row + 1, 2) for row in range(count)]  # each closes one dead end
    maze = set_hedges(comb(8), grown, grown=True)
    cut, _ = changed_sides(maze, with_fewest_cuts(comb(8), maze))
    assert len(cut) == count
    assert not set(cut) & set(grown)


def test_many_parts_side_by_side_take_one_integer_program(monkeypatch):
    first = generate_maze(6, 6, seed=1)  # it has no loop, so each new hedge makes a part
    maze = set_hedges(first, sides_of(first)[::4], grown=True)
    monkeypatch.setattr("scipy.optimize.milp", solver := Mock(wraps=milp))
    cut, _ = changed_sides(maze, with_fewest_cuts(first, maze))
    assert 20 < len(cut) <= len(changed_sides(first, maze)[1])
    assert solver.call_count == 1


def test_one_hedge_takes_one_cut_in_a_players_maze_that_had_a_trap_before(player_files):
    park = read_mazes((player_files / "parks" / "garden_of_maya.park").read_bytes())
    (first,) = (found.maze for found in park if found.ride == 4)
    maze = set_hedges(first, [Side(234, 304, 1)], grown=True)
    assert len(changed_sides(maze, opened := with_fewest_cuts(first, maze))[0]) == 1
    assert not shut_in(first, opened)


def test_a_guest_who_can_only_walk_on_into_a_trap_is_shut_in_though_its_cell_leads_out():
    maze = set_hedges(ONE_WAY_TRAP, [Side(1, 2, 1)], grown=True)
    assert (
        (0, 3) in cells_of(maze, shut_in_cells(ONE_WAY_TRAP, maze)) == shut_in(ONE_WAY_TRAP, maze)
    )
    assert not shut_in(ONE_WAY_TRAP, with_fewest_cuts(ONE_WAY_TRAP, maze))


def every_suggestion(maze, **options):
    before = analyse(maze, "openrct2", 32)
    yield from advise(before, route=None, **options).changes
    yield search.search_target(before, 600, seed=1, route=None, **options).change
    yield search.search_slowest(before, seed=1, **options).change


@settings(max_examples=20)
@given(oracle.small_mazes().map(with_clear_gates).filter(lambda maze: len(free_sides(maze))))
def test_nothing_that_is_suggested_shuts_anyone_in(maze):
    for change in *every_suggestion(maze), *propose_fixes(maze, energy=32, want_out=0):
        assert not shut_in(maze, change.maze)


@pytest.mark.parametrize("maze", [example_maze(), generate_maze(5, 5, seed=2)])
def test_only_a_maze_with_no_guests_inside_gets_paths_shut_off(maze):
    assert not any(shut_in(maze, change.maze) for change in every_suggestion(maze))
    empty = every_suggestion(maze, guests_inside=False)
    assert any(shut_in(maze, change.maze) for change in empty)
