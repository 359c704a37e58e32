import json

import pytest

from engine.lianliankan.board import Board, Rules
from engine.lianliankan.formats import write_code, write_game
from engine.lianliankan.game.game import new_game
from pages.views.play.table import Table, answer
from tests.pages.headless import run_page

ROW = Board([[1, 1, 2, 2, 3, 3]])


def sent(table, *tiles, sender=1):
    actions = [
        {"type": "pick", "tile": tile, "number": number, "table": table.id}
        for number, tile in enumerate(tiles, 1)
    ]
    return {"sender": sender, "actions": actions, "light": False, "seconds": 3}


def half_played():
    table = Table(new_game(ROW))
    return {"saved": write_game(answer(table, sent(table, 0, 1)).saved), "seconds": 9}


def visit(kept=None, linked=False, **query):
    """The page, once a browser has told it which game it kept."""
    page = run_page("play", **query)
    page.session_state["browser"] = {"greeting": {"kept": kept, "linked": linked}}
    assert not page.run().exception
    return page


def game_on(page):
    return page.session_state["table"].game


def test_an_action_that_is_sent_again_counts_once():
    table = Table(new_game(ROW))
    for tiles in (0,), (0, 1), (0, 1), (0, 1, 2):
        table = answer(table, sent(table, *tiles))
    assert (table.game.played, table.selected, table.answered) == (1, 2, 3)
    assert answer(table, sent(table, 3, sender=2)).game.played == 2


def test_a_fast_third_click_removes_no_third_tile():
    table = Table(new_game(Board([[1, 1, 1, 1]])))
    table = answer(table, sent(table, 0, 1, 1, 2, 2))
    assert (table.game.board.tile_count, table.selected) == (2, None)


def test_clicks_meant_for_an_earlier_board_are_ignored():
    table = Table(new_game(ROW))
    assert answer(table, sent(Table(new_game(ROW)), 0, 1)) == table


def test_a_game_that_was_set_aside_survives_a_reload():
    page = visit(half_played())
    next(button for button in page.button if button.label == "New game").click().run()
    kept = json.loads(page.get("bidi_component")[-1].proto.json)
    page = visit({key: kept[key] for key in ("saved", "seconds", "aside")})
    assert game_on(page).dealt != ROW
    next(button for button in page.button if "unfinished" in button.label).click().run()
    assert (game_on(page).dealt, game_on(page).played) == (ROW, 1)


def test_the_url_chooses_the_game():
    game = game_on(visit(size="6x8", difficulty="medium", shift="left", outside="false"))
    assert (game.board.rows, game.board.cols, game.rules) == (6, 8, Rules(False, "left"))
    assert game.solution


def test_a_kept_game_goes_on():
    for query in {}, {"board": write_code(ROW)}:
        table = visit(half_played(), **query).session_state["table"]
        assert (table.game.dealt, table.game.played, table.seconds) == (ROW, 1, 9)


def test_a_kept_game_makes_room_for_a_link_and_comes_back():
    page = visit(half_played(), linked=True, size="4x6")
    assert game_on(page).board.tile_count == 24
    next(button for button in page.button if "unfinished" in button.label).click().run()
    assert (game_on(page).dealt, game_on(page).played) == (ROW, 1)


@pytest.mark.parametrize("kept", [7, {}, {"saved": "{", "seconds": 1}, {"saved": None}], ids=repr)
def test_damaged_storage_gives_a_new_game(kept):
    assert game_on(visit(kept, size="4x6")).board.tile_count == 24


def test_junk_in_the_url_gives_a_message_and_a_game():
    page = visit(**dict.fromkeys(["board", "size", "difficulty", "shift", "outside"], "<b>" * 9))
    assert "damaged" in page.error[0].value
    assert game_on(page).board.tile_count == 96


def test_a_size_that_cannot_be_dealt_leaves_the_game_alone():
    page = visit(half_played(), size="3x3")
    page.button[0].click().run()
    assert "odd number of cells" in page.error[0].value
    assert game_on(page).dealt == ROW


def test_a_board_with_no_tiles_is_refused():
    page = visit(linked=True, board=write_code(Board([[0, 0]]), Rules()))
    assert "no tiles" in page.error[0].value
