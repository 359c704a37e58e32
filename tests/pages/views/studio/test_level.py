import json
from pathlib import Path

import numpy as np
import pytest

from engine.lianliankan import Board, Recipe, Rules, generate, write_board
from engine.lianliankan.editing.draft import BLANK
from engine.lianliankan.formats import write_code
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.formats.test_packs import JSON as PACK
from tests.pages.headless import act, run_page
from tests.pages.views.studio.steps import (
    paste,
    press,
    reloaded,
    start_from,
    studio_of,
    text_of,
    upload,
)

KEPT = Path(__file__).parent / "kept_version_1.json"


@pytest.fixture
def page():
    return run_page("studio")


def cells(studio):
    return studio.level.draft.cells.tolist()


def test_the_example_comes_with_its_verdict_risk_and_par(page):
    assert "can be cleared" in text_of(page)
    assert [metric.label for metric in page.metric] == ["Getting stuck", "Par time"]


def test_a_shape_is_painted_filled_undone_and_kept(page):
    start_from(page, "blank")
    press(page, "Start drawing")
    shape = [0, 1, 2, 11, 12, 13]
    stone = {"type": "paint", "cells": [14], "value": -1}
    painted = act(page, "studio", {"type": "paint", "cells": shape, "value": BLANK}, stone)
    assert "6 painted cells to go" in text_of(page)
    filled = press(page, "Fill")
    assert filled.level.draft.shape == painted.level.draft.shape
    assert "can be cleared" in text_of(page)
    act(page, "studio", {"type": "paint", "cells": [0], "value": 0})
    assert "don’t pair up" in text_of(page)
    page = reloaded(page)
    assert cells(act(page, "studio", {"type": "undo"})) == cells(filled)
    assert cells(act(page, "studio", *[{"type": "undo"}] * 2, {"type": "redo"})) == cells(painted)


def test_a_built_in_shape_is_dealt_under_the_rules_on_show(page):
    page.selectbox("studio_shift").set_value("down").run()
    start_from(page, "shape").number_input("studio_stones").set_value(2)
    level = press(page, "Deal").level
    assert (level.source, level.draft.board.stone_count) == ("a new 9×11 heart", 2)
    assert plain.clears(level.draft.board, level.puzzle.solution, Rules(shift="down"))


def test_a_stuck_board_is_repaired_with_one_click(page):
    paste(page, "cat owl\nowl cat")
    assert "No order of moves" in text_of(page)
    ringed = studio_of(page).level.cells_to_swap
    level = press(page, "Repair with 1 swap").level
    assert sorted(ringed) == np.flatnonzero(level.draft.cells != [[1, 2], [2, 1]]).tolist()
    assert plain.solvable(plain.grid_of(level.draft.board), Rules())
    assert "**your paste**, edited" in text_of(page)


def test_a_shape_from_a_file_can_be_filled_whatever_its_count(page):
    paste(page, "1 1 1\n1 0 1")
    assert "a shape of 5 cells" in text_of(page)
    assert press(page, "Fill").level.draft.board.tile_count == 4


def test_a_large_board_of_pairs_reads_as_safe_but_long(page):
    paste(page, write_board(generate(Recipe(16, 24, 192, "peel"), 1).board))
    risk, par = (metric.value for metric in page.metric)
    assert risk == "Low risk"
    assert int(par.removesuffix(" min")) > 10


def test_a_mark_in_doubt_is_asked_about_before_any_verdict(page):
    paste(page, "1 -1 1\n2 -1 2")
    assert "cleared" not in text_of(page)
    page.radio[0].set_value("A stone").run()
    assert cells(studio_of(page)) == [[1, -1, 1], [2, -1, 2]]
    assert "can be cleared" in text_of(page)
    page.radio[0].set_value("An empty cell").run()
    assert cells(studio_of(page)) == [[1, 0, 1], [2, 0, 2]]
    assert cells(act(page, "studio", {"type": "undo"})) == [[1, -1, 1], [2, -1, 2]]


def test_another_encoding_is_the_users_choice_and_a_paste_replaces_the_file(page):
    upload(start_from(page, "file"), "tiles.txt", "第一关\n猫 狗 狗 猫\n鱼 鸟 鸟 鱼".encode("gbk"))
    assert page.selectbox[0].options[0].startswith("GBK")
    page.selectbox[0].set_value("gbk").run()
    assert set(studio_of(page).level.names.values()) == set("猫狗鱼鸟")
    assert "第一关" in page.info[0].value
    paste(page, "1 1")
    assert "tiles.txt" not in text_of(page)
    assert not page.file_uploader


def test_one_bad_board_hides_no_other(page):
    paste(page, "1 2 2 1\n3 3 4 4\n\n1 1 2 2\n3 3 4\n\n1 2\n2 1")
    assert "Board 2 can’t be played" in text_of(page)
    page.number_input[0].set_value(2).run()
    assert "Row 2" in page.error[0].value
    page.number_input[0].set_value(3).run()
    assert "**board 3 of your paste**" in text_of(page)
    assert "No order of moves" in text_of(page)


def test_a_file_that_cant_be_read_loses_nothing(page):
    before = cells(studio_of(page))
    upload(start_from(page, "file"), "levels.zip", b"PK\x03\x04" + bytes(40))
    assert page.error
    assert cells(press(page, "Back to the board before")) == before


def test_an_opened_pack_shows_its_own_figures_until_it_is_edited(page):
    paste(page, PACK.replace("0.9962", "0.777"))
    assert "77.7" in text_of(page)
    assert "77.7" in text_of(reloaded(page))
    act(page, "studio", {"type": "swap", "cells": [1, 3]})
    assert [metric.label for metric in page.metric] == ["Getting stuck", "Par time"]
    assert "77.7" not in text_of(page)


def test_a_link_opens_its_board_once_and_a_cut_one_is_named():
    board, rules = Board([[1, -1, 1]]), Rules(shift="left")
    page = run_page("studio", board=write_code(board, rules))
    assert (studio_of(page).level.draft.board, studio_of(page).level.draft.rules) == (board, rules)
    assert "board" not in page.query_params
    assert "cut short" in run_page("studio", board=write_code(board)[:-9]).error[0].value


def test_what_version_1_kept_opens_whole():
    page = run_page("studio", kept={"browser": json.loads(KEPT.read_text("utf-8"))})
    studio = studio_of(page)
    assert cells(studio) == [[1, 2, -1], [2, BLANK, 0]]
    assert (studio.level.names, studio.level.draft.rules) == (
        {1: "cat", 2: "owl"},
        Rules(False, "up"),
    )
    assert (studio.chosen, studio.earlier_campaigns[0].plan[0].rows) == (2, 2)
    assert (len(studio.history.past), studio.par_scale, len(studio.campaign.plan)) == (1, 1.5, 2)
