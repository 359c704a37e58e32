import io
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan import SHAPES, Board, PlannedLevel, Rules, Shape, read_plan, write_plan
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.formats.plans import read_plan_file
from tests.engine.lianliankan.formats.damage import check_damaged_copies

CSV = (Path(__file__).parent / "samples" / "plan_version_1.csv").read_text("utf-8")
PLAN = (
    PlannedLevel(4, 4, clear_rate=0.99, par_seconds=10.5, seed=612345),
    PlannedLevel(
        *(6, 7),
        **{"clear_rate": 0.85, "par_seconds": 21, "seed": 7, "shape": "heart", "stones": 2},
        **{"kinds": 5, "rules": Rules(False, "gather-rows"), "note": "Breather, new shape: heart"},
    ),
    PlannedLevel(2, 3, seed=8, shape=Shape([[1, 1, 0], [1, -1, 1]]), note="=Café"),
    PlannedLevel(1, 4, seed=9, rules=Rules(shift="down"), board=Board([[1, 2, 2, 1]])),
)
SHEET = pd.read_csv(io.StringIO(CSV))

rows = st.builds(
    PlannedLevel,
    st.integers(7, 60),
    st.integers(7, 60),
    clear_rate=st.none() | st.floats(0, 1),
    par_seconds=st.none() | st.floats(1, 100_000),
    seed=st.integers(0, MAX_SEED),
    shape=st.sampled_from(SHAPES),
    stones=st.integers(0, 4),
    kinds=st.none() | st.integers(1, 4),
    rules=st.builds(Rules, st.booleans(), st.sampled_from(SHIFTS)),
    note=st.text("ab '\"=+-@,;#\n连", max_size=8).map(str.strip),
)


def test_version_1_opens():
    assert read_plan_file(CSV) == (PLAN, ())


@given(st.lists(rows, min_size=1, max_size=3))
def test_a_plan_reads_back_the_same(plan):
    assert read_plan(write_plan(plan).encode()) == tuple(plan)


def test_a_note_never_becomes_a_formula():
    assert ",'=Café," in write_plan(PLAN)
    assert read_plan(write_plan(PLAN)) == PLAN


@pytest.mark.parametrize(
    "data",
    [
        SHEET.to_csv(sep=";", decimal=",", index=False).encode("utf-8-sig"),
        SHEET.to_csv(sep="\t", na_rep="NA", index=False)
        .replace('\tNA\t"[[1,2', '\t\t"[[1,2')
        .encode("utf-16"),
        SHEET.rename(columns=lambda name: name.replace("_", " ").title()).to_csv(),
        SHEET[SHEET.columns[::-1]].to_csv(index=False, lineterminator="\r\n"),
        CSV.replace("0.85", "85%").replace("612345", '"612,345"').replace("4x4", "4 × 4"),
        CSV.replace("shift", "gravity").replace("gather-rows", "Gather rows") + "\n,,,\n# done\n",
        f"```csv\n{CSV}```\n".replace("heart,2", "heart,\N{FULLWIDTH DIGIT TWO}"),
    ],
    ids=["semicolons", "tabs", "titled", "reordered", "formatted", "typed", "fenced"],
)
def test_a_plan_survives_other_programs(data):
    assert [row.recipe for row in read_plan(data)] == [row.recipe for row in PLAN]
    assert read_plan(data)[1] == PLAN[1]
    assert read_plan(data)[0].seed == PLAN[0].seed


def test_a_size_is_enough_and_what_is_skipped_is_named():
    plan, notes = read_plan_file("My game\nrows,cols,stone\n4,6,2\n4,6,\n")
    assert [(row.rows, row.cols, row.stones) for row in plan] == [(4, 6, 0)] * 2
    assert plan[0].seed != plan[1].seed
    assert ["“My game”" in notes[0], "“stone”" in notes[1]] == [True, True]


def test_a_column_may_be_called_hash_and_a_row_that_starts_with_one_is_named():
    plan, (note,) = read_plan_file("#,size\n1,4x4\n#2,6x6\n# the end")
    assert len(plan) == 1
    assert note.endswith("“#2,6x6”.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n2 1", "no plan"),
        ("size\n", "no levels"),
        ("size,note\n,hello", "Line 2: The level needs a size"),
        ("size,clear_rate\n4x4,85", "Line 2: “85”.*0.85 or 85%"),
        ('size,par\n4x4,"1,200"', "thousands or decimals"),
        ("size,clear_rate\n4x4,0,85", "Line 2 has more cells"),
        ("size,stones\n\n4x4,1.5", "Line 3.*whole number"),
        ("size,shape\n4x4,blob", "The shape must be one of"),
        ("level,size\n2,4x4\n1,4x4", "Level 1 stands below level 2"),
        ("size,shift,gravity\n4x4,up,down", "two columns"),
        ('size,board\n4x4,"[[1,1]]"', "The finished board is 1×2"),
        ("size,outside\n4x4,none", "true or false"),
        ("size,version\n4x4,2", "version 2.*Update"),
        ("size\n" + "4x4\n" * 1001, "limit of 1,000"),
    ],
    ids=range(14),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_plan(text)


def test_damage_gives_our_error():
    check_damaged_copies(read_plan, CSV)
