"""The game in a browser. Cells and tiles are counted row by row from 0."""

import json
import os
import re
import signal
from datetime import date
from pathlib import Path

from playwright.sync_api import expect

from benchmarks import driver
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.formats.records import write_code
from engine.lianliankan.formats.saves import read_game
from engine.lianliankan.game.levels import daily_level
from tests.browser.steps import dismiss, download

SIDE_BY_SIDE = Board([[1 + cell // 2 for cell in range(row, row + 12)] for row in (0, 12)])
ROW = Board([[1, 1, 2, 2, 3, 3]])
# Without outside links, taking tiles 0 and 1 first leaves the other two 1s crossed with the 2s.
TRAP = Board([[1, 1], [1, 2], [2, 1], [3, 3]])
FIRST_RELEASE = Path(__file__).parents[1] / "pages/views/play/stored_by_first_release.json"


def open_board(page, server, board, rules=STANDARD_RULES):
    page.goto(f"{server.url}/play?board={write_code(board, rules)}")
    expect_left(page, board.tile_count)


def tile(page, number):
    return page.locator(f'.tile[data-tile="{number}"]')


def pick(page, *numbers):
    for number in numbers:
        tile(page, number).click()


def pick_at_once(page, numbers):
    """With no wait for each tile to be at rest."""
    page.evaluate(
        """([board, numbers]) => numbers
          .map((number) => board.querySelector(`[data-tile="${number}"]`))
          .forEach((tile) => tile.dispatchEvent(new Event("click", { bubbles: true })))""",
        [page.locator(".board").element_handle(), numbers],
    )


def tiles_of(moves, board):
    return [row * board.cols + col for move in moves for row, col in (move[:2], move[2:])]


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def close(page):
    dismiss(page)
    expect(page.locator(".cover.dialog")).to_have_count(0)


def tick(page, label):
    page.get_by_text(label).click()
    driver.wait_until_idle(page)


def start_new_game(page):
    press(page, "New game", re.compile("^Start"))
    expect(page.get_by_role("dialog")).to_have_count(0)


def expect_left(page, count):
    """Once the server has answered, so it is no mere guess of the browser's."""
    expect(page.locator(".left")).to_have_text(f"{count} tiles left", timeout=driver.PATIENCE_MS)
    expect(page.locator("body")).to_have_attribute("data-unanswered", "0")
    expect(page.locator(".felt .tile:not(.gone)")).to_have_count(count)


def play_hints(page, count):
    for _ in range(count):
        left = page.locator(".tile:not(.gone)").count()
        page.keyboard.press("h")
        expect(page.locator(".hinted")).to_have_count(2)
        page.locator(".hinted").evaluate_all(
            "tiles => tiles.forEach(tile => tile.dispatchEvent(new Event('click', {bubbles: 1})))"
        )
        expect_left(page, left - 2)


def clock(page):
    return page.get_by_role("timer")


def hurry(page):
    """Make the game's clock run twenty times as fast."""
    page.evaluate(
        "{ const now = performance.now.bind(performance); performance.now = () => 20 * now() }; 0"
    )


def open_file(page, content):
    press(page, "More", "Open a file")
    file = {"name": "file.txt", "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("input[type=file]").set_input_files(file)


def downloaded(page, *names):
    press(page, *names[:-1])
    return download(page, page.get_by_role("button", name=names[-1])).path().read_text("utf-8")


def test_fast_clicks_count_and_a_win_outlasts_a_reload_and_a_restart(server, page):
    open_board(page, server, SIDE_BY_SIDE)
    for box in [tile(page, number).bounding_box() for number in range(20)]:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(60)
    expect_left(page, 4)
    expect(clock(page)).not_to_have_text("0:00")
    pick(page, 20, 21, 22, 23)
    win = page.locator(".win")
    expect(win).to_contain_text(re.compile(r"12 pairs in \d+ s, with no help.*par.*record"))
    result = win.text_content()

    page.reload()
    expect(win).to_have_text(result)

    for take_back in "Redo", "Undo":
        press(page, "Restart")
        expect_left(page, 24)
        expect(clock(page)).to_have_text("0:00")
        press(page, take_back)
        expect(win).to_have_text(result)


def test_a_new_game_takes_the_shared_boards_settings_and_loses_no_game(server, page):
    open_board(page, server, SIDE_BY_SIDE, Rules(outside=False, shift="left"))
    pick(page, 0, 1, 2, 3)
    press(page, "New game")
    page.get_by_role("radio", name="Medium").click()
    expect(page.get_by_role("radio", name="Left", exact=True)).to_be_checked()
    close(page)
    expect_left(page, 20)  # the settings of the next game leave this one alone

    start_new_game(page)
    expect(page).to_have_url(f"{server.url}/play?size=2x12&shift=left&outside=false")
    expect_left(page, 24)
    play_hints(page, 1)
    start_new_game(page)
    expect_left(page, 24)
    expect(page.locator(".message")).to_contain_text("Your unfinished game is kept")

    press(page, "More", "My games (2)")
    page.locator("[class*=st-key-game_]", has_text="20 tiles left").get_by_text("Resume").click()
    expect_left(page, 20)

    start_new_game(page)
    expect_left(page, 24)
    press(page, "More", "My games (2)")
    press(page, "Discard all", "Yes, discard")
    expect(page.locator(".message")).not_to_contain_text("unfinished")
    expect(page.get_by_text("No other game is unfinished")).to_be_visible()


def test_an_address_goes_on_with_its_game_and_a_bad_one_leaves_it_alone(server, page):
    address = f"{server.url}/play?difficulty=expert&size=6x8"
    page.goto(address)
    expect_left(page, 48)
    play_hints(page, 1)
    page.evaluate("sessionStorage.clear()")  # as in a new tab
    page.goto(address)
    expect_left(page, 46)

    page.goto(f"{server.url}/play?size=61x5")
    expect(page.get_by_role("alert")).to_contain_text("60")
    expect_left(page, 46)


def test_the_time_before_the_first_move_counts_when_a_level_is_opened_again(server, page):
    open_board(page, server, ROW)
    press(page, "Levels", "Play level 1")
    expect(page.locator(".title")).to_have_text("Level 1 of 40")
    pick(page, 0)
    hurry(page)
    expect(clock(page)).not_to_have_text(re.compile("^0:[01]"))
    for reopen in lambda: press(page, "Levels", "Play level 1"), page.reload:
        reopen()
        driver.wait_until_idle(page)
        assert not re.match("0:[01]", clock(page).text_content())


def test_share_gives_the_boards_link_and_a_dialog_opens_again_at_once(server, page):
    open_board(page, server, ROW)
    press(page, "More")
    dismiss(page)
    press(page, "More", "Share")
    expect(page.get_by_role("dialog").locator("code")).to_have_text(page.url)
    close(page)
    pick(page, 0, 1)
    expect_left(page, 4)


def test_an_idle_tab_overwrites_nothing(server, page):
    open_board(page, server, ROW)
    pick(page, 0, 1)
    expect_left(page, 4)
    with page.context.new_page() as second:
        second.goto(f"{server.url}/play")
        pick(second, 2, 3)
        expect_left(second, 2)
    expect(page.locator(".cover")).to_contain_text("another tab")
    page.reload()
    expect_left(page, 2)


def test_keys_work_wherever_the_focus_is(server, page):
    open_board(page, server, ROW)
    for key in "Enter", "ArrowRight", "Space", "z", "y", "z", "y":
        page.keyboard.press(key)
    expect_left(page, 4)
    press(page, "Hint")
    page.keyboard.press("z")
    expect_left(page, 6)
    pick(page, *range(6))
    press(page, "Next board")
    expect_left(page, 6)
    page.locator("h1").click()
    play_hints(page, 1)


def test_the_result_of_the_daily_board_is_copied_with_its_link(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    level = daily_level(date(2026, 1, 5)).level
    page.goto(f"{server.url}/play?daily=2026-01-05")
    expect_left(page, level.board.tile_count)
    pick_at_once(page, tiles_of(level.solution, level.board))
    press(page, "Copy result", "Copied")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[::2] == ["Dead Ends daily board, 2026-01-05", page.url]


def test_a_pause_hides_the_board_and_files_hold_the_clock_and_the_records(server, page):
    open_board(page, server, ROW)
    pick(page, 0, 1)
    expect_left(page, 4)
    hurry(page)
    expect(clock(page)).not_to_have_text(re.compile("^0:[01]"))
    press(page, "Pause")
    expect(page.locator(".board")).to_have_css("opacity", "0")
    minutes, seconds = map(int, clock(page).text_content().split(":"))
    saved = downloaded(page, "More", "Save game")
    assert (read_game(saved).seconds, read_game(saved).game.played) == (60 * minutes + seconds, 1)

    close(page)
    press(page, "Resume")
    pick(page, 2, 3, 4, 5)
    expect(page.locator(".win")).to_be_visible()
    progress = downloaded(page, "More", "Records", "Save progress")
    close(page)
    open_file(page, f"```json\n{saved}```\n")
    expect_left(page, 4)
    open_file(page, re.sub(r"board/\w+", "8x12/hard", progress))
    expect(page.locator(".message")).to_contain_text("1 record")
    press(page, "More", "Records")
    expect(page.get_by_role("row", name="Hard 8×12")).to_be_visible()


def test_a_pack_is_played_in_order_and_a_countdown_can_be_lost(server, page):
    open_board(page, server, ROW)
    open_file(page, "a a\n\nb b\nc c\n")
    expect(page.locator(".title")).to_have_text("Pack level 1 of 2")
    pick(page, 0, 1)
    press(page, "Next level")
    expect_left(page, 4)
    pick(page, *range(4))
    expect(page.locator(".win")).to_contain_text("You finished the pack")

    press(page, "See the levels")
    tick(page, "Against the clock")
    page.get_by_role("button", name=re.compile(r"^Level 1, \d star")).click()
    expect_left(page, 2)
    hurry(page)
    expect(page.locator(".cover")).to_contain_text("Time’s up")
    press(page, "Finish without the clock")
    pick(page, 0, 1)
    expect(page.locator(".win")).to_contain_text("over par")


def test_refusals_the_light_sounds_and_a_rearrangement(server, page):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => notes++")
    open_board(page, server, TRAP, Rules(outside=False))
    message, lamp = page.locator(".message"), page.locator(".lamp")
    pick(page, 2, 3)
    expect(message).to_contain_text("different kinds")
    pick(page, 3, 4)
    expect(message).to_contain_text("blocked by 1 tile")
    expect(page.locator(".blocker")).to_have_count(1)
    assert page.evaluate("notes") == 0

    press(page, "More")
    tick(page, "Sound")
    tick(page, "Can I still win?")
    press(page, "How to play")
    expect(page.get_by_role("dialog").locator(".link")).to_have_count(3)
    close(page)
    expect(lamp).to_have_text("Can be won")
    pick(page, 0, 1)
    expect(lamp).to_contain_text("Can’t be won")
    assert page.evaluate("notes") > 0
    press(page, "Back to the last winnable position")
    expect_left(page, 8)
    pick(page, 0, 1, 6, 7)
    expect(message).to_contain_text("rearranged")
    play_hints(page, 2)
    expect(page.locator(".win")).to_contain_text("1 rearrangement")


def test_a_phone_gets_upright_boards_with_large_tiles(server, page):
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto(f"{server.url}/play?size=8x18")
    expect_left(page, 144)
    expect(page.locator(".title")).to_have_text("Easy 18×8")
    assert tile(page, 0).bounding_box()["width"] >= 40

    open_file(page, json.dumps([[2, 2] + [0] * 10, [0] * 10 + [1, 1]]))
    expect_left(page, 4)
    assert tile(page, 0).bounding_box()["width"] >= 40
    tile(page, 0).tap()
    tile(page, 1).tap()
    expect(tile(page, 23)).not_to_be_in_viewport()
    press(page, "Hint")
    expect(tile(page, 23)).to_be_in_viewport()


def test_play_this_board_goes_on_and_back_leaves_the_page(server, page):
    page.goto(f"{server.url}/lianliankan?size=4x6&sample=20")
    driver.wait_until_idle(page)
    press(page, "Play this board")
    expect_left(page, 24)
    play_hints(page, 1)
    page.go_back()
    press(page, "Play this board")
    expect_left(page, 22)


def test_what_the_first_release_stored_is_taken_over(server, page):
    page.goto(f"{server.url}/_stcore/health")
    for storage, kept in json.loads(FIRST_RELEASE.read_text("utf-8")).items():
        page.evaluate(f"kept => {storage}['deadends-game'] = kept", json.dumps(kept))
    page.goto(f"{server.url}/play")
    expect_left(page, 20)
    page.wait_for_function("!localStorage['deadends-game']")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    press(page, "More")
    expect(page.get_by_role("button", name="My games (2)")).to_be_visible()


def test_the_clock_waits_for_a_new_server_and_the_board_is_alive_after_it(page):
    with driver.serve() as first:
        open_board(page, first, ROW)
        pick(page, 0, 1)
        expect_left(page, 4)
        page.reload()
        expect_left(page, 4)
    expect(page.locator(".cover")).to_contain_text("connection to the server is lost")
    stopped = clock(page).text_content()
    page.wait_for_timeout(1300)
    assert clock(page).text_content() == stopped
    assert read_game(downloaded(page, "Save game")).game.played == 1
    with driver.serve(port=first.port) as second:
        expect(page.locator(".cover")).to_be_hidden(timeout=driver.PATIENCE_MS)
        pick(page, 2, 3)
        expect_left(page, 2)

        os.kill(second.pid, signal.SIGSTOP)  # like a network that fails with no sign
        hurry(page)
        press(page, "Undo")
        expect(page.locator(".cover")).to_contain_text("has not answered")
        os.kill(second.pid, signal.SIGCONT)
        expect_left(page, 4)
        expect(page.locator(".cover")).to_be_hidden()
