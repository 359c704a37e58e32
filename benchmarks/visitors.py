"""What people do on each page, for the load test.

A *visit* acts, then yields, so that one thread can keep many sessions busy at once. When it is
resumed it checks that the page still shows its own maze or game, which its `number` sets apart.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from playwright.sync_api import Page, expect

from benchmarks.driver import wait_until_idle
from engine.lianliankan import Recipe, generate
from engine.lianliankan.formats import write_code
from engine.maze import Maze, write_drawing
from engine.maze.starters import generate_maze

Visit = Iterator[None]


def slide(page: Page, url: str, number: int) -> Visit:
    page.goto(f"{url}/?seed={number}&guests=100000")
    slider, random = page.get_by_role("slider", name="Maze length"), Random(number)
    while True:
        yield
        slider.press(random.choice(["PageUp", "PageDown", "ArrowRight", "ArrowLeft"]))
        assert f"seed={number}" in page.url


def survey(page: Page, url: str, number: int) -> Visit:
    page.goto(f"{url}/lianliankan?sample=1000&kinds={20 + number}")
    for seed in count(2):
        yield
        expect(page.get_by_text(f"{20 + number} kinds").first).to_be_visible()
        page.get_by_role("spinbutton", name="Seed").fill(str(seed))
        page.keyboard.press("Enter")


def play(page: Page, url: str, number: int) -> Visit:
    level = generate(Recipe(6, 4 + number), seed=number)
    page.goto(f"{url}/play?board={write_code(level.board, level.rules)}")
    cols, tiles = level.board.cols, page.locator(".tile:not(.gone)")
    while True:
        for played, (row, col, other_row, other_col) in enumerate((level.solution or ())[:10]):
            yield
            expect(tiles).to_have_count(level.board.tile_count - 2 * played)
            for cell in row * cols + col, other_row * cols + other_col:
                page.locator(f'.tile[data-tile="{cell}"]').dispatch_event("click")
        page.get_by_role("button", name="Restart").click()


def edit(page: Page, url: str, number: int) -> Visit:
    open_maze(page, url, generate_maze(6, number, seed=number), f"maze{number}")
    while True:
        yield
        expect(page.locator("h3")).to_contain_text(f"maze{number} {6 * number} tiles")
        page.locator(".st-key-editor canvas").last.click(force=True)


def open_maze(page: Page, url: str, maze: Maze, name: str) -> None:
    page.goto(f"{url}/workshop")
    wait_until_idle(page)
    drawing = write_drawing(maze).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": drawing}
    )
    expect(page.locator("h3")).to_contain_text(name)
