"""From a file to its figures."""

import csv
from collections import defaultdict
from dataclasses import replace

import pytest

from engine.maze import analyse, comb, read_mazes, whole_park
from engine.maze.grid import Gate
from tests.engine.maze import oracle
from tests.engine.maze.formats.builders import moved, openrct2_park, pieces, rct2_park


def test_every_maze_of_the_players_files_has_its_exact_figures(player_files):
    rows_by_file = defaultdict(list)
    for row in csv.DictReader((player_files / "maze_exact.csv").read_text().splitlines()):
        rows_by_file[row["file"]].append(row)
    assert len(rows_by_file) >= 18
    for name, rows in rows_by_file.items():
        mazes = {found.ride: found.maze for found in read_mazes((player_files / name).read_bytes())}
        assert set(mazes) == {int(row["ride"]) for row in rows}, name
        for row in rows:
            maze = mazes[int(row["ride"])]
            assert maze.is_complete == (row["status"] != "incomplete"), row
            if maze.is_complete:
                ours = analyse(maze, row["rule"]).as_row()
                assert ours["status"] == row["status"], row
                for key in "escape_probability", "mean_steps":
                    assert ours[key] == (pytest.approx(float(row[key]), 1e-9) if row[key] else None)


def test_either_of_two_exits_lets_guests_out():
    one_exit = moved(comb(2), 5, 5)
    hedges = one_exit.hedges.copy()
    second = Gate(6, 7, 3)
    hedges[-1] &= 0xFFFF ^ second.cleared_bits
    two_exits = replace(one_exit, hedges=hedges, exits=(*one_exit.exits, second))
    (found,) = read_mazes(rct2_park(pieces(two_exits, ride=0)))
    steps = analyse(found.maze, "rct2").as_row()["mean_steps"]
    assert steps == pytest.approx(float(sum(oracle.solve(two_exits, "rct2")[1].values())))
    assert steps < analyse(one_exit, "rct2").as_row()["mean_steps"] / 2


def test_a_maze_that_fills_a_park_opens_with_its_figures():
    (found,) = read_mazes(openrct2_park(pieces(moved(whole_park(), 1, 1), ride=0)))
    analysis = analyse(found.maze, "rct2")
    assert found.maze.tile_count == 254**2
    assert 18_500 < analysis.log10_mean_steps < 18_900
    assert analysis.share_want_out == 1


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("inputs/comb3.zip", pytest.approx(86.6, abs=0.05)),
        ("inputs/comb3.sv4", pytest.approx(86.6, abs=0.05)),
        ("inputs/12-classic.sea", pytest.approx(86.6, abs=0.05)),
        ("parks/johnland.sv4", pytest.approx(731.924242424)),
        ("parks/tumbledown.sc6", pytest.approx(187.620159933)),
    ],
)
def test_other_kinds_of_file_have_their_exact_figures(player_files, name, steps):
    (found,) = read_mazes((player_files / name).read_bytes(), name)
    assert found.warnings == ()
    assert analyse(found.maze, "openrct2").as_row()["mean_steps"] == steps
