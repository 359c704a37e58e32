import io

import pandas as pd
from playwright.sync_api import expect

from benchmarks.driver import serve, wait_until_idle

TILES = ".tile:not(.gone)"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_as_a_servers_first_request_the_solution_plays_to_the_empty_board(page):
    with serve() as server:
        page.goto(f"{server.url}/lianliankan")
        wait_until_idle(page)
        expect(page.get_by_role("link", name="Maze escape")).to_be_visible()
        expect(page.locator(TILES)).to_have_count(96)
        press(page, "Step")
        expect(page.locator(TILES)).to_have_count(94)
        page.get_by_role("slider", name="Moves played").fill("10")
        expect(page.locator(TILES)).to_have_count(76)

        press(page, "Play")
        press(page, "Pause")
        paused = page.locator(TILES).count()
        page.wait_for_timeout(900)
        assert page.locator(TILES).count() == paused < 76

        for speed in 1, 3, 10:
            press(page, f"Speed {speed}×")
        press(page, "Play")
        expect(page.get_by_text("Move 48 of 48 · cleared")).to_be_visible()
        expect(page.locator(TILES)).to_have_count(0)

        with page.expect_download() as download:
            page.get_by_role("button", name="Table as CSV").click()
        table = pd.read_csv(io.BytesIO(download.value.path().read_bytes()), index_col="method")
        assert table.boards.to_dict() == dict.fromkeys(table.index, 200)
        assert 170 < table.solvable["random"] < 200 == table.solvable["retry"]


def test_own_boards_show_links_outside_names_as_text_and_what_is_stuck(server, page):
    page.goto(f"{server.url}/lianliankan?size=4x6&sample=20")
    wait_until_idle(page)
    page.get_by_role("tab", name="Your own board").click()
    own = page.locator(".st-key-own")

    page.get_by_role("textbox").fill("<b> x y <b>\ny . . x\nz z . .\n")
    press(page, "Solve")
    expect(own.locator(".face text").first).to_have_text("<b>")

    page.get_by_role("textbox").fill("a b a b")
    press(page, "Solve")
    expect(own.locator(TILES)).to_have_count(4)
    board, link = (own.locator(name).bounding_box() for name in (".tile >> nth=0", ".link .core"))
    expect(own.locator(".link circle")).to_have_count(4)
    assert link["y"] < board["y"] or link["y"] + link["height"] > board["y"] + board["height"]

    page.get_by_role("textbox").fill("a b\nb a\nc c")
    press(page, "Solve")
    expect(own.locator(".stuck")).to_have_count(4)

    page.get_by_role("tab", name="Level packs").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Pack as CSV").click()
    page.get_by_role("tab", name="Your own board").click()
    expect(page.get_by_role("textbox")).to_have_value("a b\nb a\nc c")
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.get_by_text("Board, of 8")).to_be_visible()
    expect(own.locator(TILES)).to_have_count(24)
