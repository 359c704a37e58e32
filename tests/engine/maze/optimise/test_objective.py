"""The quick figures of a maze graph, against the oracle's."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, strategies
from scipy.special import expit

from engine.maze import comb
from engine.maze.markov.chain import build_chain
from engine.maze.markov.exact import solve_exactly
from engine.maze.optimise.graph import FAR, find_routes, graph_of
from engine.maze.optimise.objective import evaluate, mean_steps_objective
from engine.maze.rules import GAMES
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise import plain

MOST_LOST_TURNS = 100  # in a row; a guest who can move at all is left with odds below 0.75 ** 100


def loss_of(graph, **aim):
    return evaluate(
        graph, find_routes(graph), mean_steps_objective(graph, 0)._replace(**aim), True
    )[0]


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
    log_odds_late = loss_of(graph_of(maze, rule), deadlines=np.eye(beat + 1)[beat], is_ceiling=True)
    share = expit(-log_odds_late)
    # A guest who starts on an odd cell has one step more.
    shares = [
        share_out_within(maze, rule, start, 2 * beat + sum(start[:2]) % 2)
        for start in oracle.starts(maze)
    ]
    assert share == pytest.approx(np.mean(shares), abs=2e-9)


@given(oracle.small_mazes(), strategies.sampled_from(GAMES))
def test_reach_route_traps_and_mean_steps(maze, rule):
    graph = graph_of(maze, rule)
    routes, (cells, route) = find_routes(graph), plain.reach(maze, rule)
    _, steps = oracle.solve(maze, rule)
    assert set(map(tuple, maze.cells[routes.reached].tolist())) == cells
    assert routes.steps == (route or FAR)
    assert (len(routes.trapped) > 0) == (steps is None)
    mean = math.inf if steps is None else math.log(sum(steps.values()))
    assert loss_of(graph) == pytest.approx(mean, abs=1e-12)


@pytest.mark.parametrize("rule", GAMES)
def test_the_largest_lawn_has_room_for_its_factors(rule):
    lawn = blank_maze(45, 44)
    mean = math.log(10) * solve_exactly(build_chain(lawn, rule)).log10_steps
    assert loss_of(graph_of(lawn, rule)) == pytest.approx(mean)


@pytest.mark.parametrize(("length", "share", "least"), [(12, 0.14, 7), (9, 0.75, 29)])
def test_the_least_route_is_rounded_up_but_not_by_float_error(length, share, least):
    graph = graph_of(comb(length), "rct2")  # with a route of 4 × length + 2 steps
    assert graph.constrained(share, guests_inside=False).route_steps == least
