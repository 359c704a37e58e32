import json
from pathlib import Path

import numpy as np
import pytest

from engine.lianliankan import Board, Recipe, Rules, generate, write_board
from engine.lianliankan.editing.draft import BLANK
from engine.lianliankan.formats.records import write_code
from tests.engine.lianliankan import plain
from tests.engine.lianliankan.formats.test_packs import JSON as PACK
from tests.pages.headless import act, entries_of, passed_on, run_page, text_of
from tests.pages.views.solve.steps import typed
from tests.pages.views.studio.steps import press, reloaded, studio_of

STORED = json.loads((Path(__file__).parent / "stored_version_1.json").read_text("utf-8"))


def start_from(page, start):
    return page.segmented_control("studio_start").set_value(start).run()


def brought(text):
    return passed_on(typed(text), "Edit in the studio", "studio")


@pytest.fixture
def page():
    return run_page("studio")


def cells(studio):
    return studio.level.draft.cells.tolist()


def test_the_example_comes_with_its_verdict_risk_and_par(page):
    assert "can be cleared" in text_of(page)
    assert [metric.label for metric in page.metric] == ["Getting stuck", "Par time"]


def test_a_shape_is_painted_filled_undone_and_kept(page):
    start_from(page, "Blank")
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
    page.pills("studio_shift").set_value("down").run()
    start_from(page, "Shape").number_input("studio_stones").set_value(2)
    level = press(page, "Deal").level
    assert (level.source, level.draft.board.stone_count) == ("a new 9×11 heart", 2)
    assert plain.clears(level.draft.board, level.puzzle.solution, Rules(shift="down"))


def test_a_stuck_board_is_repaired_with_one_click():
    page = brought("cat owl\nowl cat")
    assert "No order of moves" in text_of(page)
    ringed = studio_of(page).level.cells_to_swap
    level = press(page, "Repair with 1 swap").level
    assert sorted(ringed) == np.flatnonzero(level.draft.cells != [[1, 2], [2, 1]]).tolist()
    assert plain.solvable(plain.grid_of(level.draft.board), Rules())
    assert "**your rows**, edited" in text_of(page)


def test_a_shape_from_a_file_can_be_filled_whatever_its_count():
    page = brought("1 1 1\n1 0 1")
    assert "a shape of 5 cells" in text_of(page)
    assert press(page, "Fill").level.draft.board.tile_count == 4


def test_a_large_board_of_pairs_reads_as_safe_but_long():
    page = brought(write_board(generate(Recipe(16, 24, 192, "peel"), 1).board))
    risk, par = (metric.value for metric in page.metric)
    assert risk == "Low risk"
    assert int(par.split(" min")[0]) > 10


def test_an_opened_pack_shows_its_own_figures_until_it_is_edited():
    page = brought(PACK.replace("0.9962", "0.777"))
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


def test_what_version_1_stored_opens_whole():
    page = run_page("studio", stored={"browser": STORED})
    studio = studio_of(page)
    assert cells(studio) == [[1, 2, -1], [2, BLANK, 0]]
    assert (studio.level.names, studio.level.draft.rules) == (
        {1: "cat", 2: "owl"},
        Rules(False, "up"),
    )
    assert (studio.chosen, studio.campaigns.steps[0].plan[0].rows) == (2, 2)
    assert (studio.levels.at, studio.par_scale, len(studio.campaign.plan)) == (1, 1.5, 2)


@pytest.mark.parametrize("view", [{"version": 2}, {"is_editing": "yes"}, []], ids=str)
def test_a_view_that_cant_be_read_costs_neither_the_level_nor_the_campaign(view):
    page = run_page("studio", stored={"tab": STORED | {"view": view}})
    assert "what you were looking at" in page.toast[0].value
    assert entries_of(page, "studio")["view"] == view
    studio = studio_of(reloaded(page))
    assert (cells(studio), len(studio.campaign.plan)) == ([[1, 2, -1], [2, BLANK, 0]], 2)


@pytest.mark.parametrize(
    "damage",
    [
        {"cells": []},
        {"cells": [[1], [1, 2]]},
        {"cells": [[2**40]]},
        {"shift": "odd"},
        {"original": {"board": 7}},
    ],
    ids=str,
)
def test_a_damaged_level_is_left_and_new_work_is_stored_beside_it(damage):
    level = STORED["level"] | {"present": STORED["level"]["present"] | damage}
    page = run_page("studio", stored={"tab": STORED | {"level": level}})
    edited = act(page, "studio", {"type": "paint", "cells": [0], "value": -1})
    assert entries_of(page, "studio")["level"] == level
    assert (cells(studio_of(reloaded(page))), edited.par_scale) == (cells(edited), 1.5)


def test_a_pictures_board_that_was_stored_opens_with_its_tiles_and_passes_to_solve():
    faces = {"1": "data:image/png;base64,AAAA", "2": "data:image/png;base64,BBBB"}
    present = STORED["level"]["past"][0] | {"caveat": "It rests on the reading.", "first_face": 7}
    level = STORED["level"] | {"present": present, "faces": faces}
    page = run_page("studio", stored={"browser": {"level": level}})
    for each in page, passed_on(page, "Solve step by step", "solve"):
        assert faces["2"] in each.get("bidi_component")[-1].proto.json
        assert "It rests on the reading." in text_of(each)
