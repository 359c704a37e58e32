import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine.lianliankan import Board, Rules
from engine.lianliankan.formats import reading
from engine.lianliankan.screenshot import CAVEAT
from engine.lianliankan.screenshot.reading import Alternative
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.screenshot.games import Style, draw, same_board
from tests.engine.lianliankan.test_doubts import CORNERS, reading_of

INPUTS = Path(__file__).parents[1] / "engine/lianliankan/formats/inputs"
DIFFICULTY_KEYS = {"difficulty", "random_clear_rate", "random_plays", "par_seconds"}


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_solve_gives_a_line_for_each_board(run):
    Path("boards").write_text("Two boards\n1 2 1 2\n\n1 2 2 1\n")
    result = run("solve boards - --json", "1 2\n2 1\n")
    assert [row["verdict"] for row in result.rows] == ["solvable", "solvable", "unsolvable"]
    assert result.rows[2]["moves"] == result.rows[2]["best_attempt"] == []
    assert "Two boards" in result.err
    inside = run("solve boards --no-outside --json").rows
    assert [row["verdict"] for row in inside] == ["unsolvable", "solvable"]


@pytest.mark.parametrize(
    ("arguments", "verdict", "first_row", "note"),
    [
        ("star_is_empty.txt --tile *", "unsolvable", [1, 2, 1, 3], None),
        ("frozen_cells.json --ignore frozen", "solvable", [1, 2, 3, 4], None),
        ("tiled_two_layers.json --key fruit --ignore rocks", "solvable", [1, 2, 3, 4], None),
        ("gravity_key.json", "unsolvable", [1, 2, 3, 4], None),
        ("gravity_key.json --shift none", "solvable", [1, 2, 3, 4], None),
        ("shear.txt --shift shear-rows", "unsolvable", [1, 1, 2, 3], None),
        ("star_is_empty.txt --empty *", "solvable", [0, 1, 0, 2], None),
        ("minus_one_is_empty.txt --empty -1", "solvable", [0, 1, 2, 2], "“0” was read as a tile"),
        ("zero_is_a_kind.txt --empty none", "unsolvable", [1, 2, 3, 4], None),
        ("two_stones.txt --stone -1", "unsolvable", [1, 4, 5, 2], None),
        ("gbk.txt --encoding gbk", "solvable", [1, 2], None),
        ("blank_top_row.csv --no-outside", "solvable", [0, 0, 0, 0], "blank cells"),
    ],
)
def test_the_options_say_what_a_file_means(run, arguments, verdict, first_row, note):
    result = run(f"solve {arguments} --json")
    (row,) = result.rows
    assert (row["verdict"], row["board"][0]) == (verdict, first_row)
    assert (note in result.err and note in row["notes"][0]) if note else not result.err


@pytest.mark.parametrize("command", ["solve", "check"])
@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1 * 1\n2 * 2\n\n1 * 1\n3 * 3", "--empty '*'"),
        ('[{"map": [[1, 1]], "fall": 2}, {"map": [[2, 2]], "fall": 2}]', "--shift"),
        ('{"map": [[1, 2, 1], [3, 2, 3]], "ice": [[0, 0]]}', "--ignore ice"),
    ],
)
def test_an_open_question_gives_no_verdict_and_one_line(run, command, text, answer):
    result = run(f"{command} - --json", text)
    assert {row["verdict"] for row in lines_of(result)} == {"invalid"}
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert answer in result.err
    option = answer.replace("'", "").replace("--shift", "--shift down")
    assert run(f"{command} - {option}", text).status == 0


def test_with_a_width_each_line_is_a_board(run):
    rows = run("solve level_per_line.txt --width 4 --json").rows
    assert [row["verdict"] for row in rows] == ["solvable", "unsolvable", "solvable"]


def test_the_board_as_read_is_shown(run):
    out = run("solve - --stone # --empty *", "cat * cat\n a # a").out
    assert "cat   . cat\n      a   ■   a\n" in out


def test_nothing_slides_into_a_margin_and_moves_keep_the_files_numbering(run):
    result = run("solve empty_margin.txt --shift down --margin --json")
    (row,) = result.rows
    assert (len(row["board"]), len(row["board"][0]), row["margin"]) == (5, 6, True)
    inner = Board([cells[1:-1] for cells in row["board"][1:-1]])
    moves = [[place - 1 for place in move] for move in row["moves"]]
    assert plain.clears(inner, moves, Rules(shift="down"))
    assert run("solve - --json", result.out).rows[0]["moves"] == row["moves"]


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_bad_board_gets_its_line_among_the_others(run, command):
    result = run(f"{command} one_bad_board.txt --json")
    rows = lines_of(result)
    assert [row["verdict"] == "invalid" for row in rows] == [False, True, False]
    assert (rows[1]["number"], rows[1]["board"][0]) == (2, [9, 4, 3, 5])
    assert result.status == 2
    assert result.err == f"deadends: one_bad_board.txt, board 2: {rows[1]['error']}\n"
    assert "board 2: invalid\n" in run(f"{command} one_bad_board.txt").out


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_file_that_cant_be_read_gets_its_line_among_the_others(run, command):
    result = run(f"{command} c_array.txt missing.txt gbk.txt na.csv --json")
    rows = lines_of(result)
    assert [row["verdict"] for row in rows] == ["solvable", "invalid", "invalid", "solvable"]
    assert (result.status, rows[1]["file"], rows[1]["number"]) == (2, "missing.txt", None)
    assert f"deadends: gbk.txt: {rows[2]['error']}\n" in result.err
    assert run(f"{command} missing.txt na.csv").out.startswith("missing.txt: invalid\n")


def test_a_note_that_boards_share_is_printed_once(run):
    result = run("solve - --json", "1 NA 1\n\n2 2\n\n3 NA 3\n")
    assert [len(row["notes"]) for row in result.rows] == [1, 0, 1]
    assert result.err.count("\n") == result.err.count("board 1 and 1 more: “NA”") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gbk.txt", "--encoding gbk"),
        ("gbk.txt --encoding klingon", "no text encoding"),
        ("na.csv --empty x --stone x", "both"),
        ("na.csv --grid 4x4", "for a picture"),
        ("na.csv --box 1,2,3", "LEFT,TOP,RIGHT,BOTTOM"),
    ],
)
def test_a_bad_option_is_named(run, arguments, cause):
    status, out, err = run(f"solve {arguments}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_verdict_on_a_picture_says_that_it_rests_on_the_reading(run):
    shot = draw(Style(4, 5, clutter=False), 1)
    Path("shot.png").write_bytes(shot.data)
    for command in "solve", "check":
        assert CAVEAT in run(f"{command} shot.png").out.splitlines()[0]
    box = ",".join(map(str, shot.box))
    (row,) = run(f"solve shot.png --grid 4x5 --box {box} --stone 1 --json").rows
    assert CAVEAT in row["notes"]
    assert row["board"][0][0] == -1
    assert same_board(np.array(row["board"]), shot.cells)
    Image.new("RGB", (300, 200)).save("blank.png")
    assert "--grid" in run("solve blank.png").err


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_verdict_that_depends_on_a_doubtful_cell_is_not_given(run, monkeypatch, command):
    crossed = reading_of(Alternative(CORNERS, (1, 1)))  # unsolvable, unless all four are alike
    monkeypatch.setattr(reading, "read_screenshot", lambda *_, **__: crossed)
    Path("shot.png").write_bytes(b"\x89PNG")
    status, out, err = run(f"{command} shot.png")
    assert (status, err.count("\n"), "solvable." in out) == (2, 1, False)
    assert "row 1 column 2" in err
    assert "--tile 1,2" in err
    assert "board 1: unsolvable" in run(f"{command} shot.png --tile 1,2").out


def test_check_fails_unless_every_board_is_proved_solvable(run):
    (row,) = run("check c_array.txt --json").rows
    assert row.keys() >= DIFFICULTY_KEYS | run("solve c_array.txt --json").rows[0].keys()
    failed = run("check c_array.txt pandas_labels.csv")
    assert failed.status == 1
    assert "risk of getting stuck" in failed.out.splitlines()[0]
    assert failed.out.endswith("Proved solvable: 1 of 2.\n")
    hard = INPUTS.parents[1] / "labelled/unsolvable_12x24_34.txt"
    unknown = run("check - --time 1e-9 --json", hard.read_text())
    assert (unknown.status, lines_of(unknown)[0]["verdict"]) == (1, "unknown")


def test_check_gives_a_pack_its_own_figures_unless_the_rules_differ(run):
    pack = run("generate --size 6x6 --kinds 12 --difficulty medium --pack json").out
    (level,) = json.loads(pack)["levels"]
    (own,) = run("check - --json", pack).rows
    assert all(own[key] == level[key] for key in DIFFICULTY_KEYS)
    (other,) = lines_of(run("check - --no-outside --json", pack))
    assert other["random_clear_rate"] < level["random_clear_rate"]
