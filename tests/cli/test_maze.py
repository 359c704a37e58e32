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
    assert run("maze design --json").rows == [
        pytest.approx(row | {"capacity": 16}) for row in expected
    ]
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


@pytest.mark.parametrize(
    ("options", "rule", "bias", "mean_steps"),
    [
        ("--bias 0.25", "bias", 0.25, 3987.67345761),
        ("--bias -1 --energy queued", "bias", -1, 133.817320125),
        ("--bias 0", "bias", 0, 1033),
        ("--rule left-hand --mirror", "left-hand", None, 42.5),
    ],
)
def test_a_rule_of_ones_own_gives_one_line(run, options, rule, bias, mean_steps):
    (row,) = run(f"maze --tiles 10 {options} --json").rows
    assert (row["rule"], row["bias"]) == (rule, bias)
    assert row["mean_steps"] == pytest.approx(mean_steps)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bias 1.5", "from -1 to 1"),
        ("--bias nan", "from -1 to 1"),
        ("--bias 0 --rule rct2", "not both"),
        ("--rule rct3", "rct2, openrct2, left-hand"),
        ("--energy rested", "'queued'"),
    ],
)
def test_a_bad_rule_or_energy_is_named(run, options, cause):
    result = run(f"maze --tiles 3 {options}")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_ride_has_its_capacity_ratings_and_route(run):
    Path("ride.td6").write_bytes(write_design(comb(10), capacity=12))
    row = run("maze ride.td6 --json").rows[1]
    assert row == row | {"capacity": 12, "excitement": 1.5, "intensity": 0.9, "build_cost": 550}
    assert (row["route_steps"], row["reachable_cells"]) == (42, 80)
    assert row["share_want_out"] < row["share_unhappy"] < 1
    assert "room for 12 guests" in run("maze ride.td6").out
    assert run("maze --tiles 10 --json").rows[0]["capacity"] is None
