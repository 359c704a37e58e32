"""The action queue, the store, the history and stale results, on an app of their own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import driver

SMALL_APP = (*driver.APP[:-1], str(Path(__file__).with_name("small_app.py")))
PUSH = """async (letters) => {
  const { queueOf } = await import("/modules/shared/actions.js");
  for (const letter of letters) queueOf("word").push({ letter });
}"""


@pytest.fixture(scope="module")
def small_app(browser):
    with driver.serve(SMALL_APP) as server:
        yield server


def expect_word(page, word):
    expect(page.get_by_text("The word is")).to_have_text(f"The word is [{word}]")
    expect(page.locator("body")).to_have_attribute("data-unanswered", "0")


def test_each_action_counts_once_through_a_reload_a_change_of_page_and_a_second_tab(
    small_app, page
):
    page.goto(small_app.url)
    expect_word(page, "")
    with page.expect_navigation():
        page.evaluate(f"void ({PUSH})('abcdef').then(() => location.reload())")
    expect_word(page, "abcdef")

    page.evaluate(PUSH, "gh")
    page.get_by_role("link", name="waiting").click()
    expect(page.get_by_role("heading", name="Waiting")).to_be_visible()
    page.go_back()
    expect_word(page, "abcdefgh")

    second = page.context.new_page()
    second.goto(small_app.url)
    expect_word(second, "abcdefgh")
    second.evaluate(PUSH, "i")
    expect_word(second, "abcdefghi")
    page.reload()
    expect_word(page, "abcdefgh")
    assert page.evaluate("localStorage['deadends/1/word/word']") == '"abcdefghi"'


def test_a_damaged_entry_is_reported_and_left_and_new_work_is_stored_beside_it(small_app, page):
    page.goto(small_app.url)
    expect_word(page, "")
    page.evaluate("localStorage['deadends/1/word/word'] = '[7]'")
    page.reload()
    expect(page.get_by_text("of your word is damaged")).to_be_visible()
    page.evaluate(PUSH, "ab")
    expect_word(page, "ab")
    for tab in page, page.context.new_page():
        tab.goto(small_app.url)
        expect_word(tab, "ab")
    assert page.evaluate("localStorage['deadends/1/word/word']") == "[7]"


def test_actions_wait_for_a_new_server(page):
    with driver.serve(SMALL_APP) as first:
        page.goto(first.url)
        expect_word(page, "")
        page.evaluate(PUSH, "ab")
        expect_word(page, "ab")
        page.reload()
        expect_word(page, "ab")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.evaluate(PUSH, "c")
    with driver.serve(SMALL_APP, port=first.port):
        expect_word(page, "abc")
        page.evaluate(PUSH, "d")
        expect_word(page, "abcd")
        expect(page.get_by_text("No connection")).to_be_hidden()


def test_controls_add_nothing_to_the_history_and_stale_results_are_not_offered(small_app, page):
    page.goto(small_app.url)
    page.wait_for_function("Object.hasOwn(history, 'pushState')")  # frame.js has loaded
    page.get_by_role("link", name="waiting").click()
    page.get_by_role("tab", name="Second tab").click()
    expect(page).to_have_url(f"{small_app.url}/waiting?tab=two")
    expect(page.get_by_role("button", name="Result")).to_be_visible()

    page.get_by_label("Seconds").fill("900")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("button", name="Result")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    driver.wait_until_idle(page)
    expect(page.get_by_role("button", name="Result")).to_be_hidden()

    page.go_back()
    expect(page.get_by_role("heading", name="Spelling")).to_be_visible()
    page.goto(f"{small_app.url}/waiting?tab=two&seconds=inf")
    expect(page.get_by_role("tab", name="Second tab")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_text("seconds can’t be “inf”")).to_be_visible()
