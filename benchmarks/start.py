"""From starting the server to the first chart, against a bare Streamlit page."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.driver import APP, BARE_PAGE, chromium, serve
from benchmarks.measure import report
from benchmarks.sliding import open_chart

REPEATS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as cache, chromium() as browser:
        cold = _first_chart(browser, APP, cache)
        compiled = _files_in(cache)
        pairs = [
            (_first_chart(browser, APP, cache), _first_chart(browser, BARE_PAGE, cache))
            for _ in range(REPEATS)
        ]
        warm, bare = map(min, zip(*pairs, strict=True))
        report("First chart, cold: time over bare", cold / bare, f"{cold:.1f} s")
        detail = f"{warm:.1f} against {bare:.1f} s"
        report("First chart, warm: time over bare", warm / bare, detail, at_most=2)
        report("Kernels compiled by warm starts", len(_files_in(cache) - compiled), at_most=0)


def _first_chart(browser: Browser, command: Sequence[str], cache: str) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with serve(command, env={"NUMBA_CACHE_DIR": cache}) as server:
            open_chart(page, server.url)
            return time.perf_counter() - start


def _files_in(cache: str) -> set[tuple[Path, float]]:
    return {(path, path.stat().st_mtime) for path in Path(cache).rglob("*.nbc")}


if __name__ == "__main__":
    main()
