"""Moving the maze's length slider in a browser, and timing the chart's answer."""

from playwright.sync_api import Page

from benchmarks.driver import PATIENCE_MS, wait_until_idle

CHART = ".st-key-histogram .js-plotly-plot .bars .point"

# The clock runs in the page: from the release of the mouse to the frame after the bars change.
_WATCH = """chart => {
  const bars = () => [...document.querySelectorAll(`${chart} path`)]
    .map(bar => bar.getAttribute("d")).join();
  window.answered = new Promise(resolve => addEventListener("pointerup", () => {
    const start = performance.now(), before = bars();
    const look = () => [before, ""].includes(bars())
      ? requestAnimationFrame(look) : resolve((performance.now() - start) / 1000);
    look();
  }, { once: true, capture: true }));
}"""


def open_chart(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(CHART).first.wait_for(state="attached", timeout=PATIENCE_MS)


def slide_to(page: Page, tiles: int) -> float:
    """Drag the slider to another length, and return the seconds until the new chart shows."""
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
