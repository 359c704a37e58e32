"""Proposals and advice in a browser."""

from playwright.sync_api import expect

from engine.maze import analyse, comb
from tests.browser.test_workshop import button, maze_on, open_maze

MAZE = comb(7)


def test_a_proposal_and_advice_are_applied_with_a_click_and_undone_from_the_keyboard(server, page):
    open_maze(page, server, MAZE)
    expect(page.get_by_role("img", name="The maze with its changes").last).to_be_visible()
    button(page, "Apply").last.click()
    expect(page.get_by_text("This maze meets the goal")).to_be_visible()
    assert analyse(maze_on(page), "openrct2", "queued").share_want_out <= 0.05
    page.keyboard.press("Control+z")
    expect(button(page, "Apply").last).to_be_visible()
    assert maze_on(page) == MAZE

    page.get_by_text("More ways to change it").click()
    page.locator(".st-key-apply-advice-0").get_by_role("button").click()
    expect(button(page, "Undo")).to_be_enabled()
    assert maze_on(page) != MAZE
    page.keyboard.press("Control+z")
    expect(button(page, "Undo")).to_be_disabled()
    assert maze_on(page) == MAZE
