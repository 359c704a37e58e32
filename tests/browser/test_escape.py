import re

import pytest
from playwright.sync_api import expect

from benchmarks.driver import PATIENCE_MS, wait_until_idle
from tests.browser.steps import download

HISTOGRAM = ".st-key-histogram .js-plotly-plot"
BARS = f"""() => (document.querySelector("{HISTOGRAM}")?._fullData ?? [])
  .filter(trace => trace.type === "bar").map(trace => [...trace.y])"""


def bars(page, unlike=()):
    page.wait_for_function(
        f"""before => {{
          const now = ({BARS})();
          return now.length && JSON.stringify(now) !== JSON.stringify(before);
        }}""",
        arg=list(unlike),
        timeout=PATIENCE_MS,
    )
    wait_until_idle(page)
    return page.evaluate(BARS)


def slide(page, name, key):
    before = page.evaluate(BARS)
    page.get_by_role("slider", name=name).press(key)
    return bars(page, unlike=before)


def bottom(page, selector):
    box = page.locator(selector).last.bounding_box()
    return box["y"] + box["height"]


def test_the_sliders_change_the_histogram_and_a_link_repeats_it(server, page):
    page.goto(server.url)
    assert [sum(counts) for counts in bars(page)] == [10_000, 10_000]
    slide(page, "Maze length", "ArrowLeft")
    assert [sum(counts) for counts in slide(page, "Guests", "ArrowLeft")] == [5_000, 5_000]
    assert len(slide(page, "Pathing rule", "ArrowRight")) == 1
    slide(page, "Pathing rule", "ArrowRight")
    last = slide(page, "Your own bias", "ArrowLeft")
    expect(page.get_by_role("img", name="The maze under Bias +0.2")).to_be_visible()
    assert set(page.url.split("?")[1].split("&")) == {
        "tiles=9",
        "guests=5000",
        "rule=bias",
        "bias=0.2",
    }
    page.goto(page.url)
    assert bars(page) == last


def test_the_finding_is_on_the_first_screen(server, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{server.url}/?tiles=100")
    bars(page)
    assert (end := bottom(page, HISTOGRAM)) <= 800
    slide(page, "Maze length", "Home")
    assert bottom(page, HISTOGRAM) == pytest.approx(end, abs=1)  # nothing jumps

    page.set_viewport_size({"width": 390, "height": 844})
    maze = page.get_by_role("img", name="The maze under OpenRCT2")
    page.wait_for_function("document.querySelector('.st-key-comb').offsetWidth < 390")
    wait_until_idle(page)
    assert maze.bounding_box()["height"] > 100
    assert bottom(page, ".panel") <= 844
    assert bottom(page, HISTOGRAM) <= 1.5 * 844
    for tab in page.get_by_role("tab").all():
        box = tab.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390


def test_a_reload_keeps_the_first_tab_though_the_link_sets_a_control_of_another(server, page):
    page.goto(f"{server.url}/?inside=1&rule=left-hand&guests=10")
    wait_until_idle(page)
    expect(page.get_by_role("tab", selected=True)).to_have_text("The experiment")
    page.get_by_role("tab", name="Why it happens").click()
    expect(page).to_have_url(re.compile("tab=why"))
    page.reload()
    wait_until_idle(page)
    expect(page.get_by_role("tab", selected=True)).to_have_text("Why it happens")


def test_animated_guests_escape_at_the_exact_rate(server, page):
    page.goto(f"{server.url}/?tiles=5&bias=0.25")
    wait_until_idle(page)
    page.get_by_role("slider", name="Speed").press("End")
    page.get_by_role("button", name="Play").click()
    note = page.locator(".panel .note")
    expect(note).to_have_text(re.compile(r"in \d{3},\d{3} steps"))
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    inside, escaped, steps = map(int, re.findall(r"\d+", note.inner_text().replace(",", "")))
    # The browser's random numbers have no seed, so this allows six standard errors.
    assert abs(escaped - inside * steps / 435.641) < 6 * escaped**0.5

    page.get_by_role("button", name="Heat").click()
    expect(note).to_contain_text("of all steps")


def test_a_link_brings_back_the_view_of_the_maze(server, page):
    page.goto(f"{server.url}/?view=route&rule=left-hand&guests=10")
    expect(page.get_by_role("button", pressed=True)).to_have_text("Shortest route")
    page.get_by_role("button", name="Heat").click()
    expect(page).to_have_url(re.compile("view=heat"))
    page.reload()
    expect(page.locator(".panel .note")).to_contain_text("of all steps")
    page.get_by_role("button", name="Guests", exact=True).click()
    expect(page).not_to_have_url(re.compile("view="))


def test_a_chart_follows_the_theme_and_the_width_and_saves_as_a_picture(server, page):
    page.emulate_media(color_scheme="dark")
    page.goto(server.url)
    bars(page)
    expect(page.locator(f"{HISTOGRAM} .xtick text").first).to_have_css("fill", "rgb(232, 237, 231)")
    page.set_viewport_size({"width": 600, "height": 900})
    page.wait_for_function(f"document.querySelector('{HISTOGRAM} svg').clientWidth < 600")
    picture = download(page, page.locator(f"{HISTOGRAM} .modebar-btn"))
    assert picture.suggested_filename == "dead-ends-histogram.png"
