from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.board import SHIFTS, Board, Move, Rules
from engine.lianliankan.game import new_game
from engine.lianliankan.moves import legal_moves, play_move

CROSSED = Board([[1, 2], [2, 1]])
# Without outside links, taking the two 1s in the top row leaves the other two crossed with the 2s.
TRAP = Board([[1, 1], [1, 2], [2, 1], [3, 3]])
INSIDE = Rules(outside=False)

any_rules = st.builds(Rules, st.booleans(), st.sampled_from(SHIFTS))


@st.composite
def boards(draw, side):
    """Any board, shaped or full, solvable or not."""
    rows, cols = draw(st.integers(2, side)), draw(st.integers(2, side))
    pairs = rows * cols // 2 - draw(st.integers(0, 1))
    kinds = 1 + np.arange(pairs) % draw(st.integers(max(1, pairs // 3), pairs))
    cells = np.concatenate([kinds, kinds, np.zeros(rows * cols - 2 * pairs, int)])
    shuffled = np.random.default_rng(draw(st.integers(0, 999))).permutation(cells)
    return Board(shuffled.reshape(rows, cols))


def can_be_cleared(board, rules):
    after = (play_move(board, move, rules) for move in legal_moves(board, rules))
    return board.tile_count == 0 or any(can_be_cleared(one, rules) for one in after)


def at_random(game, random):
    return game.play(random.choice(legal_moves(game.board, game.rules)))


@given(boards(side=7), any_rules, st.randoms(use_true_random=False))
def test_any_play_ends_in_a_win(board, rules, random):
    game = new_game(board, rules)
    for _ in range(board.tile_count // 2):
        assert not game.won
        game = at_random(game, random)
    assert game.won
    assert game.hint() is None


@given(boards(side=4), any_rules, st.randoms(use_true_random=False))
def test_a_rearrangement_keeps_cells_and_kinds_and_clears_the_rest(board, rules, random):
    game = new_game(board, rules)
    while not game.won:
        before, game = game.board, at_random(game, random)
        stuck = play_move(before, game.stage.move, rules)
        assert game.stage.rearranged == (stuck.tile_count > 0 and not legal_moves(stuck, rules))
        assert ((game.board.tiles > 0) == (stuck.tiles > 0)).all()
        assert Counter(game.board.tiles.flat) == Counter(stuck.tiles.flat)
        assert not game.stage.rearranged or can_be_cleared(game.board, rules)


@given(boards(side=6), any_rules, st.randoms(use_true_random=False))
def test_each_tile_is_followed_from_where_it_was_dealt(board, rules, random):
    game = new_game(board, rules)
    while not game.won:
        origins = game.stage.origins[game.board.tiles > 0]
        assert len(set(origins)) == game.board.tile_count == (game.stage.origins >= 0).sum()
        assert (board.tiles.flat[origins] == game.board.tiles[game.board.tiles > 0]).all()
        game = at_random(game, random)


@given(boards(side=4), any_rules, st.randoms(use_true_random=False))
def test_the_light_agrees_with_brute_force(board, rules, random):
    game = new_game(board, rules)
    while not game.won:
        game = game.judged()
        assert (game.stage.verdict == "solvable") == can_be_cleared(game.board, rules)
        game = at_random(game, random)


@given(boards(side=5), any_rules)
def test_hints_win_a_winnable_board_with_no_rearrangement(board, rules):
    game = start = new_game(board, rules).judged()
    while not game.won:
        game = game.play(game.hint())
    assert (game.rearrangements == start.rearrangements) == (start.stage.verdict == "solvable")


def test_a_dead_board_is_rearranged_before_the_first_move():
    game = new_game(CROSSED)
    assert game.dealt == CROSSED != game.board
    assert game.rearrangements == 1


def test_undo_redo_and_restart():
    start = new_game(Board([[1, 1, 2, 2, 3, 3]]))
    one = start.play(Move(0, 0, 0, 1))
    two = one.play(Move(0, 2, 0, 3))
    assert two.undo().board == one.board
    assert two.undo().redo() == two == two.redo()
    assert two.restart().board == start.board == start.undo().board
    assert two.restart().undone == 2
    assert two.undo().play(Move(0, 4, 0, 5)).undone == 0


def test_an_illegal_move_is_refused_with_its_reason():
    game = new_game(TRAP, INSIDE)
    with pytest.raises(InputError, match="different kinds"):
        game.play(Move(1, 0, 1, 1))
    with pytest.raises(InputError, match="no path"):
        game.play(Move(1, 1, 2, 0))


def test_back_to_the_last_winnable_stage():
    board = Board([[4, 4], [5, 5], *TRAP.tiles])
    game = new_game(board, INSIDE).play(Move(0, 0, 0, 1))
    lost = game.play(Move(2, 0, 2, 1)).play(Move(1, 0, 1, 1))
    assert lost.judged().stage.verdict == "unsolvable"
    assert lost.last_winnable().board == game.board
    assert game.last_winnable() == game


def test_a_board_that_was_never_winnable_has_no_stage_to_go_back_to():
    game = new_game(Board([[1, 2], [2, 1], [3, 3], [4, 4]])).play(Move(3, 0, 3, 1))
    assert game.last_winnable() is None
