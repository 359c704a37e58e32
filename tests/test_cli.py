import io
import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import cli
from engine.inputs import MAX_FILE_BYTES
from engine.lianliankan import Board, Move, Rules, play_move
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.generators import METHODS
from engine.maze import Maze, comb, write_design, write_drawing

DEADENDS = str(Path(sys.executable).with_name("deadends"))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command in this process, which saves loading the engine for each case."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def run(arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["deadends", *arguments.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            cli.main()
        except SystemExit as stop:
            return Run(stop.code, *capsys.readouterr())
        return Run(0, *capsys.readouterr())

    return run


def test_maze_gives_a_line_for_each_rule(run):
    rct2, openrct2 = run("maze --tiles 10 --guests 100 --json").rows
    assert rct2 == rct2 | {"ride": 0, "tile_count": 20, "rule": "rct2", "status": "ok"}
    assert rct2["mean_steps"] == pytest.approx(4_308_381)
    assert (rct2["sample_method"], openrct2["sample_method"]) == ("drawn", "walked")
    assert openrct2["sample_mean_steps"] == pytest.approx(openrct2["mean_steps"], rel=4 / 100**0.5)


def test_a_mean_too_large_for_a_float_is_null(run):
    (row,) = run("maze --tiles 1000 --rule rct2 --guests 5 --json").rows
    assert row["mean_steps"] is row["mean_ticks"] is row["sample_mean_steps"] is None
    assert row["log10_mean_steps"] > 308


def test_a_maze_from_a_file_or_standard_input(run):
    Path("design").write_bytes(write_design(comb(3, mirror=True)))
    expected = run("maze --tiles 3 --mirror --json").rows
    assert run("maze design --json").rows == [pytest.approx(row) for row in expected]
    assert run("maze - --json", write_drawing(comb(3, mirror=True))).rows == expected


@pytest.mark.parametrize(
    ("maze", "status", "words"),
    [
        (Maze([(0, 0)], [0xFFFF]), "incomplete", "no entrance or no exit"),
        (Maze(comb(1).tiles, [0xFFFF] * 2, comb(1).entrance, comb(1).exits), "traps", "trapped"),
    ],
)
def test_a_maze_with_no_mean_has_the_same_keys(run, maze, status, words):
    row = run("maze - --guests 9 --json", write_drawing(maze)).rows[0]
    assert list(row) == list(run("maze --tiles 1 --guests 9 --json").rows[0])
    assert (row["status"], row["mean_steps"], row["sample_mean_steps"]) == (status, None, None)
    assert words in run("maze - --guests 9", write_drawing(maze)).out


def test_solve_gives_a_line_for_each_board(run):
    Path("boards").write_text("Two boards\n1 2 1 2\n\n1 2 2 1\n")
    result = run("solve boards - --json", "1 2\n2 1\n")
    assert [row["verdict"] for row in result.rows] == ["solvable", "solvable", "unsolvable"]
    assert result.rows[2]["moves"] == result.rows[2]["best_attempt"] == []
    assert "Two boards" in result.err
    inside = run("solve boards --no-outside --json").rows
    assert [row["verdict"] for row in inside] == ["unsolvable", "solvable"]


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


@pytest.mark.parametrize(
    "arguments",
    [
        "maze --tiles 1 --guests 1000000 --energy 128 --seed 0",
        "maze --tiles 10000 --rule rct2 --guests 1 --energy 32 --seed 4294967295",
        "generate --size 60x60 --method peel --kinds 1800",
        "generate --size 1x2 --method random --kinds 1",
        "survey --size 1x2 --count 1 --workers 1",
    ],
)
def test_options_at_the_ends_of_their_ranges(run, arguments):
    assert run(f"{arguments} --json").rows
    result = run(arguments)
    assert (result.status, result.err) == (0, "")
    assert not {"inf", "nan", "None"} & set(result.out.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mase", "No such command"),
        ("--server.prot 1", "No such option"),
        ("maze", "Give one of"),
        ("maze --tiles 1 --whole-park", "Give one of"),
        ("maze --whole-park --mirror", "--mirror goes with"),
        ("maze --tiles ten", "not a valid integer"),
        ("maze --tiles 0", "from 1 to 10,000"),
        ("maze --tiles 10001", "from 1 to 10,000"),
        ("maze --tiles 1 --rule rct3", "--rule"),
        ("maze --tiles 1 --energy 129", "from 32 to 128"),
        ("maze --tiles 1 --guests 1000001", "from 1 to 1,000,000"),
        ("maze --tiles 1 --seed -1", "The seed"),
        ("maze missing.td6", "missing.td6: No such file"),
        ("maze .", "directory"),
        ("maze board", "board: The file is not a maze"),
        ("maze huge", "limit of 64 MB"),
        ("solve", "Missing argument"),
        ("solve board huge", "limit of 64 MB"),
        ("solve board -", "no board"),
        ("solve board --shift sideways", "The shift must be one of"),
        ("solve board --time 0", "more than 0 seconds"),
        ("solve board --time nan", "more than 0 seconds"),
        ("generate --size 8", "such as 8x12"),
        ("generate --size 61x60", "from 1 to 60"),
        ("generate --size 3x3", "odd number of cells"),
        ("generate --size 4x4 --kinds 9", "at most 8 kinds"),
        ("generate --size 4x4 --kinds 0", "number of kinds"),
        ("generate --size 4x4 --method luck", "The method must be one of"),
        ("generate --size 4x4 --difficulty cruel", "The difficulty must be one of"),
        ("generate --size 4x4 --count 0", "number of"),
        ("generate --size 4x4 --seed 4294967296", "The seed"),
        ("generate --size 4x4 --pack csv --json", "not both"),
        ("generate --size 16x24 --kinds 96 --method retry", "peel"),
        ("survey --size 4x4 --count -5", "number of boards"),
        ("survey --size 4x4 --workers 0", "number of workers"),
    ],
)
def test_bad_input_gives_one_line_that_names_the_cause(run, arguments, cause):
    Path("board").write_text("1 1\n")
    with Path("huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    status, out, err = run(arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_port_that_cannot_exist_is_refused():
    result = subprocess.run([DEADENDS, "--server.port=99999"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "port must be" in result.stderr


def test_help_names_every_choice(run):
    text = "".join(run("survey --help").out.split())
    assert [name for name in (*METHODS, *SHIFTS) if name not in text] == []


def test_help_loads_neither_numba_nor_streamlit():
    command = [sys.executable, "-X", "importtime", DEADENDS, "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "survey" in result.stdout
    assert "click" in loaded
    assert not loaded & {"numba", "streamlit", "numpy"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
@pytest.mark.parametrize(("stop", "status"), [("Ctrl-C", 130), ("closed pipe", 1)])
def test_an_endless_command_stops_cleanly(stop, status):
    command = [DEADENDS, "generate", "--size", "8x12", "--count", "100000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["seed"] == 1
        if stop == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)
