"""The Solve page in a browser, and screenshots of our own game."""

from base64 import b64encode

import numpy as np
from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle
from engine.lianliankan import Recipe, generate, read_screenshot
from engine.lianliankan.moves import replay
from engine.lianliankan.screenshot import CAVEAT
from tests.browser.test_play import expect_left, open_board, pick, pick_at_once, press, tiles_of
from tests.engine.lianliankan.screenshot.games import Style, draw, same_board, trimmed

PASTE = """(base64) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def cells(page, marked=""):
    return page.locator(f".cells button{marked}")


def test_our_own_game_is_read_half_played_with_a_tile_selected(server, page):
    level = generate(Recipe(8, 12), seed=1)
    board = level.board
    open_board(page, server, board)
    pick_at_once(page, tiles_of(level.solution[:24], board))
    expect_left(page, 48)
    board = replay(board, level.solution[:24])
    pick(page, np.flatnonzero(board.tiles)[20])
    expect(page.locator(".tile.chosen")).to_have_count(1)
    expect(page.locator(".felt .link")).to_have_count(0)
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
        reading = read_screenshot(page.screenshot(animations="disabled"))
        assert same_board(reading.cells, trimmed(board.tiles)), theme


def test_a_pasted_picture_is_corrected_solved_and_played_with_its_own_tiles(server, page):
    shot = draw(Style(5, 7, stones=3), 2)
    page.goto(f"{server.url}/solve")
    wait_until_idle(page)
    page.evaluate(PASTE, b64encode(shot.data).decode())
    expect(cells(page, ".odd")).to_have_count(3)
    cells(page, ".odd").first.click()
    press(page, "All 3 like it", "Stone")
    expect(page.get_by_role("button", name="Next")).to_be_visible()
    expect(cells(page, ".stone")).to_have_count(3)

    tile = cells(page).nth(np.flatnonzero(shot.cells > 0)[0])
    tile.tap()
    press(page, "Empty")
    expect(page.get_by_text("don’t pair up")).to_be_visible()
    tile.press("Enter")
    page.get_by_role("button", name="Kind 1", exact=True).click()
    expect(page.get_by_role("button", name="Next")).to_be_visible()

    expect(page.locator(".tile .picture")).to_have_count(32)
    press(page, "Play this board")
    expect(page.locator(".felt .tile .picture")).to_have_count(32)


def test_the_grid_follows_the_box(server, page):
    shot = draw(Style(4, 6), 1)
    page.goto(f"{server.url}/solve")
    file = {"name": "stuck.png", "mimeType": "image/png", "buffer": shot.data}
    page.locator("input[type=file]").set_input_files(file)
    expect(cells(page)).to_have_count(24)
    press(page, "Whole picture")
    handle = page.get_by_role("button", name="The box’s right")

    def by_pointer():
        width = cells(page).first.bounding_box()["width"]
        handle.drag_to(handle, target_position={"x": 12 + width, "y": 12}, force=True)

    def by_keys():
        handle.focus()
        for _ in range(round(48 / shot.image.width / 0.005)):  # a cell, in the key's steps
            page.keyboard.down("ArrowRight")
        page.keyboard.up("ArrowRight")

    for widen in by_pointer, by_keys:
        widen()
        expect(cells(page)).to_have_count(28)
        expect(page.get_by_text(CAVEAT)).to_be_visible()
        press(page, "Undo")
        expect(cells(page)).to_have_count(24)
        wait_until_idle(page)


def test_a_solution_is_followed_on_a_phone_and_its_place_lasts_through_a_reload(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/solve")
    press(page, "Try an example")
    following = page.get_by_role("button", name="Next")
    verdict = page.get_by_text("can be cleared in 32")
    for part in verdict, page.locator(".frame"), following, page.locator(".cells"):
        expect(part).to_be_in_viewport(ratio=1)
    assert following.bounding_box()["height"] >= 48
    following.tap()
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    page.reload()
    expect(page.get_by_text("Move 3 of 32")).to_be_visible()
    expect(page.locator(".tile:not(.gone) .picture")).to_have_count(58)

    press(page, "Edit in the studio")
    expect(page.locator(".frame[data-tool] .picture")).to_have_count(64)
    press(page, "Solve step by step")
    expect(page.get_by_text("Move 3 of 32")).to_be_visible()


def test_rows_that_are_pasted_anywhere_are_solved(server, page):
    page.goto(f"{server.url}/studio")
    press(page, "A file or picture")
    expect(page.get_by_text("Or type the rows")).to_be_visible()
    wait_until_idle(page)
    page.evaluate(
        """() => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "猫\\t狗\\n猫\\t狗");
          const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
          document.body.dispatchEvent(paste);
        }"""
    )
    expect(page.get_by_text("can be cleared in 2 moves")).to_be_visible()
