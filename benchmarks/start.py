"""The first visit to each page after an install, from an empty cache of kernels."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.driver import APP, BARE_PAGE, chromium, serve, wait_until_idle
from benchmarks.measure import report
from benchmarks.sliding import open_chart

PAGES = "", "lianliankan", "workshop", "solve", "studio", "play"
# The controls are in the URL, so a link uses each as a click would. The seed makes it new work.
CONTROLS = (
    "?tab=odds&tiles=2{}",
    "?tab=article&seed={}",
    "?tab=experiment&seed={}",
    "lianliankan?shift=down&view=making&method=grow&seed={}",
    "lianliankan?shape=heart&stones=4&difficulty=hard&seed={}",
    "play?size=8x12&shift=inward&seed={}",
)
READING_SECONDS = 30
REPEATS = 3
IDLE_SECONDS = 0.4  # that `wait_until_idle` spends on making sure


def main() -> None:
    with chromium() as browser:
        bare = median(_first_chart(browser, BARE_PAGE, {}) for _ in range(REPEATS))
        after_plain_install(browser, bare)
        after_make_run(browser, bare)


def after_plain_install(browser: Browser, bare: float) -> None:
    with _empty_cache() as env, browser.new_page() as page:
        start = time.perf_counter()
        with serve(APP, env) as server:
            open_chart(page, server.url)
            cold = time.perf_counter() - start
            detail = f"{cold:.1f} against {bare:.1f} s"
            report("Plain install, first chart: time over bare", cold / bare, detail, at_most=2.5)
            time.sleep(READING_SECONDS)
            ready = _files_in(env)
            for path in PAGES:
                _visit(browser, f"{server.url}/{path}")
            late = len(_files_in(env) - ready)
            report(f"Kernels not compiled {READING_SECONDS} s later", late, at_most=0)


def after_make_run(browser: Browser, bare: float) -> None:
    with _empty_cache() as env:
        before, command = os.times(), [sys.executable, "-m", "deadends", "compile"]
        subprocess.run(command, env=os.environ | env, check=True, capture_output=True)
        after, compiled = os.times(), _files_in(env)
        cpu = after.children_user - before.children_user
        report("Compiling: seconds", after.elapsed - before.elapsed, f"{cpu:.0f} s of CPU")
        warm = median(_first_chart(browser, APP, env) for _ in range(REPEATS))
        report("Later starts: time over bare", warm / bare, f"{warm:.1f} s", at_most=2)
        with serve(APP, env) as server:
            while "Dead Ends is on port" not in server.log.read_text():  # the browser opens then
                time.sleep(0.02)
            for path in *PAGES, *CONTROLS:
                first, *later = (
                    _visit(browser, f"{server.url}/{path.format(seed)}") for seed in range(2, 6)
                )
                ratio, detail = first / median(later), f"{first:.1f} against {median(later):.1f} s"
                report(f"First over later: /{path[:42]}", ratio, detail, at_most=1.3)
        report("Kernels compiled after the set-up", len(_files_in(env) - compiled), at_most=0)


@contextmanager
def _empty_cache() -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as cache:
        yield {"NUMBA_CACHE_DIR": cache}


def _first_chart(browser: Browser, command: Sequence[str], env: dict[str, str]) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with serve(command, env) as server:
            open_chart(page, server.url)
            return time.perf_counter() - start


def _visit(browser: Browser, url: str) -> float:
    """In a new profile, until the page is at rest."""
    with browser.new_page(reduced_motion="reduce") as page:
        start = time.perf_counter()
        page.goto(url)
        wait_until_idle(page)
        return time.perf_counter() - start - IDLE_SECONDS


def _files_in(env: dict[str, str]) -> set[tuple[Path, float]]:
    return {(path, path.stat().st_mtime) for path in Path(env["NUMBA_CACHE_DIR"]).rglob("*.nbc")}


if __name__ == "__main__":
    main()
