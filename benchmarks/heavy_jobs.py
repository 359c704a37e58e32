"""One person's slider beside each of the heaviest jobs that another can start."""

import time
from collections.abc import Callable
from itertools import count
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import Page

from benchmarks.driver import Server, chromium, serve
from benchmarks.load import warm_up
from benchmarks.measure import report
from benchmarks.sliding import open_chart, slide_to
from benchmarks.tab import Tab
from benchmarks.visitors import Person, open_boards, open_maze
from engine.lianliankan import Recipe, generate, write_board
from engine.maze.grid import NORTH, Gate, Maze
from engine.maze.starters import blank_maze

_energies = count()


def main() -> None:
    with serve() as server, chromium() as browser:
        warm_up(server)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for name, start in HEAVY_JOBS.items():
            _beside(name, start, server, page)


def _beside(name: str, start: Callable[[Tab], None], server: Server, page: Page) -> None:
    idle = median(_slider_seconds(page, server, lambda: True))
    heavy = Person(server, 0).tab
    start(heavy)
    loaded = median(_slider_seconds(page, server, lambda: not heavy.is_idle))
    detail = f"{1000 * loaded:.0f} against {1000 * idle:.0f} ms"
    report(f"Slider beside {name}: time over idle", loaded / idle, detail, at_most=3)

    is_cut_short = not heavy.is_idle
    heavy.close()
    if is_cut_short:
        time.sleep(2)
        cores = psutil.Process(server.pid).cpu_percent(interval=2) / 100
        report("    cores still at work once its tab is closed", cores, at_most=0.1)


def _slider_seconds(page: Page, server: Server, counts: Callable[[], bool]) -> list[float]:
    """With a new energy, so that no answer is remembered."""
    open_chart(page, f"{server.url}/?tiles=50&energy={128 - next(_energies)}")
    return [slide_to(page, tiles) for tiles in (5, 20, 100, 8, 24, 96, 12) if counts()]


def _survey(query: str) -> Callable[[Tab], None]:
    return lambda tab: tab.open("lianliankan", f"sample=100000&{query}")


def _search(tab: Tab) -> None:
    tab.open("workshop", "fix=search")
    open_maze(tab, blank_maze(50, 40), "field")
    tab.wait_until_idle()
    tab.set("search_aim", string_value="The slowest maze")
    tab.set("search_effort", string_value="Longest")
    tab.wait_until_idle()
    tab.click("Start the search")


def _solve_park(tab: Tab) -> None:
    tiles = np.argwhere(np.ones((254, 254))).astype(np.int32)
    field = Maze(tiles, np.zeros(len(tiles), np.uint16), Gate(0, -1, NORTH), (Gate(9, -1, NORTH),))
    tab.open("workshop")
    open_maze(tab, field, "park")


def _read_boards(tab: Tab) -> None:
    tab.open("solve")
    open_boards(tab, f"{write_board(generate(Recipe(8, 12), seed=1).board)}\n" * 100_000, "boards")


HEAVY_JOBS = {
    "a survey of 8×12": _survey("size=8x12"),
    "a survey of 60×60 with gravity": _survey("size=60x60&shift=down&method=peel"),
    "reading 100,000 boards": _read_boards,
    "a search of 2,000 tiles": _search,
    "an open field that fills a park": _solve_park,
}

if __name__ == "__main__":
    main()
