from dataclasses import replace

import pytest

from engine.inputs import InputError
from engine.lianliankan import (
    Board,
    PlannedLevel,
    Recipe,
    Rules,
    deal_campaign,
    deal_level,
    level_pack,
    propose_plan,
    write_pack_json,
)
from pages.views.studio import storage
from pages.views.studio.plan_table import edited_plan
from pages.views.studio.state import Studio
from tests.engine.lianliankan.formats.test_packs import JSON as PACK
from tests.pages.headless import act, passed_on, run_page, text_of
from tests.pages.views.solve.steps import typed
from tests.pages.views.studio.steps import press, reloaded, studio_of, upload

STORED = {"version": 1, "plan": "size\n2x2", "source": "a test", "pack": "", "earlier": []}
STORED |= {"is_new": True, "is_edited": False}


@pytest.fixture
def page():
    return run_page("studio", stored={"tab": {"campaign": STORED}}, tab="campaign")


def boards(studio):
    return [graded.level.board for graded in studio.campaign.levels]


def test_one_level_is_dealt_again_or_edited_and_the_others_stay(page):
    page.number_input("studio_count").set_value(4)
    first = boards(press(page, "Propose and deal"))
    assert first == [graded.level.board for graded in deal_campaign(propose_plan(4))]
    page.button_group("studio_gallery").set_value(2).run()
    second = boards(press(page, "Deal again"))
    assert [old == new for old, new in zip(first, second, strict=True)] == [True, False, True, True]
    assert boards(press(page, "Undo")) == first
    assert press(page, "Open in the editor").level.draft.board == first[1]
    stones = [cell for cell, kind in enumerate(first[1].tiles.flat) if kind == 1]
    edited = act(page, "studio", {"type": "paint", "cells": stones, "value": 0}).level.draft.board
    expected = [first[0], edited, *first[2:]]
    assert boards(press(page, "Put it back as level 2")) == expected
    page = reloaded(page, tab="campaign")
    assert boards(studio_of(page)) == expected
    assert boards(press(page, "Undo")) == first


def test_a_plan_that_comes_back_from_a_spreadsheet_changes_only_its_edited_rows(page):
    before = upload(page, "plan.csv", b"size\n4x4\n4x5\n4x6")
    after = upload(page, "plan.csv", before.campaign.csv.replace("4x5", "6x6").encode())
    assert boards(after)[::2] == boards(before)[::2]
    assert boards(after)[1].tile_count == 36


def test_a_level_of_a_pack_is_dealt_again_to_play_alike(page):
    pack = write_pack_json([deal_level(PlannedLevel(6, 8, clear_rate=0.5))])
    (old,) = upload(page, "pack.json", pack.encode()).campaign.levels
    (new,) = press(page, "Deal again").campaign.levels
    assert new.level.board != old.level.board
    rates = (graded.difficulty.random_clear.value for graded in (old, new))
    assert abs(next(rates) - next(rates)) < 0.0201


def test_a_tab_that_only_looks_around_keeps_nothing_over_the_work_of_another():
    looked = replace(Studio(), is_editing=True, chosen=3)
    fresh = dict(storage.save(Studio()))
    assert [name for name, entry in storage.save(looked) if entry != fresh[name]] == ["view"]


def test_a_plan_that_is_pasted_as_a_level_leads_to_its_campaign():
    page = passed_on(typed("size\tshape\n2x4\trectangle"), "Open as a campaign", "studio")
    assert boards(studio_of(page))[0].tile_count == 8


def test_a_pack_hides_no_stuck_level(page):
    pack = level_pack(Recipe(9, 16, method="random"), 12, 1)
    assert boards(upload(page, "pack.json", write_pack_json(pack).encode())) == [
        each.level.board for each in pack
    ]
    assert "3 of 12 levels can’t be cleared" in text_of(page)


def test_a_pack_keeps_its_own_figures_and_a_plan_is_dealt(page):
    upload(page, "pack.json", PACK.replace("0.9962", "0.777").encode())
    assert "77.7" in text_of(page)
    assert "77.7" in text_of(reloaded(page, tab="campaign"))
    upload(page, "plan.csv", "size;note\n2x4;第一关".encode("gbk"))
    page.selectbox[0].set_value("gbk").run()
    assert studio_of(page).campaign.plan[0].note == "第一关"
    upload(page, "plan.csv", b"size,shape\n4x4,blob")
    assert "Line 2" in page.error[0].value
    assert len(boards(studio_of(page))) == 1


def test_a_list_of_shapes_is_dealt_on():
    page = typed('[{"map": [[1,1,0],[1,1,1]]}, {"map": [[0,1,1],[1,1,0]]}]')
    first, second = boards(
        studio_of(passed_on(page, "Deal a campaign on these 2 shapes", "studio"))
    )
    assert first.tile_count == 4
    assert (second.tiles > 0).tolist() == [[False, True, True], [True, True, False]]


def test_a_list_of_shapes_opens_as_a_campaign_too(page):
    shapes = b'[{"size": [\n2, 3], "map": [[1,1,0],[1,1,1]]},\n{"map": [[0,1,1],[1,1,0]]}]'
    assert [board.tile_count for board in boards(upload(page, "levels.json", shapes))] == [4, 4]


def edits(edited=None, added=(), deleted=()):
    return {"edited_rows": edited or {}, "added_rows": added, "deleted_rows": deleted}


def test_the_tables_edits_make_the_plan():
    plan = propose_plan(3)
    changes = {"size": "6 x 8", "shape": "Ring", "shift": "↓ Down", "clear_rate": 55, "kinds": 6}
    second, third, added = edited_plan(plan, edits({1: changes}, [{"stones": 2}], [0]))
    assert second == replace(
        plan[1], rows=6, cols=8, shape="ring", rules=Rules(shift="down"), clear_rate=0.55, kinds=6
    )
    assert (third, added.stones, added.rows) == (plan[2], 2, third.rows)
    assert added.seed != third.seed
    with pytest.raises(InputError, match="Level 3"):
        edited_plan(plan, edits({2: {"size": "big"}}))


def test_a_finished_board_goes_only_when_its_row_asks_for_another():
    plan = (PlannedLevel(1, 3, board=Board([[1, 0, 1]])),)
    assert edited_plan(plan, edits({0: {"note": "Boss"}}))[0].board == plan[0].board
    assert edited_plan(plan, edits({0: {"seed": 5}}))[0].shape.cell_count == 2
    assert edited_plan(plan, edits({0: {"size": "4x4"}}))[0] == PlannedLevel(4, 4)
