import json
from pathlib import Path

import pytest

from engine.lianliankan import Board, Rules
from engine.lianliankan.formats.records import write_code
from tests.pages.headless import passed_on, press, reloaded, run_page, state_of, text_of, upload
from tests.pages.views.solve.steps import cells, opened, solving_of, typed


def test_the_page_opens_with_a_place_to_bring_a_board_and_an_example_that_can_be_cleared():
    page = run_page("solve")
    assert (len(page.file_uploader), len(page.text_area)) == (1, 1)
    assert "**This board can be cleared** in 32 moves" in text_of(press(page, "Try an example"))
    assert cells(page).shape == (8, 12)
    assert not page.file_uploader


def test_the_verdict_follows_the_rules_and_both_last_through_a_reload():
    page = typed("1 2 1 2")
    assert "can be cleared" in text_of(page)
    page.toggle("solve_outside").set_value(False).run()
    assert "No order of moves" in text_of(reloaded(page, "solve"))


def test_a_mark_in_doubt_is_asked_about_before_any_verdict_even_after_a_reload():
    page = reloaded(typed("1 -1 1\n2 -1 2"), "solve")
    assert "cleared" not in text_of(page)
    page.radio[0].set_value("A stone").run()
    assert cells(page).tolist() == [[1, -1, 1], [2, -1, 2]]
    assert "can be cleared" in text_of(page)


def test_another_encoding_is_the_users_choice_and_typed_rows_replace_the_file():
    page = opened("第一关\n猫 狗 狗 猫\n鱼 鸟 鸟 鱼".encode("gbk"), "tiles.txt")
    page.selectbox[0].set_value("gbk").run()
    assert set(solving_of(page).board.names.values()) == set("猫狗鱼鸟")
    assert "第一关" in text_of(page)
    assert "tiles.txt" not in text_of(typed("1 1", page))


def test_one_bad_board_hides_no_other():
    page = typed("1 2 2 1\n3 3 4 4\n\n1 1 2 2\n3 3 4\n\n1 2\n2 1")
    assert "Board 2 can’t be played" in text_of(page)
    page.number_input[0].set_value(2).run()
    assert "Row 2" in page.error[0].value
    page = reloaded(page.number_input[0].set_value(3).run(), "solve")
    assert "**board 3 of your rows**" in text_of(page)
    assert "No order of moves" in text_of(page)


@pytest.mark.parametrize("data", [b"PK\x03\x04" + bytes(40), b"1 1 2 2\n3 3 4"])
def test_a_file_that_cant_be_read_loses_nothing(data):
    page = press(typed("1 2 2 1\n\n3 3"), "Another board")
    upload(page, "levels", data)
    assert page.error
    assert cells(press(page, "Back to the board before")).tolist() == [[1, 2, 2, 1]]
    assert cells(page.number_input[0].set_value(2).run()).tolist() == [[3, 3]]


def test_going_back_from_a_file_with_an_open_question_keeps_the_file_before():
    page = press(typed("1 -1 1\n2 -1 2", typed("1 1\n\n2 2")), "Another board")
    press(page, "Back to the board before")
    assert cells(page.number_input[0].set_value(2).run()).tolist() == [[2, 2]]


def test_a_link_opens_its_board_and_the_studio_gets_it_in_one_click():
    board, rules = Board([[1, -1, 1]]), Rules(shift="inward")
    page = run_page("solve", board=write_code(board, rules))
    assert "board" not in page.query_params
    draft = state_of(passed_on(page, "Edit in the studio", "studio"), "studio").level.draft
    assert (draft.board, draft.rules) == (board, rules)


def test_version_1_of_what_the_browser_stores_opens():
    stored = json.loads(Path(__file__).with_name("stored_version_1.json").read_bytes())
    page = run_page("solve", stored={"browser": stored})
    assert (cells(page).tolist(), solving_of(page).rules) == ([[1, 2, 1, 2]], Rules(False, "left"))
    assert "**board 2 of two.txt**" in text_of(page)
    assert cells(page.number_input[0].set_value(1).run()).tolist() == [[1, 1, 2, 2]]
