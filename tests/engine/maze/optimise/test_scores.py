"""The quick figures of a maze graph, against the oracle's."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, strategies

from engine.maze.optimise.graph import graph_of
from engine.maze.optimise.in_time import share_in_time
from engine.maze.optimise.mean_steps import log10_mean_steps
from engine.maze.optimise.routes import FAR, constraints_of, count_trapped, find_routes
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise import plain

MOST_LOST_TURNS = 100  # in a row; a guest who can move at all is left with odds below 0.75 ** 100


def share_out_within(maze, rule, start, steps):
    """By moving a crowd through the oracle's decisions."""
    table, crowd, out = oracle.decisions(maze, rule), {start: 1.0}, 0.0
    for _ in range(steps):
        deciding, crowd = crowd, Counter()
        for _ in range(MOST_LOST_TURNS):
            lost = Counter()
            for state, share in deciding.items():
                for odds, to, is_step in table[state]:
                    (crowd if is_step else lost)[to] += share * float(odds)
            deciding = lost
        out += crowd.pop(oracle.OUT, 0)
    return out


@given(oracle.small_mazes(), strategies.sampled_from(GAMES), strategies.integers(0, 12))
@example(blank_maze(2, 2), "rct2", 12)
@example(generate_maze(3, 3, seed=1), "openrct2", 25)
def test_the_share_in_time(maze, rule, beat):
    graph = graph_of(maze, rule)
    share, _ = share_in_time(graph, find_routes(graph), np.eye(beat + 1)[beat])
    # A guest who starts on an odd cell has one step more.
    shares = [
        share_out_within(maze, rule, start, 2 * beat + sum(start[:2]) % 2)
        for start in oracle.starts(maze)
    ]
    assert share == pytest.approx(np.mean(shares), abs=1e-9)


@given(oracle.small_mazes(), strategies.sampled_from(GAMES))
def test_reach_route_traps_and_mean_steps(maze, rule):
    graph = graph_of(maze, rule)
    routes, (cells, route) = find_routes(graph), plain.reach(maze, rule)
    _, steps = oracle.solve(maze, rule)
    assert set(map(tuple, maze.cells[routes.reached].tolist())) == cells
    assert routes.steps == (route or FAR)
    assert (count_trapped(routes) > 0) == (steps is None)
    mean = math.inf if steps is None else math.log10(sum(steps.values()))
    assert log10_mean_steps(graph)[0] == pytest.approx(mean, abs=1e-12)


@pytest.mark.parametrize(("steps", "share", "least"), [(100, 0.07, 7), (38, 0.75, 29), (FAR, 1, 0)])
def test_the_least_route_is_rounded_up_but_not_by_float_error(steps, share, least):
    routes = find_routes(graph_of(blank_maze(1, 1), "rct2"))._replace(steps=steps)
    assert constraints_of(routes, share).route_steps == least
