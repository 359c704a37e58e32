import json

import pytest

from engine.lianliankan import Board, Move, Rules, play_move
from engine.lianliankan.generation.methods import METHODS


@pytest.mark.parametrize("options", ["--method grow", "--difficulty medium", "--shift down"])
def test_generated_boards_are_solved_and_each_seed_makes_its_board_again(run, options):
    rows = run(f"generate --size 6x8 --count 2 --seed 4294967295 {options} --json").rows
    assert [row["seed"] for row in rows] == [4294967295, 0]
    for row in rows:
        board = Board(row["board"])
        for move in row["solution"]:
            board = play_move(board, Move(*move), Rules(row["outside"], row["shift"]))
        assert board.tile_count == 0
    assert run(f"generate --size 6x8 --seed 0 {options} --json").rows == rows[1:]


@pytest.mark.parametrize("form", ["--pack json", "--pack csv", "--json"])
def test_levels_open_again_with_their_rules(run, form):
    levels = run(f"generate --size 6x8 --count 4 --shift left --no-outside {form}").out
    rows = run("solve - --json", levels).rows
    assert [(row["verdict"], row["shift"], row["outside"]) for row in rows] == [
        ("solvable", "left", False)
    ] * 4
    assert {row["shift"] for row in run("solve - --shift up --json", levels).rows} == {"up"}


def test_a_pack_rises_from_easy_to_expert(run):
    levels = json.loads(run("generate --size 8x12 --count 4 --pack json").out)["levels"]
    assert [level["difficulty"] for level in levels] == ["easy", "medium", "hard", "expert"]


def test_a_band_out_of_reach_is_said(run):
    result = run("generate --size 2x2 --difficulty expert --json")
    assert result.rows[0]["difficulty"] == "easy"
    assert "No expert board was found" in result.err


def test_survey_gives_a_line_for_each_method_whatever_the_workers(run):
    one, three = (run(f"survey --size 4x6 --count 60 --workers {n} --json").rows for n in (1, 3))
    assert [row["method"] for row in one] == list(METHODS)
    for row, same in zip(one, three, strict=True):
        assert row["solvable"] + row["unsolvable"] + row["unknown"] + row["gave_up"] == 60
        assert row | {"mean_seconds": 0} == same | {"mean_seconds": 0}
