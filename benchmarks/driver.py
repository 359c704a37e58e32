"""A server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
APP = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))
BARE_PAGE = (*APP[:-1], str(ROOT / "benchmarks" / "bare_page.py"))
_BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser"  # the quickest first
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
PATIENCE_MS = 180_000  # a page may have to compile first, on a busy machine

_BROWSER_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--font-render-hinting=none",  # or the headless shell spaces letters as no user's browser does
]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serve(
    command: Sequence[str] = APP,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    port: int | None = None,
    headless: bool = True,
) -> Iterator[Server]:
    """Run a Streamlit server. It has answered no request when the block starts.

    It takes a free port, or else the `port` of an earlier one, which makes it a restart.
    """
    if port is None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    options = [f"--server.port={port}", "--server.address=127.0.0.1"]
    options.append(f"--server.headless={headless}")
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen(
            [*command, *options, "--browser.gatherUsageStats=false"],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        try:
            while not _listens(port):
                if process.poll() is not None:
                    raise RuntimeError(f"The server ended:\n{Path(log.name).read_text()}")
                time.sleep(0.02)
            yield Server(port, process.pid, Path(log.name))
        finally:
            process.kill()
            process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_BROWSER_OPTIONS)


def wait_until_idle(page: Page) -> None:
    """Wait until the page has content and its script has stayed at rest for a moment."""
    page.locator("h1").first.wait_for(timeout=PATIENCE_MS)
    page.evaluate("window.restingSince = null")
    page.wait_for_function(
        """() => {
          const isDrawn = component => component.closest('[class*="st-key-hidden_"]')
            || component.shadowRoot?.children.length > 1;  // the first child is Streamlit's
          const resting = document.querySelector('[data-test-script-state="notRunning"]')
            && !document.querySelector('[data-testid*="Skeleton"]')
            && [...document.querySelectorAll('[data-testid^="stBidi"]')].every(isDrawn)
            && !Number(document.body.dataset.unanswered ?? 0);
          window.restingSince = resting ? (window.restingSince ?? performance.now()) : null;
          return resting && performance.now() - window.restingSince > 400;
        }""",
        timeout=PATIENCE_MS,
        polling=30,
    )
