from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Recipe, Rules, generate, solve
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.solver.decide import DEFAULT_BUDGET, Solver
from engine.lianliankan.solver.search import Search
from tests.engine.lianliankan import plain

# Labelled by another solver. Most are the hardest of their size among many thousands.
LABELLED = Path(__file__).with_name("labelled")


def labelled(name):
    return Board(np.loadtxt(LABELLED / name, int))


def check_moves(board, rules, solution):
    """A solution clears the board. A best attempt ends where no move is left."""
    end = plain.replay(plain.grid_of(board), solution.moves, rules)
    assert (solution.verdict == "solvable") == (not plain.cells_of(end))
    assert not plain.moves(end, rules)


def verdicts_against_brute_force(grids, rules):
    verdicts = Counter()
    for grid in grids:
        solution = solve(Board(grid), rules)
        expected = "solvable" if plain.solvable(grid, rules) else "unsolvable"
        assert solution.verdict == expected, grid
        check_moves(Board(grid), rules, solution)
        verdicts[solution.verdict] += 1
    return verdicts


@pytest.mark.parametrize("outside", [True, False])
def test_small_boards_agree_with_brute_force(outside):
    verdicts = verdicts_against_brute_force(plain.small_grids(500, outside), Rules(outside))
    assert min(verdicts["solvable"], verdicts["unsolvable"]) > 10


@pytest.mark.parametrize("shift", SHIFTS[1:])
@pytest.mark.parametrize("outside", [True, False])
def test_each_shift_agrees_with_brute_force(outside, shift):
    verdicts = verdicts_against_brute_force(plain.small_grids(50, shift), Rules(outside, shift))
    assert min(verdicts["solvable"], verdicts["unsolvable"]) > 0


@pytest.mark.parametrize("shift", SHIFTS)
@pytest.mark.parametrize("outside", [True, False])
def test_boards_with_stones_agree_with_brute_force(outside, shift):
    count = 80 if shift == "none" else 20
    grids = [grid for n in (1, 2, 4) for grid in plain.small_grids(count, n, stones=n)]
    verdicts = verdicts_against_brute_force(grids, Rules(outside, shift))
    assert min(verdicts["solvable"], verdicts["unsolvable"]) > 0


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(6, 6, 12, "random"),
        Recipe(5, 6, 7, "random", Rules(outside=False)),
        Recipe(3, 8, 4, "random", Rules(outside=False)),
        Recipe(2, 12, 3, "random", Rules(outside=False)),
    ],
    ids=["2 to 4 copies", "4 to 6 copies", "6 copies", "8 copies"],
)
def test_boards_that_need_learnt_clauses_agree_with_brute_force(recipe):
    """Few small boards get past the first plays, so these are sifted from thousands."""
    solver = Solver(recipe.rules)
    hard = {"solvable": [], "unsolvable": []}
    for seed in range(1000):
        board = generate(recipe, seed).board
        verdict = solver.decide(board.ranks, DEFAULT_BUDGET)
        hard[verdict].append((solver.nodes, plain.grid_of(board)))
    hardest = [entry for entries in hard.values() for entry in sorted(entries)[-6:]]
    assert max(hardest)[0] > 7
    verdicts_against_brute_force([grid for _, grid in hardest], recipe.rules)


@pytest.mark.parametrize("name", sorted(path.name for path in LABELLED.iterdir()))
def test_a_labelled_board_gets_its_label(name):
    board, rules = labelled(name), Rules(outside="no-outside" not in name)
    solution = solve(board, rules)
    assert solution.verdict == name.split("_")[0]
    check_moves(board, rules, solution)


@pytest.mark.parametrize("shift", ["none", "gather-cols"])
@pytest.mark.parametrize("kinds", [1, 60])
def test_the_largest_board_is_solved_with_any_number_of_copies(kinds, shift):
    board, rules = generate(Recipe(60, 60, kinds, "random"), 1).board, Rules(shift=shift)
    solution = solve(board, rules)
    assert (solution.verdict, len(solution.moves)) == ("solvable", 1800)
    plain.replay(plain.grid_of(board), solution.moves[:30], rules)


@pytest.mark.parametrize("shift", ["none", "down"])
def test_an_empty_board_is_already_solved(shift):
    solution = solve(Board([[0, 0]]), Rules(shift=shift))
    assert (solution.verdict, solution.moves) == ("solvable", ())


@pytest.mark.parametrize("shift", ["none", "left"])
@pytest.mark.parametrize("limit", [{"budget": 1000}, {"seconds": 1e-9}])
def test_running_out_is_unknown_and_comes_with_an_attempt(limit, shift):
    board, rules = labelled("unsolvable_12x24_34.txt"), Rules(shift=shift)
    solution = solve(board, rules, **limit)
    assert solution.verdict == "unknown"
    check_moves(board, rules, solution)


def test_progress_can_interrupt_a_search():
    shares = []

    def interrupt(share):
        shares.append(share)
        if len(shares) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(labelled("unsolvable_12x24_34.txt"), progress=interrupt)
    assert 0 < shares[0] < shares[1] < shares[2] < 0.01


@pytest.mark.parametrize("shift", ["none", "down"])
def test_earlier_boards_leave_no_trace_in_a_solver(shift):
    rules = Rules(shift=shift)
    used = Solver(rules)
    for seed in [*range(40), *range(40)]:
        ranks, fresh = generate(Recipe(6, 8, 14, "random"), seed).board.ranks, Solver(rules)
        assert used.decide(ranks, 10**6) == fresh.decide(ranks, 10**6)
        assert used.steps == fresh.steps


@pytest.mark.parametrize("shift", ["none", "down"])
@pytest.mark.parametrize("leftover", [-5, -2, -1, 1, 7, 2**40 + 3])
def test_what_its_memory_held_before_changes_nothing(leftover, shift, monkeypatch):
    boards = [generate(Recipe(6, 8, 14, "random"), seed).board for seed in range(40)]

    def searches(word):
        memory = np.full(Search.dtype.itemsize // 8, word).view(Search.dtype)
        monkeypatch.setattr(Search, "uninitialised", lambda: Search(memory))
        solver = Solver(Rules(shift=shift))
        for board in boards:
            verdict = solver.decide(board.ranks, 10**6)
            yield verdict, solver.steps, solver.solution(verdict)

    assert list(searches(leftover)) == list(searches(0))


@pytest.mark.parametrize("limit", [{"budget": 0}, {"seconds": 0}, {"seconds": float("nan")}])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(InputError, match=r"budget|time"):
        solve(Board([[1, 1]]), **limit)
