"""The workshop in a browser. Its own mazes are small, so that their proposals take little time."""

import io
import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle
from engine.inputs import InputError
from engine.maze import Gate, Maze, comb, editing, read_mazes, write_design, write_drawing
from engine.maze.editing import Side
from engine.maze.formats.codes import read_code, write_code
from engine.maze.grid import MAX_EDITOR_TILES, STEP
from engine.maze.starters import blank_maze, generate_maze
from pages.shared.maze.drawing import maze_data
from pages.views.workshop.state import edited
from tests.browser.steps import dismiss, download
from tests.engine.maze.formats.builders import moved
from tests.engine.maze.test_editing import MAZE as ONE_WAY
from tests.pages.views.workshop.steps import park_of

FIELD = replace(blank_maze(8, 3), exits=())  # with no exit, nothing is solved after each edit
GAPS = [Side(x, y, 1) for x in range(2, 8) for y in (2, 4)]


def open_maze(page, server, maze):
    page.goto(f"{server.url}/workshop?maze={write_code([maze])}")
    settle(page)


def canvas(page):
    return page.get_by_role("img", name="The maze to edit")


def settle(page):
    expect(canvas(page)).to_be_visible()
    wait_until_idle(page)


def pixels(page, *points):
    """Where these points, in cells, are on the screen."""
    return canvas(page).evaluate(
        """(canvas, points) => {
          canvas.scrollIntoView({ block: "nearest" });
          const [box, toCanvas] = [canvas.getBoundingClientRect(), canvas.getContext("2d").getTransform()];
          const places = points.map(([x, y]) => toCanvas.transformPoint({ x, y }));
          return places.map(({ x, y }) => [box.x + x / devicePixelRatio, box.y + y / devicePixelRatio]);
        }""",  # noqa: E501
        points,
    )


def middle(side):
    dx, dy = STEP[side.direction].tolist()
    return side.x + (1 + dx) / 2, side.y + (1 + dy) / 2


def click(page, *points):
    for pixel in pixels(page, *points):
        page.mouse.click(*pixel)


def drag(page, start, end):
    first, last = pixels(page, start, end)
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=2)
    page.mouse.up()


def button(page, name):
    return page.get_by_role("button", name=name)


def maze_on(page):
    """The maze on show, as the server last told the browser to keep it."""
    settle(page)
    entries = json.loads(page.evaluate("sessionStorage['deadends/1/workshop']"))["entries"]
    key, ride = entries["showing"]
    project = entries[f"project/{key}"]
    opened = read_code(project["mazes"])[[row[0] for row in project["rides"]].index(ride)]
    edits = entries.get(f"edits/{key}/{ride}")
    return [opened, *read_code(edits["mazes"])][edits["done"]] if edits else opened


def upload(page, name, data, box=0):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").nth(box).set_input_files(file)


def downloaded(page, name):
    file = download(page, button(page, name))
    return file.suggested_filename, file.path().read_bytes()


def test_the_editor(server, page):
    open_maze(page, server, FIELD)
    # Twelve quick clicks, and a reload before the server can have answered them all.
    click(page, *map(middle, GAPS))
    page.reload()
    maze = editing.set_hedges(FIELD, GAPS, grown=True)
    assert maze_on(page) == maze

    # A drag along a line grows a run, one across hedges cuts them, and each is one step of undo.
    drag(page, (10, 1.2), (10.1, 5.9))
    grown = editing.set_hedges(maze, [Side(9, y, 2) for y in range(1, 6)], grown=True)
    drag(page, (3.5, 2.6), (3.5, 5.4))
    assert maze_on(page) == editing.set_hedges(grown, [Side(3, 2, 1), Side(3, 4, 1)], grown=False)
    page.locator("h1").click()
    for keys in "Control+z", "Control+z", "Control+y":
        page.keyboard.press(keys)
    assert maze_on(page) == grown

    # The picture holds still, so tiles that are added along an edge lie along that edge.
    button(page, "Tile").click()
    for x, pixel in enumerate(pixels(page, *[(2 * x + 1, 7) for x in range(7)])):
        page.mouse.click(*pixel)
        grown = editing.add_tile(grown, x, 3)
        if x == 0:
            settle(page)
    assert maze_on(page) == grown


def test_a_click_is_painted_before_the_server_answers_and_every_tool_works_by_touch(server, page):
    page.set_viewport_size({"width": 390, "height": 1100})
    open_maze(page, server, FIELD)
    before = canvas(page).evaluate("canvas => canvas.toDataURL()")
    page.evaluate("window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}")
    page.touchscreen.tap(*pixels(page, middle(GAPS[0]))[0])
    assert canvas(page).evaluate("canvas => canvas.toDataURL()") != before
    page.evaluate("void (WebSocket.prototype.send = window.send)")

    maze = editing.set_hedges(FIELD, [GAPS[0]], grown=True)
    for tool, point, edit, arguments in [
        ("Tile", (9, 3), editing.toggle_tile, [4, 1]),
        ("Entrance", (-1, 3), editing.move_entrance, [Gate(-1, 1, 2)]),
    ]:
        button(page, tool).tap()
        page.touchscreen.tap(*pixels(page, point)[0])
        maze = edit(maze, *arguments)
    button(page, "Exit").tap()
    page.touchscreen.tap(*pixels(page, (-1, 3))[0])
    expect(page.get_by_text("can't stand in the same place")).to_be_visible()
    assert maze_on(page) == maze


def any_action(rng):
    x, y, direction = rng.randint(-1, 3), rng.randint(-1, 2), rng.randrange(4)
    kind = rng.choice(["hedges", "hedges", "tile", "entrance", "exit"])
    if kind != "hedges":
        return {"type": kind, "place": [x, y] if kind == "tile" else [x, y, direction]}
    sides = [
        [2 * x + step, 2 * y + rng.randrange(2), direction] for step in range(rng.randint(1, 3))
    ]
    return {"type": kind, "sides": sides, "grown": rng.random() < 0.5}


def test_the_browser_edits_as_the_engine_does(server, page):
    rng, cases = random.Random(1), []
    two_exits = replace(comb(2), exits=(Gate(0, -1, 1), Gate(0, 2, 3)))
    for maze in [generate_maze(3, 2, 1), ONE_WAY, two_exits, Maze([(0, 0)], [0xFFFF])] * 4:
        for action in [any_action(rng) for _ in range(60)]:
            before = maze
            with suppress(InputError):
                maze = edited(maze, action)
            cases.append([maze_data(before), action, maze_data(maze)])
    assert sum(before != after for before, _, after in cases) > 200
    page.goto(f"{server.url}/_stcore/health")
    differing = page.evaluate(
        """async ([cases, mostTiles]) => {
          const { Sketch } = await import("/modules/views/workshop/sketch.js");
          return JSON.parse(cases).filter(([before, action, after]) => {
            const sketch = new Sketch(before);
            sketch.apply(action, mostTiles);
            const sorted = (maze) => JSON.stringify({ ...maze, cells: maze.cells.sort() });
            return sorted(sketch.data) !== sorted(after);
          });
        }""",
        [json.dumps(cases), MAX_EDITOR_TILES],
    )
    assert differing == []


def test_from_a_park_to_the_fixed_park(server, page):
    lawn, maze = moved(blank_maze(2, 2), 2, 2), moved(comb(6), 10, 2)
    scenery = replace(moved(blank_maze(2, 2), 20, 2), entrance=None, exits=())
    park = park_of([lawn, maze, scenery], ["<b>Lawn", "Comb", "Roof"])
    open_maze(page, server, FIELD)
    upload(page, "My park.park", park)
    cards = page.locator(".st-key-park button:visible")
    expect(cards).to_contain_text(["Comb", "<b>Lawn"])
    expect(cards.first).to_contain_text("12 tiles, holds 24")
    expect(cards).to_have_count(2)
    page.get_by_text("Scenery: 1 with no entrance or exit").click()
    expect(button(page, "Roof")).to_contain_text("at x 20, y 2")
    settle(page)
    place = canvas(page).bounding_box()

    button(page, "Propose fixes for all").click()
    button(page, "Apply the fix").click()
    expect(page.get_by_text("no maze needs a fix")).to_be_visible()
    fixed = maze_on(page)
    assert read_mazes(downloaded(page, "Download the fixed park")[1])[1].maze == fixed
    dismiss(page)
    assert canvas(page).bounding_box() == pytest.approx(place, abs=1)
    page.keyboard.press("Control+z")
    assert maze_on(page) == maze != fixed
    page.keyboard.press("Control+y")
    cards.last.click()
    expect(page.locator("h3")).to_contain_text("<b>Lawn")
    click(page, middle(Side(5, 6, 2)))

    # A reload keeps the edits of both mazes, and asks for the file again.
    page.reload()
    settle(page)
    button(page, "Get your park back").click()
    expect(page.get_by_text("Open My park once more")).to_be_visible()
    upload(page, "other.park", park_of([maze]), box=1)
    expect(page.get_by_text("is not the park").last).to_be_visible()
    settle(page)
    upload(page, "My park.park", park, box=1)
    name, data = downloaded(page, "Download the fixed park")
    changed_lawn = editing.set_hedges(lawn, [Side(5, 6, 2)], grown=True)
    assert name == "my-park-fixed.park"
    assert [found.maze for found in read_mazes(data)] == [changed_lawn, fixed, scenery]
    assert downloaded(page, "Download the design")[1] == write_design(changed_lawn, 24, "ice")

    page.get_by_role("tab", name="By hand").click()
    picture = Image.open(io.BytesIO(downloaded(page, "picture of the changes")[1]))
    below_the_key = picture.crop((0, 110, *picture.size))
    colours = {colour[:3] for _, colour in below_the_key.getcolors(2**24)}
    grown, cut = (0x15, 0x65, 0xE0), (0xD7, 0x30, 0x1F)
    assert (grown in colours, cut in colours) == (True, False)

    page.get_by_role("tab", name="Link").click()
    page.goto(page.locator("code", has_text="maze=").inner_text())
    expect(page.locator("h3")).to_contain_text("<b>Lawn")
    expect(button(page, "Save or share")).to_be_visible()
    assert maze_on(page) == changed_lawn


def test_what_the_first_release_kept_opens_and_a_stray_tile_costs_nothing(server, page):
    stray = editing.add_tile(FIELD, 250, 250)
    kept = {"name": "Old", "opened": write_drawing(FIELD), "latest": write_drawing(stray)}
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("kept => sessionStorage.setItem('deadends-maze', kept)", json.dumps(kept))
    page.goto(f"{server.url}/workshop")
    assert maze_on(page) == stray
    assert canvas(page).evaluate("canvas => canvas.width * canvas.height") < 500 * 500
    click(page, middle(Side(12, 2, 1)))
    assert maze_on(page) == editing.set_hedges(stray, [Side(12, 2, 1)], grown=True)
