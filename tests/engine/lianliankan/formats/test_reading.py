"""Files as makers keep them. Their verdicts are from an independent exhaustive solver."""

import io
import zipfile
from pathlib import Path

import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Rules, read_boards, solve
from engine.lianliankan.formats import reading
from engine.lianliankan.formats.puzzle import BadBoard
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_board_file, read_document
from engine.text import ENCODINGS, EncodingError

INPUTS = Path(__file__).with_name("inputs")
SAVED_GAME = Path(__file__).with_name("samples") / "game_version_1.json"


def read_sketches(data, options=None):
    return reading.read_sketches(data, options or ReadOptions())[0]


def data(name):
    return (INPUTS / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "shape", "tiles", "verdict", "note"),
    [
        ("brace_rows.txt", {}, (4, 6), 8, "solvable", "--margin"),
        ("c_array.txt", {}, (3, 4), 12, "solvable", ""),
        ("script_literal.txt", {}, (3, 4), 12, "solvable", ""),
        ("numpy_print.txt", {}, (5, 6), 12, "solvable", "--margin"),
        ("level_config.json", {}, (3, 4), 12, "solvable", ""),
        ("pandas_labels.csv", {}, (4, 4), 14, "unsolvable", "labels"),
        ("numbered_sheet.csv", {}, (4, 4), 14, None, "labels"),
        ("na.csv", {}, (4, 4), 14, "solvable", "“NA”"),
        ("savetxt.txt", {}, (4, 4), 14, "solvable", ""),
        ("star_is_empty.txt", {"tile": "*"}, (3, 4), 12, "unsolvable", ""),
        ("star_is_empty.txt", {"empty": "*"}, (3, 4), 8, "solvable", ""),
        ("minus_one_is_empty.txt", {"empty": -1}, (3, 4), 8, "solvable", "“0” was read as a tile"),
        ("zero_is_a_kind.txt", {"empty": "none"}, (3, 4), 12, "unsolvable", ""),
        ("two_stones.txt", {"stone": "-1"}, (3, 4), 10, "unsolvable", ""),
        ("one_stone.txt", {"stone": "-1"}, (3, 3), 8, "solvable", ""),
        ("empty_margin.txt", {}, (5, 6), 12, None, "--margin"),
        ("empty_margin.txt", {"margin": True}, (3, 4), 12, None, "its outside"),
        ("blank_top_row.csv", {}, (2, 4), 4, "solvable", "Row 1 has only blank cells"),
        ("leading_spaces.txt", {}, (2, 4), 4, "solvable", "spaces"),
        ("dash_row.txt", {"empty": "-"}, (3, 4), 8, None, ""),
        ("hash_row.csv", {}, (2, 4), 8, None, ""),
        ("first_row_as_size.txt", {}, (5, 4), 14, None, ""),
        ("first_row_as_size2.txt", {}, (4, 4), 14, None, ""),
        ("stones_in_a_pair.txt", {}, (3, 4), 12, "solvable", ""),
        ("stones_in_a_pair.txt", {"stone": "X"}, (3, 4), 10, "unsolvable", ""),
        ("letter_stones.txt", {"stone": "z", "empty": "x"}, (4, 5), 16, "solvable", ""),
        ("tiled_two_layers.json", {"key": "fruit", "ignore": "rocks"}, (4, 4), 14, "solvable", ""),
        ("frozen_cells.json", {"ignore": "frozen"}, (3, 4), 12, "solvable", ""),
        ("gravity_key.json", {}, (4, 4), 16, "unsolvable", ""),
        ("gbk.txt", {"encoding": "gbk"}, (2, 2), 4, "solvable", ""),
    ],
)
def test_a_makers_file_reads_as_its_board(name, options, shape, tiles, verdict, note):
    (puzzle,) = read_boards(data(name), **options)
    assert (puzzle.board.tiles.shape, puzzle.board.tile_count) == (shape, tiles)
    rules = puzzle.rules or Rules(outside=name != "blank_top_row.csv")
    assert verdict in (None, solve(puzzle.board, rules).verdict)
    assert note in " ".join(puzzle.notes)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("star_is_empty.txt", {}, "--empty '\\*'"),
        ("minus_one_is_empty.txt", {}, "--empty -1"),
        ("two_stones.txt", {}, "--stone -1"),
        ("dash_row.txt", {}, "--empty -"),
        ("typo_row.txt", {"stone": "#"}, r"“14” has 1 \(row 2 column 3\), “3” has 3"),
        ("tiled_two_layers.json", {}, "--ignore rocks"),
        ("tiled_two_layers.json", {"key": "fruit"}, "--ignore rocks"),
        ("frozen_cells.json", {}, "--ignore frozen"),
        ("mask_one_is_hole.json", {}, "--empty 1"),
        ("positions.csv", {}, "layout is not read.*1 2 2 1"),
        ("plan.xlsx", {}, "a workbook.*--plan"),
        ("settings.json", {}, "--plan"),
    ],
)
def test_a_makers_file_gets_no_verdict_on_a_guess(name, options, message):
    with pytest.raises(InputError, match=message):
        read_boards(data(name), **options)


@pytest.mark.parametrize("name", ["suffixed_names.txt", "hindi.txt"])
def test_names_are_neither_merged_nor_split(name):
    assert read_boards(data(name))[0].board == Board([[1, 2, 3], [3, 2, 1]])


def test_a_level_on_each_line():
    boards = [puzzle.board for puzzle in read_boards(data("level_per_line.txt"), width=4)]
    assert [board.tiles.shape for board in boards] == [(3, 4)] * 3
    assert [solve(board).verdict for board in boards] == ["solvable", "unsolvable", "solvable"]


def test_a_mask_of_holes_is_a_shape_once_its_marks_are_known():
    with pytest.raises(InputError, match="--empty 1"):
        read_sketches(data("mask_one_is_hole.json"))
    (shape,) = read_sketches(data("mask_one_is_hole.json"), ReadOptions(empty=("1",), tile=("0",)))
    assert shape.cells.tolist() == [[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 0]]


@pytest.mark.parametrize(
    ("name", "labels", "flags"),
    [
        ("star_is_empty.txt", ["An empty cell"], {"empty": "*"}),
        ("minus_one_is_empty.txt", ["An empty cell", "A tile"], {"empty": "-1"}),
        ("two_stones.txt", ["A tile"], {"tile": "-1"}),
        ("one_stone.txt", ["A stone"], {"stone": "-1"}),
        ("frozen_cells.json", ["It doesn’t matter"], {"ignore": "frozen"}),
    ],
)
def test_answers_settle_the_questions_as_the_options_would(name, labels, flags):
    options = ReadOptions()
    for label in labels:
        (question,) = read_board_file(data(name), options).questions
        options = options.answered({each.label: each for each in question.answers}[label])
    again = read_board_file(data(name), options)
    assert again.questions == []
    assert again.puzzles[0].board == read_boards(data(name), **flags)[0].board


def test_an_odd_mark_is_refused_with_the_option_that_helps():
    with pytest.raises(InputError, match=r"“-1” has 1 .* --stone -1"):
        read_boards(data("one_stone.txt"))


def test_one_bad_board_hides_no_other():
    entries = read_board_file(data("one_bad_board.txt")).entries
    assert [isinstance(entry, BadBoard) for entry in entries] == [False, True, False]
    with pytest.raises(InputError, match=r"Board 2: .*“9” has 1"):
        read_boards(data("one_bad_board.txt"))


def test_two_bad_boards_are_not_taken_for_the_halves_of_one():
    entries = read_board_file("1 2\n2 3\n\n1 1\n2 2\n\n1 2\n2 3").entries
    assert [isinstance(entry, BadBoard) for entry in entries] == [True, False, True]


def test_another_encoding_is_the_users_choice():
    with pytest.raises(EncodingError, match="--encoding gbk"):
        read_boards(data("gbk.txt"))
    assert read_boards(data("gbk.txt"), encoding=next(iter(ENCODINGS)))[0].names == {
        1: "猫",
        2: "狗",
    }


def test_shapes_need_no_pairs():
    shapes = read_sketches(data("shape.txt") + b"\n.#.\n#.#\n\n###\n.#.\n.#.")
    assert [int((shape.cells > 0).sum()) for shape in shapes] == [14, 3, 5]


@pytest.mark.parametrize(
    "text",
    [
        " ## \n####\n ## ",
        "0,1,2,3\n0,1,1,0\n1,1,1,1\n0,1,1,0",
        '[{"layout": [".xx.", "xxxx", ".xx."], "prizes": [[1, 2], [3, 4]]}]',
    ],
)
def test_a_shape_keeps_all_its_rows_and_no_others(text):
    (shape,) = read_sketches(text)
    assert shape.cells.tolist() == [[0, 1, 1, 0], [1, 1, 1, 1], [0, 1, 1, 0]]


def test_two_marks_that_happen_to_count_up_are_no_labels():
    assert read_sketches("1 0 1\n0 1 0\n1 0 1")[0].cells.shape == (3, 3)


def test_a_saved_game_opens_in_a_code_fence():
    post = f"Here is my game:\n```json\n{SAVED_GAME.read_text()}```\nAny ideas?"
    assert read_document(post)["played"] == 1
    assert read_boards(post)[0].board == Board([[2, 2], [1, 1], [0, 0]])
    assert read_document("1 1") is None


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "1 1")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (zipped("levels.txt"), "a zip archive"),
        (zipped("xl/workbook.xml"), "a workbook"),
        ('<level id="1">\n<row>1,1</row>\n</level>', "XML"),
        ('<data encoding="csv">\n1,2,\n2,1\n</data>', "XML"),
        ("```xml\n<row>1 2</row>\n<row>2 1</row>\n```", "XML"),
        ("<!-- level 1 -->\n<level>1 1</level>".encode("utf-16"), "XML"),
        ('<?xml version="1.0"?>\n<map width="2" tilewidth="32">', "a Tiled map"),
        ('{"layers": [{"data": "AQAAAA==", "encoding": "base64"}]}', "a Tiled map in base 64"),
        (b"PARK\x21\0\0\0", "an OpenRCT2 park"),
        ("Dead Ends maze, version 1\n###".encode("utf-16"), "a drawing of a maze"),
        ('{"format": "deadends-progress", "version": 1}', "a player's progress"),
        ("x,y,kind\n0,0,1\n0,1,1", "a table with named columns"),
        ("level,size,shape\n1,4x4,heart", "a campaign's plan"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(content, what):
    with pytest.raises(InputError, match=f"That is {what}"):
        read_boards(content)


def test_players_maze_files_are_named(player_files):
    for path in [*player_files.glob("parks/*"), *player_files.glob("designs/*")]:
        with pytest.raises(InputError, match="maze workshop"):
            read_boards(path.read_bytes())


def test_public_level_files(player_files):
    chapter = (player_files / "levels/chapter_3.json").read_bytes()
    with pytest.raises(InputError, match=r"“shiftDir”.*--shift"):
        read_sketches(chapter)
    shapes = read_sketches(chapter, ReadOptions(shift="none"))
    assert [shape.cells.shape for shape in shapes] == [(16, 10)] * 60
    level = (player_files / "levels/001.lvl").read_bytes()
    with pytest.raises(InputError, match="--tile 0"):
        read_boards(level)
    (puzzle,) = read_boards(level, empty="none")
    assert (puzzle.board.tile_count, puzzle.notes) == (144, ())
    assert solve(puzzle.board).verdict == "solvable"
