import json

import numpy as np
import pytest

from engine.lianliankan import SHAPES, Board, Move, Rules, built_in_shape, play_move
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


def test_a_pack_of_plain_shuffles_names_each_level_that_cannot_be_cleared(run):
    result = run("generate --size 6x6 --kinds 18 --method random --count 5 --pack json")
    stuck = [level["verdict"] == "unsolvable" for level in json.loads(result.out)["levels"]]
    assert [f"level {number}: Can’t be cleared" in result.err for number in range(1, 6)] == stuck
    assert any(stuck)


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


def test_the_help_lists_the_engines_methods_and_shapes(run):
    text = " ".join(run("generate --help").out.split())
    assert ", ".join(METHODS) in text
    assert ", ".join(SHAPES) in text


def test_a_built_in_shape_takes_a_size_and_stones(run):
    (row,) = run("generate --shape Ring --size 9x11 --stones 4 --difficulty hard --json").rows
    cells = built_in_shape("ring", 9, 11).grid > 0
    assert np.array_equal(np.array(row["board"]) != 0, cells)
    assert (Board(row["board"]).stone_count, row["difficulty"]) == (4, "hard")
    assert row["par_seconds"] > 0


def test_a_shape_file_is_dealt_on_exactly_its_cells(run):
    shape = "0 1 1 1 0\n1 1 0 1 1\n1 1 0 1 1\n0 1 1 1 0\n"
    (row,) = run("generate --shape - --json", shape).rows
    assert np.array_equal(np.sign(row["board"]), np.loadtxt(shape.splitlines()))


def test_each_shape_of_a_list_is_dealt_on_and_a_pack_of_them_rises(run):
    shapes = [np.tril(np.ones((8, 10), int), width).tolist() for width in (4, 5)]
    levels = json.dumps({"levels": [{"map": shape} for shape in shapes]})
    pack = json.loads(run("generate --shape - --pack json", levels).out)["levels"]
    assert [level["difficulty"] for level in pack] == ["easy", "hard"]
    for level, shape in zip(pack, shapes, strict=True):
        assert (np.sign(level["board"]) != shape).sum() == np.sum(shape) % 2


def test_a_shapes_own_stones_stay_or_are_named_by_cell(run):
    (row,) = run("generate --shape - --stone X --json", "1 X 1\n1 1 1\n").rows
    assert row["board"][0][1] == -1
    refusal = run("generate --shape - --stone X --no-outside", "1 X 1 1\nX 1 1 1\n")
    assert (refusal.status, refusal.err.count("row 1, column 1")) == (2, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "Give --size"),
        ("--shape blob", "neither a file nor one of the shapes rectangle, heart"),
        ("--shape - --size 4x4", "its own size"),
        ("--size 4x4 --stones 15", "stones must be a whole number from 0 to 14"),
    ],
)
def test_a_board_that_cannot_be_described_is_refused(run, options, cause):
    assert cause in run(f"generate {options}").err
