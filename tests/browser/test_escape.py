import re

from playwright.sync_api import expect

from benchmarks.driver import wait_until_idle

HISTOGRAM = ".st-key-histogram .js-plotly-plot"


def bars(page):
    wait_until_idle(page)
    return page.locator(HISTOGRAM).evaluate(
        "plot => plot._fullData.filter(trace => trace.type === 'bar').map(trace => [...trace.y])"
    )


def slide(page, name, key):
    before = bars(page)
    page.get_by_role("slider", name=name).press(key)
    for _ in range(100):
        if (after := bars(page)) != before:
            return after
    raise AssertionError(f"the histogram did not follow {name}")


def test_three_sliders_change_the_histogram_and_a_link_repeats_it(server, page):
    page.goto(server.url)
    assert [sum(counts) for counts in bars(page)] == [10_000, 10_000]
    slide(page, "Maze length", "ArrowLeft")
    assert [sum(counts) for counts in slide(page, "Guests", "ArrowLeft")] == [5_000, 5_000]
    last = slide(page, "Pathing rule", "ArrowRight")
    assert len(last) == 1
    assert set(page.url.split("?")[1].split("&")) == {"tiles=9", "guests=5000", "rule=openrct2"}
    page.goto(page.url)
    assert bars(page) == last


def test_animated_guests_escape_at_the_exact_rate(server, page):
    page.goto(f"{server.url}/?tiles=3&rule=rct2")
    wait_until_idle(page)
    page.get_by_role("slider", name="Speed").press("End")
    note = page.locator(".panel .note")
    expect(note).to_have_text(re.compile(r"in \d{3},\d{3} steps"))
    page.get_by_role("button", name="Pause").click()
    inside, escaped, steps = map(int, re.findall(r"\d+", note.inner_text().replace(",", "")))
    # The browser's random numbers have no seed, so this allows six standard errors.
    assert abs(escaped - inside * steps / 339.375) < 6 * escaped**0.5
    page.wait_for_timeout(200)
    expect(note).to_contain_text(f"{steps:,} steps", timeout=1_000)

    page.get_by_role("button", name="Heat").click()
    expect(note).to_contain_text("of all steps")
