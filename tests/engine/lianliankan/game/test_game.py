from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.board import SHIFTS, STONE, Board, Move, Rules
from engine.lianliankan.game.game import new_game
from engine.lianliankan.moves import legal_moves, play_move

CROSSED = Board([[1, 2], [2, 1]])
# Without outside links, taking the two 1s in the top row leaves the other two crossed with the 2s.
TRAP = Board([[1, 1], [1, 2], [2, 1], [3, 3]])
INSIDE = Rules(outside=False)
WALLED_IN = Board([[2, STONE, 2], [STONE, 1, STONE], [1, STONE, 0]])

any_rules = st.builds(Rules, st.booleans(), st.sampled_from(SHIFTS))


@st.composite
def boards(draw, side):
    """Any board, shaped or full, with or without stones, solvable or not."""
    rows, cols = draw(st.integers(2, side)), draw(st.integers(2, side))
    stones = draw(st.integers(0, rows * cols // 3))
    pairs = max((rows * cols - stones) // 2 - draw(st.integers(0, 1)), 1)
    kinds = 1 + np.arange(pairs) % draw(st.integers(max(1, pairs // 3), pairs))
    cells = [*kinds, *kinds, *[STONE] * stones, *[0] * (rows * cols - 2 * pairs - stones)]
    shuffled = np.random.default_rng(draw(st.integers(0, 999))).permutation(cells)
    return Board(shuffled.reshape(rows, cols))


def can_be_cleared(board, rules):
    after = (play_move(board, move, rules) for move in legal_moves(board, rules))
    return board.tile_count == 0 or any(can_be_cleared(one, rules) for one in after)


def at_random(game, random):
    return game.play(random.choice(legal_moves(game.board, game.rules)))


@given(boards(side=6), any_rules, st.randoms(use_true_random=False))
def test_any_play_ends_in_a_win_and_can_be_gone_through_again(board, rules, random):
    games = [new_game(board, rules)]
    for _ in range(board.tile_count // 2):
        assert not games[-1].won
        games.append(at_random(games[-1], random))
    assert games[-1].won
    assert games[-1].hint() is None
    for played, game in enumerate(games):
        assert games[-1].go_to(played).board == game.board
        origins = game.origins[game.board.tiles > 0]
        assert len(set(origins)) == game.board.tile_count == (game.origins >= 0).sum()


@given(boards(side=4), any_rules, st.randoms(use_true_random=False))
def test_a_rearrangement_keeps_cells_and_kinds_and_clears_the_rest(board, rules, random):
    game = new_game(board, rules)
    while not game.won:
        before, game = game.board, at_random(game, random)
        after = play_move(before, game.moves[-1], rules)
        assert game.just_rearranged == (after.tile_count > 0 and not legal_moves(after, rules))
        assert can_be_cleared(game.board, rules) if game.just_rearranged else game.board == after
        expected = np.maximum(after.tiles, 0) if game.just_crumbled else after.tiles
        assert (np.sign(game.board.tiles) == np.sign(expected)).all()
        assert Counter(game.board.tiles.flat) == Counter(expected.flat)


@given(boards(side=4), any_rules, st.randoms(use_true_random=False))
def test_the_verdict_agrees_with_brute_force(board, rules, random):
    game = new_game(board, rules)
    while not game.won:
        game = game.judged()
        assert (game.verdict == "solvable") == can_be_cleared(game.board, rules)
        game = at_random(game, random)


@given(boards(side=5), any_rules)
def test_hints_win_a_winnable_board_with_no_rearrangement(board, rules):
    game = start = new_game(board, rules).judged()
    while not game.won:
        game = game.play(game.hint())
    assert (game.rearrangements == start.rearrangements) == (start.verdict == "solvable")


def test_a_dead_board_is_rearranged_before_the_first_move():
    game = new_game(CROSSED)
    assert game.dealt == CROSSED != game.board
    assert game.rearrangements == 1


def test_stones_that_wall_a_tile_in_crumble_once_no_move_is_left():
    start = new_game(WALLED_IN)
    assert start.board == WALLED_IN
    game = start.play(Move(0, 0, 0, 2))
    assert game.just_crumbled
    assert game.board == Board([[0, 0, 0], [0, 1, 0], [1, 0, 0]])
    assert game.play(game.hint()).won
    assert game.go_to(0).board == WALLED_IN


def test_stones_stay_when_a_rearrangement_is_enough():
    game = new_game(Board([[1, 2, STONE], [2, 1, STONE]]))
    assert game.just_rearranged
    assert not game.just_crumbled
    assert (game.board.tiles[:, 2] == STONE).all()


def test_undone_moves_can_be_redone_until_another_is_made():
    start = new_game(Board([[1, 1, 2, 2, 3, 3]]))
    two = start.play(Move(0, 0, 0, 1), Move(0, 2, 0, 3))
    assert two.go_to(1).go_to(2) == two == two.go_to(3)
    assert two.go_to(-1).board == start.board
    assert two.go_to(0).undone == 2
    assert two.go_to(1).play(Move(0, 4, 0, 5)).undone == 0


def test_an_illegal_move_is_refused_with_its_reason():
    game = new_game(TRAP, INSIDE)
    with pytest.raises(InputError, match="different kinds"):
        game.play(Move(1, 0, 1, 1))
    with pytest.raises(InputError, match="no path"):
        game.play(Move(1, 1, 2, 0))


def test_back_to_the_last_winnable_position():
    board = Board([[4, 4], [5, 5], *TRAP.tiles])
    game = new_game(board, INSIDE).play(Move(0, 0, 0, 1))
    lost = game.play(Move(2, 0, 2, 1)).play(Move(1, 0, 1, 1))
    assert lost.judged().verdict == "unsolvable"
    assert lost.last_winnable().board == game.board
    assert game.last_winnable() == game


def test_a_board_that_was_never_winnable_has_no_position_to_go_back_to():
    game = new_game(Board([[1, 2], [2, 1], [3, 3], [4, 4]])).play(Move(3, 0, 3, 1))
    assert game.last_winnable() is None
