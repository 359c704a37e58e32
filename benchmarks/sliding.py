"""Moving the maze's length slider in a browser, and timing the page's answer."""

from playwright.sync_api import Page

from benchmarks.driver import PATIENCE_MS, wait_until_idle

CHART = ".st-key-histogram .js-plotly-plot .bars .point"

# The clock runs in the page, from the release of the mouse to the frame after the last change to
# anything on it. That change is known to be the last once the bars differ, the script has ended,
# and nothing more has changed for a while. Only the walking guests don't count.
_WATCH = """chart => {
  const QUIET_MS = 350;
  const bars = () => [...document.querySelectorAll(`${chart} path`)]
    .map(bar => bar.getAttribute("d")).join();
  const mazes = [...document.querySelectorAll(".st-key-comb *")]
    .map(node => node.shadowRoot?.querySelector(".panels")).filter(Boolean);
  const before = bars();
  window.answered = new Promise(resolve => addEventListener("pointerup", () => {
    const start = performance.now();
    let [settled, waiting] = [start, 0];
    const afterPaint = () => setTimeout(() => { settled = performance.now(); waiting--; });
    const observer = new MutationObserver(() => { waiting++; requestAnimationFrame(afterPaint); });
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(document.body, everything);
    for (const row of mazes) observer.observe(row, { childList: true });
    const timer = setInterval(() => {
      if (waiting || performance.now() - settled < QUIET_MS) return;
      if (!document.querySelector('[data-test-script-state="notRunning"]')) return;
      if ([before, ""].includes(bars())) return;
      clearInterval(timer);
      observer.disconnect();
      resolve((settled - start) / 1000);
    }, 50);
  }, { once: true, capture: true }));
}"""


def open_chart(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(CHART).first.wait_for(state="attached", timeout=PATIENCE_MS)


def slide_to(page: Page, tiles: int) -> float:
    """Drag the slider to another length, and return the seconds until the page has settled."""
    wait_until_idle(page)
    slider = page.get_by_role("slider", name="Maze length")
    thumb = slider.locator("xpath=../..")
    start, track = thumb.bounding_box(), thumb.locator("xpath=..").bounding_box()
    assert start
    assert track
    y = start["y"] + start["height"] / 2
    page.mouse.move(start["x"] + start["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * (tiles - 1) / 99, y, steps=2)
    page.evaluate(_WATCH, CHART)
    page.mouse.up()
    seconds: float = page.evaluate("window.answered")
    assert slider.input_value() == str(tiles), f"the slider stopped at {slider.input_value()}"
    return seconds
