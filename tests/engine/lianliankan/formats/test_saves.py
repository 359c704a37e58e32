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
from engine.lianliankan.formats.reading import read_boards
from engine.lianliankan.formats.saves import read_game, read_scores, write_game, write_scores
from engine.lianliankan.game.attempt import Attempt, Score, Source, best_scores
from engine.lianliankan.game.game import new_game
from tests.engine.lianliankan.formats.damage import check_damage_is_refused_or_harmless
from tests.engine.lianliankan.game.test_game import WALLED_IN, any_rules, at_random, boards

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "game_version_1.json").read_text(encoding="utf-8")
PROGRESS = (SAMPLES / "progress_version_1.json").read_text()
WITH_STONES = (SAMPLES / "game_version_2.json").read_text(encoding="utf-8")


def test_version_1_opens_with_its_own_rearrangement():
    saved = read_game(SAMPLE)
    assert saved.game.dealt == Board([[1, 2], [2, 1], [3, 3]])
    assert saved.game.board == Board([[2, 2], [1, 1], [0, 0]])
    assert (saved.game.rearrangements, saved.game.undone, saved.seconds) == (1, 1, 42)
    assert saved.names == {1: "cat", 2: "狗", 3: "owl"}
    assert json.loads(write_game(saved)) == json.loads(SAMPLE) | {"version": 2}


def test_version_2_opens_with_its_stones():
    saved = read_game(WITH_STONES)
    assert saved.game.dealt == WALLED_IN
    assert saved.game.just_crumbled
    assert (saved.source.level, saved.limits.limit, saved.timed, saved.hints) == (7, 75, True, 1)
    assert json.loads(write_game(saved)) == json.loads(WITH_STONES)


def test_a_games_source_and_faces_are_kept():
    faces = {1: "data:image/png;base64,AAAA"}
    saved = replace(read_game(SAMPLE), source=Source(daily=date(2026, 1, 31)), faces=faces, undos=2)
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
    saved = Attempt(game.go_to(random.randint(0, game.played)), {1: "cat"}, 7)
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
        ('"seed":5', '"faces":{"1":"cat.png"}', "“faces” must be"),
        ('"played":1', '"played":3', "moves played"),
        ('"seconds":42', '"seconds":-1', "“seconds” must be a whole number of at least 0"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_game(SAMPLE.replace(old, new))


@pytest.mark.parametrize("sample", [SAMPLE, WITH_STONES], ids=["version 1", "version 2"])
def test_damage_never_gives_another_board(sample):
    check_damage_is_refused_or_harmless(lambda copy: [read_game(copy).game.dealt], sample)


categories = st.sampled_from(["journey/1", "journey/2", "8x12/easy", "daily/2026-01-31"])
scores = st.builds(Score, categories, st.booleans(), st.integers(0, 9999), st.integers(1, 3))


def test_version_1_of_progress_opens():
    opened = read_scores(PROGRESS)
    assert opened[1] == Score("8x12/easy", helped=True, seconds=150, stars=3)
    assert json.loads(write_scores(opened)) == json.loads(PROGRESS)


@given(st.lists(scores).map(best_scores))
def test_any_scores_open_as_they_were_saved(best):
    assert read_scores(write_scores(best).encode("utf-16")) == best


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "version 2.*Update"),
        ("deadends-progress", "other", "not a file of progress"),
        ('"stars":2', '"stars":4', "item 1, “stars” must be a whole number of at most 3"),
        ('"seconds":21,', "", "item 4 needs “seconds”"),
    ],
)
def test_a_fault_in_progress_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_scores(PROGRESS.replace(old, new))


def test_damage_never_gives_other_times():
    check_damage_is_refused_or_harmless(
        lambda copy: [each.seconds for each in read_scores(copy)], PROGRESS
    )
