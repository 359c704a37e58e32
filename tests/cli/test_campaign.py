import json
from pathlib import Path

import pytest

from engine.lianliankan import read_boards

CAMPAIGN = "generate --campaign --count 6 --seed 4"


def boards(rows):
    return [row["board"] for row in rows]


def test_a_written_plan_deals_the_campaign_and_an_edit_changes_one_level(run):
    dealt = run(f"{CAMPAIGN} --json").rows
    assert [row["level"] for row in dealt] == [1, 2, 3, 4, 5, 6]
    plan = run(f"{CAMPAIGN} --write-plan").out
    assert run("generate --plan - --json", plan).rows == dealt
    Path("plan.csv").write_text(plan.replace("none", "down", 1))
    first, *others = run("generate --plan plan.csv --json").rows
    assert (first["shift"], others) == ("down", dealt[1:])
    assert boards(run("generate --plan - --seed 5 --json", plan).rows) != boards(dealt)


@pytest.mark.parametrize("form", ["", "--pack json", "--pack csv"])
def test_what_is_printed_opens_as_the_same_levels(run, form):
    puzzles = read_boards(run(f"{CAMPAIGN} {form}").out)
    assert [puzzle.board.tiles.tolist() for puzzle in puzzles] == boards(
        run(f"{CAMPAIGN} --json").rows
    )


@pytest.mark.parametrize("command", [CAMPAIGN, "generate --size 4x6"])
def test_a_scale_changes_the_times_and_no_board(run, command):
    plain, slow = (run(f"{command} --json --par-scale {scale}").rows[-1] for scale in (1, 2))
    assert (slow["board"], slow["par_seconds"]) == (plain["board"], 2 * plain["par_seconds"])
    assert slow["par_seconds"] <= slow["three_star_seconds"] < slow["two_star_seconds"]
    assert slow["time_limit_seconds"] > 1.9 * plain["time_limit_seconds"]


def test_each_faulty_level_gets_a_note(run):
    plan = 'size,kinds,clear_rate,seed,board\n2x2,,,,"[[1,2],[2,1]]"\n2x2,1,0.5,,\n2x2,1,,,\n'
    done = run("generate --plan - --pack json", plan)
    assert json.loads(done.out)["levels"][0]["verdict"] == "unsolvable"
    first, second, third = done.err.splitlines()
    assert first == "Note on level 1: No order of moves clears this board."
    assert "its clear rate is 100%, not 50%" in second
    assert "same board as level 2" in third


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--campaign --size 4x4", "--size doesn't go with --campaign"),
        ("--campaign --plan x.csv", "--plan doesn't go with --campaign"),
        ("--plan x.csv --count 3", "--count doesn't go with --plan"),
        ("--plan x.csv", "x.csv: No such file"),
        ("--size 4x4 --upright", "--upright needs --campaign"),
        ("--campaign --write-plan --json", "not both"),
        ("--campaign --count 0", "from 1 to 1,000"),
        ("--campaign --par-scale nan", "scale of par"),
    ],
)
def test_bad_input_is_refused_in_one_line(run, arguments, message):
    done = run(f"generate {arguments}")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
