from pathlib import Path

import pytest

from engine.maze import Maze, comb, write_design, write_drawing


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
