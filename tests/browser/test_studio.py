"""The studio in a browser: the editor's pointer, touch and keys, and a campaign's table."""

import json
import re

from playwright.sync_api import expect

from benchmarks.driver import serve, wait_until_idle
from engine.lianliankan import Board, read_boards
from engine.lianliankan.formats.records import write_code
from tests.browser.steps import dismiss, download

KNOT = Board([[1, 2, 0, 0, 0, 0], [2, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]])


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def middle(page, cell):
    box = page.locator(".ground rect").nth(cell).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*middle(page, end))
    page.mouse.up()


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for phase, cells in ("Start", [start]), ("Move", [start]), ("Move", [end]), ("End", []):
        points = [dict(zip("xy", middle(page, cell), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})


def pack_of(page):
    wait_until_idle(page)
    press(page, "Save the pack")
    levels = json.loads(downloaded(page, "Pack as JSON"))["levels"]
    dismiss(page)
    return levels


def downloaded(page, name):
    wait_until_idle(page)
    return download(page, page.get_by_role("button", name=name).first).path().read_text()


def open_plan(server, page, plan="size,seed\n4x6,1\n4x6,2\n4x6,3"):
    page.goto(f"{server.url}/solve")
    page.locator("textarea").fill(plan)
    press(page, "Solve these rows")
    press(page, "Open as a campaign")
    expect(page.get_by_text("3 levels, each with its solution")).to_be_visible()


def test_edits_by_pointer_touch_and_keys_last_through_a_reload(server, page):
    page.goto(f"{server.url}/studio?board={write_code(KNOT)}")
    expect(page.get_by_text("No order of moves")).to_be_visible()
    page.get_by_text("Edit", exact=True).click()
    expect(page.locator(".frame[data-tool] .tile.stuck")).to_have_count(4)
    wait_until_idle(page)
    swipe(page, 0, 1)
    expect(page.get_by_text("can be cleared in 2 moves")).to_be_visible()
    press(page, "Stone")
    drag(page, 12, 17)  # in one jump, which must skip no cell
    press(page, "Kind")
    page.locator(".palette button").last.click()
    page.touchscreen.tap(*middle(page, 3))
    expect(page.locator(".board .tile.odd")).to_have_count(1)
    page.get_by_role("application").focus()
    for key in "ArrowRight", "Space", "ArrowDown", "3", "Space", "Control+z":
        page.keyboard.press(key)
    page.reload()
    expect(page.get_by_text("can be cleared in 3 moves")).to_be_visible()
    expected = Board([[2, 1, 0, 3, 3, 0], [2, 1, 0, 0, 0, 0], [-1] * 6])
    assert read_boards(downloaded(page, "Save"))[0].board == expected
    page.keyboard.press("Control+y")
    expect(page.locator(".board .stone")).to_have_count(7)
    wait_until_idle(page)
    press(page, "Share")
    link = page.locator("code").inner_text()
    assert link.startswith(f"{server.url}/studio?board=2.")


def test_a_cell_of_the_plan_changes_its_level_and_the_pack(server, page):
    page.set_viewport_size({"width": 1280, "height": 1500})
    open_plan(server, page)
    wait_until_idle(page)
    page.get_by_role("radio", name="Level 3").click()
    before = pack_of(page)
    page.get_by_test_id("data-grid-canvas").click(position={"x": 150, "y": 88}, force=True)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("6x6")
    page.keyboard.press("Enter")
    expect(page.get_by_text("6×6, 36 tiles")).to_be_visible()
    after = pack_of(page)
    assert (after[0], len(after[1]["board"]), after[2]) == (before[0], 6, before[2])
    press(page, "Play these levels")
    expect(page.locator(".board .tile")).to_have_count(24)


def test_a_campaign_that_is_stopped_offers_no_earlier_pack_and_can_be_undone(server, page):
    open_plan(server, page)
    before = pack_of(page)
    press(page, "New plan")
    page.get_by_label("Levels", exact=True).and_(page.locator("input")).fill("300")
    press(page, "Propose and deal")
    expect(page.get_by_text("Dealing the levels")).to_be_visible()
    expect(page.get_by_role("button", name="Save the pack")).to_have_count(0)
    press(page, "Stop")
    wait_until_idle(page)
    expect(page.get_by_text("Dealing the levels")).to_be_hidden()
    expect(page.get_by_text("3 levels, each")).to_have_count(0)
    press(page, "Undo")
    assert pack_of(page) == before


def test_a_games_table_is_matched_checked_and_stored(page, server):
    table = b"rows,cols,kindCount\n4,4,4\n6,6,18\n"
    page.goto(f"{server.url}/studio?tab=game")
    wait_until_idle(page)
    upload = {"name": "game.csv", "mimeType": "text/csv", "buffer": table}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("combobox", name="kindCount").click()
    page.get_by_role("option", name="Kinds of tile").click()
    answer = page.get_by_text("Level 2 deals an unwinnable board")
    expect(answer).to_be_visible()
    wait_until_idle(page)
    page.reload()
    expect(answer).to_be_visible()
    assert downloaded(page, "Figures as CSV").splitlines()[2].startswith("2,random,200,")


def test_a_faulty_level_says_why_under_the_pointer(server, page):
    open_plan(server, page, "size,seed\n4x6,1\n4x6,2\n4x6,1")
    pictures = page.locator(".st-key-studio_gallery img")
    expect(pictures.last).to_have_attribute("title", re.compile("the same board as level 1"))


def test_the_work_on_both_pages_lasts_through_a_restart_of_the_server(page):
    with serve() as first:
        page.goto(f"{first.url}/solve?board={write_code(KNOT)}")
        press(page, "Edit in the studio")
        expect(page.locator(".frame[data-tool] .tile.stuck")).to_have_count(4)
        wait_until_idle(page)
    expect(page.get_by_text("No connection")).to_be_visible()
    drag(page, 0, 1)
    with serve(port=first.port):
        expect(page.get_by_text("can be cleared in 2 moves")).to_be_visible()
        page.goto(f"{first.url}/solve")
        expect(page.get_by_text("No order of moves")).to_be_visible()
