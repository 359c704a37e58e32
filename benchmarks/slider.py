"""From releasing a slider until the whole page has settled, against a bare Streamlit page."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.driver import BARE_PAGE, chromium, serve
from benchmarks.measure import report
from benchmarks.sliding import open_chart, slide_to

LENGTHS = 5, 20, 100
REPEATS = 7


def main() -> None:
    with serve() as app, serve(BARE_PAGE) as bare, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        rounds = [
            [_round(page, url, seed) for url in (app.url, bare.url)] for seed in range(REPEATS)
        ]
    for tiles in LENGTHS:
        ours, theirs = (median(each[side][tiles] for each in rounds) for side in (0, 1))
        detail = f"{1000 * ours:.0f} against {1000 * theirs:.0f} ms"
        name = f"Slider to settled page, {tiles} tiles: time over bare"
        report(name, ours / theirs, detail, at_most=1.5)


def _round(page: Page, url: str, seed: int) -> dict[int, float]:
    """The seed is new and the moves are long, so no answer is remembered or prepared."""
    open_chart(page, f"{url}/?tiles=50&seed={seed}")
    return {tiles: slide_to(page, tiles) for tiles in LENGTHS}


if __name__ == "__main__":
    main()
