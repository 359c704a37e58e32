import numpy as np
import pytest
from scipy.sparse import csr_array

from engine.maze import Maze, analyse, biased, comb
from engine.maze.grid import EAST, NORTH, WEST, Gate, carve
from engine.maze.markov import distribution
from engine.maze.markov.chain import build_chain
from engine.maze.markov.distribution import TOLERANCE
from engine.maze.rules import GAMES


def by_squaring(maze, rule, doublings):
    """Steps, and the share out by then, from powers of the dense matrix."""
    chain = build_chain(maze, rule)
    matrix = np.zeros((len(chain) + 2,) * 2)
    np.add.at(matrix, (chain.sources, chain.moves.target), chain.moves.odds)
    matrix[-1, -1] = matrix[-2, -2] = 1
    crowd, steps, table = np.append(chain.start, [0, 0]), 0, []
    for doubling in range(doublings):
        for _ in range(15):
            crowd, steps = crowd @ matrix, steps + 2**doubling
            table.append((float(steps), crowd[-1]))
        matrix = matrix @ matrix
        matrix /= matrix.sum(axis=1, keepdims=True)  # or rounding would outweigh a slow leak
    return np.transpose(table)


def assert_matches_squaring(maze, rule, doublings):
    steps, shares = by_squaring(maze, rule, doublings)
    solved = analyse(maze, rule).steps
    assert shares[-1] == pytest.approx(solved.shares[-1], abs=1e-6)
    assert np.abs(solved.share_by(np.log10(steps)) - shares).max() <= solved.error < TOLERANCE


@pytest.mark.parametrize("rule", GAMES)
@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize(("length", "doublings"), [(1, 6), (5, 15), (9, 22), (17, 37)])
def test_combs_match_the_powers_of_their_matrix(length, doublings, mirror, rule):
    assert_matches_squaring(comb(length, mirror), rule, doublings)


@pytest.mark.parametrize(("mirror", "rule"), [(False, "openrct2"), (True, "rct2")])
def test_the_longest_comb_matches_direct_iteration(mirror, rule):
    chain = build_chain(comb(100, mirror), rule)
    sources, (_, target, odds) = chain.sources, chain.moves
    crowd, shares = np.append(chain.start, [0, 0]), [0.0]
    step = csr_array((odds, (target % len(crowd), sources)), (len(crowd),) * 2)
    for _ in range(4_000 if mirror else 120_000):
        crowd = step @ crowd
        shares.append(shares[-1] + crowd[-1])
    solved = analyse(chain.maze, rule).steps.share_by(np.log10(np.arange(1, len(shares))))
    assert shares[-1] > 0.6
    assert np.abs(solved - shares[1:]).max() < TOLERANCE


def test_the_sliders_settings_are_within_the_tolerance():
    own = [biased(step / 20) for step in range(-20, 21)]
    for length in range(1, 101, 3):
        others = [(length % 2, rule) for rule in ("openrct2", "left-hand", own[length % len(own)])]
        for mirror, rule in [(False, "rct2"), (True, "rct2"), *others]:
            solved = analyse(comb(length, mirror), rule).steps
            assert solved.error < TOLERANCE
            assert not solved.sampled


def test_a_slow_leak_is_exponential_and_a_random_walk_is_not():
    leak, walk = (analyse(comb(100), rule) for rule in GAMES)
    for analysis, median_over_mean in (leak, np.log(2)), (walk, 0.7575):  # that of diffusion
        ratio = 10 ** (analysis.steps.log10_steps_at(0.5) - analysis.log10_mean_steps)
        assert ratio == pytest.approx(median_over_mean, abs=0.003)
    assert leak.steps.smallest_share == 0
    assert leak.steps.share_by(20) == pytest.approx(
        10 ** (20 - leak.log10_mean_steps), rel=1e-3, abs=0
    )
    assert walk.steps.smallest_share == TOLERANCE


def with_pocket(length, one_way=False):
    """A short way out, and beside it a long comb that pulls guests inward."""
    corridor = [(2, y, NORTH) for y in range(2 * length - 1)]
    dead_ends = [(2, y, EAST) for y in range(2, 2 * length)]
    tiles = [(0, 0), *[(1, y) for y in range(length)]]
    maze = carve(
        tiles, [*corridor, *dead_ends, (0, 0, NORTH), (2, 0, WEST)], Gate(0, -1, 1), Gate(-1, 0, 2)
    )
    hedges = maze.hedges.copy()
    hedges[1] |= 2 * one_way
    return Maze(maze.tiles, hedges, maze.entrance, maze.exits)


def test_a_maze_with_time_scales_far_apart():
    maze = with_pocket(40)
    solved = analyse(maze, "rct2").steps
    assert 0.02 < 1 - solved.share_by(8) < 0.98
    assert_matches_squaring(maze, "rct2", 45)


def test_a_maze_that_traps_some_guests():
    maze = with_pocket(3, one_way=True)
    analysis = analyse(maze, "openrct2")
    assert 0 < analysis.escape_probability < 1
    assert analysis.log10_ticks_at(analysis.escape_probability + 0.001) is None
    assert_matches_squaring(maze, "openrct2", 8)


def test_there_is_no_typical_time_when_exactly_half_are_trapped():
    maze = Maze([(0, 0)], [0xFFFF & ~(1 << 13 | 1 << 1)], Gate(0, -1, 1), (Gate(-1, 0, 2),))
    analysis = analyse(maze, "openrct2")
    assert analysis.escape_probability == 0.5
    assert analysis.log10_median_ticks is None
    assert analysis.log10_ticks_at(0.49) is not None


def test_quantiles_invert_the_shares():
    solved = analyse(comb(30), "openrct2").steps
    shares = np.linspace(0.001, 0.999, 500)
    assert solved.share_by(solved.log10_steps_at(shares)) == pytest.approx(shares, abs=TOLERANCE)


def test_a_crowd_that_outlasts_the_budget_is_walked_and_says_so(monkeypatch):
    maze = comb(600, mirror=True)
    exact = analyse(maze, "rct2").steps
    monkeypatch.setattr(distribution, "_HEAD_BUDGET", 0)
    monkeypatch.setattr(distribution, "_WALK_BUDGET", 10**8)
    walked = analyse(maze, "rct2").steps
    steps = np.log10(np.arange(6_000, 11_000))
    assert walked.sampled
    assert not exact.sampled
    assert np.abs(walked.share_by(steps) - exact.share_by(steps)).max() < walked.error < 0.02
