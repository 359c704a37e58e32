import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest

from engine.inputs import InputError
from engine.lianliankan import PlannedLevel, deal_level
from engine.lianliankan.board import Board, Rules
from engine.lianliankan.campaign.level_packs import level_pack
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.formats.packs import (
    graded_level_of,
    level_record,
    limits_of,
    write_pack_csv,
    write_pack_json,
)
from engine.lianliankan.formats.reading import read_boards
from engine.lianliankan.generation.generate import Recipe
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.formats.damage import check_damage_is_refused_or_harmless

SAMPLES = Path(__file__).parent / "samples"
JSON = (SAMPLES / "pack_version_1.json").read_text()
CSV = (SAMPLES / "pack_version_1.csv").read_text()
RULES = Rules(outside=False, shift="down")


@pytest.fixture(scope="module")
def levels():
    return level_pack(Recipe(4, 6, 6, "peel", RULES), 3, 1)


@pytest.mark.parametrize("text", [JSON, CSV], ids=["json", "csv"])
def test_version_1_opens(text):
    first, second = read_boards(text)
    assert first.board == Board([[1, 2, 2, 1], [3, 3, 4, 4]])
    assert first.rules == second.rules == RULES
    assert first.solution == ((0, 1, 0, 2), (0, 0, 0, 3), (1, 0, 1, 1), (1, 2, 1, 3))
    assert (second.details["level"], second.details["seed"]) == (2, 8)
    assert second.details["random_clear_rate_low"] == 0.9962


@pytest.mark.parametrize("write", [write_pack_json, write_pack_csv])
def test_a_pack_opens_again_with_all_that_it_held(levels, write):
    for puzzle, graded in zip(read_boards(write(levels)), levels, strict=True):
        level = graded.level
        assert (puzzle.board, puzzle.rules, puzzle.solution) == (level.board, RULES, level.solution)
        assert puzzle.details["seed"] == level.seed
        assert puzzle.details["random_clear_rate"] == graded.difficulty.random_clear.value
        assert puzzle.details.keys() >= read_boards(JSON)[0].details.keys() - {"difficulty"}
        assert puzzle.notes == ()


def test_the_lines_of_generate_open(levels):
    lines = "\n".join(json.dumps(level_record(graded)) for graded in levels)
    assert [puzzle.board for puzzle in read_boards(lines)] == [one.level.board for one in levels]


def with_semicolons(text):
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(csv.reader(io.StringIO(text)))
    return saved.getvalue().replace("0.9962", "0,9962").replace("false", "FALSE")


@pytest.mark.parametrize(
    "data",
    [
        with_semicolons(CSV).encode("utf-8-sig"),
        pd.read_csv(io.StringIO(CSV)).to_csv(sep="\t").encode("utf-16"),
        CSV.replace(",1000,", ',"1,000",').replace("0.9962", "99.62%"),
        f"My levels\n\n{CSV}\n,,,\n",
        json.dumps(json.loads(JSON), indent=2).encode("utf-16"),
    ],
    ids=["semicolons", "tabs", "formatted", "title", "indented"],
)
def test_a_pack_survives_other_programs(data):
    for puzzle, clean in zip(read_boards(data), read_boards(JSON), strict=True):
        assert (puzzle.board, puzzle.rules) == (clean.board, clean.rules)
        assert puzzle.solution == clean.solution
        assert puzzle.details.items() >= clean.details.items()


def test_a_pack_needs_few_of_its_columns():
    assert read_boards('version,level,board\n1,1,"[[1,1]]"')[0].board == Board([[1, 1]])


def test_a_wrong_solution_is_dropped_with_a_note():
    first, _ = read_boards(JSON.replace("[0,1,0,2],[0,0,0,3]", "[0,0,0,3],[0,1,0,2]"))
    assert first.solution is None
    assert "doesn't clear" in first.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (JSON.replace('"version":1', '"version":3'), "version 3.*Update"),
        (CSV.replace("\n1,", "\n3,"), "Line 2: .*version 3.*Update"),
        (JSON.replace('"version":1,', ""), "needs a whole number"),
        (JSON.replace('"down"', '"sideways"'), "Board 1: The shift must be"),
        (JSON.replace("[3,3,4,4]", "[3,3,4,5]"), "Board 1: A kind has an odd"),
        (CSV.splitlines()[0], "no levels"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_boards(text)


@pytest.mark.parametrize("text", [JSON, CSV], ids=["json", "csv"])
def test_damage_never_gives_another_board(text):
    check_damage_is_refused_or_harmless(
        lambda copy: [each.board for each in read_boards(copy)], text
    )


@pytest.mark.parametrize("write", [write_pack_json, write_pack_csv])
def test_version_2_opens_and_is_written_again_with_its_own_figures(write):
    text = (SAMPLES / f"pack_version_2.{write.__name__.rpartition('_')[2]}").read_text()
    puzzles = read_boards(text)
    assert (puzzles[1].board.stone_count, puzzles[1].rules.shift) == (2, "down")
    assert limits_of(puzzles[1]).limit == puzzles[1].details["time_limit_seconds"]
    again = read_boards(write([graded_level_of(puzzle) for puzzle in puzzles], par_scale=1.5))
    assert again == puzzles


def test_a_makers_own_time_limit_outlasts_opening_and_saving_at_another_scale():
    plan = [PlannedLevel(4, 4, time_limit_seconds=77), PlannedLevel(4, 4)]
    first = read_boards(write_pack_json([deal_level(row) for row in plan]))
    again = read_boards(write_pack_json([graded_level_of(each) for each in first], par_scale=2))
    assert limits_of(again[0]).limit == 77
    assert limits_of(again[1]).limit == pytest.approx(2 * limits_of(first[1]).limit, abs=2)


def test_an_opened_level_is_not_sampled_again():
    first, _ = read_boards(JSON.replace('"random_clear_rate":1.0', '"random_clear_rate":0.997'))
    assert graded_level_of(first).difficulty.random_clear.value == 0.997
    assert graded_level_of(first).difficulty.par_seconds == par_seconds(first.board, RULES)


def test_a_pack_of_plain_shuffles_tells_which_cant_be_cleared():
    records = json.loads(write_pack_json(level_pack(Recipe(3, 4, 6, "random"), 20, 1)))["levels"]
    for record in records:
        solvable = plain.solvable(tuple(map(tuple, record["board"])), Rules())
        assert record["verdict"] == ("solvable" if solvable else "unsolvable")
        assert (record["solution"] is None) == (record["difficulty"] is None) != solvable
    assert len({record["verdict"] for record in records}) == 2
