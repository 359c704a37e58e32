"""Take the README's pictures from the running app: `make pictures`."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.driver import chromium, serve, wait_until_idle
from benchmarks.sliding import slide_to

FOLDER = Path(__file__).with_name("images")
STILLS = {"workshop": "workshop", "studio": "studio", "play": "play?size=8x12"}
FRAME_MS = 250


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for name, address in STILLS.items():
            _open(page, f"{server.url}/{address}")
            _picture(page).save(FOLDER / f"{name}.webp", quality=90)
        first, *others = _tour(page, server.url)
        first.save(FOLDER / "tour.webp", save_all=True, append_images=others, duration=FRAME_MS)


def _tour(page: Page, url: str) -> Iterator[Image.Image]:
    """A maze that grows longer, and then a board being made and solved."""
    _open(page, f"{url}/?tiles=3")
    yield from (_picture(page) for _ in range(10))
    for tiles in 10, 20:
        slide_to(page, tiles)
        yield from (_picture(page) for _ in range(12))
    _open(page, f"{url}/lianliankan?method=grow&size=6x10")
    for view in "How it was made", "Solution":
        page.get_by_text(view, exact=True).click()
        wait_until_idle(page)
        steps = page.locator("input[type=range]").first
        last = int(steps.get_attribute("max") or 0)
        for sixteenths in range(17):
            steps.fill(str(last * sixteenths // 16))
            page.wait_for_timeout(FRAME_MS)
            yield _picture(page)


def _open(page: Page, url: str) -> None:
    page.goto(url)
    wait_until_idle(page)


def _picture(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot()))


if __name__ == "__main__":
    main()
