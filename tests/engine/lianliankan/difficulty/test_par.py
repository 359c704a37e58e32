import math
from functools import cache
from statistics import mean

import numpy as np
import pytest

from engine.inputs import InputError
from engine.jit.random import stream
from engine.lianliankan import Board, Recipe, Rules, generate, measure_difficulty, par_seconds
from engine.lianliankan.core.position import position_of
from engine.lianliankan.difficulty import par as model
from engine.lianliankan.difficulty.par import time_limits
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.sampling import SIGMAS


def mean_par(rows, cols, kinds, method="peel"):
    recipe = Recipe(rows, cols, kinds, method)
    return mean(par_seconds(generate(recipe, seed).board) for seed in range(6))


def rises(values):
    return values == sorted(set(values))


def test_par_rises_with_tiles():
    assert rises([mean_par(rows, 12, 12) for rows in (2, 4, 6, 8, 12)])


@pytest.mark.parametrize("method", ["peel", "random"])
@pytest.mark.parametrize("size", [(8, 12), (12, 16)])
def test_par_rises_with_kinds(size, method):
    cells = size[0] * size[1]
    assert rises([mean_par(*size, cells // copies, method) for copies in (32, 16, 8, 4, 2)])


def test_par_rises_with_the_distance_between_twins():
    def twins_apart(gap):
        tiles = np.zeros((12, 30), int)
        tiles[:, 0] = tiles[:, 1 + gap] = range(1, 13)
        return Board(tiles)

    assert rises([par_seconds(twins_apart(gap)) for gap in (0, 3, 10, 28)])


def test_par_falls_with_neighbouring_pairs():
    def with_paired_rows(count, seed):
        tiles = np.arange(1, 49).repeat(2) % 24 + 1
        np.random.default_rng(seed).shuffle(tiles[12 * count :])
        return Board(tiles.reshape(8, 12))

    pars = [mean(par_seconds(with_paired_rows(n, seed)) for seed in range(6)) for n in (8, 5, 2, 0)]
    assert rises(pars)


def moments_of_a_play(start, rules):
    """The model once more, plainly: the mean and mean square of the seconds, over every play."""
    glance = model.GLANCE_SECONDS * math.sqrt(len({k for row in start for k in row if k > 0}))

    def visibility(grid, move):
        corners = plain.segments_needed(grid, move[:2], move[2:], rules.outside) - 1
        between = abs(move[0] - move[2]) + abs(move[1] - move[3]) - 1
        return model.CORNER_FACTOR**corners / (1 + between / model.HALF_SIGHT)

    @cache
    def moments(grid):
        tiles = sum(kind > 0 for row in grid for kind in row)
        if not tiles:
            return 0, 0
        seen = {move: visibility(grid, move) for move in plain.moves(grid, rules)}
        in_sight = sum(seen.values())
        cost = model.TAP_SECONDS + glance * tiles / (1 + in_sight)
        rest = [(v / in_sight, *moments(plain.after(grid, m, rules))) for m, v in seen.items()]
        first, second = (sum(row[0] * row[power] for row in rest) for power in (1, 2))
        return cost + first, cost**2 + 2 * cost * first + second

    return moments(start)


@pytest.mark.parametrize("rules", [Rules(), Rules(False, "down")])
def test_the_model_player_takes_the_time_worked_out_over_every_play(rules):
    plays, grids = 2000, plain.small_grids(30, 5, most_cells=12)
    safe = [grid for grid in grids if plain.chance_of_random_play(grid, rules) == 1]
    assert len(safe) > 5
    for grid in safe:
        exact, square = moments_of_a_play(grid, rules)
        timed = model.time_plays(position_of(Board(grid), rules), stream(1), plays, 2**40)
        assert abs(timed - exact) <= SIGMAS * math.sqrt(abs(square - exact**2) / plays) + 1e-9


def test_a_board_that_is_stuck_from_the_start_has_a_par():
    sweeps = model.GLANCE_SECONDS * math.sqrt(2) * (4 + 2 / (1 + 0.7 * 6 / 7))
    assert par_seconds(Board([[1, 2], [2, 1]])) == round(2 * model.TAP_SECONDS + sweeps, 1)


def test_par_is_the_same_under_every_seed_and_can_be_scaled():
    board = generate(Recipe(6, 8), 1).board
    par = par_seconds(board)
    assert {measure_difficulty(board, seed=seed).par_seconds for seed in (1, 2)} == {par}
    assert par_seconds(board, scale=2) == 2 * par


@pytest.mark.parametrize("scale", [0, -1, 11, math.nan, "2"])
def test_a_senseless_scale_is_refused(scale):
    with pytest.raises(InputError, match="scale of par"):
        par_seconds(Board([[1, 1]]), scale=scale)


def test_stars_follow_the_time():
    limits = time_limits(99.5)
    assert limits == (100, 150, 249)
    assert [limits.stars(seconds) for seconds in (100, 101, 150, 151)] == [3, 2, 2, 1]
    assert time_limits(0.2) == (1, 2, 3)
