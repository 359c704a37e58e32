import pytest
from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle
from engine.maze import comb, editing, read_mazes, write_design
from engine.maze.editing import Side
from engine.maze.grid import STEP, Gate
from engine.maze.starters import example_maze
from tests.engine.maze.formats.builders import moved, pieces, rct2_park

EXAMPLE = example_maze()
SIDES = [Side(x, y, 1) for x in range(1, 6) for y in range(3, 7)]


@pytest.fixture
def workshop(server, page):
    page.goto(f"{server.url}/workshop")
    wait_until_idle(page)
    return page


def canvas(page):
    return page.get_by_role("img", name="The maze to edit")


def pixel(page, maze, x, y):
    """Where a point, in cells, is on the screen. The editor leaves one tile free all round."""
    box = canvas(page).bounding_box()
    (left, bottom), (right, top) = 2 * maze.tiles.min(axis=0) - 2, 2 * maze.tiles.max(axis=0) + 4
    across, down = (x - left) / (right - left), (top - y) / (top - bottom)
    return box["x"] + float(across) * box["width"], box["y"] + float(down) * box["height"]


def at_side(page, side):
    dx, dy = STEP[side.direction]
    return pixel(page, EXAMPLE, side.x + 0.5 + 0.45 * dx, side.y + 0.5 + 0.45 * dy)


def toggled(sides):
    maze = EXAMPLE
    for side in sides:
        maze = editing.toggle_hedge(maze, side)
    return maze


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def settle(page):
    expect(page.locator(".st-key-editor .frame")).to_have_attribute("aria-busy", "false")
    wait_until_idle(page)


def saved(page, button="Text drawing"):
    settle(page)
    page.get_by_role("button", name="Save").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    page.keyboard.press("Escape")
    return read_mazes(download.value.path().read_bytes())[0].maze


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def test_fast_clicks_all_count_and_undo_takes_them_back(workshop):
    page = workshop
    answer = page.get_by_text("In RCT2,").inner_text()
    for point in [at_side(page, side) for side in SIDES]:
        page.mouse.click(*point)
    assert saved(page, "Design for OpenRCT2") == toggled(SIDES)
    expect(page.get_by_text("In RCT2,")).not_to_have_text(answer)

    page.get_by_role("button", name="Undo").click(click_count=5)
    press(page, "Redo")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert saved(page) == toggled(SIDES[:-6])


def test_a_click_is_painted_before_the_server_answers(workshop):
    x, y = at_side(workshop, SIDES[0])
    before, after = canvas(workshop).evaluate(
        """(floor, [clientX, clientY]) => {
          const box = floor.getBoundingClientRect();
          const colour = () => floor.getContext("2d").getImageData(clientX - box.x, clientY - box.y, 1, 1).data.join();
          const before = colour();
          floor.nextSibling.dispatchEvent(new MouseEvent("click", { clientX, clientY }));
          return [before, colour()];
        }""",  # noqa: E501
        [x, y],
    )
    assert before != after


def test_every_tool_works_by_touch_on_a_phone(workshop):
    page, maze = workshop, EXAMPLE
    page.set_viewport_size({"width": 390, "height": 1100})
    wait_until_idle(page)
    for tool, point, edit, arguments in [
        ("Hedge", (3.5, 3.95), editing.toggle_hedge, [Side(3, 3, 1)]),
        ("Tile", (7, 5), editing.toggle_tile, [3, 2]),
        ("Tile", (15, 11), editing.toggle_tile, [7, 5]),
        ("Entrance", (-1, 5), editing.move_entrance, [Gate(-1, 2, 2)]),
        ("Exit", (15.8, 5), editing.move_exit, [Gate(8, 2, 0)]),
    ]:
        page.get_by_role("button", name=tool, exact=True).tap()
        page.touchscreen.tap(*pixel(page, maze, *point))
        maze = edit(maze, *arguments)
        settle(page)
    page.touchscreen.tap(*pixel(page, maze, -1, 5))
    expect(page.get_by_text("can't stand in the same place")).to_be_visible()
    assert saved(page) == maze


def test_work_survives_a_change_of_page_and_a_failed_upload(workshop):
    page = workshop
    page.mouse.click(*at_side(page, SIDES[0]))
    settle(page)
    page.get_by_role("link", name="Maze escape").click()
    expect(page.locator("h1")).to_contain_text("How long")
    page.get_by_role("link", name="Maze workshop").click()
    expect(canvas(page)).to_be_visible()
    settle(page)
    page.mouse.click(*at_side(page, SIDES[1]))
    upload(page, "cut.td6", write_design(comb(5))[:40])
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    assert saved(page) == toggled(SIDES[:2])
    press(page, "Undo")
    press(page, "Undo")
    assert saved(page) == EXAMPLE


def test_the_latest_maze_survives_a_reload(workshop):
    page = workshop
    upload(page, "mine.td6", write_design(comb(3)))
    expect(page.locator("h3")).to_contain_text("mine")
    press(page, "Cut 1")
    expect(page.get_by_text("as opened")).to_have_count(0)
    edited = saved(page)
    page.reload()
    expect(page.locator("h3")).to_contain_text("mine")
    assert saved(page) == edited != comb(3)
    press(page, "Undo")
    assert saved(page) == comb(3)


def test_pick_a_maze_of_a_park_and_search_for_a_time(workshop):
    page, small, large = workshop, moved(comb(4), 5, 5), moved(comb(6), 20, 9)
    upload(page, "two.sv6", rct2_park(pieces(small, ride=3) + pieces(large, ride=8)))
    expect(page.locator("h3")).to_contain_text("two, ride 8")
    settle(page)
    page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Ride 3 8 tiles, 2 × 4 at x 5, y 5").click()
    expect(page.locator("h3")).to_contain_text("two, ride 3")
    assert saved(page) == small
    expect(page.get_by_role("button", name="Zoom out")).to_be_disabled()

    page.get_by_role("tab", name="Search").click()
    page.get_by_label("Minutes").fill("0.5")
    page.get_by_label("Minutes").press("Enter")
    wait_until_idle(page)
    page.get_by_role("button", name="Start the search").click()
    expect(page.get_by_text("On target")).to_contain_text("30 seconds")
