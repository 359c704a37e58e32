import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.board import Board
from engine.lianliankan.formats import SavedGame, read_boards, read_game, write_game
from engine.lianliankan.game import new_game
from tests.engine.lianliankan.formats.damage import check_damaged_copies
from tests.engine.lianliankan.test_game import any_rules, at_random, boards

SAMPLE = (Path(__file__).parent / "samples" / "game_version_1.json").read_text(encoding="utf-8")


def test_version_1_opens_with_its_own_rearrangement():
    saved = read_game(SAMPLE)
    assert saved.game.dealt == Board([[1, 2], [2, 1], [3, 3]])
    assert saved.game.board == Board([[2, 2], [1, 1], [0, 0]])
    assert (saved.game.rearrangements, saved.game.undone, saved.seconds) == (1, 1, 42)
    assert saved.names == {1: "cat", 2: "狗", 3: "owl"}
    assert json.loads(write_game(saved)) == json.loads(SAMPLE)


@given(boards(side=6), any_rules, st.randoms(use_true_random=False))
def test_any_game_opens_as_it_was_saved(board, rules, random):
    game = new_game(board, rules)
    for _ in range(random.randint(0, board.tile_count // 2)):
        game = at_random(game, random)
    saved = SavedGame(game.go_to(random.randint(0, game.played)), {1: "cat"}, 7)
    assert read_game(write_game(saved).encode("utf-16")) == saved


def test_a_saved_game_opens_as_the_board_that_is_left():
    (puzzle,) = read_boards(SAMPLE)
    assert puzzle.board == read_game(SAMPLE).game.board
    assert "after move 1" in puzzle.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "version 2.*Update"),
        ("deadends-game", "other", "not a saved game"),
        ('"move":[2,0,2,1]', '"move":[0,0,0,1]', "Move 1 .* different kinds"),
        ("[[2,2],[1,1],[0,0]]", "[[2,2],[2,2],[0,0]]", "same kinds"),
        ("[[2,2],[1,1],[0,0]]", "[[2,2],[0,0],[1,1]]", "same cells"),
        ("[[2,2],[1,1],[0,0]]", "[[2,1],[1,2],[0,0]]", "must have a move"),
        ('"played":1', '"played":3', "moves played"),
        ('"seconds":42', '"seconds":-1', "time"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_game(SAMPLE.replace(old, new))


def test_damage_gives_our_error():
    check_damaged_copies(read_game, SAMPLE)
