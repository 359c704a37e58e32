import re

from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.formats import write_code

# Cells and tiles are counted row by row from 0.
SIDE_BY_SIDE = Board([[1 + cell // 2 for cell in range(row, row + 12)] for row in (0, 12)])
# Without outside links, taking tiles 0 and 1 first leaves the other two 1s crossed with the 2s.
TRAP = Board([[1, 1], [1, 2], [2, 1], [3, 3]])


def open_board(page, server, board, rules=STANDARD_RULES):
    page.goto(f"{server.url}/play?board={write_code(board, rules)}")
    wait_until_idle(page)
    expect_left(page, board.tile_count)


def tile(page, number):
    return page.locator(f'.tile[data-tile="{number}"]')


def pick(page, *numbers):
    for number in numbers:
        tile(page, number).click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def expect_left(page, count):
    expect(page.locator(".left")).to_have_text(f"{count} tiles left")
    expect(page.locator(".tile:not(.gone)")).to_have_count(count)


def kinds(page):
    return page.locator(".tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.kind)")


def test_twenty_clicks_80_ms_apart_all_count(server, page):
    open_board(page, server, SIDE_BY_SIDE)
    page.locator(".links").evaluate(
        """links => {
          window.drawn = 0;
          const count = changes => changes.forEach(change => drawn += change.addedNodes.length);
          new MutationObserver(count).observe(links, { childList: true });
        }"""
    )
    boxes = [tile(page, number).bounding_box() for number in range(20)]
    for box in boxes:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(80)
    expect_left(page, 4)
    assert page.evaluate("drawn") == 10
    expect(page.get_by_role("timer")).not_to_have_text("0:00")

    # The class is there before the click's handler returns, so it hasn't waited for the server.
    assert tile(page, 20).evaluate(
        """tile => {
          tile.dispatchEvent(new MouseEvent("click", { bubbles: true }));
          return tile.classList.contains("chosen");
        }"""
    )
    pick(page, 21, 22, 23)
    expect(page.locator(".win")).to_contain_text(re.compile(r"12 pairs in 0:\d\d, with no rearr"))
    press(page, "Next board")
    expect_left(page, 96)
    assert "board=" not in page.url


def test_refusals_the_light_and_a_rearrangement(server, page):
    open_board(page, server, TRAP, Rules(outside=False))
    message, lamp = page.locator(".message"), page.locator(".lamp")
    pick(page, 2, 3)
    expect(message).to_contain_text("different kinds")
    pick(page, 3, 4)
    expect(message).to_contain_text("no path with at most two corners")

    press(page, "Can I still win?")
    expect(lamp).to_have_text("Can be won")
    pick(page, 0, 1)
    expect(lamp).to_contain_text("Can’t be won")
    press(page, "Back to the last winnable position")
    expect_left(page, 8)
    press(page, "Redo")
    expect_left(page, 6)
    pick(page, 6, 7)
    expect(message).to_contain_text("rearranged")
    for left in 2, 0:
        press(page, "Hint")
        expect(page.locator(".hinted")).to_have_count(2)
        for hinted in page.locator(".hinted").element_handles():
            hinted.click(force=True)
        expect_left(page, left)
    expect(page.locator(".win")).to_contain_text("1 rearrangement")


def test_touch_and_keyboard_on_a_phone_with_falling_tiles(server, page):
    page.set_viewport_size({"width": 390, "height": 800})
    open_board(page, server, SIDE_BY_SIDE, Rules(shift="down"))
    assert page.locator(".board").bounding_box()["width"] <= 390
    tile(page, 12).tap()
    tile(page, 13).tap()
    expect(tile(page, 0)).to_have_attribute("data-cell", "12")
    for key in "Enter", "ArrowLeft", "Space":
        page.locator(".board").press(key)
    expect_left(page, 20)
    page.keyboard.press("z")
    expect_left(page, 22)
    press(page, "Restart")
    expect_left(page, 24)


def test_a_game_outlasts_reloads_pages_files_and_links(server, page, tmp_path):
    page.goto(f"{server.url}/lianliankan?size=4x6&sample=20")
    wait_until_idle(page)
    dealt = kinds(page)
    ends = page.locator(".chosen").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")
    press(page, "Play this board")
    expect_left(page, 24)
    pick(page, *ends)
    expect_left(page, 22)

    page.reload()
    expect_left(page, 22)
    page.get_by_role("link", name="Lianliankan boards").click()
    expect(page.get_by_role("button", name="Step")).to_be_visible()
    page.get_by_role("link", name="Play Lianliankan").click()
    expect_left(page, 22)

    with page.expect_download() as download:
        press(page, "Save game")
    download.value.save_as(tmp_path / "game.json")
    press(page, "Share")
    link = page.locator("code").inner_text()
    page.keyboard.press("Escape")
    page.get_by_text("Medium", exact=True).click()
    expect_left(page, 96)

    press(page, "Open a file")
    upload = page.locator("input[type=file]")
    upload.set_input_files({"name": "odd.txt", "mimeType": "text/plain", "buffer": b"a a\na b"})
    expect(page.get_by_role("alert")).to_contain_text("odd number")
    expect_left(page, 96)
    upload.set_input_files(tmp_path / "game.json")
    expect_left(page, 22)

    with page.context.browser.new_context() as elsewhere:
        friend = elsewhere.new_page()
        friend.goto(link)
        expect_left(friend, 24)
        assert kinds(friend) == dealt
