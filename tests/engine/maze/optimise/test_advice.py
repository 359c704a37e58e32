import math
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings, strategies

from engine.inputs import InputError
from engine.maze.editing import Side, set_hedge
from engine.maze.layouts import comb
from engine.maze.markov.chain import build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.optimise.advice import advise
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze, example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.test_editing import drawn


def every_change(maze):
    """Each maze that one click of the editor makes, found without the advice's own lists."""
    for (x, y), direction, grown in product(maze.cells.tolist(), (1, 2), (True, False)):
        with suppress(InputError):
            side = Side(x, y, direction)
            set_hedge(maze, side, not grown)  # a side that can go only one way is not free
            yield set_hedge(maze, side, grown)


def badness(maze, rule):
    exact = solve_exactly(build_chain(maze, rule))
    traps = bool(exact.chain.doomed.any())
    return traps, round(-exact.escape_probability if traps else exact.log10_steps, 9)


def check_against_every_change(maze, rule):
    now = badness(maze, rule)
    better = sorted(b for each in every_change(maze) if (b := badness(each, rule)) < now)
    advice = advise(maze, rule)
    assert advice.tried == advice.possible
    assert [badness(change.apply(maze), rule) for change in advice.changes] == better[:3]


@pytest.mark.parametrize("rule", GAMES)
@pytest.mark.parametrize("maze", [generate_maze(10, 5, seed=3), comb(4), blank_maze(3, 3)])
def test_is_the_best_of_trying_every_change(maze, rule):
    check_against_every_change(maze, rule)


@settings(max_examples=25)
@given(oracle.small_mazes(), strategies.sampled_from(GAMES))
def test_is_the_best_with_one_way_gaps_and_traps_too(maze, rule):
    check_against_every_change(maze, rule)


@pytest.mark.parametrize("rule", GAMES)
def test_each_gain_matches_exact_fractions(rule):
    maze = generate_maze(3, 2, seed=1)
    changes = advise(maze, rule).changes
    assert len(changes) == 3
    for change in changes:
        _, steps = oracle.solve(change.apply(maze), rule)
        assert change.outcome.log10_steps == pytest.approx(math.log10(sum(steps.values())), 1e-12)


def test_frees_trapped_guests():
    maze = drawn("######### #...#...# #.#.#.#.# #...#...# #.E.#.X.#")
    assert badness(maze, "rct2") == (True, 0)
    (change,) = advise(maze, "rct2", count=1).changes
    assert oracle.solve(change.apply(maze), "rct2")[0] == 1


@pytest.mark.parametrize(("maze", "rule"), [(example_maze(), "rct2"), (comb(40), "openrct2")])
def test_a_tenth_of_the_changes_holds_the_best_and_says_that_it_is_a_part(maze, rule):
    full = advise(maze, rule)
    part = advise(maze, rule, budget=full.possible * full.changes[0].outcome.work // 10)
    assert part.tried < part.possible // 5
    assert part.changes[0] == full.changes[0]


def test_refuses_a_maze_past_the_editors_limit():
    with pytest.raises(InputError, match="2,000 tiles"):
        advise(comb(1001), "rct2")
