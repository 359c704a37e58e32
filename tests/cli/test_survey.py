import json
from pathlib import Path

import pytest

from engine.lianliankan import read_boards
from tests.engine.lianliankan import plain

TABLE = "id,height,width,kindCount,fall,time\n14,6,6,18,0,20\n15,4,4,4,0,60\n22,4,6,12,1,90\n"
MATCH = "--column kinds=kindCount --column shift=fall --gravity none=0 --gravity down=1"


@pytest.fixture(autouse=True)
def table(tmp_path):
    (tmp_path / "game.csv").write_text(TABLE)


def test_the_answer_comes_first_and_each_bad_level_has_its_cure(run):
    first, *others = run(f"survey --plan game.csv {MATCH}").out.splitlines()
    assert first == "Levels 14 and 22 deal an unwinnable board more than 1 time in 20."
    assert "The time limit is shorter than par in level 14." in others
    assert "It suddenly gets easier at level 15." in others
    assert [" kinds, not " in line for line in others[-3:]] == [True, False, True]


def test_a_line_of_json_is_a_plain_survey_and_the_levels_own_figures(run):
    rows = run(f"survey --plan game.csv {MATCH} --count 60 --seed 3 --json").rows
    assert [(row["level"], row["time_limit_seconds"]) for row in rows] == [
        (14, 20),
        (15, 60),
        (22, 90),
    ]
    (direct,) = run(
        "survey --size 4x6 --kinds 12 --shift down --method random --count 60 --seed 3 --json"
    ).rows
    del direct["mean_seconds"]
    assert rows[2].items() >= direct.items()
    assert rows[1]["cure_kinds"] is None
    assert rows[0]["cure_kinds"] < 18 < rows[0]["par_seconds"]


@pytest.mark.parametrize("command", ["survey", "generate"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--plan game.csv", "--column kinds=kindCount"),
        ("--plan game.csv --column kinds=kindCount --column shift=fall", "--gravity down=0"),
        ("--plan game.csv --column kinds=nothing", "no column “nothing”"),
        ("--plan game.csv --column kindCount", "NAME=THEIRS"),
        (f"--plan game.csv {MATCH} --kinds 3", "--kinds doesn't go with --plan"),
        ("--size 4x4 --column kinds=kindCount", "--column needs --plan"),
    ],
)
def test_there_is_no_result_while_a_column_is_unexplained(run, command, arguments, cause):
    status, out, err = run(f"{command} {arguments}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_kinds_that_the_table_leaves_out_are_named(run):
    Path("sizes.json").write_text(json.dumps([{"rows": 4, "cols": 4}]))
    assert "no kinds for level 1" in run("survey --plan sizes.json --count 5").err


def test_the_same_table_deals_a_pack_of_proved_boards(run):
    puzzles = read_boards(run(f"generate --plan game.csv {MATCH} --pack json").out)
    assert [
        (each.board.tiles.shape, each.board.ranks.max(), each.rules.shift) for each in puzzles
    ] == [
        ((6, 6), 18, "none"),
        ((4, 4), 4, "none"),
        ((4, 6), 12, "down"),
    ]
    assert all(plain.clears(each.board, each.solution, each.rules) for each in puzzles)
    assert [each.details["time_limit_seconds"] for each in puzzles] == [20, 60, 90]
    assert puzzles[0].details["two_star_seconds"] == 20 < puzzles[0].details["par_seconds"]


@pytest.mark.parametrize("command", ["survey --count 5", "generate"])
def test_a_row_that_may_be_a_total_is_settled_by_an_option(run, command):
    table, command = "rows,cols\n2,2\n2,2\n4,4\n", f"{command} --plan - --json"
    assert run(command, table).status == 2
    assert len(run(f"{command} --ignore 'Line 4'", table).rows) == 2
    assert len(run(f"{command} --tile 'Line 4'", table).rows) == 3
