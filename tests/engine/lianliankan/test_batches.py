import numpy as np

from engine.lianliankan import Board, Recipe, Rules, generate, solve
from engine.lianliankan.solver.batches import solve_all
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.test_solver import labelled


def test_boards_get_together_what_they_get_alone():
    def shuffles(recipe, count):
        return [(generate(recipe, seed).board, recipe.rules) for seed in range(count)]

    games = shuffles(Recipe(6, 6, 14, "random"), 100)
    games += [(Board(board.tiles * np.int32(10**6)), rules) for board, rules in games[:20]]
    games += shuffles(Recipe(6, 6, 14, "random", Rules(outside=False)), 20)
    games += shuffles(Recipe(4, 4, 6, "random", Rules(shift="down")), 10)
    games += [(Board(grid), Rules()) for grid in plain.small_grids(60, 1, stones=2)]
    large = shuffles(Recipe(12, 24, 72, "random"), 4)
    games += [*large[:2], (labelled("solvable_12x24_16.txt"), Rules()), *large[2:]]
    shares = []
    together = list(solve_all(games, progress=shares.append, workers=2))
    for outcome, game in zip(together, games, strict=True):
        alone = solve(*game)
        assert outcome.verdict == alone.verdict
        assert outcome.moves.tolist() == [list(move) for move in alone.moves]
    assert {outcome.verdict for outcome in together} == {"solvable", "unsolvable"}
    assert max(shares) == 1
