import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan import SHAPES, Board, PlannedLevel, Rules, Shape, read_plan, write_plan
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.formats.plans import read_plan_table
from engine.lianliankan.formats.questions import ReadOptions
from tests.engine.lianliankan.formats.damage import check_damage_is_refused_or_harmless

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
    time_limit_seconds=st.none() | st.integers(1, 9999),
    note=st.text("ab '\"=+-@,;#\n连", max_size=8).map(str.strip),
)


def test_version_1_opens():
    table = read_plan_table(CSV)
    assert (table.plan, table.notes, table.questions) == (PLAN, (), ())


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
    table = read_plan_table("My game\nrows,cols,name,score\n4,6,First,100\n4,6,,\n")
    assert [(row.rows, row.cols) for row in table.plan] == [(4, 6)] * 2
    assert table.plan[0].seed != table.plan[1].seed
    assert ["“My game”" in table.notes[0], "“name”, “score”" in table.notes[1]] == [True, True]


def test_a_column_may_be_called_hash_and_a_row_that_starts_with_one_is_named():
    table = read_plan_table("#,size\n1,4x4\n#2,6x6\n# the end")
    assert len(table.plan) == 1
    assert table.notes[0].endswith("“#2,6x6”.")


def settings(plan):
    return [(row.rows, row.cols, row.kinds, row.rules.shift) for row in plan]


def time_limits(plan):
    return tuple(row.time_limit_seconds for row in plan)


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return file.getvalue()


TWO_LEVELS = [(4, 4, 4, "none"), (4, 6, 6, "down")]
THEIRS = [
    {"id": 11, "height": 4, "width": 4, "kindCount": 4, "fall": 0, "timeLimit": 60, "name": "One"},
    {"id": 12, "height": 4, "width": 6, "kindCount": 6, "fall": 1, "timeLimit": 0, "name": "Two"},
]
ROWS = [list(THEIRS[0]), *(list(level.values()) for level in THEIRS)]
MATCH = {"column": {"kinds": "kindCount", "shift": "fall"}, "gravity": {0: "none", 1: "down"}}


@pytest.mark.parametrize("name", ["plan.xlsx", "settings.json"])
def test_a_makers_table_with_our_names_is_a_plan(name):
    assert settings(read_plan((Path(__file__).parent / "inputs" / name).read_bytes())) == TWO_LEVELS


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(THEIRS),
        json.dumps({"version": "1.2", "shop": [{"price": 1}], "game": {"stages": THEIRS}}),
        json.dumps(
            {"chapters": [{"id": 1, "stages": THEIRS[:1]}, {"id": 2, "stages": THEIRS[1:]}]}
        ),
        json.dumps({f"level{level['id']}": level for level in THEIRS}),
        json.dumps(dict(zip(["easy", "hard"], THEIRS, strict=True))),
        json.dumps([level | {"rewards": [{"item": 1, "count": 2}]} for level in THEIRS]),
        "\n".join(map(json.dumps, THEIRS)),
        pd.DataFrame(THEIRS).to_csv(index=False, sep=";") + "Total;8;10;10;1;60;\n",
        f"```json\n// my levels\n{json.dumps(THEIRS)}\n```\n",
        workbook(
            About=[["My game"]], Levels=[["Settings", *[""] * 6], ROWS[0], ["int"] * 7, *ROWS[1:]]
        ),
    ],
    ids=[
        "list",
        "nested",
        "chapters",
        "keyed",
        "named",
        "rewards",
        "lines",
        "CSV",
        "fenced",
        "workbook",
    ],
)
def test_a_makers_own_names_are_matched_by_the_user(data):
    with pytest.raises(InputError, match=r"--column kinds=kindCount.*“fall”"):
        read_plan(data)
    with pytest.raises(InputError, match=r"“fall” is “0”.*--gravity down=0.*“1”"):
        read_plan(data, column=MATCH["column"])
    assert settings(read_plan(data, **MATCH)) == TWO_LEVELS
    options = ReadOptions(column=("kinds=kindCount",), ignore=("fall",))
    table = read_plan_table(data, options)
    assert (table.numbers, time_limits(table.plan)) == ((11, 12), (60, None))


@pytest.mark.parametrize(
    "extra",
    [
        *({"ice": 3}, {"special": 1}, {"mode": "wild"}, {"x": "left"}, {"wrap": True}),
        *({"bombTimer": 5}, {"themeKinds": 3}, {"reward.types": 2}, {"tile.width": 40}),
    ],
)
def test_a_column_that_could_change_a_level_must_be_explained(extra):
    level = {"rows": 4, "cols": 4, "kinds": 4}
    for data in [level | extra], {**extra, "levels": [level]}:
        with pytest.raises(InputError, match=f"--ignore {next(iter(extra))}"):
            read_plan(json.dumps(data))
        assert settings(read_plan(json.dumps(data), ignore=list(extra))) == TWO_LEVELS[:1]


def test_a_column_of_rewards_or_art_is_skipped():
    assert len(read_plan("size,rewardType,tileset\n4x4,1,fruit")) == 1


def test_a_column_without_a_name_must_be_explained_too():
    data = workbook(Levels=[["", "rows", "cols", "", "kinds"], [0, 4, 6, "down", 6]])
    with pytest.raises(InputError, match="--ignore 'column 4'"):
        read_plan(data)
    assert settings(read_plan(data, column={"shift": "column 4"})) == TWO_LEVELS[1:]


def test_a_time_limit_reads_the_same_however_it_is_shown():
    times = ["90", "90 s", "1:30", "00:01:30", "01:30:00", "90 sec", "1.5 min", "90秒"]
    table = read_plan_table("size,time\n" + "".join(f"4x4,{time}\n" for time in times))
    assert time_limits(table.plan) == (90,) * len(times)


@pytest.mark.parametrize("header", ["Time (s)", "totalTime", "timeLimitSec", "时间(秒)"])
def test_the_time_limit_is_found_under_its_usual_names(header):
    assert time_limits(read_plan(f"size,{header}\n4x4,90")) == (90,)


HEADER, ONE, TWO = "level,rows,cols,kinds,gravity\n", "1,4,4,4,none\n", "2,4,6,6,down\n"


@pytest.mark.parametrize(
    "text",
    [
        *(f"{HEADER}{ONE}{TWO}{label},8,10,10,\n" for label in ["", "All (2 levels)", "#DIV/0!"]),
        f"{HEADER}{ONE}{TWO}Max,4,6,6,\n",
        f"{HEADER}{ONE}{TWO},,,10,\n",
        "rows,cols,kinds,gravity\n4,4,4,none\n4,6,6,down\n8,10,10,\n",
    ],
)
def test_a_row_that_may_be_a_total_is_asked_about(text):
    with pytest.raises(InputError, match=r"may be a total.*--tile 'Line 4'.*--ignore 'Line 4'"):
        read_plan(text)
    assert settings(read_plan(text, ignore="Line 4")) == TWO_LEVELS


def test_a_sum_is_a_level_if_it_has_the_next_number_or_the_user_says_so():
    assert len(read_plan(f"{HEADER}{ONE}{TWO}3,8,10,10,\n")) == 3
    assert len(read_plan(f"{HEADER}{ONE}{TWO},8,10,10,\n", tile="Line 4")) == 3


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}World 1\n{ONE}World 2\n{TWO}\nNote: draft\n",
        f"{HEADER}int32,int32,int32,,string\n{ONE}{TWO}",
        f",{HEADER},{ONE},{TWO},Total,8,10,10,\n",
        f"|{HEADER}|---,---,---,---,---\n|{ONE}|{TWO}".replace(",", "|"),
        "关卡,行数,列数,种类,重力\n第1关,4,4,4,无\n第2关,4,6,6,down\n合计,8,10,10,\n",
    ],
    ids=["headings", "types", "indented", "Markdown", "Chinese"],
)
def test_lines_that_are_plainly_no_levels_are_skipped_with_a_note(text):
    table = read_plan_table(text).settled()
    assert (settings(table.plan), table.numbers) == (TWO_LEVELS, (1, 2))
    assert table.notes[0].startswith("Skipped as no level")


@pytest.mark.parametrize(
    "data",
    [
        "level,size\nLevel 14,4x4\nLevel 22,4x4",
        '{"version": 2, "level14": {"size": "4x4"}, "level22": {"size": "4x4"}}',
        '{"levels": [null, {"id": 14, "size": "4x4"}, {"id": 22, "size": "4x4"}]}',
    ],
)
def test_levels_keep_their_makers_numbers(data):
    assert read_plan_table(data).numbers == (14, 22)


def sheet(*rows, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def test_a_merged_cell_holds_for_each_of_its_rows():
    header = ["Board", None, "kinds", "gravity"], ["rows", "cols"]
    merged = "A1:B1", "C1:C2", "D1:D2", "C3:C4", "D3:D4"
    data = sheet(*header, [4, 4, 6, "down"], [4, 6], merged=merged)
    assert settings(read_plan(data)) == [(4, 4, 6, "down"), (4, 6, 6, "down")]


@pytest.mark.parametrize(("cell", "fault"), [("=A2+2", "no saved value"), ("#REF!", "failed")])
def test_a_formula_without_a_value_is_no_blank(cell, fault):
    with pytest.raises(InputError, match=f"Row 2: “a formula .*{fault}”"):
        read_plan(sheet(["rows", "kinds", "cols"], [4, cell, 6]))


def test_rules_in_another_sheet_or_list_are_asked_about():
    book = workbook(Levels=[["size"], ["4x4"]], Extras=[["level", "gravity"], [1, "down"]])
    lists = json.dumps({"levels": [{"size": "4x4"}], "Extras": [{"level": 1, "ice": 3}]})
    for data in book, lists:
        with pytest.raises(InputError, match="--ignore Extras"):
            read_plan(data)
        assert len(read_plan(data, ignore="Extras")) == 1


def test_a_setting_above_the_levels_holds_for_each():
    data = json.dumps({"gravity": "down", "levels": [{"size": [4, 6], "kinds": 6}]})
    assert settings(read_plan(data)) == TWO_LEVELS[1:]


def test_among_several_tables_the_user_says_which():
    data = workbook(Easy=[["size"], ["4x4"]], Hard=[["size"], ["6x6"]])
    with pytest.raises(InputError, match="--key Easy"):
        read_plan(data)
    assert read_plan(data, key="Hard")[0].rows == 6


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
        ("size,seed,seed\n4x4,1,2", r"What is the column “seed \(column 3\)”"),
        ("size,gravity\n4x4,any", "Which way"),
        ("size,par,mode\n4x4,30,wild", "What is the column “mode”"),
        (",size\ndown,4x4", "What is the column “column 1”"),
        ("Gravity: down\nsize,kinds\n4x4,4", "--ignore 'Gravity: down'"),
        ("size,shift,gravity\n4x4,up,down", "two columns"),
        ('size,board\n4x4,"[[1,1]]"', "The finished board is 1×2"),
        ("size,outside\n4x4,none", "true or false"),
        ("size,version\n4x4,2", "version 2.*Update"),
        ("size\n" + "4x4\n" * 1001, "limit of 1,000"),
        ('<?xml version="1.0"?><plist/>', "XML or a plist.*Export its levels as CSV"),
        (b"bplist00\xff", "a plist.*Export"),
        ("const levels = [{rows: 4, cols: 4}];", "That is code.*Export"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=range(23),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_plan(text)


def test_damage_never_gives_another_size():
    check_damage_is_refused_or_harmless(
        lambda copy: [row.recipe.shape for row in read_plan(copy)], CSV
    )
