from itertools import combinations, pairwise

import numpy as np
import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Move, Rules, legal_moves, play_move
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.core.position import clears, position_of
from engine.lianliankan.moves import link_path, origins_after, replay, slides
from tests.engine.lianliankan import plain


def sparse_grid(rows, cols, pairs, seed):
    tiles = np.zeros(rows * cols, int)
    tiles[np.random.default_rng(seed).permutation(rows * cols)[: 2 * pairs]] = 1
    return plain.grid_of(Board(tiles.reshape(rows, cols)))


@pytest.mark.parametrize("outside", [True, False])
def test_a_link_has_the_fewest_corners_and_crosses_no_tile(outside):
    for seed in range(12):
        grid = sparse_grid(5, 7, 3 + seed, seed)
        board, tiles = Board(grid), set(plain.cells_of(grid))
        for one, other in combinations(sorted(tiles), 2):
            path = link_path(board, Move(*one, *other), Rules(outside))
            assert (path and len(path) - 1) == plain.segments_needed(grid, one, other, outside)
            for start, end in pairwise(path or []):
                (top, bottom), (left, right) = map(sorted, zip(start, end, strict=True))
                crossed = {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
                assert top == bottom or left == right
                assert crossed & tiles <= {one, other}


@pytest.mark.parametrize("outside", [True, False])
@pytest.mark.parametrize("shape", [(60, 3), (3, 60)])
def test_links_hold_at_the_far_edges_of_the_longest_boards(shape, outside):
    grid, rules = sparse_grid(*shape, 18, 1), Rules(outside)
    assert sorted(legal_moves(Board(grid), rules)) == plain.moves(grid, rules)


@pytest.mark.parametrize("shift", SHIFTS)
@pytest.mark.parametrize("stones", [0, 4])
def test_moves_and_slides_agree_with_the_plain_rules(stones, shift):
    for index, grid in enumerate(plain.small_grids(20, shift, most_cells=35, stones=stones)):
        rules = Rules(index % 2 == 0, shift)
        for move in plain.moves(grid, rules)[:2]:
            board, expected = Board(grid), plain.after(grid, move, rules)
            assert sorted(legal_moves(board, rules)) == plain.moves(grid, rules)
            assert plain.grid_of(play_move(board, Move(*move), rules)) == expected
            slid = slides(board, Move(*move), rules)
            assert all(grid[r][c] == expected[to_r][to_c] for r, c, to_r, to_c in slid)
            stayed = set(plain.cells_of(grid)) - {move[:2], move[2:]} - {s[:2] for s in slid}
            assert stayed | {s[2:] for s in slid} == set(plain.cells_of(expected))


@pytest.mark.parametrize("shift", SHIFTS)
def test_whole_games_among_stones_agree_with_the_plain_rules(shift):
    """A later move closes up fewer lines than the first, and must leave no gap by that."""
    for grid in plain.small_grids(5, shift, most_cells=42, stones=3):
        board, rules, played = Board(grid), Rules(shift=shift), []
        while moves := plain.moves(grid, rules):
            played.append(Move(*moves[len(played) % len(moves)]))
            grid = plain.after(grid, played[-1], rules)
            assert plain.grid_of(replay(board, played, rules)) == grid


def test_a_tile_is_followed_until_a_stone_stops_it():
    board, moves = Board([[0, -1, 1, 1, 2, 3, 3, 2]]), [Move(0, 2, 0, 3), Move(0, 3, 0, 4)]
    origins = origins_after(board, moves, Rules(shift="left"))
    assert origins.tolist() == [[-1, -1, 4, 7, -1, -1, -1, -1]]


def test_the_middle_line_belongs_to_the_second_half():
    board, move = Board([[1, 1, 2, 2, 0]]), Move(0, 0, 0, 1)
    assert play_move(board, move, Rules(shift="split-cols")) == Board([[0, 0, 0, 2, 2]])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((0, 0, 0, 1), "different kinds"),
        ((0, 0, 1, 1), "no path with at most two corners"),
        ((0, 0, 0, 0), "two different tiles"),
        ((0, 0, 0, 2), "empty"),
        ((0, 0, -1, 0), "not on this 2×3 board"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(move, reason):
    with pytest.raises(InputError, match=reason):
        play_move(Board([[1, 2, 0], [2, 1, 0]]), Move(*move))


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ([(0, 1, 0, 2), (0, 0, 0, 3)], True),
        ([(0, 0, 0, 3), (0, 1, 0, 2)], False),
        ([(0, 0, 0, 1), (0, 2, 0, 3)], False),
        ([(0, 1, 0, 2), (0, 1, 0, 2)], False),
        ([(0, 1, 0, 1), (0, 0, 0, 0)], False),
        ([(0, 1, 0, 2)], False),
    ],
)
def test_the_check_of_a_generated_solution_refuses_a_wrong_one(plan, expected):
    position = position_of(Board([[1, 2, 2, 1]]), Rules(outside=False))
    assert clears(position, np.array(plan, np.int64)) == expected
