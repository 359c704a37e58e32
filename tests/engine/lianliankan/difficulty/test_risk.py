import pytest

from engine.inputs import InputError
from engine.intervals import estimate_share
from engine.lianliankan import Board, Difficulty, Recipe, Rules, generate, measure_difficulty
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.sampling import allowance

PLAYS = 4000


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(False), Rules(False, "down"), Rules(True, "split-cols")]
)
def test_the_figures_match_those_worked_out_over_every_play(rules):
    uncertain = 0
    for seed, grid in enumerate(plain.small_grids(25, 3, most_cells=14)):
        difficulty = measure_difficulty(Board(grid), rules, seed, PLAYS)
        chance = plain.chance_of_random_play(grid, rules)
        assert abs(difficulty.random_clear.value - chance) <= allowance(chance, PLAYS)
        assert difficulty.opening_moves == len(plain.moves(grid, rules))
        assert difficulty.neighbouring_pairs == plain.neighbouring_pairs(grid)
        uncertain += 0 < chance < 1
    assert uncertain > 0


def test_a_long_measurement_reports_progress():
    shares = []
    board = generate(Recipe(8, 12), 1).board
    assert measure_difficulty(board, plays=5000, progress=shares.append).plays == 5000
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < shares[-1] < 1


@pytest.mark.parametrize(
    ("wins", "neighbours", "band"),
    [
        (80, 9, "easy"),
        (79, 9, None),
        (70, 9, "medium"),
        (30, 0, "medium"),
        (16, 0, None),
        (15, 2, "hard"),
        (15, 3, None),
        (2, 2, "hard"),
        (1, 2, "expert"),
        (0, 3, None),
    ],
)
def test_the_edges_of_the_bands(wins, neighbours, band):
    assert Difficulty(estimate_share(wins, 100), 100, neighbours, 10).band == band


def test_no_plays_are_refused():
    with pytest.raises(InputError, match="number of plays"):
        measure_difficulty(Board([[1, 1]]), plays=0)
