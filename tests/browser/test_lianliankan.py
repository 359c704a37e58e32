import re

import pandas as pd
from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle
from engine.lianliankan import Rules
from tests.browser.steps import download
from tests.engine.lianliankan import plain

TILES = ".tile:not(.gone)"
PHONE = {"width": 390, "height": 844}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def show(page, view):
    page.get_by_test_id("stButtonGroup").get_by_text(view).click()


def saved_table(page):
    wait_until_idle(page)
    file = download(page, page.get_by_role("button", name="Table as CSV"))
    return pd.read_csv(file.path(), index_col="method")


def test_a_board_is_cleared_made_and_searched(server, page):
    page.goto(f"{server.url}/lianliankan?sample=20&stones=2")
    expect(page.locator(TILES)).to_have_count(94)
    expect(page.locator(".stone")).to_have_count(2)
    expect(page.get_by_text("every board from the other 4 methods")).to_be_in_viewport(ratio=1)
    press(page, "Step")
    expect(page.locator(TILES)).to_have_count(92)
    page.get_by_role("slider", name="Moves played").fill("40")
    expect(page.locator(TILES)).to_have_count(14)
    for speed in 1, 3, 10:
        press(page, f"Speed {speed}×")
    press(page, "Play")
    expect(page.get_by_text("The board is cleared.")).to_be_visible()
    expect(page.locator(TILES)).to_have_count(0)

    show(page, "Find a link")
    expect(page.locator(".wave")).to_have_count(3)
    page.get_by_role("slider", name="Moves played").fill("0")
    page.locator('.tile[data-tile="41"]').click()
    expect(page.locator(".wave circle")).to_have_count(0)  # it is shut in on all sides
    page.locator(".tile.stuck").first.click()
    expect(page.get_by_text("is blocked by")).to_be_visible()
    expect(page.locator(".blocker").first).to_be_visible()

    page.emulate_media(reduced_motion="no-preference")
    show(page, "How it was made")
    expect(page.get_by_role("slider", name="Steps played")).to_be_visible()
    for speed in 1, 3:
        press(page, f"Speed {speed}×")
    expect(page.get_by_text("The board is done.")).to_be_visible()  # it plays by itself
    press(page, "Show one with work to do")
    expect(page).to_have_url(re.compile(r"(?=.*seed=)(?=.*view=making)(?!.*stones)"))
    expect(page.locator(".stone")).to_have_count(0)
    page.get_by_role("slider", name="Steps played").fill("2")
    stuck = int(re.search(r"with (\d+) tiles", page.locator(".caption").inner_text())[1])
    expect(page.locator(TILES)).to_have_count(stuck)
    expect(page.locator(".tile.stuck")).to_have_count(stuck)


def test_a_download_is_of_the_settings_on_show_and_stop_leaves_nothing_busy(server, page):
    page.goto(f"{server.url}/lianliankan?size=4x6&sample=20")
    assert set(saved_table(page).boards) == {20, 200}
    page.get_by_role("combobox", name="Sample").click()
    page.get_by_role("option", name="From 100,000 boards").click()
    expect(page.get_by_text("Solving shuffles")).to_be_visible()
    expect(page.get_by_role("button", name="Table as CSV")).to_be_hidden()
    press(page, "Stop")
    wait_until_idle(page)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_role("button", name="Table as CSV")).to_be_hidden()
    page.get_by_role("combobox", name="Sample").click()
    page.get_by_role("option", name="From 200 boards").click()
    on_show = page.get_by_text("of plain shuffles can be cleared").last
    saved = saved_table(page)
    assert set(saved.boards) == {200, 2000}
    expect(on_show).to_contain_text(f"({saved.solvable_share_low['random']:.1%} to")


def test_on_a_phone_the_board_comes_first_and_a_zoomed_one_follows_its_links(server, page):
    page.set_viewport_size(PHONE)
    page.goto(f"{server.url}/lianliankan?sample=20&size=8x18&kinds=18")
    wait_until_idle(page)
    frame = page.locator(".frame")
    assert frame.bounding_box()["y"] < PHONE["height"] / 2
    bar = page.locator(".barlayer .trace").first
    assert bar.bounding_box()["width"] > PHONE["width"] / 2
    assert page.get_by_test_id("stTable").evaluate("(table) => table.scrollWidth") < PHONE["width"]
    press(page, "Zoom")
    for move in range(0, 72, 9):
        page.get_by_role("slider", name="Moves played").fill(str(move))
        link, window = page.locator(".link .core").bounding_box(), frame.bounding_box()
        assert window["x"] <= link["x"] <= window["x"] + window["width"] - link["width"]


def test_the_browsers_link_search_agrees_with_the_rules(server, page):
    page.goto(f"{server.url}/modules/shared/board/links.js")
    cases, expected = [], []
    for number, grid in enumerate(plain.small_grids(60, 1, most_cells=36, stones=3)):
        rules = Rules(outside=number % 2 == 0)
        grid = [[kind * (kind % 3 > 0) for kind in row] for row in grid]
        start, *others = plain.cells_of(grid)
        cases.append({"grid": grid, "outside": rules.outside, "start": start, "others": others})
        expected.append(
            [[plain.segments_needed(grid, start, end, rules.outside)] * 2 for end in others]
        )
    found = page.evaluate(
        """async (cases) => {
          const { nearestPath, reach } = await import(location.href);
          return cases.map(({ grid, outside, start, others }) => {
            const kindAt = ([row, col]) => grid[row]?.[col] ?? 0;
            const board = { rows: grid.length, cols: grid[0].length, outside, kindAt };
            const waves = reach(board, start).map((wave) => wave.map(({ point }) => `${point}`));
            return others.map((end) => {
              const { path, blockers } = nearestPath(board, start, end);
              const wave = waves.findIndex((points) => points.includes(`${end}`));
              return [wave + 1 || null, blockers.length ? null : path.length - 1];
            });
          });
        }""",
        cases,
    )
    assert found == expected
