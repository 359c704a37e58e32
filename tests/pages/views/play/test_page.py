"""The Play page without a browser. Tiles are counted row by row from 0."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.lianliankan.board import Board, Rules
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.records import write_code
from engine.lianliankan.formats.saves import read_game
from pages.shared.handover import Handover
from pages.views.play import storage
from pages.views.play.starting import arrive
from tests.engine.lianliankan.game.test_game import WALLED_IN
from tests.pages.headless import act, entries_of, press, run_page, state_of, text_of
from tests.pages.views.play.steps import ROW, entries, half_played

FIRST_RELEASE = json.loads(Path(__file__).with_name("stored_by_first_release.json").read_bytes())


def visit(player=None, **query):
    """The page in a new tab of a browser that has stored this player."""
    return run_page("play", stored={"browser": entries(player) if player else {}}, **query)


def player_on(page):
    return state_of(page, "play")


def shown(page):
    return json.loads(page.get("bidi_component")[1].proto.json)


def with_dialog(page, title, **clocks):
    act(page, "play", {"type": "open", "dialog": title, "clocks": clocks})
    return page


def test_my_games_shows_the_time_on_the_browsers_clock_and_resumes_a_game():
    left = half_played()
    page = with_dialog(visit(left, size="6x1"), "My games", **{left.in_play: 75})
    assert "4 tiles left, 1 min 15 s played" in text_of(page)
    player = player_on(press(page, "Resume"))
    assert (player.attempt, player.dialog) == (left.attempt, "")


def test_the_address_chooses_the_game_and_goes_on_naming_it():
    query = {"size": "6x8", "difficulty": "medium", "shift": "left", "outside": "false"}
    page = visit(**query)
    game = player_on(page).attempt.game
    assert (game.board.rows, game.board.cols, game.rules) == (6, 8, Rules(False, "left"))
    assert game.solution
    assert dict(page.query_params) == query


@pytest.mark.parametrize("query", [{}, {"utm_source": "a friend"}, {"board": write_code(ROW)}])
def test_a_kept_game_goes_on(query):
    player = half_played()
    assert player_on(visit(player, **query)).attempt == player.attempt


def test_a_game_with_other_settings_is_kept_and_the_page_says_so():
    player = half_played()
    page = visit(player, size="6x1")
    assert player_on(page).attempt.game.dealt.tiles.shape == (6, 1)
    assert shown(page)["remarks"]["set_aside"] == player.in_play
    assert act(page, "play", {"type": "resume", "id": player.in_play}).attempt == player.attempt


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"board": write_code(Board([[1, 2, 3, 1, 2, 3]] * 2))[:-3]}, "damaged"),
        ({"board": write_code(Board([[0, 0]]))}, "no tiles"),
        ({"size": "61x2"}, "60"),
        ({"size": "1x1"}, "tiles"),
        ({"size": "<b>"}, "8x12"),
        ({"difficulty": "mild"}, "mild"),
        ({"daily": "today"}, "today"),
    ],
)
def test_a_bad_link_gives_a_message_and_the_game(query, cause):
    player = half_played()
    arrived = arrive(player, query, None)
    assert cause in arrived.notice
    assert arrived.attempt == player.attempt


def test_a_links_own_text_is_shown_as_text():
    assert r"\*\*mild" in visit(half_played(), difficulty="**mild**").warning[0].value


def test_all_that_the_first_release_stored_opens_whole():
    """The sample is what the two storages held after three games in two tabs of that release."""
    tab, browser = FIRST_RELEASE["sessionStorage"], FIRST_RELEASE["localStorage"]
    key = storage.FIRST_RELEASE.name
    player = player_on(run_page("play", stored={"tab": {key: tab}, "browser": {key: browser}}))
    kept = [replace(game.attempt, limits=None) for game in player.games]
    stored = [tab, tab["aside"], browser]
    games = [replace(read_game(one["saved"]), seconds=one["seconds"]) for one in stored]
    assert [(one.game.played, one.game.undone) for one in games] == [(2, 0), (3, 1), (1, 0)]
    assert (len(kept), set(kept)) == (3, set(games))
    assert player.attempt.game == games[0].game
    assert player.options.light


def test_version_1_of_the_browsers_entries_opens():
    entries = json.loads(Path(__file__).with_name("stored_version_1.json").read_bytes())
    page = run_page("play", stored={"browser": entries})
    data = shown(page)
    assert (data["game"]["title"], data["options"]["sound"]) == ("Pack level 2 of 2", True)
    assert "4 tiles left, 9 s played" in text_of(with_dialog(page, "My games"))
    assert "★ 3 of 6" in text_of(with_dialog(page, "Levels"))
    first = {"type": "level", "level": 1, "pack": data["game"]["pack"]}
    assert act(page, "play", first).attempt.game.board == Board([[1, 1]])


@pytest.mark.parametrize("junk", [7, {}, {"saved": "{", "seconds": 1}, "["], ids=repr)
def test_a_damaged_entry_spoils_no_other(junk):
    player = half_played()
    names = (
        storage.FIRST_RELEASE.name,
        storage.PROGRESS.name,
        "game/1",
        "pack/1",
        "options",
        "in-play",
    )
    damaged = {**entries(player), **dict.fromkeys(names, junk)}
    page = run_page("play", stored={"tab": damaged, "browser": damaged})
    assert player_on(page).attempt == player.attempt
    assert any("your stars and records is damaged" in toast.value for toast in page.toast)
    assert all(entries_of(page, "play")[name] == junk for name in names[1:4])


def test_stones_that_wall_tiles_in_crumble_and_the_page_says_so():
    page = visit(board=write_code(WALLED_IN))
    assert shown(page)["game"]["hasStones"]
    act(
        page,
        "play",
        {"type": "pair", "tiles": [0, 2], "game": shown(page)["game"]["id"], "seconds": 1},
    )
    assert "crumbled" in shown(page)["game"]["message"]
    assert not shown(page)["game"]["hasStones"]


def test_a_board_that_is_handed_over_goes_on_with_its_own_pictures():
    faces = {1: "data:image/png;base64,AAAA"}
    player = arrive(half_played(), {}, Handover([Puzzle(ROW)], faces))
    game = shown(visit(player, board=write_code(ROW)))["game"]
    assert (game["played"], game["board"]["faces"]) == (1, {"1": faces[1]})
