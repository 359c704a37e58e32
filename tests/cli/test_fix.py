import inspect
from dataclasses import replace
from pathlib import Path

import pytest

from cli.fix import fix
from engine.maze import analyse, comb, propose_fixes, read_mazes, write_design, write_drawing
from engine.maze.optimise import proposals
from tests.engine.maze.formats.builders import moved, openrct2_park, pieces, rct2_park, zipped

BAD, GOOD = moved(comb(8), 2, 2), moved(comb(2), 10, 2)
SCENERY = replace(moved(comb(1), 20, 2), entrance=None, exits=())
PARK = openrct2_park([*pieces(BAD, 0), *pieces(GOOD, 1), *pieces(SCENERY, 2)])


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(proposals, "_BUDGET", 2_000_000)


def mazes_in(name):
    return [found.maze for found in read_mazes(Path(name).read_bytes())]


def test_the_lines_are_pythons_proposals_and_their_figures_are_those_of_their_drawings(run):
    options = "--rule rct2 --energy tiring --want-out 0.1 --route 0.9 --seed 4"
    rows = run(f"fix - {options} --json", write_drawing(comb(5))).rows
    proposals = propose_fixes(comb(5), "rct2", "tiring", want_out=0.1, route=0.9, seed=4)
    assert [row["drawing"] for row in rows] == [write_drawing(each.maze) for each in proposals]
    assert [row["changes"] for row in rows] == [each.changes for each in proposals]
    assert [row["meets_goal"] for row in rows] == [False] * (len(rows) - 1) + [True]
    for row in rows:
        (solved,) = run("maze - --rule rct2 --json", row["drawing"]).rows
        keys = "ride", "name", "mean_steps", "share_want_out", "route_steps", "reachable_cells"
        assert [row[key] for key in keys] == pytest.approx([solved[key] for key in keys])


def test_the_defaults_are_those_of_propose_fixes():
    options = {option.name: option.default for option in fix.params}
    parameters = inspect.signature(propose_fixes).parameters
    for name in "rule", "energy", "want_out", "route":
        assert options[name] == parameters[name].default


def test_a_park_comes_back_with_each_maze_that_needs_it_fixed(run):
    Path("in.park").write_bytes(PARK)
    result = run("fix in.park --output out.park --json")
    *_, last, unchanged = result.rows
    assert (last["ride"], unchanged["ride"], unchanged["changes"]) == (0, 1, 0)
    assert "ride 2: It is left as it is." in result.err
    fixed, *others = mazes_in("out.park")
    assert others == [GOOD, SCENERY]
    assert write_drawing(fixed) == last["drawing"]
    assert analyse(fixed, "openrct2", "queued").share_want_out <= 0.05


def test_one_ride_leaves_the_others_alone(run):
    Path("in.park").write_bytes(PARK)
    result = run("fix in.park --ride 1 --output out.park")
    assert result.out.splitlines()[1:] == ["  It needs no fix."]
    assert mazes_in("out.park") == [BAD, GOOD, SCENERY]


def test_the_output_is_of_the_kind_that_came_in_whatever_its_name(run):
    Path("in.td6").write_bytes(write_design(comb(8)))
    Path("in.txt").write_text(write_drawing(comb(8)))
    assert "its name should end in" in run("fix in.td6 --output design.txt").err
    assert "Meets the goal" in run("fix in.txt --output drawing.txt").out
    assert read_mazes(Path("design.txt").read_bytes())[0].capacity
    assert Path("drawing.txt").read_text().startswith("Dead Ends maze")
    assert mazes_in("design.txt") == mazes_in("drawing.txt") != [comb(8)]


@pytest.mark.parametrize("name", ["a.sv7", "a.SV6"])
def test_a_piped_save_may_go_back_under_either_ending_of_a_save(run, monkeypatch, name):
    monkeypatch.setattr("cli.fix.read_file", lambda _, read: read(rct2_park(pieces(GOOD, 1))))
    assert run(f"fix - --output {name}").err == ""
    assert mazes_in(name) == [GOOD]


@pytest.mark.parametrize(
    ("name", "output"),
    [("in.txt", "old.park"), ("in.sv6", "old.sv7"), ("in.sv7", "old.SV6"), ("in.td6", "old.td4")],
)
def test_an_ending_that_the_game_would_misread_is_named(run, name, output):
    files = {".txt": write_drawing(GOOD).encode(), ".td6": write_design(GOOD)}
    Path(name).write_bytes(files.get(Path(name).suffix) or rct2_park(pieces(GOOD, 1)))
    assert f"It is a {Path(name).suffix} file" in run(f"fix {name} --output {output}").err


def test_a_zip_that_cannot_be_written_back_is_refused_before_any_work(run):
    Path("in.zip").write_bytes(zipped({"a.park": PARK, "b.park": PARK}))
    status, out, err = run("fix in.zip --output out.park")
    assert (status, out) == (2, "")
    assert "Unzip it" in err


def test_a_goal_out_of_reach_is_said_to_be(run):
    result = run("fix - --energy 32 --route 1", write_drawing(comb(45)))
    assert result.status == 0
    assert result.out.endswith("The nearest to the goal.\n")
    assert "No fix was found in which at most 5%" in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--ride 7", "rides 0, 1, 2"),
        ("--ride 2", "needs an exit"),
        ("--want-out 5", "0.05 is 5%"),
        ("--route nan", "from 0 to 1"),
        ("--rule rct3", "The rule must be"),
        ("--energy 5", "Energy must be"),
        ("--seed -1", "seed"),
        ("--output in.park", "a new name"),
        ("--output nowhere/out.park", "no such folder"),
    ],
)
def test_bad_input_gets_one_line_and_the_file_is_kept(run, options, cause):
    Path("in.park").write_bytes(PARK)
    status, out, err = run(f"fix in.park {options}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert Path("in.park").read_bytes() == PARK
