import json
import pickle
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan.board import Board
from engine.lianliankan.formats import SavedGame, read_boards, read_game, write_game
from engine.lianliankan.game.attempt import Source
from engine.lianliankan.game.game import new_game
from tests.engine.lianliankan.formats.damage import check_damaged_copies
from tests.engine.lianliankan.game.test_game import WALLED_IN, any_rules, at_random, boards

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "game_version_1.json").read_text(encoding="utf-8")
WITH_STONES = (SAMPLES / "game_version_2.json").read_text(encoding="utf-8")


def test_version_1_opens_with_its_own_rearrangement():
    saved = read_game(SAMPLE)
    assert saved.game.dealt == Board([[1, 2], [2, 1], [3, 3]])
    assert saved.game.board == Board([[2, 2], [1, 1], [0, 0]])
    assert (saved.game.rearrangements, saved.game.undone, saved.seconds) == (1, 1, 42)
    assert saved.names == {1: "cat", 2: "狗", 3: "owl"}
    assert json.loads(write_game(saved)) == json.loads(SAMPLE)


def test_version_2_opens_with_its_stones():
    saved = read_game(WITH_STONES)
    assert saved.game.dealt == WALLED_IN
    assert saved.game.just_crumbled
    assert (saved.source.level, saved.limits.limit, saved.timed, saved.hints) == (7, 75, True, 1)
    assert json.loads(write_game(saved)) == json.loads(WITH_STONES)


def test_a_game_without_stones_is_still_version_1():
    faces = {1: "data:image/png;base64,AAAA"}
    saved = replace(read_game(SAMPLE), source=Source(daily=date(2026, 1, 31)), faces=faces, undos=2)
    assert json.loads(write_game(saved))["version"] == 1
    assert read_game(write_game(saved)) == saved


def test_a_long_game_keeps_no_board_for_each_move():
    text = (SAMPLES / "game_1790_moves.json").read_text()
    game = read_game(text).game
    assert (game.played, game.board.tile_count) == (1790, 20)
    assert len(pickle.dumps(game)) < 3 * len(text)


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
        ('"version":1', '"version":3', "version 3.*Update"),
        ("deadends-game", "other", "not a saved game"),
        ('"move":[2,0,2,1]', '"move":[0,0,0,1]', "Move 1 .* different kinds"),
        ("[[2,2],[1,1],[0,0]]", "[[2,2],[2,2],[0,0]]", "same kinds"),
        ("[[2,2],[1,1],[0,0]]", "[[2,2],[0,0],[1,1]]", "same cells"),
        ("[[2,2],[1,1],[0,0]]", "[[2,1],[1,2],[0,0]]", "must have a move"),
        ('"move":[1,0,1,1]', '"move":[2,0,2,1]', "Move 2 .* empty"),
        ('"seed":5', '"daily":"2026-02-30"', "must be a date"),
        ('"seed":5', '"faces":{"1":"cat.png"}', "data URL"),
        ('"played":1', '"played":3', "moves played"),
        ('"seconds":42', '"seconds":-1', "time"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_game(SAMPLE.replace(old, new))


@pytest.mark.parametrize("sample", [SAMPLE, WITH_STONES], ids=["version 1", "version 2"])
def test_damage_gives_our_error(sample):
    check_damaged_copies(read_game, sample)
