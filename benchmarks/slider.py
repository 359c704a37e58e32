"""From releasing a slider to the new chart, against a bare Streamlit page."""

from itertools import count
from statistics import median

from benchmarks.driver import BARE_PAGE, chromium, serve
from benchmarks.measure import report
from benchmarks.sliding import open_chart, slide_to

REPEATS = 11


def main() -> None:
    seeds = count()
    with serve() as app, serve(BARE_PAGE) as bare, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        for tiles in 5, 20, 100:
            seconds: dict[str, list[float]] = {app.url: [], bare.url: []}
            for _ in range(REPEATS):
                for url, times in seconds.items():
                    # A new seed and energy each time, so that no part of the answer is remembered.
                    seed = next(seeds)
                    open_chart(
                        page, f"{url}/?tiles=50&guests=10000&seed={seed}&energy={128 - seed}"
                    )
                    times.append(slide_to(page, tiles))
            ours, theirs = map(median, seconds.values())
            detail = f"{1000 * ours:.0f} against {1000 * theirs:.0f} ms"
            report(
                f"Slider to chart, {tiles} tiles: time over bare", ours / theirs, detail, at_most=2
            )


if __name__ == "__main__":
    main()
