"""Eight sessions at once for two minutes; then one slider beside each of the heaviest jobs."""

import time
from collections.abc import Callable
from itertools import count, cycle
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, expect

from benchmarks import visitors
from benchmarks.driver import PATIENCE_MS, Server, chromium, serve, wait_until_idle
from benchmarks.measure import report
from benchmarks.sliding import open_chart, slide_to
from engine.inputs import MEGABYTE
from engine.lianliankan import Recipe, generate, write_board
from engine.lianliankan.formats.puzzle import MAX_BOARDS
from engine.maze.grid import NORTH, Gate, Maze
from engine.maze.starters import blank_maze

SESSIONS, SECONDS = 8, 120
VISITS = visitors.slide, visitors.survey, visitors.play, visitors.edit

_energies = count()


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with serve() as server, chromium() as browser:
        for path in "", "workshop", "lianliankan", "play":  # so that compiling isn't measured
            with browser.new_page() as page:
                page.goto(f"{server.url}/{path}")
                wait_until_idle(page)
        crowd(server, browser)
        for name, start in HEAVY_JOBS.items():
            beside(name, start, server, browser)
        report(
            "Tracebacks in the server's log", server.log.read_text().count("Traceback"), at_most=0
        )


def crowd(server: Server, browser: Browser) -> None:
    # The browsers share the server's cores here, so their animations are off.
    pages = [browser.new_page(reduced_motion="reduce") for _ in range(SESSIONS)]
    visits, errors = [], list[object]()
    for number, (page, visit) in enumerate(zip(pages, cycle(VISITS)), 2):
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        visits.append(visit(page, server.url, number))
        next(visits[-1])
    start, process = time.monotonic(), psutil.Process(server.pid)
    peaks, actions = [0.0] * 4, 0  # MB in each quarter of the time
    for page, steps in cycle(zip(pages, visits, strict=True)):
        if (quarter := int(4 * (time.monotonic() - start) / SECONDS)) >= 4:
            break
        next(steps)
        actions += 1
        errors += page.get_by_test_id("stException").all_inner_texts()
        peaks[quarter] = max(peaks[quarter], process.memory_info().rss / MEGABYTE)
    for page in pages:
        page.close()
    report(f"{SESSIONS} sessions: errors", len(errors), f"{actions} actions", at_most=0)
    detail = f"{', '.join(f'{peak:.0f}' for peak in peaks)} MB by quarter"
    growth = peaks[3] / peaks[2]
    report(f"{SESSIONS} sessions: memory, last quarter over third", growth, detail, at_most=1.05)


def beside(name: str, start: Callable[[Page, str], None], server: Server, browser: Browser) -> None:
    with browser.new_page() as light, browser.new_page() as heavy:
        idle = _slider_seconds(light, server.url)
        start(heavy, server.url)
        working = heavy.get_by_role("progressbar").first
        expect(working).to_be_visible()
        loaded = _slider_seconds(light, server.url)
        expect(working, "the job ended too soon to measure").to_be_visible(timeout=5_000)
        detail = f"{1000 * loaded:.0f} against {1000 * idle:.0f} ms"
        report(f"Slider beside {name}: time over idle", loaded / idle, detail, at_most=3)

        heavy.get_by_role("link", name="Maze escape").click()
        expect(heavy.locator("h1")).to_contain_text("How long")
        wait_until_idle(heavy)
        cores = psutil.Process(server.pid).cpu_percent(interval=2) / 100
        report("    cores still at work once that page has moved on", cores, at_most=0.1)


def _slider_seconds(page: Page, url: str) -> float:
    """With a new energy, so that no answer is remembered."""
    open_chart(page, f"{url}/?tiles=50&energy={128 - next(_energies)}")
    return median(slide_to(page, tiles) for tiles in (5, 20, 100, 6, 21, 99, 7))


def _survey(query: str) -> Callable[[Page, str], None]:
    def start(page: Page, url: str) -> None:
        page.goto(f"{url}/lianliankan?sample=100000&{query}")

    return start


def _search(page: Page, url: str) -> None:
    visitors.open_maze(page, url, blank_maze(50, 40), "field")
    page.get_by_role("tab", name="Search").click(timeout=PATIENCE_MS)
    page.get_by_text("The slowest maze").click()
    page.get_by_role("combobox", name="Effort").fill("Longest")
    page.keyboard.press("Enter")
    wait_until_idle(page)
    page.get_by_role("button", name="Start the search").click()


def _solve_park(page: Page, url: str) -> None:
    tiles = np.argwhere(np.ones((254, 254))).astype(np.int32)
    field = Maze(tiles, np.zeros(len(tiles), np.uint16), Gate(0, -1, NORTH), (Gate(9, -1, NORTH),))
    visitors.open_maze(page, url, field, "park")


def _read_boards(page: Page, url: str) -> None:
    page.goto(f"{url}/lianliankan?sample=20")
    page.get_by_role("tab", name="Your own board").click(timeout=PATIENCE_MS)
    text = f"{write_board(generate(Recipe(8, 12), seed=1).board)}\n" * MAX_BOARDS
    page.locator("input[type=file]").set_input_files(
        {"name": "boards.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )


HEAVY_JOBS = {
    "a survey of 8×12": _survey("size=8x12"),
    "a survey of 60×60 with a shift": _survey("size=60x60&shift=down&method=peel"),
    "reading 100,000 boards": _read_boards,
    "a search of 2,000 tiles": _search,
    "an open field that fills a park": _solve_park,
}

if __name__ == "__main__":
    main()
