import json
from pathlib import Path

import pytest

from engine.lianliankan import write_pack_json
from pages.views.studio import storage
from tests.engine.lianliankan import plain
from tests.pages.headless import run_page, text_of
from tests.pages.views.studio.steps import press, reloaded, studio_of, upload

INPUTS = Path(__file__).parents[3] / "engine/lianliankan/formats/inputs"
TABLE = b"id,height,width,kindCount,fall,time\n14,6,6,18,0,20\n15,4,4,4,0,60\n22,4,6,12,1,90\n"
ANSWER = "Levels 14 and 22 deal an unwinnable board more than 1 time in 20."
MATCH = {"“kindCount”": "Kinds of tile", "“fall”?": "Gravity", "“0”": "None", "“1”": "↓ Down"}


@pytest.fixture
def page():
    return run_page("studio", tab="game")


def choose(page, words, value):
    (control,) = (each for each in page.selectbox if words in each.label.replace("\\", ""))
    assert not control.set_value(value).run().exception


def matched(page):
    upload(page, "game.csv", TABLE)
    for words, answer in MATCH.items():
        assert "unwinnable" not in text_of(page)
        choose(page, words, answer)
    return page


def test_the_result_waits_for_the_match_and_is_that_of_the_command(page, run):
    assert ANSWER in text_of(matched(page))
    Path("game.csv").write_bytes(TABLE)
    options = "--column kinds=kindCount --column shift=fall --gravity none=0 --gravity down=1"
    printed = run(f"survey --plan game.csv {options}").out
    for row in page.dataframe[0].value.to_dict("records"):
        (line,) = (line for line in printed.splitlines() if f" Level {row['Level']}, " in line)
        assert all(row[name] in line for name in ("Can be cleared", "Cure", "Par"))


def test_the_table_and_its_match_last_through_a_reload_and_serve_its_next_version(page):
    again = reloaded(matched(page), tab="game")
    assert ANSWER in text_of(again)
    upload(again, "game.csv", TABLE.replace(b"6,6,18", b"6,6,6"))
    assert "Level 22 deals" in text_of(again)
    upload(again, "other.csv", TABLE.replace(b"time", b"seconds"))
    assert "waits for your answer" in text_of(again)


def test_of_a_table_too_large_to_store_the_match_is_stored(page, monkeypatch):
    monkeypatch.setattr(storage, "MOST_TABLE_CHARACTERS", 10)
    again = reloaded(matched(page), tab="game")
    assert "Open it again" in text_of(again)
    upload(again, "game.csv", TABLE)
    assert ANSWER in text_of(again)


def test_a_column_that_was_matched_by_its_name_can_be_matched_otherwise(page):
    upload(page, "game.csv", b"rows,width,across,kinds\n4,640,4,4\n")
    choose(page, "“across”", "It doesn’t matter")
    assert "not 640" in text_of(page)
    choose(page, "Columns", "across")
    choose(page, "“width”", "It doesn’t matter")
    assert "No level deals" in text_of(page)


def test_one_click_deals_proved_boards_from_a_workbook(page):
    upload(page, "plan.xlsx", (INPUTS / "plan.xlsx").read_bytes())
    levels = [each.level for each in press(page, "Deal proved boards").campaign.levels]
    assert [(each.board.cols, each.rules.shift) for each in levels] == [(4, "none"), (6, "down")]
    assert all(plain.clears(each.board, each.solution, each.rules) for each in levels)


def test_the_dealt_pack_has_the_tables_time_limits_after_a_reload_too(page):
    press(matched(page), "Deal proved boards")
    pack = write_pack_json(studio_of(reloaded(page, tab="campaign")).campaign.levels)
    assert [level["time_limit_seconds"] for level in json.loads(pack)["levels"]] == [20, 60, 90]


def test_a_file_that_is_no_table_says_what_to_export(page):
    upload(page, "levels.plist", b'<?xml version="1.0"?><plist/>')
    assert "Export its levels as CSV" in text_of(page)
    assert studio_of(page).campaign.is_example
