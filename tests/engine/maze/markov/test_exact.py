import csv
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.maze import Maze, analyse, comb, whole_park
from engine.maze.grid import open_sides
from engine.maze.layouts import PARK_DEAD_ENDS
from engine.maze.markov import extended
from engine.maze.markov.chain import ESCAPED, Moves, build_chain
from engine.maze.markov.exact import (
    blank_factors,
    eliminate,
    solve_exactly,
    totals_ahead,
    visits_from,
)
from engine.maze.rules import GAMES, RULES, biased
from tests.engine.maze import oracle

COMBS = list(csv.DictReader((Path(__file__).parents[1] / "reference/comb_exact.csv").open()))
ANY_RULE = st.sampled_from([*RULES, biased(-0.75), biased(0.25)])


@pytest.mark.parametrize("row", COMBS, ids=lambda row: "-".join(list(row.values())[:3]))
def test_comb_matches_rational_arithmetic(row):
    chain = build_chain(comb(int(row["tiles"]), row["mirror"] == "1"), row["rule"])
    relative_error = 10 ** (solve_exactly(chain).log10_steps - float(row["log10_mean_steps"])) - 1
    assert abs(relative_error) < 1e-9


@settings(max_examples=100)
@given(oracle.small_mazes(), ANY_RULE)
def test_any_small_maze_matches_the_plain_rules(maze, rule):
    analysis = analyse(maze, rule)
    probability, steps = oracle.solve(maze, rule)
    assert analysis.escape_probability == pytest.approx(float(probability), abs=1e-12)
    assert analysis.status == ("traps" if steps is None else "ok")
    reached = {state[:2] for state in oracle.decisions(maze, rule)}
    assert set(map(tuple, maze.cells[analysis.reachable_cells].tolist())) == reached
    if steps is None:
        assert analysis.log10_mean_steps is analysis.log10_mean_ticks is None
    else:
        mean = sum(steps.values())
        assert 10**analysis.log10_mean_steps == pytest.approx(float(mean), rel=1e-12)
        heat = [float(steps[tuple(cell)] / mean) for cell in maze.cells.tolist()]
        assert analysis.heat == pytest.approx(heat, abs=1e-12)


@given(oracle.small_mazes(), ANY_RULE)
def test_the_shortest_route_is_as_long_as_the_first_escape(maze, rule):
    analysis = analyse(maze, rule)
    first_escapes = np.flatnonzero(analysis.steps.head)
    assert analysis.route_steps == (first_escapes[0] if len(first_escapes) else None)
    assert (np.abs(np.diff(maze.cells[analysis.route], axis=0)).sum(axis=1) == 1).all()


@pytest.mark.parametrize("size", [3, 50, 3_000])
def test_a_biased_walk_matches_its_closed_form_far_beyond_floats(size):
    """One forward with odds 1/5, else one back: the mean is (4/3 × (4ⁿ − 1) − n) × 5/3."""
    target = [[max(state - 1, 0), state + 1] for state in range(size)]
    target[-1][1] = ESCAPED
    first = np.arange(0, 2 * size + 1, 2, dtype=np.int32)
    moves = Moves(first, np.array(target, np.int32).ravel(), np.tile([0.8, 0.2], size))
    factors = blank_factors(np.random.default_rng(1).permutation(size).astype(np.int32), 9 * size)
    assert eliminate(moves, extended.ZERO, factors, 0, 2**62) == size
    expected = math.log10((20 * (4**size - 1) - 15 * size) // 9)
    forwards = extended.log10_of_sum(visits_from(factors, np.eye(1, size)[0]))
    backwards = extended.log10_of_sum(totals_ahead(factors, np.ones(size))[:1])
    assert [forwards, backwards] == pytest.approx([expected] * 2, abs=1e-10)


def test_the_whole_park_grows_as_the_theory_says():
    park = whole_park()
    assert park.tile_count == 254 * 254
    assert (open_sides(park) > 0).all()
    clockwise, even = (solve_exactly(build_chain(park, rule)).log10_steps for rule in GAMES)
    # The turns between lanes make a small difference to a straight comb's 7/5 a dead end.
    assert clockwise == pytest.approx(PARK_DEAD_ENDS * math.log10(7 / 5), rel=0.005)
    assert even == pytest.approx(math.log10(2 / 3 * PARK_DEAD_ENDS**2), abs=0.005)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: analyse(Maze([(0, 0)], [0]), "rct2"), "needs an exit"),
        (lambda: analyse(comb(1), "rct3"), "rule must be"),
        (lambda: analyse(comb(1), "rct2", 31), "Energy must be"),
        (lambda: Maze([(0, 0)], [0], (0, -1, 4)), "direction"),
        (lambda: Maze([(0, 0)], [0], (0, -1, 1), [(1_001, 0, 0)]), "more than 1,000 tiles"),
        (lambda: comb(0), "length"),
        (lambda: Maze([(0, 0), (0, 0)], [0, 0]), "two tiles in one place"),
        (lambda: Maze(np.argwhere(np.ones((257, 256))), [0] * 257 * 256), "limit is 65,536"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
